"""Macro definitions, read once into the parts that an expansion puts together."""

from __future__ import annotations

from typing import Final, final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.tokens import Token
from oclsema.source import SourceFile

# The forms of a macro.
CONSTANT: Final = 0  # Object-like, with nothing in its body to replace.
OBJECT: Final = 1
FUNCTION: Final = 2
COMPUTED: Final = 3  # Like __LINE__.
OPERATOR: Final = 4  # Like __has_include(...).
UNREAD: Final = 5  # Predefined, and not yet used.
POISONED: Final = 6
INERT: Final = 7  # Predefined as its own name, so only #ifdef can tell.

# The roles of a part.
VERBATIM: Final = 0
EXPANDED: Final = 1  # An argument, after its own macros are replaced.
UNEXPANDED: Final = 2  # An argument beside '##' or after '#'.
OPTIONAL: Final = 3  # __VA_OPT__(...)


class Malformed(Exception):
    """Abandons a directive. Its arguments are the token at fault and a message."""


@final
class Part:
    def __init__(self, role: int, token: Token, pasted: bool) -> None:
        self.role = role
        self.token = token  # Its first.
        self.pasted = pasted  # '##' comes before it.
        self.quoted = False  # '#' comes before it.
        self.tokens: list[Token] = []
        self.parameter = -1
        self.inner: list[Part] = []


@final
class Macro:
    """Shared between units and threads, so never changed once it has been read."""

    def __init__(self, name: str, form: int, body: list[Token]) -> None:
        self.name = name
        self.form = form
        self.body = body
        self.token: Token | None = None  # Its name, where it is defined.
        self.parameters: list[str] | None = None
        self.variadic = False
        self.parts: list[Part] | None = None  # None if the body is used as it stands.
        self.unread = ""

    def read(self, cxx: bool) -> Macro:
        """A predefined macro is kept as text until it is used, since most never are."""
        if self.form == UNREAD:
            line = lex_line(SourceFile("<built-in>", self.unread.encode()), cxx)
            read = read_definition(line, 0)
            self.body, self.parameters, self.variadic = read.body, read.parameters, read.variadic
            self.parts = read.parts
            self.form = read.form
        return self

    def definition(self) -> str:
        """What follows `#define`, in a form in which two definitions are equal if C says that they are."""
        if self.form in (UNREAD, INERT):
            return self.unread
        head = self.name
        if self.parameters is not None:
            head += f"({', '.join(self.parameters)}{'...' if self.variadic else ''})".replace("__VA_ARGS__...", "...")
        return f"{head} {spell(self.body)}".rstrip()


def spell(tokens: list[Token]) -> str:
    return "".join([" " + token.text if token.spaced else token.text for token in tokens]).lstrip(" ")


def macro_name(line: list[Token]) -> Token:
    """The name that follows a directive such as #define."""
    if len(line) < 3 or line[2].kind != t.NAME:
        raise Malformed(line[:3][-1], f"'#{line[1].text}' must be followed by the name of a macro")
    if line[2].text == "defined" and line[1].text in ("define", "undef"):
        raise Malformed(line[2], "'defined' cannot be the name of a macro")
    return line[2]


def read_definition(line: list[Token], start: int) -> Macro:
    """The macro whose name is at `line[start]`."""
    macro = Macro(line[start].text, OBJECT, [])
    macro.token = line[start]
    start += 1
    if start < len(line) and line[start].kind == t.LPAREN and not line[start].spaced:
        macro.form = FUNCTION
        start = _read_parameters(macro, line, start + 1)
    macro.body = line[start:]
    if macro.form == FUNCTION or any(token.kind == t.HASH_HASH for token in macro.body):
        macro.parts = _read_parts(macro, macro.body, False)
    elif not any(token.kind == t.NAME for token in macro.body):
        macro.form = CONSTANT
    return macro


def _read_parameters(macro: Macro, line: list[Token], i: int) -> int:
    names: dict[str, None] = {}
    while i < len(line) and (names or line[i].kind != t.RPAREN):
        token = line[i]
        if token.kind != t.NAME and token.kind != t.ELLIPSIS:
            raise Malformed(token, f"expected the name of a parameter of '{macro.name}'")
        if token.text in names:
            raise Malformed(token, f"'{macro.name}' has two parameters named '{token.text}'")
        names[token.text if token.kind == t.NAME else "__VA_ARGS__"] = None
        if token.kind == t.NAME and i + 1 < len(line) and line[i + 1].kind == t.ELLIPSIS:
            i += 1
        macro.variadic = line[i].kind == t.ELLIPSIS
        i += 1
        if i == len(line) or line[i].kind == t.RPAREN:
            break
        if macro.variadic or line[i].kind != t.COMMA:
            expected = "')'" if macro.variadic else "',' or ')'"
            raise Malformed(line[i], f"expected {expected} in the parameters of '{macro.name}'")
        i += 1
    if i == len(line):
        raise Malformed(line[-1], f"missing ')' after the parameters of '{macro.name}'")
    macro.parameters = list(names)
    return i + 1


def _read_parts(macro: Macro, body: list[Token], optional: bool) -> list[Part]:
    for token in body[:1] + body[-1:]:
        if token.kind == t.HASH_HASH:
            raise Malformed(token, "'##' needs a token on each side")
    parameters = {name: index for index, name in enumerate(macro.parameters or [])}
    parts: list[Part] = []
    pasted = False
    i = 0
    while i < len(body):
        first = token = body[i]
        i += 1
        if token.kind == t.HASH_HASH and not pasted:
            pasted = True
            if parts[-1].role == EXPANDED:
                parts[-1].role = UNEXPANDED
            continue
        quoted = token.kind == t.HASH and macro.form == FUNCTION
        if quoted and i < len(body):
            token = body[i]
            i += 1
        if token.text in parameters:
            parts.append(Part(UNEXPANDED if pasted or quoted else EXPANDED, first, pasted))
            parts[-1].parameter = parameters[token.text]
            parts[-1].quoted = quoted
        elif macro.variadic and token.text == "__VA_OPT__":
            end = closing_parenthesis(body, i)
            if optional or end < 0:
                problem = "cannot be nested" if optional else "must be followed by tokens in parentheses"
                raise Malformed(token, f"'__VA_OPT__' {problem}")
            parts.append(Part(OPTIONAL, first, pasted))
            parts[-1].inner = _read_parts(macro, body[i + 1 : end], True)
            parts[-1].quoted = quoted
            i = end + 1
        elif quoted:
            raise Malformed(token, f"'#' must be followed by a parameter of '{macro.name}'")
        else:
            if pasted or not parts or parts[-1].role != VERBATIM:
                parts.append(Part(VERBATIM, token, pasted))
            parts[-1].tokens.append(token)
        pasted = False
    return parts


def closing_parenthesis(tokens: list[Token], opening: int) -> int:
    """-1 if there is none, or if there is no '(' at `opening`."""
    depth = 0
    for i in range(opening, len(tokens)):
        depth += 1 if tokens[i].kind == t.LPAREN else -1 if tokens[i].kind == t.RPAREN else 0
        if depth <= 0:
            return i if i > opening else -1
    return -1


@final
class MacroTable:
    """A unit's macros, with a record of each change so that they can be seen as they were at an earlier time."""

    def __init__(self, initial: dict[str, Macro]) -> None:
        self.current = initial.copy()
        self.changes: list[tuple[str, Macro | None, Macro | None]] = []
        self._past: dict[str, Macro] | None = None
        self._past_time = 0

    def set(self, name: str, macro: Macro | None) -> None:
        self.changes.append((name, self.current.get(name), macro))
        _store(self.current, name, macro)

    def at(self, time: int) -> dict[str, Macro]:
        """The macros after that many changes. It is valid until the next call."""
        if self._past is None:
            self._past, self._past_time = self.current.copy(), len(self.changes)
        for name, before, _ in reversed(self.changes[time : self._past_time]):
            _store(self._past, name, before)
        for name, _, after in self.changes[self._past_time : time]:
            _store(self._past, name, after)
        self._past_time = time
        return self._past


def _store(macros: dict[str, Macro], name: str, macro: Macro | None) -> None:
    if macro is None:
        macros.pop(name, None)
    else:
        macros[name] = macro
