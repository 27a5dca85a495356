"""Keeps users' text from acting as a terminal escape, or as a command to a CI runner that reads the log."""

from __future__ import annotations

import os


def printable(text: str) -> str:
    """One line, with each character that is not visible spelt out."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " if c in "\t\xa0" else ascii(c)[1:-1] for c in text)
    return defuse(text, "\\x5b")


def defuse(text: str, bracket: str) -> str:
    """GitHub and Azure obey these markers anywhere in a line."""
    return text.replace("##[", "##" + bracket).replace("##vso[", "##vso" + bracket) if "##" in text else text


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
