"""Which files seem to include which, from their text alone.

This only decides what to check. It may see an #include that the preprocessor will not reach, so a file that is left to
another unit is still checked alone if no unit turns out to read it.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable

# A computed name may stand in the directive, `#include STRING(ROOT/common.cl)`, or in a macro that it uses.
_INCLUDE = re.compile(
    rb"""\#[ \t]*(?:
        include[ \t]*["<]([^">\r\n]+)
      | (?:include|define)\b[^\r\n]{0,200}?\b([\w-]{1,100}\.(?:o?cl|opencl|clh|cuh?|hip|h|hpp|inc))[ \t]*["),>]
    )""",
    re.VERBOSE,
)


class IncludeGraph:
    def __init__(self, files: Iterable[str], read: Callable[[str], bytes]) -> None:
        self._read = read
        self._by_name: dict[str, list[str]] = {}
        self._direct: dict[str, list[str]] = {}
        for path in files:
            self._by_name.setdefault(os.path.basename(path), []).append(path)

    def reached_from(self, paths: Iterable[str]) -> set[str]:
        """What these include, at any depth. One of them is in the result only if another file includes it."""
        reached: set[str] = set()
        pending = list(paths)
        while pending:
            new = [path for path in self._included_by(pending.pop()) if path not in reached]
            reached.update(new)
            pending += new
        return reached

    def _included_by(self, path: str) -> list[str]:
        if path not in self._direct:
            names = included_names(self._read(path))
            self._direct[path] = [found for name in names for found in self._find(name, path) if found != path]
        return self._direct[path]

    def _find(self, name: str, includer: str) -> list[str]:
        candidates = self._by_name.get(os.path.basename(name), [])
        beside = os.path.normpath(os.path.join(os.path.dirname(includer), name))
        if beside in candidates:
            return [beside]
        ending = os.sep + os.path.normpath(name).lstrip("." + os.sep)
        return [candidate for candidate in candidates if candidate.endswith(ending)]


def included_names(text: bytes) -> list[str]:
    return [os.fsdecode(written or computed).replace("\\", "/") for written, computed in _INCLUDE.findall(text)]
