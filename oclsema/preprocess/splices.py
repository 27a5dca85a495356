"""The first phases of translation: replace trigraphs and join the lines that end in a backslash."""

from __future__ import annotations

from typing import Final

_TRIGRAPHS: Final = b"=/'()!<>-"
_REPLACEMENTS: Final = b"#\\^[]|{}~"
_BOM: Final = b"\xef\xbb\xbf"


class Spliced:
    """A file's text as the lexer sees it. From `cuts[n]` on, it is `shifts[n]` bytes further on in the file."""

    def __init__(self, data: bytes, trigraphs: bool) -> None:
        self.cuts = [0]
        self.shifts = [len(_BOM) if data.startswith(_BOM) else 0]
        self._view = memoryview(data)
        self._pieces: list[bytes | memoryview] = []
        self._copied = self.shifts[0]
        backslash = data.find(b"\\")
        question = data.find(b"?") if trigraphs else -1  # One byte is found many times faster than two.
        while backslash >= 0 or question >= 0:
            if question < 0 or 0 <= backslash < question:
                self._splice(data, backslash, backslash + 1)
                backslash = data.find(b"\\", backslash + 1)
            else:
                self._trigraph(data, question)
                question = data.find(b"?", question + 1)
        # The lexer may look a little way past any token without a test for the end.
        self.text = b"".join([*self._pieces, self._view[self._copied :], b"\n\n\n\n"])
        self.size = len(self.text) - 4
        self.cuts.append(len(self.text))
        self._pieces = []

    def _splice(self, data: bytes, start: int, end: int) -> bool:
        while end < len(data) and data[end] in (9, 11, 12, 32):
            end += 1
        if end == len(data) or data[end] not in (10, 13):
            return False
        self._replace(start, end + (2 if data[end : end + 2] == b"\r\n" else 1), b"")
        return True

    def _trigraph(self, data: bytes, start: int) -> None:
        which = _TRIGRAPHS.find(data[start + 2]) if start + 2 < len(data) and data[start + 1] == ord("?") else -1
        replacement = _REPLACEMENTS[which : which + 1]
        if which >= 0 and not (replacement == b"\\" and self._splice(data, start, start + 3)):
            self._replace(start, start + 3, replacement)

    def _replace(self, start: int, end: int, replacement: bytes) -> None:
        self._pieces += [self._view[self._copied : start], replacement]
        self._copied = end
        self.cuts.append(start + len(replacement) - self.shifts[-1])
        self.shifts.append(end - self.cuts[-1])
