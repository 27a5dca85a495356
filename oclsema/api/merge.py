"""Turns the findings of all passes into one report, in which each appears once and in source order."""

from __future__ import annotations

from oclsema.api.analysis import Analysis
from oclsema.api.policy import notes_on_flags
from oclsema.api.results import Diagnostic, Note, Report
from oclsema.diagnostics.rule import DEMOTABLE, ERROR
from oclsema.diagnostics.sink import Finding
from oclsema.project.unit import Unit
from oclsema.source import Location, SourceFile


def report_of(unit: Unit, analyses: list[Analysis]) -> Report:
    merger = Merger(unit)
    for analysis in analyses:
        merger.add(analysis)
    return merger.report()


class Merger:
    """Takes one pass at a time and keeps none, so a large matrix needs no more memory than one configuration."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.sources: list[SourceFile] = []
        self.diagnostics: list[Diagnostic] = []
        self.configurations: dict[str, str] = {}
        self.coverage: dict[str, int] = {}
        self.missing_headers: dict[str, Note] = {}
        self.gaps: dict[str, Note] = {}
        self.files: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self.version_given = self.stopped = False

    def add(self, analysis: Analysis) -> None:
        # Placing a finding expands its macros again, so this too may fail or need a deep stack.
        if not analysis.attempt(lambda: self._add(analysis)):
            failure = analysis.findings[-1]
            self.diagnostics.append(Diagnostic("error", failure.rule.code, failure.message, self.unit.location()))

    def _add(self, analysis: Analysis) -> None:
        unit = self.unit
        self.sources = analysis.sources or self.sources
        self.version_given |= analysis.options.cl_version_given
        self.stopped |= analysis.stream.stopped
        if analysis.findings:
            self.diagnostics = _merge(self.diagnostics, _diagnostics(unit, analysis))
        if analysis.label:
            self.configurations[analysis.label] = analysis.device.name if analysis.device else ""
        if analysis.program is not None:
            for name, count in analysis.program.coverage.items():
                self.coverage[name] = max(count, self.coverage.get(name, 0))
            for pos, reason in analysis.program.gaps:
                gap = Note(reason, _locate(unit, analysis, pos))
                self.gaps.setdefault(str(gap), gap)
        for pos, name in analysis.stream.missing_headers if analysis.side else []:
            self.missing_headers.setdefault(name, Note(f"header '{name}' was not found", _locate(unit, analysis, pos)))
        self.files |= {file.path: None for file in analysis.stream.files}
        self.notes |= dict.fromkeys(analysis.options.notes)

    def report(self) -> Report:
        unit = self.unit
        report = Report(unit.file)
        report.line = unit.line
        report.files = list(self.files)
        report.skipped = unit.skipped or self._excuse()
        if report.skipped:
            return report
        report.diagnostics = self.diagnostics
        report.configurations = self.configurations
        report.coverage = self.coverage
        if self.missing_headers:
            report.coverage["headers_missing"] = len(self.missing_headers)
        report.gaps = [*self.missing_headers.values(), *self.gaps.values()]
        flags = [
            word for layer in unit.layers if not layer.lenient for word in layer.arguments if _is_warning_flag(word)
        ]
        report.notes = [*self.notes, *notes_on_flags(flags)]
        return report

    def _excuse(self) -> str:
        """Why the errors say nothing about the code that will really be built, if that is so."""
        unit, errors = self.unit, [found for found in self.diagnostics if found.severity == "error"]
        if not errors:
            return ""
        if unit.doubt and any(error.subject for error in errors):
            return unit.doubt
        if unit.doubt and unit.included and errors[0].code == "syntax":  # It may belong inside a function.
            return unit.doubt
        lacks_version = not self.version_given and any("-cl-std=" in error.message for error in errors)
        if lacks_version and (unit.included or unit.built_elsewhere):
            return unit.doubt if unit.included else "it needs a -cl-std, and the file that builds it may give one"
        kind = "" if unit.literal else self._template(errors)
        return f"it is {kind}, which the host fills in at run time" if kind else ""

    def _template(self, errors: list[Diagnostic]) -> str:
        from oclsema.project.embedded.kernel_files import template_language

        sources = [file.data for file in self.sources]
        if self.stopped:  # Nothing after a missing header was read, so any line may be at fault.
            return template_language(sources, sources)
        lines = {place.text for error in errors for place in [error, *error.notes]}
        if self.unit.line:  # These are the host's lines, on which the code is between quotes.
            lines = {line.replace('"', " ") for line in lines}
        return template_language(sources, [line.encode(errors="replace") for line in lines])


def _is_warning_flag(word: str) -> bool:
    return word.startswith("-W") and "," not in word


def _diagnostics(unit: Unit, analysis: Analysis) -> list[Diagnostic]:
    order = analysis.stream.order
    diagnostics = []
    for finding in sorted(
        analysis.findings, key=lambda found: (-2 if found.pos == -1 else order(found.pos), found.after)
    ):
        severity = analysis.policy.severity_under(finding.rule, analysis.stream.severities_at(finding.pos))
        if severity:
            diagnostic = _diagnostic(unit, analysis, finding, severity)
            if finding.rule.level == ERROR or not _is_ignored(diagnostic, analysis, finding):
                diagnostics.append(diagnostic)
    return diagnostics


def _diagnostic(unit: Unit, analysis: Analysis, finding: Finding, severity: str) -> Diagnostic:
    rule, pos = finding.rule, finding.pos
    location = _locate(unit, analysis, pos, finding.after)
    diagnostic = Diagnostic(severity, rule.code, finding.message, location)
    diagnostic.subject = finding.subject
    diagnostic.after = finding.after
    diagnostic.configurations = [analysis.label] if analysis.label else []
    if pos != -1:
        diagnostic.notes = [Note(message, place) for place, message in analysis.stream.trail(pos)]
        if not analysis.stream.in_macro(pos):  # An edit at the macro's name would not mend its body.
            diagnostic.replacement = finding.replacement
    diagnostic.notes += [Note(message, _locate(unit, analysis, at)) for at, message in finding.notes]
    if rule.level == DEMOTABLE and severity == "error":
        diagnostic.notes.append(Note(f"some drivers accept this; -Wno-error={rule.code} makes it a warning", location))
    return diagnostic


def _locate(unit: Unit, analysis: Analysis, pos: int, after: bool = False) -> Location:
    location = unit.location() if pos == -1 else analysis.stream.locate(pos, after)
    return unit.location() if unit.line and location.file == "<command line>" else location  # The host gave them.


def _is_ignored(diagnostic: Diagnostic, analysis: Analysis, finding: Finding) -> bool:
    """The comment is on the finding's line, on a line of its macro, or alone on the line above."""
    if finding.pos == -1:
        return False
    lines = [diagnostic.text, *(place.text for place, _ in analysis.stream.trail(finding.pos))]
    for file in analysis.stream.files:
        if file.path == diagnostic.file and 1 < diagnostic.line <= len(file.line_starts()):
            above = file.line_text(diagnostic.line - 1)
            code = above.strip()
            if code.startswith("//") or (code.startswith("/*") and not code.partition("*/")[2]):
                lines.append(above)
    return any(diagnostic.code in _ignored_codes(line) for line in lines if "oclsema:" in line)


def _ignored_codes(line: str) -> list[str]:
    comments = "".join(line.split()).split("oclsema:ignore[")[1:]
    return [code for comment in comments for code in comment.partition("]")[0].split(",")]


def _merge(known: list[Diagnostic], found: list[Diagnostic]) -> list[Diagnostic]:
    """Interleave two lists that are each in source order, keeping both orders."""
    places = {_identity(diagnostic): index for index, diagnostic in enumerate(known)}
    seen: dict[tuple[object, ...], Diagnostic] = {}
    merged: list[Diagnostic] = []
    taken = 0
    for diagnostic in found:
        identity = _identity(diagnostic)
        if identity in places:
            _absorb(known[places[identity]], diagnostic)
            merged += known[taken : places[identity] + 1]
            taken = max(taken, places[identity] + 1)
        elif identity in seen:
            _absorb(seen[identity], diagnostic)
        else:
            while taken < len(known) and not _precedes(diagnostic, known[taken]):
                merged.append(known[taken])
                taken += 1
            merged.append(diagnostic)
            seen[identity] = diagnostic
    return merged + known[taken:]


def _identity(diagnostic: Diagnostic) -> tuple[object, ...]:
    return diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.message


def _absorb(kept: Diagnostic, repeat: Diagnostic) -> None:
    kept.configurations += [label for label in repeat.configurations if label not in kept.configurations]
    if repeat.severity == "error":
        kept.severity = "error"
    if _has_call_stack(repeat) and not _has_call_stack(kept):
        kept.notes = repeat.notes


def _has_call_stack(diagnostic: Diagnostic) -> bool:
    return any(note.message.startswith("called by") for note in diagnostic.notes)


def _precedes(first: Diagnostic, second: Diagnostic) -> bool:
    """Places in two files are compared where the one includes the other, or a third includes both."""
    for one in _include_chain(first):
        for other in _include_chain(second):
            if one.file == other.file:
                return (one.line, one.column) < (other.line, other.column)
    return False


def _include_chain(diagnostic: Diagnostic) -> list[Note]:
    return [diagnostic, *(note for note in diagnostic.notes if "included" in note.message)]
