"""The table of files against devices."""

from __future__ import annotations

from oclsema.api.results import Report
from oclsema.diagnostics.escape import printable
from oclsema.render.wording import aligned, counted, shown_path

MOST_ROWS = 20


def device_table(reports: list[Report], verbose: bool) -> list[str]:
    """Of a long table, only the files that fail somewhere are shown."""
    devices = list(dict.fromkeys(name for report in reports for name in report.configurations.values()))
    shown = reports if verbose or len(reports) <= MOST_ROWS else [r for r in reports if not r.ok][:MOST_ROWS]
    if not shown:
        return []
    rows = [["", *map(printable, devices)]]
    for report in shown:
        name = shown_path(report.file) + (f":{report.line}" if report.line else "")
        rows.append([name, *(_cell(report, device) for device in devices)])
    lines = aligned(rows)
    if len(shown) < len(reports):
        failing = sum(not report.ok for report in reports) - len(shown)
        lines.append(f"and {len(reports) - len(shown):,} more, of which {failing:,} fail; -v lists them")
    return lines


def _cell(report: Report, device: str) -> str:
    labels = {label for label, name in report.configurations.items() if name == device}
    errors = [error for error in report.errors if labels.intersection(error.configurations)]
    if not errors:
        return "ok" if labels else "-"
    if len(labels) == 1:
        return counted(len(errors), "error")
    failing = {label for error in errors for label in error.configurations} & labels
    return f"fails {len(failing)} of {len(labels)}"
