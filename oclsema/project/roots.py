"""Finds what lies above a file: its settings, its baseline, the top of its repository."""

from __future__ import annotations

import os

SETTINGS_NAME = "oclsema.toml"
BASELINE_NAME = "oclsema-baseline.json"


def ancestors(folder: str) -> list[str]:
    """The folder and each above it, as absolute paths, nearest first."""
    found = [os.path.abspath(folder)]
    while (parent := os.path.dirname(found[-1])) != found[-1]:
        found.append(parent)
    return found


def find_upward(folder: str, name: str) -> str:
    """The nearest folder that holds `name`, or nothing."""
    return next((above for above in ancestors(folder) if os.path.exists(os.path.join(above, name))), "")


def settings_file_in(folder: str) -> str:
    own, shared = os.path.join(folder, SETTINGS_NAME), os.path.join(folder, "pyproject.toml")
    if os.path.isfile(own):
        return own
    if os.path.isfile(shared):
        with open(shared, "rb") as file:
            text = file.read().translate(None, b"\"' \t")
        # Most have nothing for us, and that is quicker to see than the TOML parser is to import.
        if b"tool.oclsema" in text or (b"[tool]" in text and b"oclsema" in text):
            return shared
    return ""


def project_root(folder: str, asked: list[str]) -> str:
    """Without settings: the repository, or else the current folder, one that was asked for, or this one."""
    return find_upward(folder, ".git") or next((f for f in [os.getcwd(), *asked] if is_within(folder, f)), folder)


def is_within(path: str, folder: str) -> bool:
    """Both are absolute."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)
