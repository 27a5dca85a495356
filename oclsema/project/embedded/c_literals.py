"""The string literals of C and C++, traced back to the file byte by byte."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from oclsema.preprocess.escapes import next_units
from oclsema.preprocess.lexer import LexedFile
from oclsema.preprocess.tokens import Token
from oclsema.project.embedded.text import Text, Unknown

COMMENT = rb"//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)"
LITERAL = rb"""'(?:[^'\\\r\n]|\\.)'|"(?:[^"\\\r\n]|\\.)*"?"""
QUOTING_MACRO = re.compile(r"(?i)stringi[fz]")

_LAYOUT = re.compile(rb"%b|(\\n|\\?\r?\n|%b)" % (LITERAL, COMMENT))


def literal_text(lexed: LexedFile, token: Token) -> Text | Unknown:
    data = lexed.file.data
    if token.text.partition('"')[0].endswith("R"):  # It keeps its backslashes and newlines as they are written.
        opening = data.index(b'"', token.offset)
        start = data.index(b"(", opening) + 1
        end = data.find(b")" + data[opening + 1 : start - 1] + b'"', start)
        return Text([(data[start:end], start, end - start)]) if end >= 0 else Unknown()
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


def quoted_text(lexed: LexedFile, opening: Token, closing: Token) -> Text:
    """What `#` makes of the argument between two brackets. It is one line, so directives are set apart with `\\n`."""
    data, copied = lexed.file.data, opening.offset + 1
    layout = [match for match in _LAYOUT.finditer(data, copied, closing.offset) if match[1]]
    pieces = []
    for match in layout if any(match[1] == rb"\n" for match in layout) else []:
        pieces.append((data[copied : match.start()], copied, match.start() - copied))
        pieces.append((b"\n" if match[1] == rb"\n" else b" ", match.start(), len(match[1])))
        copied = match.end()
    return Text([*pieces, (data[copied : closing.offset], copied, closing.offset - copied)])
