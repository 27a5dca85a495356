"""What the layout of the text says about its brackets and lines. Right code seldom needs to ask."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.stream import TokenStream
from oclsema.preprocess.tokens import Token

OPENERS: Final = (t.LPAREN, t.LBRACKET, t.LBRACE)
CLOSERS: Final = (t.RPAREN, t.RBRACKET, t.RBRACE)  # Each is its opener's kind plus one.
MOST_UNCLOSED: Final = 16  # That one closer may end besides its own.


class Brackets:
    """Pairs the unit's brackets, when it is first asked to."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.supplied = 0  # Closing braces that recovery has added, less those that it has dropped.
        self._deficit = 0
        self._ends: dict[int, int] | None = None

    def past(self, pos: int) -> int:
        """The position after this token or, if it opens a group that is properly closed, after that."""
        return self._pair().get(pos, pos) + 1

    def deficit(self) -> int:
        """How many more braces are opened than closed."""
        self._pair()
        return self._deficit - self.supplied

    def _pair(self) -> dict[int, int]:
        if self._ends is None:
            self._ends = {}
            opened: list[int] = []
            for pos, token in enumerate(self.tokens):
                self._deficit += int(token.kind == t.LBRACE) - int(token.kind == t.RBRACE)
                if token.kind in OPENERS:
                    opened.append(pos)
                elif token.kind in CLOSERS and opened and self.tokens[opened[-1]].kind + 1 == token.kind:
                    self._ends[opened.pop()] = pos
                elif token.kind in CLOSERS:
                    opened.clear()
        return self._ends


def starts_line(stream: TokenStream, pos: int) -> bool:
    return pos == 0 or not stream.on_one_line(pos - 1, pos)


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
    for index in range(len(opened) - 1, max(len(opened) - 1 - MOST_UNCLOSED, -1), -1):
        kind = tokens[opened[index]].kind
        if kind + 1 == closer:
            del opened[index:]
            return True
        if kind == t.LBRACE:
            break
    return False


def unclosed_brace(stream: TokenStream, start: int, end: int) -> int:
    """The `{` that most likely lost its `}`: the first to be closed further left than it opened. Else the last open."""
    tokens = stream.tokens
    opened: list[int] = []
    for pos in range(start, end):
        if tokens[pos].kind == t.LBRACE:
            opened.append(pos)
        elif tokens[pos].kind == t.RBRACE and opened:
            opener = opened.pop()
            if opened and _indent(stream, pos) == _indent(stream, opened[-1]) < _indent(stream, opener):
                return opener
    return opened[-1] if opened else -1


def _indent(stream: TokenStream, pos: int) -> int:
    token = stream.token(pos)
    line = token.file.line_text(token.file.line_of(token.offset)).expandtabs()
    return len(line) - len(line.lstrip())
