"""Lists the files under a folder, leaving out what git ignores."""

from __future__ import annotations

import os
from collections.abc import Iterator

from oclsema.options.build import UsageError
from oclsema.project.roots import ancestors, find_upward


class Patterns:
    """Patterns written as in .gitignore, relative to `folder`."""

    def __init__(self, lines: list[str], folder: str) -> None:
        from pathspec import GitIgnoreSpec

        self.prefix = folder.rstrip(os.sep) + os.sep
        self.spec = GitIgnoreSpec.from_lines(lines)

    def verdict(self, path: str) -> bool | None:
        """Whether an absolute path matches, or None if no pattern speaks of it. A folder's path ends in a slash."""
        return self.spec.check_file(path[len(self.prefix) :]).include if path.startswith(self.prefix) else None


def walk(folder: str) -> Iterator[str]:
    """Absolute paths, in order. Hidden folders and Python environments are other people's files."""
    folder = os.path.abspath(folder)
    top = find_upward(folder, ".git")
    above = ancestors(folder)[1:]
    inherited = _ignore_file(top, ".git/info/exclude") if top else []
    for parent in reversed(above[: above.index(top) + 1] if top in above else []):
        inherited += _ignore_file(parent, ".gitignore")
    # A folder that is asked for by name is wanted, even if it is ignored.
    pending = [(folder, [patterns for patterns in inherited if not patterns.verdict(folder + os.sep)])]
    while pending:
        current, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError as error:
            if current == folder:
                raise UsageError(f"cannot read '{current}': {error.strerror}") from None
            continue
        if current != folder and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        ignores = ignores + _ignore_file(current, ".gitignore")
        yield from (entry.path for entry in entries if _is_file(entry) and not _is_ignored(entry.path, ignores))
        for entry in reversed(entries):
            wanted = entry.is_dir(follow_symlinks=False) and not entry.name.startswith((".", "node_modules"))
            if wanted and not _is_ignored(entry.path + os.sep, ignores):
                pending.append((entry.path, ignores))


def _is_file(entry: os.DirEntry[str]) -> bool:
    """Editors and macOS leave hidden files such as .#k.cl and ._k.cl."""
    return not entry.name.startswith(".") and (os.path.isfile(entry) if entry.is_symlink() else entry.is_file())


def _ignore_file(folder: str, name: str) -> list[Patterns]:
    path = os.path.join(folder, name)
    if not os.path.isfile(path):
        return []
    with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
        lines = file.read().splitlines()
    return [Patterns([line for line in lines if is_pattern(line)], folder)]


def is_pattern(line: str) -> bool:
    """git passes over a line that is no pattern."""
    try:
        Patterns([line], "")
    except ValueError:
        return False
    return True


def _is_ignored(path: str, ignores: list[Patterns]) -> bool:
    for patterns in reversed(ignores):
        verdict = patterns.verdict(path)
        if verdict is not None:
            return verdict
    return False
