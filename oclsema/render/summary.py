"""Counts a run, and says at its end what was and was not checked."""

from __future__ import annotations

from oclsema.api.results import Report
from oclsema.render.output import Output, identity
from oclsema.render.wording import counted


class Totals:
    def __init__(self) -> None:
        self.checked = 0
        self.skipped = 0
        self.unfinished = 0
        self.status = 0
        self.known = 0  # Findings that the baseline has.
        self.findings: dict[str, set[object]] = {"error": set(), "warning": set()}
        self.coverage: dict[str, int] = {}
        self.failed: list[Report] = []

    def add(self, report: Report) -> None:
        status = report.status
        self.status = max(self.status, status)
        self.skipped += bool(report.skipped)
        self.unfinished += status == 2
        self.checked += not report.skipped and status != 2
        if status == 1:
            self.failed.append(report)
        for diagnostic in report.diagnostics:
            self.findings[diagnostic.severity].add(identity(diagnostic))
        for name, count in report.coverage.items():
            self.coverage[name] = self.coverage.get(name, 0) + count

    def percent_covered(self) -> float:
        """The lowest of three shares: units checked, functions checked, and calls resolved."""
        count = self.coverage.get
        pairs = [
            (self.checked, self.skipped + self.unfinished),
            (count("functions_checked", 0), count("functions_skipped", 0)),
            (count("calls_resolved", 0), count("calls_unresolved", 0)),
        ]
        return min(100 * done / (done + left) if left else 100.0 for done, left in pairs)

    def line(self, output: Output, verbose: bool) -> str:
        errors, warnings = len(self.findings["error"]), len(self.findings["warning"])
        found = counted(errors, "error") if errors else "no errors"
        if len(self.failed) and self.checked > 1:
            found += f" in {len(self.failed):,}"
        if warnings:
            found += f", {counted(warnings, 'warning')}"
        if output.cut_short:
            found += f" ({errors + warnings - len(output.written):,} not shown; --max-errors 0 shows more)"
        parts = [f"{counted(self.checked, 'unit')} checked: {found}"]
        if self.known:
            parts.append(f"{self.known:,} more in the baseline")
        if self.unfinished:
            parts.append(f"{counted(self.unfinished, 'unit')} could not be checked")
        if gaps := self._gaps():
            hint = "" if verbose else "; -v lists them"
            parts.append(f"{', '.join(gaps)} (coverage {percentage(self.percent_covered())}{hint})")
        return "; ".join(parts)

    def _gaps(self) -> list[str]:
        count = self.coverage.get
        gaps = [
            (self.skipped, "unit", "skipped"),
            (count("headers_missing", 0), "header", "not found"),
            (count("functions_skipped", 0), "function", "skipped"),
            (count("calls_unresolved", 0), "call", "unresolved"),
            (count("calls_dependent", 0), "call", "in templates that are never instantiated"),
        ]
        return [f"{counted(number, noun)} {state}" for number, noun, state in gaps if number]


def percentage(value: float) -> str:
    """Rounded down, so that nothing short of everything reads as 100%."""
    return f"{int(value * 10) / 10:g}%"
