"""#embed, which Clang accepts in every language."""

from __future__ import annotations

from oclsema import limits
from oclsema.preprocess import tokens as t
from oclsema.preprocess.conditions import Condition
from oclsema.preprocess.expander import Expander
from oclsema.preprocess.macros import Malformed, closing_parenthesis
from oclsema.preprocess.tokens import Token


def embedded_tokens(data: bytes, parameters: list[Token], at: Token, expander: Expander) -> list[Token]:
    given = _read_parameters(parameters)
    if "clang::offset" in given:
        data = data[_count(given["clang::offset"], at, expander) :]
    if "limit" in given:
        data = data[: _count(given["limit"], at, expander)]
    if not data:
        return given.get("if_empty", [])
    if 2 * len(data) > limits.TOKENS:
        raise limits.LimitExceeded(
            f"#embed gives more than {limits.TOKENS:,} tokens", expander.surroundings.position(at)
        )
    numbers = [Token(t.NUMBER, str(value), at.file, at.offset, True) for value in range(256)]
    tokens = [Token(t.COMMA, ",", at.file, at.offset, False)] * (2 * len(data) - 1)
    tokens[::2] = [numbers[byte] for byte in data]
    return given.get("prefix", []) + tokens + given.get("suffix", [])


def _read_parameters(tokens: list[Token]) -> dict[str, list[Token]]:
    given: dict[str, list[Token]] = {}
    start = 0
    while start < len(tokens):
        opening = start
        while opening < len(tokens) and tokens[opening].kind != t.LPAREN:
            opening += 1
        name = "".join([token.text.strip("_") for token in tokens[start:opening]])
        closing = closing_parenthesis(tokens, opening)
        if closing < 0 or name in given or name not in ("limit", "prefix", "suffix", "if_empty", "clang::offset"):
            raise Malformed(tokens[start], "expected limit(...), prefix(...), suffix(...) or if_empty(...), once each")
        given[name] = tokens[opening + 1 : closing]
        start = closing + 1
    return given


def _count(tokens: list[Token], at: Token, expander: Expander) -> int:
    count = Condition(expander.expand_line(tokens), at, expander.macros, expander.cxx).value()
    if count < 0:
        raise Malformed(at, "a count for '#embed' cannot be negative")
    return count
