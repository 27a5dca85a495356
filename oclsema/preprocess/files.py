"""Files, each read and lexed once."""

from __future__ import annotations

import os
from typing import Final

from oclsema import limits
from oclsema.preprocess.lexer import LexedFile, Section, Words
from oclsema.preprocess.macros import Macro
from oclsema.source import SourceFile

_CAPACITY: Final = 16 << 20  # Bytes of source. Their tokens take about twenty times as much.
_OVERHEAD: Final = 1 << 10  # Counted for each file, so that small ones are bounded too.


class Prepared:
    """What one language has made of a file so far."""

    def __init__(self, lexed: LexedFile) -> None:
        self.lexed = lexed
        self.macros: dict[Section, Macro] = {}


class _Entry:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.prepared: dict[bool, Prepared] = {}


class FileCache:
    """Serves one thread. `overlay` holds files that exist only in memory, or differ there, by their paths."""

    def __init__(self, overlay: dict[str, bytes] | None = None) -> None:
        self.overlay = {} if overlay is None else overlay
        self._entries: dict[str, _Entry] = {}  # The least recently used comes first.
        self._size = 0
        self._words = Words(13)

    def read(self, path: str) -> SourceFile:
        """Raises OSError, or LimitExceeded."""
        entry = self._entries.pop(path, None)
        if entry is None:
            entry = _Entry(SourceFile(path, self._load(path)))
            self._size += len(entry.file.data) + _OVERHEAD
            while self._size > _CAPACITY and self._entries:
                self._drop(next(iter(self._entries)))
        self._entries[path] = entry
        return entry.file

    def exists(self, path: str) -> bool:
        return path in self._entries or self._in_memory(path) is not None or os.path.isfile(path) or path == os.devnull

    def forget(self, path: str) -> None:
        """Drop a file that has changed, however its path was spelt."""
        target = os.path.abspath(path)
        for known in [known for known in self._entries if os.path.abspath(known) == target]:
            self._drop(known)

    def prepare(self, file: SourceFile, cxx: bool) -> Prepared:
        entry = self._entries.get(file.path)
        if entry is None or entry.file is not file:
            entry = _Entry(file)
        if cxx not in entry.prepared:
            entry.prepared[cxx] = Prepared(LexedFile(file, cxx, self._words))
        return entry.prepared[cxx]

    def _drop(self, path: str) -> None:
        self._size -= len(self._entries.pop(path).file.data) + _OVERHEAD

    def _in_memory(self, path: str) -> bytes | None:
        if not self.overlay or path in self.overlay:
            return self.overlay.get(path)
        target = os.path.abspath(path)
        for name, data in self.overlay.items():
            if os.path.abspath(name) == target:
                return data
        return None

    def _load(self, path: str) -> bytes:
        data = self._in_memory(path)
        if data is None:
            with open(path, "rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise limits.LimitExceeded(f"'{path}' is larger than the limit of {limits.FILE_BYTES >> 20} MB", -1)
        return data
