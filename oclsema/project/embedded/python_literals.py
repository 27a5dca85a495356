"""Python's string literals, traced back to the file byte by byte."""

from __future__ import annotations

import ast
import re

from oclsema.project.embedded.text import Text
from oclsema.source import SourceFile

_LITERAL = re.compile(rb"""(?s)\#[^\n]*|(\w*)('''|\"\"\"|'|")((?:[^\\]|\\.)*?)\2""")
_ESCAPE = re.compile(rb"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x\w\w|(u\w{4}|U\w{8}|N\{[^}]*\}))""")


def literal_text(host: SourceFile, node: ast.expr, value: str | bytes) -> Text:
    """`node` may be several literals side by side. `host` is the source as `ast` saw it: UTF-8, with plain newlines."""
    start = offset_of(host, node)
    end = host.line_starts()[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
    pieces: list[tuple[bytes, int, int]] = []
    for literal in _LITERAL.finditer(host.data, start, end):
        if literal[2] is None:  # A comment between two literals.
            continue
        prefix = literal[1].lower()
        copied, closing = literal.span(3)
        for escape in () if b"r" in prefix else _ESCAPE.finditer(host.data, copied, closing):
            if escape[1] is None or b"b" not in prefix:
                meaning = (
                    escape[0]
                    .decode("unicode_escape", "replace")
                    .encode("latin-1" if b"b" in prefix else "utf-8", "replace")
                )
                pieces.append((host.data[copied : escape.start()], copied, escape.start() - copied))
                pieces.append((meaning, escape.start(), len(escape[0])))
                copied = escape.end()
        pieces.append((host.data[copied:closing], copied, closing - copied))
    text = Text(pieces)
    data = value if isinstance(value, bytes) else value.encode(errors="replace")
    return text if pieces and text.data() == data else Text([(data, start, 0)])


def offset_of(host: SourceFile, node: ast.expr) -> int:
    return host.line_starts()[node.lineno - 1] + node.col_offset
