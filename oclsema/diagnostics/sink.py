"""Where findings go. A position is an index into the unit's token stream, resolved only when shown."""

from __future__ import annotations

from oclsema.diagnostics.rule import Rule


class Finding:
    def __init__(self, rule: Rule, pos: int, message: str) -> None:
        self.rule = rule
        self.pos = pos
        self.message = message
        self.after = False  # Point just past the token, as for a missing ';'.
        self.notes: list[tuple[int, str]] = []
        self.replacement: str | None = None  # Text to put in the token's place, or after it.
        self.subject = ""  # The missing name or header, by which a run groups its failures.

    def note(self, pos: int, message: str) -> Finding:
        """Add a note. Built-ins have no position, so a note about one is dropped."""
        if pos != -1:
            self.notes.append((pos, message))
        return self


class Sink:
    """Collects findings. Swap in another to hold them back or to trap them."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []

    def report(self, rule: Rule, pos: int, message: str) -> Finding:
        finding = Finding(rule, pos, message)
        self.findings.append(finding)
        return finding
