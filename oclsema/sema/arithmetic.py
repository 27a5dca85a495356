"""Promotions and the usual arithmetic conversions. These take bare types."""

from __future__ import annotations

from oclsema.model.types import INT, LONG_LONG, ULONG_LONG, Enum, Pointer, Scalar, Type


def arithmetic(type: Type) -> Scalar | None:
    """The type as a number, if it is one."""
    if isinstance(type, Scalar):
        return type
    return type.underlying if isinstance(type, Enum) else None


def is_integer(type: Type) -> bool:
    return not type.floating if isinstance(type, Scalar) else isinstance(type, Enum)


def is_floating(type: Type) -> bool:
    return isinstance(type, Scalar) and type.floating


def is_scalar(type: Type) -> bool:
    """In C's sense: it can be tested for truth."""
    return isinstance(type, (Scalar, Pointer, Enum))


def promote(type: Scalar) -> Scalar:
    return INT if type.rank < INT.rank else type


def higher(a: Scalar, b: Scalar) -> Scalar:
    """The common type of two that are used as they are, without promotion."""
    if a.rank == b.rank:
        return b if a.signed else a
    high, low = (a, b) if a.rank > b.rank else (b, a)
    return ULONG_LONG if high is LONG_LONG and not low.signed and low.size == high.size else high


def common_type(a: Scalar, b: Scalar) -> Scalar:
    return higher(promote(a), promote(b))
