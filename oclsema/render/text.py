"""Findings for people: the message, the source line and a caret."""

from __future__ import annotations

import os

from oclsema.api.results import Diagnostic, Note, Report, where_it_occurs
from oclsema.diagnostics.escape import printable
from oclsema.render.output import Output, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

LINE_WIDTH = 110  # A longer source line is cut round the caret.
MOST_ERRORS = 10  # Unless told otherwise. The formats that programs read have no such limit.
MOST_NOTES = 12
COLOURS = {"error": "1;31", "warning": "1;35", "note": "1;36", "strong": "1", "good": "32", "faint": "2"}


class Palette:
    """`choice` is always, never or auto."""

    def __init__(self, stream: TextIO, choice: str = "auto") -> None:
        if choice == "auto" and os.environ.get("NO_COLOR"):
            choice = "never"
        if choice == "auto" and os.environ.get("FORCE_COLOR"):
            choice = "always"
        self.on = choice == "always" or (choice == "auto" and stream.isatty() and os.environ.get("TERM") != "dumb")

    def paint(self, text: str, role: str) -> str:
        return f"\x1b[{COLOURS[role]}m{text}\x1b[0m" if self.on else text


class TextOutput(Output):
    def __init__(self, stream: TextIO, max_errors: int | None, colour: str) -> None:
        super().__init__(stream, MOST_ERRORS if max_errors is None else max_errors)
        self.paint = Palette(stream, colour).paint

    def select(self, report: Report) -> list[Diagnostic]:
        """An unknown name is reported at its first use only."""
        first: dict[object, Diagnostic] = {}
        for diagnostic in report.diagnostics:
            first.setdefault(
                (diagnostic.subject, *diagnostic.configurations) if diagnostic.subject else diagnostic, diagnostic
            )
        return list(first.values())

    def write(self, diagnostic: Diagnostic, report: Report) -> None:
        paint, severity = self.paint, diagnostic.severity
        message = paint(printable(diagnostic.message), "strong") + " " + paint(f"[{diagnostic.code}]", "faint")
        lines = [f"{paint(place_of(diagnostic) + ':', 'strong')} {paint(severity + ':', severity)} {message}"]
        lines += self._excerpt(diagnostic)
        if where := where_it_occurs(diagnostic, report):
            lines.append(f"  {printable(where)}")
        notes = [self._note(note, diagnostic) for note in diagnostic.notes]
        if len(notes) > MOST_NOTES:
            half = MOST_NOTES // 2
            notes[half:-half] = [f"  ... {len(notes) - MOST_NOTES} more notes; --format json has them all"]
        self.stream.write("\n".join(lines + notes) + "\n")

    def _note(self, note: Note, diagnostic: Diagnostic) -> str:
        place = "  " if place_of(note) == place_of(diagnostic) else f"{place_of(note)}: "
        return f"{place}{self.paint('note:', 'note')} {printable(note.message)}"

    def _excerpt(self, diagnostic: Diagnostic) -> list[str]:
        if not diagnostic.text.strip() or not diagnostic.column or diagnostic.code == "unsupported-encoding":
            return []
        start = diagnostic.column - 1
        end = start + min(diagnostic.length, LINE_WIDTH // 2)
        first = 0 if end <= LINE_WIDTH else start - LINE_WIDTH // 3
        last = first + LINE_WIDTH
        text = diagnostic.text
        before = ("..." if first else "") + _shown(text[first:start])
        marked = _shown(text[start:end])
        line = ("..." if first else "") + _shown(text[first:last]) + ("..." if len(text) > last else "")
        caret = " " * _width(before) + self.paint("^" * max(1, _width(marked)), diagnostic.severity)
        number = f"{diagnostic.line:3}"
        return [f"{number} | {line.rstrip()}", f"{' ' * len(number)} | {caret}"]


def _shown(source: str) -> str:
    return printable(source.replace("\t", "    "))


def _width(text: str) -> int:
    """In a terminal's cells."""
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
