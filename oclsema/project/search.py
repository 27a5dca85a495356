"""Looks through a project for the names and headers that its units lack, to suggest a fix."""

from __future__ import annotations

import os
import re
from itertools import islice

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.project.includes import included_names
from oclsema.project.unit import KERNEL_SUFFIXES, suffix_of
from oclsema.project.walk import walk

_SEARCHED = (*KERNEL_SUFFIXES, ".h", ".clh", ".cuh", ".hpp", ".inc")
_FEW_NAMES = 20  # Looking for each of so few is quicker than finding every definition.
_DEFINITION = re.compile(
    rb"""\n(?:
        [ \t]*\#[ \t]*define[ \t]+(\w+)
      | [ \t]*typedef\b[^;{\n]*?(\w+)[ \t]*;
      | \}[ \t]*(\w+)[ \t]*;
      | (?:typedef[ ])?(?:struct|union|enum)[ ]+(\w+)
      | [ ]?(?:\w+[ \t*]+)+(\w+)[ \t]*(?:\([^;{}()]*\)\s*\{|[=\[])
    )""",
    re.VERBOSE,
)
_CONDITIONAL = re.compile(rb"[ \t]*#[ \t]*(?:(endif|else|elif)|if(?:def[ \t]+|[ \t]+defined[ \t(]+)(\w+)[ \t)]*$|if)")


class Search:
    """`names` are all those that may be asked about."""

    def __init__(self, folders: list[str], names: set[str]) -> None:
        self._clues = [name.encode() for name in names] if len(names) <= _FEW_NAMES else [b""]
        self.files: list[str] = []
        for folder in folders:
            try:
                self.files += islice(walk(folder), limits.SEARCH_FILES - len(self.files))
            except UsageError:
                continue
        self._definitions: dict[str, list[str]] | None = None

    def folders_with(self, header: str) -> list[str]:
        """Those that -I could name for the header to be found."""
        ending = os.sep + os.path.normpath(header)
        return [path.removesuffix(ending) for path in self.files if path.endswith(ending)]

    def files_defining(self, name: str) -> list[str]:
        if self._definitions is None:
            self._definitions = {}
            budget = limits.SEARCH_BYTES
            for path in dict.fromkeys(self.files):
                if suffix_of(path) in _SEARCHED and budget > 0:
                    text = _read(path)
                    budget -= len(text)
                    if not any(clue in text for clue in self._clues):
                        continue
                    for defined in {b"".join(groups) for groups in _DEFINITION.findall(b"\n" + text)}:
                        self._definitions.setdefault(defined.decode(), []).append(path)
        return self._definitions.get(name, [])


def include_guards(path: str) -> dict[str, str]:
    """For each file name that is included only under `#ifdef MACRO`, that macro."""
    guards: dict[str, str] = {}
    open_conditions: list[bytes | None] = []
    for line in _read(path).splitlines():
        if b"#" not in line:
            continue
        if conditional := _CONDITIONAL.match(line):
            if conditional[1]:
                del open_conditions[-1:]
            if conditional[1] != b"endif":
                open_conditions.append(conditional[2])
        elif open_conditions and (macro := open_conditions[-1]):
            guards |= {os.path.basename(name): macro.decode() for name in included_names(line)}
    return guards


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limits.SEARCH_BYTES)
    except OSError:
        return b""
