"""What a check returns: plain objects that can be kept, compared by their JSON, and pickled."""

from __future__ import annotations

from oclsema.source import Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from oclsema.project.unit import Unit

# With one of these the unit was not checked to its end.
UNCHECKED_CODES = ("limit-exceeded", "internal-error", "cannot-check")


class Note:
    """A message at a place. Lines and columns start at 1 and count characters; line 0 means the whole file."""

    def __init__(self, message: str, location: Location) -> None:
        self.message = message
        self.file = location.file
        self.line = location.line
        self.column = location.column
        self.length = location.length
        self.text = location.text  # The whole source line.

    def to_json(self) -> dict[str, Any]:
        return {"message": self.message, "file": self.file, "line": self.line, "column": self.column}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: note: {self.message}"


class Diagnostic(Note):
    def __init__(self, severity: str, code: str, message: str, location: Location) -> None:
        super().__init__(message, location)
        self.severity = severity  # "error" or "warning".
        self.code = code
        self.notes: list[Note] = []
        self.configurations: list[str] = []  # Those in which it occurs, if the unit has named ones.
        self.subject = ""  # The name or header that is missing.
        self.replacement: str | None = None  # A fix: the text to put in place of `length` characters.
        self.after = False  # The place is just past a token, so a fix is inserted there.

    def to_json(self) -> dict[str, Any]:
        result = {"severity": self.severity, "code": self.code, **super().to_json()}
        result["notes"] = [note.to_json() for note in self.notes]
        result["configurations"] = self.configurations
        if self.replacement is not None:
            result |= {"replacement": self.replacement, "length": self.length}
        return result

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"


class Report:
    """The result for one unit, over all of its configurations."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.line = 0  # Where the kernel starts, in a host file.
        self.diagnostics: list[Diagnostic] = []
        self.notes: list[str] = []  # Options that were ignored.
        self.coverage: dict[str, int] = {}
        self.gaps: list[Note] = []  # What went unchecked, and why.
        self.skipped = ""  # Why the whole unit was left out.
        self.configurations: dict[str, str] = {}  # Each one's label, and its device's name.
        self.files: list[str] = []  # The paths that were read.
        self.described: dict[str, Any] | None = None
        self.snapshot: tuple[Unit, dict[str, bytes]] | None = None  # The unit and its files, as they were checked.

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "warning"]

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def status(self) -> int:
        """The command's exit status: 0, 1 with errors, or 2 if the unit could not be checked."""
        return max((2 if error.code in UNCHECKED_CODES else 1 for error in self.errors), default=0)

    @property
    def interface(self) -> dict[str, Any]:
        """What `oclsema inspect` shows. Few callers want it, so it is worked out on first use."""
        if self.described is None and self.snapshot is not None:
            from oclsema.api.pipeline import check_unit
            from oclsema.preprocess.files import FileCache

            unit, files = self.snapshot
            self.described = check_unit(unit, FileCache(files), inspect=True).described
        return self.described or {}

    @property
    def kernels(self) -> list[Any]:
        return list(self.interface.get("kernels", ()))

    @property
    def symbols(self) -> list[str]:
        return list(self.interface.get("symbols", ()))

    def raise_for_errors(self) -> None:
        if not self.ok:
            raise CheckError(self)

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "file": self.file,
            "coverage": self.coverage,
            "diagnostics": [diagnostic.to_json() for diagnostic in self.diagnostics],
            "notes": self.notes,
        }
        optional = {
            "line": self.line,
            "skipped": self.skipped,
            "configurations": list(self.configurations),
            "gaps": [gap.to_json() for gap in self.gaps],
        }
        return result | {key: value for key, value in optional.items() if value}

    def __repr__(self) -> str:
        return f"<Report {self.file}: {len(self.errors)} errors, {len(self.warnings)} warnings>"


class CheckError(Exception):
    """Raised by `Report.raise_for_errors`. Its text lists the errors."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        from oclsema.diagnostics.escape import printable

        return "\n".join(printable(str(error)) for error in self.report.errors)


def where_it_occurs(diagnostic: Diagnostic, report: Report) -> str:
    """The configurations that have a finding, as briefly as can be. Nothing if it is in all of several."""
    labels = diagnostic.configurations
    if not labels or len(labels) == len(report.configurations) > 1:
        return ""
    words = [set(label.split()) for label in labels]
    shared = [word for word in labels[0].split() if all(word in others for others in words)]
    if shared and sum(set(shared) <= set(label.split()) for label in report.configurations) == len(labels):
        return "with " + " ".join(shared)
    return "with " + "; ".join(labels[:6]) + (f"; and {len(labels) - 6} more" if len(labels) > 6 else "")


def full_message(diagnostic: Diagnostic, report: Report) -> str:
    where = where_it_occurs(diagnostic, report)
    return f"{diagnostic.message} ({where})" if where else diagnostic.message
