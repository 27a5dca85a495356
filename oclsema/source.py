"""Source files and places in them."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate


class SourceFile:
    """The bytes of one file. Comments need not be UTF-8, so only what is shown gets decoded."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self._line_starts: list[int] = []
        self._line_texts: dict[int, str] = {}  # One copy, however many findings a long line has.

    def __reduce__(self) -> tuple[type[SourceFile], tuple[object, ...]]:
        return SourceFile, (self.path, self.data)

    def line_starts(self) -> list[int]:
        if not self._line_starts:
            first = 3 if self.data.startswith(b"\xef\xbb\xbf") else 0
            self._line_starts = list(accumulate(map(len, self.data[first:].splitlines(True)), initial=first))
            if not self.data.endswith((b"\n", b"\r")) and len(self._line_starts) > 1:
                self._line_starts.pop()
        return self._line_starts

    def wide_encoding(self) -> str:
        """The name of the encoding, if it is one in which ASCII takes several bytes."""
        if self.data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
            return "UTF-32"
        unmarked = len(self.data) >= 8 and bytes(4) in (self.data[0:8:2], self.data[1:8:2]) and any(self.data[:2])
        return "UTF-16" if unmarked or self.data.startswith((b"\xff\xfe", b"\xfe\xff")) else ""

    def obeys_line_directives(self) -> bool:
        return True

    def fragments(self) -> list[SourceFile]:
        """The files that a user knows it by."""
        return [self]

    def line_of(self, offset: int) -> int:
        return max(1, bisect_right(self.line_starts(), offset))

    def line_text(self, line: int) -> str:
        if line not in self._line_texts:
            starts = self.line_starts()
            end = starts[line] if line < len(starts) else len(self.data)
            self._line_texts[line] = self.data[starts[line - 1] : end].rstrip(b"\r\n").decode(errors="replace")
        return self._line_texts[line]

    def locate(self, offset: int, length: int) -> Location:
        line = self.line_of(offset)
        start, text = self.line_starts()[line - 1], self.line_text(line)
        before = max(0, offset - start) if text.isascii() else len(self.data[start:offset].decode(errors="replace"))
        marked = self.data[offset : offset + length].decode(errors="replace")
        return Location(self.path, line, before + 1, len(marked), text)


class JoinedSource(SourceFile):
    """Fragments with nothing between them, so that a token or a directive may run from one into the next."""

    def __init__(self, parts: list[SourceFile]) -> None:
        super().__init__(parts[0].path, b"".join([part.data for part in parts]))
        self.parts = parts
        self._starts: list[int] = list(accumulate([len(part.data) for part in parts[:-1]], initial=0))

    def __reduce__(self) -> tuple[type[SourceFile], tuple[object, ...]]:
        return JoinedSource, (self.parts,)

    def fragments(self) -> list[SourceFile]:
        return self.parts

    def locate(self, offset: int, length: int) -> Location:
        index = max(0, bisect_right(self._starts, offset if length else offset - 1) - 1)
        return self.parts[index].locate(offset - self._starts[index], length)


class EmbeddedSource(SourceFile):
    """Source that was put together from a host file's string literals, and is shown where those are written.

    Each piece is some of its bytes, and the offset and length of the host's text that they stand for.
    """

    def __init__(self, host: SourceFile, pieces: list[tuple[bytes, int, int]]) -> None:
        super().__init__(host.path, b"".join([piece[0] for piece in pieces]))
        self.host = host
        self.pieces = [piece for piece in pieces if piece[0]] or [(b"", 0, 0)]
        self._starts: list[int] = list(accumulate([len(piece[0]) for piece in self.pieces[:-1]], initial=0))

    def __reduce__(self) -> tuple[type[SourceFile], tuple[object, ...]]:
        return EmbeddedSource, (self.host, self.pieces)

    def obeys_line_directives(self) -> bool:
        return False

    def locate(self, offset: int, length: int) -> Location:
        if length == 0:  # Just after a token, even if the next literal begins there.
            return self.host.locate(self._in_host(offset, True), 0)
        start = self._in_host(offset, False)
        return self.host.locate(start, max(0, self._in_host(offset + length, True) - start))

    def _in_host(self, offset: int, ending: bool) -> int:
        index = max(0, bisect_right(self._starts, offset - ending) - 1)
        data, start, length = self.pieces[index]
        within = offset - self._starts[index]
        return start + (length if within >= len(data) else min(within, length))


class Location:
    """A place as people see it. Lines and columns start at 1; columns and `length` count characters."""

    def __init__(self, file: str, line: int, column: int, length: int, text: str) -> None:
        self.file = file
        self.line = line
        self.column = column
        self.length = length
        self.text = text  # The whole source line.
