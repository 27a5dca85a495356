"""The parser's place in the tokens, and how it moves."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.nodes import Path
from oclsema.cxx.parse.tokens import KEYWORD, Tokens
from oclsema.limits import NESTING, LimitExceeded
from oclsema.preprocess import tokens as t

# What a name is, as far as parsing goes.
VALUE: Final = 0
VALUE_TEMPLATE: Final = 1
TYPE: Final = 2
TYPE_TEMPLATE: Final = 3
DEPENDENT_NAME: Final = 4  # A member of a template's parameter: a value, unless `typename` says otherwise.
UNKNOWN: Final = 5

# What a declarator belongs to.
ABSTRACT: Final = 0
PARAMETER: Final = 1
LOCAL: Final = 2
GLOBAL: Final = 3
MEMBER: Final = 4


class Oracle:
    """What the parser asks of the scope."""

    def classify(self, path: Path) -> int:
        raise NotImplementedError

    def classify_name(self, name: str, pos: int) -> int:
        raise NotImplementedError

    def is_member_template(self, name: str) -> bool:
        """Whether any class has a member template of this name."""
        raise NotImplementedError

    def is_enclosing_class(self, name: str) -> bool:
        raise NotImplementedError

    def enter(self, path: Path) -> None:
        """Look in the scope that qualifies a declarator's name, until the end of its declaration."""
        raise NotImplementedError


class Unreadable(Exception):
    """A syntax error, or C++ that we do not model. The parser's `problem` says which."""


class Parser:
    def __init__(self, tokens: Tokens, oracle: Oracle, pos: int) -> None:
        self.kinds = tokens.kinds
        self.texts = tokens.texts
        self.partners = tokens.partners
        self.oracle = oracle
        self.pos = pos
        self.kind = tokens.kinds[pos]  # What is left of the token, once a `>` is split off it.
        self.text = tokens.texts[pos]
        self.depth = 0
        self.in_angles = False  # A `>` closes template arguments.
        self.parameter_names: list[str] = []  # Of the declarator being read. They are not in scope yet.
        self.paths: dict[int, tuple[Path, int, int]] = {}  # So that trying two readings is not exponential.
        self.problem = ""
        self.problem_pos = pos
        self.problem_after = False
        self.unmodelled = False

    def seek(self, pos: int) -> None:
        self.pos = pos
        self.kind = self.kinds[pos]
        self.text = self.texts[pos]

    def advance(self) -> int:
        """Move past the token, and give its position."""
        pos = self.pos
        if self.kind != t.END:
            self.seek(pos + 1)
        return pos

    def skip(self) -> None:
        """Move past the token, or past all that it brackets."""
        self.seek(self.partners[self.pos])
        self.advance()

    def peek(self, distance: int = 1) -> int:
        return self.kinds[self.pos + distance]

    def peek_text(self, distance: int = 1) -> str:
        return self.texts[self.pos + distance]

    def accept(self, kind: int) -> bool:
        if self.kind != kind:
            return False
        self.seek(self.pos + 1)
        return True

    def at(self, word: str) -> bool:
        return self.kind == KEYWORD and self.text == word

    def accept_word(self, word: str) -> bool:
        return self.at(word) and self.accept(KEYWORD)

    def expect(self, kind: int) -> int:
        if self.kind == kind:
            return self.advance()
        if kind == t.SEMICOLON:
            raise self.fail("expected ';' after this", after=True)
        raise self.expected("a name" if kind == t.NAME else f"'{t.SPELLING[kind]}'")

    def at_closing_angle(self) -> bool:
        kind = self.kind
        return kind in (t.GREATER, t.SHR, t.LAUNCH_CLOSE, t.GREATER_EQUAL, t.SHR_ASSIGN)

    def close_angle(self) -> None:
        """Take one `>`, which may be the start of a longer token."""
        if self.kind == t.SHR:
            self.kind = t.GREATER
        elif self.kind == t.LAUNCH_CLOSE:
            self.kind = t.SHR
        elif self.kind == t.GREATER_EQUAL:
            self.kind = t.ASSIGN
        elif self.kind == t.SHR_ASSIGN:
            self.kind = t.GREATER_EQUAL
        else:
            self.expect(t.GREATER)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > NESTING:
            raise LimitExceeded(f"nested more than {NESTING} levels deep", self.pos)

    def fail(self, message: str, after: bool = False) -> Unreadable:
        self.problem = message
        self.problem_pos = self.pos - 1 if after and self.pos else self.pos
        self.problem_after = after
        self.unmodelled = False
        return Unreadable()

    def expected(self, what: str) -> Unreadable:
        if self.kind == t.END:
            return self.fail(f"expected {what} before the end of the file", after=True)
        return self.fail(f"expected {what} before '{self.text}'")

    def not_modelled(self, what: str) -> Unreadable:
        error = self.fail(f"{what} are not modelled")
        self.unmodelled = True
        return error

    def mark(self) -> Mark:
        return Mark(self)

    def restore(self, mark: Mark) -> None:
        self.seek(mark.pos)
        self.kind = mark.kind
        self.depth = mark.depth
        self.in_angles = mark.in_angles
        del self.parameter_names[mark.names :]


class Mark:
    """A place to go back to when one reading fails."""

    def __init__(self, parser: Parser) -> None:
        self.pos = parser.pos
        self.kind = parser.kind
        self.depth = parser.depth
        self.in_angles = parser.in_angles
        self.names = len(parser.parameter_names)
