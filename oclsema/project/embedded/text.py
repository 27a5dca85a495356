"""What is known of a host program's strings without running it."""

from __future__ import annotations

import os
from collections.abc import Iterable

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.project.unit import Layer, Unit
from oclsema.source import EmbeddedSource, SourceFile


class Unknown:
    """A value that only running the program would give. The reason completes "it ..."."""

    def __init__(self, reason: str = "is only known at run time") -> None:
        self.reason = reason


class Text:
    """A string, in pieces that each know their offset and length in the host file."""

    def __init__(self, pieces: list[tuple[bytes, int, int]]) -> None:
        self.pieces = pieces
        self.size = sum(len(data) for data, _, _ in pieces)

    @classmethod
    def added(cls, text: str, offset: int) -> Text:
        """Text that is not written in the host file, and is shown at `offset`."""
        return cls([(text.encode(errors="surrogateescape"), offset, 0)])

    def data(self) -> bytes:
        return b"".join(data for data, _, _ in self.pieces)

    def __str__(self) -> str:
        return self.data().decode(errors="surrogateescape")

    def start(self) -> int:
        return self.pieces[0][1]

    def end(self) -> int:
        return self.pieces[-1][1] + self.pieces[-1][2]


def joined(parts: Iterable[object]) -> Text | Unknown:
    whole = Text([])
    for part in parts:
        if not isinstance(part, Text):
            return part if isinstance(part, Unknown) else Unknown()
        whole.pieces += part.pieces
        whole.size += part.size
        if whole.size > limits.STRING_BYTES or len(whole.pieces) > limits.STRING_PIECES:
            return Unknown("is too long to put together")
    return whole if whole.pieces else Text.added("", 0)


def skipped_unit(host: SourceFile, line: int, reason: str) -> Unit:
    unit = Unit(host.path)
    unit.line = line
    unit.skipped = reason
    return unit


def kernel_unit(host: SourceFile, line: int, source: Text, arguments: list[str], directory: str) -> Unit:
    """Paths in `arguments` start from `directory`, as the program's own working directory is not known."""
    layer = Layer(arguments, "the host code", directory, lenient=True)
    unit = Unit(host.path, [EmbeddedSource(host, source.pieces)], [layer])
    unit.line = line
    try:
        folders = unit.options().include_paths
    except UsageError as error:
        return skipped_unit(host, line, f"its build options cannot be used: {error}")
    if absent := next((folder for folder in folders if not os.path.isdir(folder)), ""):
        unit.doubt = f"its -I folder is not at '{absent}', so it depends on where the host is run"
    return unit
