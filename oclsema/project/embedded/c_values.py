"""Follows the strings of a C or C++ file through its variables, macros and concatenations, by their tokens alone."""

from __future__ import annotations

import re
from collections import Counter

from oclsema import limits
from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import LexedFile, Words
from oclsema.preprocess.macros import Malformed, closing_parenthesis, read_definition
from oclsema.preprocess.tokens import Token
from oclsema.project.embedded.c_literals import QUOTING_MACRO, literal_text, quoted_text
from oclsema.project.embedded.text import Text, Unknown, joined
from oclsema.source import SourceFile

NULL_POINTERS = {"NULL", "nullptr", "0"}

_EDITS = re.compile(r"(?i)\w*(s\w?printf|format|str\w?(cat|cpy)|append|replace|insert|erase|subst|concat)\w*")
_BETWEEN = rb"(?:\s|/\*.{0,200}?\*/|//[^\n]*\n|__attribute__\s*\(\(.{0,200}?\)\)+|inline\b|static\b)++"
_KERNEL_HEAD = re.compile(rb"(?s)\b(?:(?:__)?kernel%bvoid|void%b(?:__)?kernel)%b[^\s;()]+\s*\(" % ((_BETWEEN,) * 3))
_COLLECTS = {"push_back", "emplace_back"}
_WRAPS = {"", "string", "string_view", "pair", "make_pair"}
_LEAVES_ALONE = re.compile(r"cl[A-Z]\w*|Program|Sources|build|compile|\w*strlen|sizeof|f?printf|f?puts|fwrite")
_PRINTS = {"cout", "cerr", "clog"}
_NOT_MACROS = {"return", "else", "do", "case", "throw", "co_return"}
_ENDS_STATEMENT = (t.SEMICOLON, t.LBRACE, t.RBRACE, t.RPAREN)
_DIRECTIVE = t.PRAGMA  # A token of this kind stands in for each directive.


class Value:
    """A string expression. `text` has its known parts; it is not `whole` if there are others."""

    def __init__(self, text: Text, parts: list[Value]) -> None:
        self.text = text
        self.whole: bool = all(part.whole for part in parts)
        self.last_use = text.end()
        self.is_used = False  # It is handed to other code.
        self.takers: set[str] = set()  # The functions that it is given to.
        self.is_listed = False  # It is in an initializer list, perhaps of one program's fragments.
        self.absorbed = False  # It is only a part of a longer one.
        for part in parts:
            part.absorbed = True


class Strings:
    def __init__(self, file: SourceFile) -> None:
        self.values: list[Value] = []
        self.tokens: list[Token] = []
        self.at: dict[int, tuple[Value, int]] = {}  # The expression that starts at a token, and the token after it.
        self._lexed = LexedFile(file, True, Words(10))
        self._names: dict[str, Value] = {}
        self._additions: Counter[str] = Counter()  # To each list.
        self._quoting_macros: set[str] = set()
        self._literals: dict[int, tuple[Value, int]] = {}  # By their first tokens, so that each is made once.
        self._read_tokens()
        self._looks_left = limits.HOST_LOOKS * (len(self.tokens) + 1000)
        self._read_expressions()

    def kind(self, i: int) -> int:
        """The scans along a statement all come through here, so this is where their work is bounded."""
        self._looks_left -= 1
        if self._looks_left < 0:
            raise limits.LimitExceeded("its statements are too long or too deeply nested to follow", -1)
        return self.tokens[i].kind if 0 <= i < len(self.tokens) else t.END

    def may_change(self, value: Value) -> bool:
        """Whether code that we do not follow gets it, and so may edit it, add to it or build it in its own way."""
        return any(self._additions[taker] != 1 and not _LEAVES_ALONE.fullmatch(taker) for taker in value.takers)

    def _word(self, i: int) -> str:
        return self.tokens[i].text if self.kind(i) == t.NAME else ""

    def _read_tokens(self) -> None:
        """`#define NAME "text"` is read as `NAME = "text";`. What is under `#if 0` is left out."""
        lexed, index, disabled = self._lexed, 0, 0
        while (section := lexed.section(index)) is not None:
            index += 1
            line = lexed.tokens(section)
            if disabled:
                disabled += (section.directive or "").startswith("if") - (section.directive == "endif")
                disabled -= disabled == 1 and (section.directive or "").startswith("el")
            elif section.directive is None:
                self.tokens += line
            elif section.directive == "define" and len(line) > 3:
                self._definition(line)
            else:
                disabled = [token.text for token in line[1:]] == ["if", "0"]
                self.tokens.append(_like(line[0], _DIRECTIVE))

    def _definition(self, line: list[Token]) -> None:
        try:
            macro = read_definition(line, 2)
        except Malformed:
            return
        if macro.parameters is None:
            self.tokens += [line[2], _like(line[2], t.ASSIGN), *macro.body, _like(line[-1], t.SEMICOLON)]
        elif len(macro.parameters) == 1 and [token.text for token in macro.body] == ["#", *macro.parameters]:
            self._quoting_macros.add(macro.name)
        else:  # Its strings may be put together in any way.
            self.tokens += [
                _like(line[2], t.PLUS) if token.kind != t.STRING else token for token in [line[2], *macro.body]
            ]
            self.tokens.append(_like(line[-1], t.SEMICOLON))

    def _read_expressions(self) -> None:
        callees: list[str] = []
        printing = False
        i = 0
        while i < len(self.tokens):
            value, end = self._list(i) if self.kind(i) == t.LBRACE else self.at.get(i) or self._expression(i, printing)
            if value is not None:
                self.at[i] = value, end
                if callees and _EDITS.fullmatch(callees[-1]) and not printing:
                    value.whole = False
                if taker := next((callee for callee in reversed(callees) if callee not in _WRAPS), ""):
                    value.is_used = True
                    value.takers.add(taker)
                self._bind(i, value)
                i = end
                continue
            kind = self.kind(i)
            printing = self._word(i) in _PRINTS or (printing and kind != t.SEMICOLON)
            if kind == t.LPAREN:
                callees.append(self._callee(i))
            elif kind == t.RPAREN and callees:
                callees.pop()
            elif kind == t.ASSIGN and self._target(i) in self._names:
                self._reassign(self._target(i), i)
            i += 1

    def _callee(self, i: int) -> str:
        """What the bracket at `i` calls: a function, the type of `Type name(`, or the list of `list.push_back(`."""
        if self._word(i - 1) in _COLLECTS:
            self._additions[self._word(i - 3) + "[]"] += 1
            return self._word(i - 3) + "[]"
        declares = self._word(i - 1) and self._word(i - 2) and self._word(i - 2) not in {*_NOT_MACROS, "new"}
        return self._word(i - 2 if declares else i - 1)

    def _reassign(self, name: str, i: int) -> None:
        """If the new value is made from the old, the old is only a part of what is built."""
        old = self._names.pop(name)
        old.is_used = True
        while self.kind(i) not in (t.SEMICOLON, t.END):
            old.whole &= self._word(i) != name
            i += 1

    def _target(self, i: int) -> str:
        """The variable before the '=' or bracket at `i`."""
        if self.kind(i - 1) == t.RBRACKET:
            i -= 2 if self.kind(i - 2) == t.LBRACKET else 3
        return self._word(i - 1)

    def _bind(self, i: int, value: Value) -> None:
        """`name = value`, `string name(value)` and `Sources name{value}`."""
        opening = i if self.kind(i) == t.LBRACE and self.kind(i - 1) != t.ASSIGN else i - 1
        if self.kind(opening) == t.LBRACE and self.kind(opening - 1) == t.ASSIGN:
            opening -= 1
        before = self.kind(opening - 2)
        if self.kind(opening) == t.ASSIGN:
            assigns = before in (t.RPAREN, t.LBRACE, t.RBRACE, t.COLON) or self._word(opening - 2) == "else"
            if not assigns:  # Otherwise it may be one of several.
                self._names[self._target(opening)] = value
            if self.kind(opening - 1) == t.RBRACKET and self.kind(opening - 5) in _ENDS_STATEMENT:
                value.takers.add(self._target(opening) + "[]")  # `all[1] = value`
            value.is_used |= before == t.SCOPE  # A header declares it for other files.
        elif self.kind(opening) in (t.LPAREN, t.LBRACE) and self._word(opening - 2) in (
            "string",
            "string_view",
            "Sources",
        ):
            self._names[self._target(opening)] = value

    def _list(self, i: int) -> tuple[Value | None, int]:
        """An array of strings is the lines or fragments of one program, unless each is a program."""
        named = i - (self.kind(i - 1) == t.ASSIGN)
        declared = [token.text for token in self.tokens[max(0, named - 6) : named]]
        if self.kind(named - 1) != t.RBRACKET and not {"Sources", "vector"}.intersection(declared):
            return None, i
        if self.kind(i + 1) == t.LBRACE or self.kind(named - 1) == t.RPAREN:
            return None, i
        parts, whole, end = [], True, i + 1
        while self.kind(end) not in (t.RBRACE, t.LBRACE, t.SEMICOLON, t.END):
            part, after = self._expression(end, False)
            if part is not None:
                parts.append(part)
                self.at[end], part.is_listed = (part, after), True
            elif self.kind(end) != t.COMMA:  # Only a null pointer at the end is no hole to be filled.
                whole &= self.tokens[end].text in NULL_POINTERS and self.kind(end + 1) == t.RBRACE
            end = max(after, end + 1)
        if not parts or (len(parts) > 1 and whole and all(defines_kernel(part.text.data()) for part in parts)):
            return None, end
        return self._join(parts, whole), end + 1

    def _expression(self, i: int, printing: bool) -> tuple[Value | None, int]:
        first, end = self._operand(i)
        if first is None or (printing and self.kind(i) == t.NAME):
            return None, i
        parts = [first]
        while True:
            joins = self.kind(end) in (t.PLUS, t.SHL)
            part, after = self._operand(end + joins)
            if part is None:
                break
            parts.append(part)
            end = after
        before = self._word(i - 1)
        whole = not (
            self.kind(i - 1) in (t.PLUS, t.SHL, t.PLUS_ASSIGN)
            or self.kind(end) in (t.PLUS, t.SHL, t.PLUS_ASSIGN, t.NAME, _DIRECTIVE)
            or (self.kind(i - 1) == _DIRECTIVE and self.kind(i - 2) not in (t.ASSIGN, t.LPAREN, t.COMMA, t.SEMICOLON))
            or (self.kind(i) == t.STRING and ((before and before not in _NOT_MACROS) or self.kind(i - 1) == t.RPAREN))
            or (self.kind(end) == t.DOT and _EDITS.fullmatch(self._word(end + 1)))
        )
        return self._join(parts, whole), end

    def _join(self, parts: list[Value], whole: bool) -> Value:
        value = parts[0]
        if len(parts) > 1:
            text = joined(part.text for part in parts)
            value = Value(value.text if isinstance(text, Unknown) else text, parts)
            value.last_use = max(part.last_use for part in parts)
            whole = whole and isinstance(text, Text)
            self.values.append(value)
        value.whole = value.whole and whole
        return value

    def _operand(self, i: int) -> tuple[Value | None, int]:
        """A literal or a known name, perhaps as `std::string(...)` or with `.c_str()`."""
        opening = i + 2 * (self._word(i) == "std" and self.kind(i + 1) == t.SCOPE) + 1
        converts = self._word(opening - 1) == "string" and self.kind(opening) == t.LPAREN
        value, end = self._atom(opening + 1 if converts else i)
        if converts:
            if value is None or self.kind(end) != t.RPAREN:
                return None, i
            end += 1
        if value is not None and self.kind(end) == t.DOT and self._word(end + 1) in ("c_str", "data"):
            end += 4
        return value, end

    def _atom(self, i: int) -> tuple[Value | None, int]:
        while self.kind(i + 1) == t.SCOPE and self._word(i + 2) in self._names:
            i += 2
        word = self._word(i)
        quotes = word in self._quoting_macros or QUOTING_MACRO.search(word)
        if i in self._literals:
            return self._literals[i]
        if self.kind(i) == t.STRING:
            text, end = literal_text(self._lexed, self.tokens[i]), i + 1
        elif quotes and (closing := closing_parenthesis(self.tokens, i + 1)) > 0:
            text, end = quoted_text(self._lexed, self.tokens[i + 1], self.tokens[closing]), closing + 1
        elif word and word in self._names and self._is_read(i):
            value = self._names[word]
            value.is_used, value.last_use = True, self.tokens[i].offset
            value.whole &= self.kind(i + 1) != t.LBRACKET or self.kind(i - 1) == t.AMP
            return value, i + 1
        else:
            return None, i
        value = Value(text if isinstance(text, Text) else Text.added("", self.tokens[i].offset), [])
        # A quoting macro from a header may replace the host's macros first.
        value.whole = isinstance(text, Text) and (not word or word in self._quoting_macros)
        self.values.append(value)
        self._literals[i] = value, end
        return value, end

    def _is_read(self, i: int) -> bool:
        """Whether a name stands for its string here. It is not declared or assigned, and no other property is asked."""
        if self.kind(i - 1) in (t.DOT, t.ARROW) or self.kind(i + 1) in (t.ASSIGN, t.LPAREN):
            return False
        if self.kind(i + 1) == t.LBRACKET:
            return self.kind(i + 2) != t.RBRACKET and self.kind(i + 4) != t.ASSIGN
        return self.kind(i + 1) != t.DOT or self._word(i + 2) not in ("size", "length")


def _like(token: Token, kind: int) -> Token:
    return Token(kind, "", token.file, token.offset, False)


def defines_kernel(source: bytes) -> bool:
    return first_kernel(source) >= 0


def first_kernel(source: bytes) -> int:
    """Its offset, or -1."""
    head = _KERNEL_HEAD.search(source.replace("\xa0".encode(), b"  ")) if b"kernel" in source else None
    return head.start() if head else -1
