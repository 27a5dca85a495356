"""The string literals of C and C++, traced back to the file byte by byte."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from oclsema.preprocess.escapes import next_units
from oclsema.preprocess.lexer import LexedFile
from oclsema.preprocess.tokens import Token
from oclsema.project.embedded.text import Text, Unknown


def literal_text(lexed: LexedFile, token: Token) -> Text | Unknown:
    data = lexed.file.data
    if token.text.partition('"')[0].endswith("R"):  # It keeps its backslashes and newlines as they are written.
        opening = data.index(b'"', token.offset)
        start = data.index(b"(", opening) + 1
        end = data.find(b")" + data[opening + 1 : start - 1] + b'"', start)
        return written_text(lexed, start, end) if end >= 0 else Unknown()
    spliced = lexed.spliced
    cut = bisect_right(range(len(spliced.shifts)), token.offset, key=lambda n: spliced.cuts[n] + spliced.shifts[n]) - 1
    text = spliced.text
    i = text.index(b'"', token.offset - spliced.shifts[cut]) + 1
    pieces = [(b"", lexed.file_offset(i), 0)]
    while text[i] != ord('"'):
        if text[i] == ord("\\"):
            try:
                units, length = next_units(text[i : i + 32].decode("latin-1"), 0, False)
            except ValueError:
                return Unknown("has an escape that is not valid")
            meaning, end = bytes(units), i + length
        else:
            end, next_cut = i, spliced.cuts[bisect_left(spliced.cuts, i + 1)]
            while end < next_cut and text[end] not in b'"\\':
                end += 1
            meaning = text[i:end]
        pieces.append((meaning, lexed.file_offset(i), end - i))
        i = end
    return Text(pieces)


def written_text(lexed: LexedFile, start: int, end: int) -> Text:
    return Text([(lexed.file.data[start:end], start, end - start)])
