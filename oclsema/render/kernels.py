"""A unit's kernels and symbols, as tables for people."""

from __future__ import annotations

from oclsema.api.results import Report
from oclsema.diagnostics.escape import printable
from oclsema.interface.kernels import Argument, Kernel, Need
from oclsema.render.wording import aligned, counted, relative_path

USES = {(True, True): "read, written", (True, False): "read", (False, True): "written", (False, False): "neither"}


def kernel_tables(report: Report) -> list[str]:
    paragraphs = [_kernel(kernel) for kernel in report.kernels]
    symbols = [*report.symbols, *report.interface.get("unmangled", ())]
    if symbols:
        paragraphs.append([f"{relative_path(report.file)} calls", *(f"  {symbol}" for symbol in symbols)])
    return [printable(line) for paragraph in paragraphs for line in [*paragraph, ""]]


def _kernel(kernel: Kernel) -> list[str]:
    title = f"kernel {kernel.name} at {relative_path(kernel.file)}:{kernel.line}"
    lines = [title + (f" ({'; '.join(kernel.configurations)})" if kernel.configurations else "")]
    lines += [
        f"  {name}({', '.join(map(str, values))})".removesuffix("()") for name, values in kernel.attributes.items()
    ]
    if kernel.arguments:
        rows = [[str(place), *_argument(argument)] for place, argument in enumerate(kernel.arguments)]
        lines += aligned([["#", "NAME", "TYPE", "SPACE", "ACCESS", "QUALIFIERS", "USE"], *rows], "  ")
    needs = kernel.needs
    rows = [["needs", "OpenCL C " + needs.version.name.removeprefix("CL"), _place(kernel, needs.version)]]
    rows += [["", need.name, _place(kernel, need)] for need in needs.extensions + needs.features]
    for variable in needs.local_variables:
        rows.append(
            ["", f"{counted(variable.bytes, 'byte')} of local memory for '{variable.name}'", _place(kernel, variable)]
        )
    if len(needs.local_variables) > 1:
        rows.append(["", f"{counted(needs.local_memory, 'byte')} of local memory in all", ""])
    return lines + aligned(rows, "  ")


def _argument(argument: Argument) -> list[str]:
    use = "" if argument.read is None else USES[argument.read, bool(argument.written)]
    access = "" if argument.access == "none" else argument.access
    return [argument.name, argument.type, argument.address_space, access, " ".join(argument.qualifiers), use]


def _place(kernel: Kernel, need: Need) -> str:
    return f"line {need.line}" if need.file == kernel.file else f"{relative_path(need.file)}:{need.line}"
