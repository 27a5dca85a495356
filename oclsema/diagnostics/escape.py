"""Keeps users' text from acting as a terminal escape, or as a command to a CI runner that reads the log."""

from __future__ import annotations


def printable(text: str) -> str:
    """One line, with each character that is not visible spelt out."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " if c in "\t\xa0" else ascii(c)[1:-1] for c in text)
    return defuse(text, "\\x5b")


def defuse(text: str, bracket: str) -> str:
    """GitHub and Azure obey these markers anywhere in a line."""
    return text.replace("##[", "##" + bracket).replace("##vso[", "##vso" + bracket) if "##" in text else text
