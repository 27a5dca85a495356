"""A unit's C++ functions, as a table for people or as a call graph for Graphviz."""

from __future__ import annotations

from oclsema.api.functions import FunctionSummary
from oclsema.diagnostics.escape import printable
from oclsema.render.wording import aligned, relative_path

COLOURS = {"global": "gold", "device": "palegreen", "host-device": "lightblue"}


def function_table(file: str, functions: list[FunctionSummary]) -> list[str]:
    rows = [["FUNCTION", "LINE", "TARGET", "SIDE", "STATUS", "REASON"]]
    for function in functions:
        place = str(function.line) if function.file == file else f"{relative_path(function.file)}:{function.line}"
        first = [_title(function), place, function.target]
        for side, emission in function.sides.items():
            rows.append([printable(cell) for cell in (*first, side, emission.status, emission.reason)])
            first = ["", "", ""]
    return [printable(f"functions of {relative_path(file)}"), *aligned(rows, "  ")]


def call_graph(file: str, functions: list[FunctionSummary]) -> list[str]:
    """A function that no side emits is dashed, and a call that only some of its caller's sides make is labelled."""
    lines = [f"digraph {_quoted(relative_path(file))} {{", "  node [shape=box];"]
    for function in functions:
        statuses = [f"{side}: {emission.status}" for side, emission in function.sides.items()]
        emitted = any(emission.status == "Emitted" for emission in function.sides.values())
        lines.append(
            f"  f{function.id} [label={_quoted(_title(function), function.target, *statuses)}, "
            f'style="{"filled" if emitted else "filled,dashed"}", fillcolor={COLOURS.get(function.target, "white")}];'
        )
    for function in functions:
        for callee in sorted({callee for callees in function.calls.values() for callee in callees}):
            sides = [side for side, callees in function.calls.items() if callee in callees]
            label = f" [label={_quoted(', '.join(sides))}]" if len(sides) < len(function.calls) else ""
            lines.append(f"  f{function.id} -> f{callee}{label};")
    return [*lines, "}"]


def _title(function: FunctionSummary) -> str:
    return function.name if function.name.startswith("(") else f"{function.name}({', '.join(function.parameters)})"


def _quoted(*lines: str) -> str:
    """In a label, Graphviz reads both backslash escapes and HTML entities."""
    escaped = (printable(line).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
