"""What every format has in common."""

from __future__ import annotations

import os

from oclsema.api.results import Diagnostic, Note, Report
from oclsema.render.wording import shown_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


class Output:
    """Receives each unit's report in turn. A finding in a header that several units share is written once."""

    def __init__(self, stream: TextIO, max_errors: int = 0) -> None:
        self.stream = stream
        self.max_errors = max_errors  # 0 for no limit.
        self.errors_shown = 0
        self.written: set[object] = set()
        self.cut_short = False
        self._seen: set[object] = set()

    def show(self, report: Report) -> None:
        for diagnostic in self.select(report):
            key = (*identity(diagnostic), *diagnostic.configurations)
            if key in self._seen:
                continue
            self._seen.add(key)
            if 0 < self.max_errors <= self.errors_shown:
                self.cut_short = True
            else:
                self.written.add(identity(diagnostic))
                self.errors_shown += diagnostic.severity == "error"
                self.write(diagnostic, report)

    def select(self, report: Report) -> list[Diagnostic]:
        return report.diagnostics

    def write(self, diagnostic: Diagnostic, report: Report) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Called after the last report."""


def identity(diagnostic: Diagnostic) -> tuple[str, int, int, str, str]:
    return os.path.abspath(diagnostic.file), diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.message


def place_of(note: Note) -> str:
    return ":".join([shown_path(note.file), *(str(number) for number in (note.line, note.column) if number)])
