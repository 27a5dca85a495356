"""`oclsema inspect`."""

from __future__ import annotations

import dataclasses
import sys
from typing import Any

from oclsema.api.results import Report
from oclsema.api.runner import run_units
from oclsema.cli.request import read_request
from oclsema.diagnostics.escape import printable
from oclsema.options.build import UsageError
from oclsema.render.functions import call_graph, function_table
from oclsema.render.kernels import kernel_tables
from oclsema.render.lines import json_text
from oclsema.render.text import TextOutput
from oclsema.render.wording import shown_path

FORMATS = ("text", "json", "dot")
HELP = """\
usage: oclsema inspect [OPTIONS] [FILE | FOLDER | -]...
       oclsema inspect [OPTIONS] -p compile_commands.json [FILE | FOLDER]...

For OpenCL C, shows each kernel's arguments, attributes and needs, and the built-ins that the unit calls.
For CUDA, HIP and C++, shows each function's target, its status on each side, and the reason.

  --format FORMAT         text, json, or dot (the call graph of CUDA, HIP or C++, for Graphviz)

Build options, devices and inputs are those of `oclsema check`, and so is the exit status."""


def run(arguments: list[str]) -> int:
    request = read_request(arguments, FORMATS)
    if request.help:
        print(HELP)
        return 0
    if request.preprocess_only or request.write_baseline or request.baseline or request.required_coverage:
        raise UsageError("-E, baselines and --require-coverage are for `oclsema check`")
    diagnostics = TextOutput(sys.stderr, request.max_errors, request.colour)
    status = 0
    for report in run_units(request.units(), request.jobs, inspect=True):
        status = max(status, report.status)
        if request.format == "json":
            print(json_text(_json(report)))
        else:
            diagnostics.show(report)
            for note in report.notes:
                print(f"oclsema: note: {printable(note)}", file=sys.stderr)
            print("\n".join(_dot(report) if request.format == "dot" else _text(report)), flush=True)
    diagnostics.finish()
    return status


def _json(report: Report) -> dict[str, Any]:
    described = {"kernels": [], "symbols": [], **report.interface}
    return report.to_json() | {key: [_plain(item) for item in items] for key, items in described.items()}


def _plain(item: Any) -> Any:
    return dataclasses.asdict(item) if dataclasses.is_dataclass(item) and not isinstance(item, type) else item


def _dot(report: Report) -> list[str]:
    if "functions" not in report.interface:
        print(
            f"oclsema: note: only CUDA, HIP and C++ have a call graph, not {shown_path(report.file)}", file=sys.stderr
        )
    return call_graph(report.file, report.interface.get("functions", []))


def _text(report: Report) -> list[str]:
    name = shown_path(report.file)
    if report.skipped:
        return [f"{name}: skipped: {printable(report.skipped)}"]
    functions = report.interface.get("functions")
    lines = function_table(report.file, functions) if functions else kernel_tables(report)
    if not report.ok:
        return [*lines, f"{name} has errors, so this may be incomplete"]
    return lines or [f"{name} has no {'kernels' if functions is None else 'functions'}"]
