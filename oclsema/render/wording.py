"""How paths, numbers and tables are written for people."""

from __future__ import annotations

import os

from oclsema.diagnostics.escape import printable


def relative_path(path: str) -> str:
    """Relative to the current folder, if it is inside it."""
    if os.path.isabs(path):
        return os.path.normpath(path).removeprefix(os.getcwd().rstrip(os.sep) + os.sep)
    return path.removeprefix("." + os.sep)


def shown_path(path: str) -> str:
    """A path may start a line, where `::` would start a workflow command."""
    shown = printable(relative_path(path))
    return "./" + shown if shown.lstrip().startswith("::") else shown


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def aligned(rows: list[list[str]], indent: str = "") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
