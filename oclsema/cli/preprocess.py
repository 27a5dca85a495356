"""`oclsema check -E`."""

from __future__ import annotations

import sys

from oclsema.api.merge import report_of
from oclsema.api.pipeline import passes_of, run_pass
from oclsema.diagnostics.escape import printable
from oclsema.preprocess.files import FileCache
from oclsema.project.unit import Unit
from oclsema.render.text import TextOutput


def print_preprocessed(units: list[Unit], colour: str) -> int:
    """Each unit's first pass: its first configuration, and for CUDA the host side unless the options rule it out."""
    files, errors, status = FileCache(), TextOutput(sys.stderr, 0, colour), 0
    for unit in units:
        for analysis in [] if unit.included else passes_of(unit)[:1]:
            run_pass(analysis, unit, files, preprocess_only=True)
            report = report_of(unit, [analysis])
            if report.status < 2:
                lines = analysis.stream.text().removesuffix("\n").split("\n")
                print("\n".join(map(printable, lines) if sys.stdout.isatty() else lines))
            errors.show(report)
            status = max(status, report.status)
    return status
