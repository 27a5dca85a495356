"""The arithmetic of #if: the widest integers, signed or unsigned."""

from __future__ import annotations

from typing import Final

from oclsema import limits
from oclsema.preprocess import tokens as t
from oclsema.preprocess.characters import stray_message
from oclsema.preprocess.escapes import code_units
from oclsema.preprocess.macros import POISONED, Macro, Malformed, closing_parenthesis
from oclsema.preprocess.tokens import Token

_CONDITIONAL: Final = 2
_LEVELS: Final = [[t.COMMA], [t.QUESTION], *t.BINARY_LEVELS]
_PRECEDENCE: Final = {kind: level + 1 for level, kinds in enumerate(_LEVELS) for kind in kinds if kind < t.SCOPE}
_SUFFIXES: Final = ("", "l", "L", "ll", "LL", "z", "Z", "wb", "WB")

Value = tuple[int, bool]  # And whether it is unsigned.


def is_defined(macros: dict[str, Macro], name: str) -> bool:
    macro = macros.get(name)
    return macro is not None and macro.form != POISONED


class Condition:
    """Evaluates a line whose macros have been replaced, or raises Malformed."""

    def __init__(
        self, tokens: list[Token], end: Token, macros: dict[str, Macro], cxx: bool, lenient: bool = False
    ) -> None:
        self._lenient = lenient  # An undefined name may be a macro in a header that was not found.
        self.read_undefined = False
        self._tokens = [*tokens, Token(t.END, end.text, end.file, end.offset, False)]
        self._index = 0
        self._depth = 0
        self._macros = macros
        self._cxx = cxx
        self._bits = 64 if cxx else 128  # OpenCL C's `long long` has 128.

    def value(self) -> int:
        value = self._binary(_CONDITIONAL, True)[0]
        token = self._tokens[self._index]
        if token.kind != t.END:
            hint = ": compare with '=='" if token.kind == t.ASSIGN else ""
            raise Malformed(token, f"expected an operator or the end of the condition, not '{token.text}'{hint}")
        return value

    def _next(self) -> Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def _expect(self, kind: int, what: str) -> Token:
        token = self._next()
        if token.kind != kind:
            raise Malformed(token, f"expected {what} in the condition")
        return token

    def _binary(self, lowest: int, live: bool) -> Value:
        """An operand that is not `live` is read but never needed, so it may divide by zero."""
        self._depth += 1
        if self._depth > limits.NESTING:
            raise limits.LimitExceeded(f"a condition is nested more than {limits.NESTING} deep", -1)
        left = self._unary(live)
        while _PRECEDENCE.get(self._tokens[self._index].kind, 0) >= lowest:
            operator = self._next()
            truth = left[0] != 0
            if operator.kind == t.QUESTION:
                yes = self._binary(1, live and truth)
                self._expect(t.COLON, "':'")
                no = self._binary(_CONDITIONAL, live and not truth)
                left = self._wrap(yes[0] if truth else no[0], yes[1] or no[1])
            else:
                decided = operator.kind == (t.OR if truth else t.AND)
                right = self._binary(_PRECEDENCE[operator.kind] + 1, live and not decided)
                left = self._apply(operator, left, right, live)
        self._depth -= 1
        return left

    def _unary(self, live: bool) -> Value:
        prefixes: list[int] = []
        while self._tokens[self._index].kind in (t.PLUS, t.MINUS, t.BANG, t.TILDE):
            prefixes.append(self._next().kind)
        value, unsigned = self._primary(live)
        for kind in reversed(prefixes):
            if kind == t.BANG:
                value, unsigned = int(value == 0), False
            elif kind != t.PLUS:
                value, unsigned = self._wrap(-value if kind == t.MINUS else ~value, unsigned)
        return value, unsigned

    def _primary(self, live: bool) -> Value:
        token = self._next()
        if token.kind == t.NUMBER:
            return self._integer(token)
        if token.kind == t.CHARACTER:
            return _character(token)
        if token.kind == t.LPAREN:
            value = self._binary(1, live)
            self._expect(t.RPAREN, "')'")
            return value
        if token.kind == t.STRAY:
            raise Malformed(token, stray_message(token))
        if token.kind == t.END:
            raise Malformed(token, "expected a value in the condition")
        if token.kind != t.NAME:
            raise Malformed(token, f"expected an integer in the condition, not '{token.text}'")
        parenthesized = self._tokens[self._index].kind == t.LPAREN
        if token.text == "defined":
            self._index += parenthesized
            name = self._expect(t.NAME, "the name of a macro after 'defined'")
            if parenthesized:
                self._expect(t.RPAREN, "')'")
            self.read_undefined |= name.text not in self._macros
            return int(is_defined(self._macros, name.text)), False
        self.read_undefined |= token.text not in ("true", "false")
        if parenthesized and self._lenient:
            self._index = max(self._index, closing_parenthesis(self._tokens, self._index) + 1)
        elif parenthesized:
            raise Malformed(token, f"'{token.text}' is not a function-like macro, so a condition cannot call it")
        return int(token.text == "true"), False

    def _wrap(self, value: int, unsigned: bool) -> Value:
        if 0 <= value < 1 << 30:
            return value, unsigned
        lowest = 0 if unsigned else -(1 << self._bits - 1)
        return (value - lowest) % (1 << self._bits) + lowest, unsigned

    def _apply(self, operator: Token, left: Value, right: Value, live: bool) -> Value:
        kind = operator.kind
        if kind == t.COMMA:
            return right
        if kind == t.AND or kind == t.OR:
            return int((left[0] != 0 and right[0] != 0) if kind == t.AND else (left[0] != 0 or right[0] != 0)), False
        if kind == t.SHL or kind == t.SHR:
            count = right[0] if 0 <= right[0] < self._bits else self._bits
            return self._wrap(left[0] << count if kind == t.SHL else left[0] >> min(count, self._bits - 1), left[1])
        unsigned = left[1] or right[1]
        a, b = self._wrap(left[0], unsigned)[0], self._wrap(right[0], unsigned)[0]
        if t.LESS <= kind <= t.NOT_EQUAL:
            return int([a < b, a > b, a <= b, a >= b, a == b, a != b][kind - t.LESS]), False
        if kind == t.SLASH or kind == t.PERCENT:
            if b == 0 and live:
                raise Malformed(operator, "division by zero in the condition")
            quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else 0
            return self._wrap(quotient if kind == t.SLASH else a - quotient * b, unsigned)
        if t.AMP <= kind <= t.PIPE:
            return self._wrap([a & b, a ^ b, a | b][kind - t.AMP], unsigned)
        return self._wrap(a * b if kind == t.STAR else a + b if kind == t.PLUS else a - b, unsigned)

    def _integer(self, token: Token) -> Value:
        text = token.text.replace("'", "")
        digits = text[:-2] if text.endswith(("wb", "WB")) else text
        digits = digits.rstrip("uUlLzZ")
        suffix = text[len(digits) :]
        size = suffix[1:] if suffix.startswith(("u", "U")) else suffix[:-1] if suffix.endswith(("u", "U")) else suffix
        try:
            value = int(digits, 8 if digits.startswith("0") and digits.isdigit() else 0)
        except ValueError:
            value = -1
        if (
            value < 0
            or size not in _SUFFIXES
            or "_" in digits
            or not digits.isascii()
            or (size in ("z", "Z") and not self._cxx)
        ):
            raise Malformed(token, f"'{token.text}' is not an integer, and a condition can use nothing else")
        if value >> self._bits:
            raise Malformed(token, f"'{token.text}' is too large for any integer type")
        return value, size != suffix or value >> self._bits - 1 != 0


def _character(token: Token) -> Value:
    prefix, _, quoted = token.text.partition("'")
    try:
        units = code_units(quoted[: quoted.rindex("'")], wide=prefix not in ("", "u8"))
    except ValueError as error:
        raise Malformed(token, str(error)) from None
    if (prefix and len(units) > 1) or (prefix in ("", "u8") and not quoted.isascii()):
        raise Malformed(token, f"{token.text} does not fit in one character")
    if prefix:
        return units[0], prefix != "L"
    bits = 8 if len(units) == 1 else 32
    value = 0
    for unit in units[-4:]:
        value = value << 8 | unit
    return value - (value >> (bits - 1) << bits), False
