"""Arithmetic on constants, as the target does it. None stands for a result that is not defined."""

from __future__ import annotations

import math

from oclsema.model.types import BOOL, FLOAT, Scalar
from oclsema.preprocess import tokens as t


def fits(value: int, type: Scalar) -> bool:
    bits = 8 * type.size
    return (value if value >= 0 else ~value) >> bits - 1 == 0 if type.signed else value >> bits == 0


def wrap(value: int, type: Scalar) -> int:
    if fits(value, type):
        return value
    modulus = 1 << 8 * type.size
    value &= modulus - 1
    return value if fits(value, type) else value - modulus


def convert(value: int | float, type: Scalar) -> int | float | None:
    if type is BOOL:
        return int(value != 0)
    if type.floating:
        return to_single(float(value)) if type is FLOAT else float(value)
    if isinstance(value, int):
        return wrap(value, type)
    return wrap(int(value), type) if math.isfinite(value) else None


def to_single(value: float) -> float:
    """Round to a significand of 24 bits."""
    if not 0.0 < abs(value) < 1e39:
        return value
    significand, exponent = math.frexp(value)
    return math.ldexp(round(significand * 16777216.0), exponent - 24)


def unary(op: int, value: int | float, type: Scalar) -> int | float | None:
    """`type` is the promoted type of the operand."""
    if op == t.BANG:
        return int(not value)
    if op == t.TILDE:
        return wrap(~int(value), type)
    return convert(-value if op == t.MINUS else value, type)


def binary(op: int, left: int | float, right: int | float, type: Scalar) -> int | float | None:
    """`type` is that in which the operation is done: the common type, or a shift's promoted left operand."""
    if type.floating:
        return real_binary(op, float(left), float(right), type)
    a = wrap(int(left), type)
    if op == t.SHL or op == t.SHR:
        count = int(right) & (8 * type.size - 1)
        return wrap(a << count, type) if op == t.SHL else a >> count
    b = wrap(int(right), type)
    if op == t.PLUS:
        return wrap(a + b, type)
    if op == t.MINUS:
        return wrap(a - b, type)
    if op == t.STAR:
        return wrap(a * b, type)
    if op == t.AMP:
        return a & b
    if op == t.PIPE:
        return a | b
    if op == t.CARET:
        return a ^ b
    if op == t.SLASH or op == t.PERCENT:
        if b == 0:
            return None
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return wrap(quotient if op == t.SLASH else a - quotient * b, type)
    return compare(op, a < b, a == b, a > b)


def real_binary(op: int, a: float, b: float, type: Scalar) -> int | float | None:
    if op == t.PLUS:
        return convert(a + b, type)
    if op == t.MINUS:
        return convert(a - b, type)
    if op == t.STAR:
        return convert(a * b, type)
    if op == t.SLASH:
        return convert(a / b, type) if b else a * math.copysign(math.inf, b)
    return compare(op, a < b, a == b, a > b)


def compare(op: int, less: bool, equal: bool, greater: bool) -> int | None:
    if op == t.EQUAL or op == t.NOT_EQUAL:
        return int(equal == (op == t.EQUAL))
    if op == t.LESS or op == t.LESS_EQUAL:
        return int(less or (equal and op == t.LESS_EQUAL))
    if op == t.GREATER or op == t.GREATER_EQUAL:
        return int(greater or (equal and op == t.GREATER_EQUAL))
    return None
