"""What the layout of the text says about its brackets and lines. Only recovery asks."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.tokens import Token

OPENERS: Final = (t.LPAREN, t.LBRACKET, t.LBRACE)
CLOSERS: Final = (t.RPAREN, t.RBRACKET, t.RBRACE)  # Each is its opener's kind plus one.


def starts_line(tokens: list[Token], pos: int) -> bool:
    if pos == 0:
        return True
    before, token = tokens[pos - 1], tokens[pos]
    return before.file is not token.file or token.file.line_of(before.offset) != token.file.line_of(token.offset)


def brace_deficit(tokens: list[Token]) -> int:
    """How many more braces are opened than closed."""
    return sum([1 if token.kind == t.LBRACE else -1 for token in tokens if token.kind in (t.LBRACE, t.RBRACE)])


def left_open(tokens: list[Token], start: int, end: int) -> list[int]:
    """The positions of the brackets that open in that range and do not close there, outermost first."""
    opened: list[int] = []
    for pos in range(start, end):
        kind = tokens[pos].kind
        if kind in OPENERS:
            opened.append(pos)
        elif kind in CLOSERS:
            close(tokens, opened, kind)
    return opened


def close(tokens: list[Token], opened: list[int], closer: int) -> bool:
    """Drop the innermost bracket that `closer` matches, and those inside it."""
    for index in range(len(opened) - 1, -1, -1):
        kind = tokens[opened[index]].kind
        if kind + 1 == closer:
            del opened[index:]
            return True
        if kind == t.LBRACE:
            break
    return False


def unclosed_brace(tokens: list[Token], start: int, end: int) -> int:
    """The `{` that most likely lost its `}`: the first to be closed further left than it opened. Else the last open."""
    opened: list[int] = []
    for pos in range(start, end):
        if tokens[pos].kind == t.LBRACE:
            opened.append(pos)
        elif tokens[pos].kind == t.RBRACE and opened:
            opener = opened.pop()
            if opened and _indent(tokens[pos]) == _indent(tokens[opened[-1]]) < _indent(tokens[opener]):
                return opener
    return opened[-1] if opened else -1


def _indent(token: Token) -> int:
    line = token.file.line_text(token.file.line_of(token.offset)).expandtabs()
    return len(line) - len(line.lstrip())
