"""Tokens and their kinds."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from oclsema.source import SourceFile

END: Final = 0
NAME: Final = 1  # Keywords too: each parser knows its own.
NUMBER: Final = 2
CHARACTER: Final = 3
STRING: Final = 4
PRAGMA: Final = 5  # One that changes meaning. Its text is what follows `#pragma`, as tokens joined by spaces.
STRAY: Final = 6  # Bytes that begin no token. The parser reports them, as a skipped block may hold anything.
LPAREN: Final = 7
RPAREN: Final = 8
LBRACKET: Final = 9
RBRACKET: Final = 10
LBRACE: Final = 11
RBRACE: Final = 12
COMMA: Final = 13
SEMICOLON: Final = 14
COLON: Final = 15
QUESTION: Final = 16
DOT: Final = 17
ARROW: Final = 18
ELLIPSIS: Final = 19
# Binary operators. The first ten are in the order of their assignment forms.
STAR: Final = 20
SLASH: Final = 21
PERCENT: Final = 22
PLUS: Final = 23
MINUS: Final = 24
SHL: Final = 25
SHR: Final = 26
AMP: Final = 27
CARET: Final = 28
PIPE: Final = 29
LESS: Final = 30
GREATER: Final = 31
LESS_EQUAL: Final = 32
GREATER_EQUAL: Final = 33
EQUAL: Final = 34
NOT_EQUAL: Final = 35
AND: Final = 36
OR: Final = 37
BANG: Final = 38
TILDE: Final = 39
INCREMENT: Final = 40
DECREMENT: Final = 41
ASSIGN: Final = 42
STAR_ASSIGN: Final = 43
SLASH_ASSIGN: Final = 44
PERCENT_ASSIGN: Final = 45
PLUS_ASSIGN: Final = 46
MINUS_ASSIGN: Final = 47
SHL_ASSIGN: Final = 48
SHR_ASSIGN: Final = 49
AMP_ASSIGN: Final = 50
CARET_ASSIGN: Final = 51
PIPE_ASSIGN: Final = 52
HASH: Final = 53
HASH_HASH: Final = 54
# C++ only.
SCOPE: Final = 55
DOT_STAR: Final = 56
ARROW_STAR: Final = 57
LAUNCH_OPEN: Final = 58
LAUNCH_CLOSE: Final = 59
SPACESHIP: Final = 60

SPELLING: Final = {
    LPAREN: "(",
    RPAREN: ")",
    LBRACKET: "[",
    RBRACKET: "]",
    LBRACE: "{",
    RBRACE: "}",
    COMMA: ",",
    SEMICOLON: ";",
    COLON: ":",
    QUESTION: "?",
    DOT: ".",
    ARROW: "->",
    ELLIPSIS: "...",
    STAR: "*",
    SLASH: "/",
    PERCENT: "%",
    PLUS: "+",
    MINUS: "-",
    SHL: "<<",
    SHR: ">>",
    AMP: "&",
    CARET: "^",
    PIPE: "|",
    LESS: "<",
    GREATER: ">",
    LESS_EQUAL: "<=",
    GREATER_EQUAL: ">=",
    EQUAL: "==",
    NOT_EQUAL: "!=",
    AND: "&&",
    OR: "||",
    BANG: "!",
    TILDE: "~",
    INCREMENT: "++",
    DECREMENT: "--",
    ASSIGN: "=",
    STAR_ASSIGN: "*=",
    SLASH_ASSIGN: "/=",
    PERCENT_ASSIGN: "%=",
    PLUS_ASSIGN: "+=",
    MINUS_ASSIGN: "-=",
    SHL_ASSIGN: "<<=",
    SHR_ASSIGN: ">>=",
    AMP_ASSIGN: "&=",
    CARET_ASSIGN: "^=",
    PIPE_ASSIGN: "|=",
    HASH: "#",
    HASH_HASH: "##",
    SCOPE: "::",
    DOT_STAR: ".*",
    ARROW_STAR: "->*",
    LAUNCH_OPEN: "<<<",
    LAUNCH_CLOSE: ">>>",
    SPACESHIP: "<=>",
}


# From the loosest to the tightest.
BINARY_LEVELS: Final = [
    [OR],
    [AND],
    [PIPE],
    [CARET],
    [AMP],
    [EQUAL, NOT_EQUAL],
    [LESS, GREATER, LESS_EQUAL, GREATER_EQUAL],
    [SPACESHIP],
    [SHL, SHR],
    [PLUS, MINUS],
    [STAR, SLASH, PERCENT],
    [DOT_STAR, ARROW_STAR],
]


def compounded(assignment: int) -> int:
    """The operator inside `+=` and its kin."""
    return assignment - STAR_ASSIGN + STAR


UNPLACED: Final = SourceFile("", b"")  # The file of a token that stands for every occurrence of its spelling.


@final
@mypyc_attr(acyclic=True)
class Token:
    """Made once by the lexer and shared by every unit and expansion that uses it, so never changed.

    One in a unit's stream may be unplaced. `TokenStream.token` gives it with its file and offset.
    """

    def __init__(self, kind: int, text: str, file: SourceFile, offset: int, spaced: bool) -> None:
        self.kind = kind
        self.text = text  # Interned, with line splices removed.
        self.file = file
        self.offset = offset
        self.spaced = spaced  # White space comes before it.
