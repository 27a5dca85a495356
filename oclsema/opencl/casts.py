"""Explicit conversions: casts, and reinterpretation by the `as_` functions."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.diagnostics.catalog.restrictions import ADDRESS_SPACE_MISMATCH
from oclsema.diagnostics.catalog.values import INVALID_CAST
from oclsema.model.layout import is_complete, size_of
from oclsema.model.operand import (
    FOLDED,
    INVALID,
    KNOWN,
    NOT_NULL,
    NULL,
    ZERO,
    Operand,
    is_known,
    is_linked,
    pointer_facts,
    rvalue,
)
from oclsema.model.types import (
    BOOL,
    ERROR,
    EVENT,
    HALF,
    VOID,
    Atomic,
    Pointer,
    Record,
    Scalar,
    Type,
    Vector,
    same,
    unqualified,
)
from oclsema.opencl import vectors
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import is_null, overlap, space_advice, value_type, vector_advice
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, is_floating, is_integer, is_scalar
from oclsema.sema.spelling import quoted


def cast(cx: Context, operand: Operand, type: Type, pos: int, literal: bool) -> Operand:
    """`literal` says that the operand is a number as written: only then is a float's cast an integer constant."""
    source, to = operand.value, type.bare
    if source is ERROR or to is ERROR:
        return INVALID
    if to is HALF and not cx.half:
        return cx.refuse_half(pos, "a cast to half")
    if isinstance(source, Pointer) and isinstance(to, Pointer):
        if not overlap(source.pointee.space, to.pointee.space):
            message = f"cannot cast {value_type(operand)} to {quoted(type)}{space_advice(cx, source, to)}"
            return cx.fail(ADDRESS_SPACE_MISMATCH, pos, message)
    elif to is not VOID and not is_complete(to):
        return cx.fail(INCOMPLETE_TYPE, pos, f"cannot cast to {quoted(type)}, which is incomplete")
    elif not castable(operand, to):
        message = f"cannot cast {value_type(operand)} to {quoted(type)}{vector_advice(source, to)}"
        return cx.fail(INVALID_CAST, pos, message)
    type = unqualified(type)
    if not is_known(operand):
        return rvalue(type)
    if isinstance(to, Pointer):
        plain = to.pointee.bare is VOID and not to.pointee.qualifiers and to.pointee.space == cx.pointee_space
        null = NULL if plain and is_integer(source) and is_null(operand) else 0
        return Operand(type, KNOWN | FOLDED | null | (ZERO if operand.number == 0 else pointer_facts(operand)))
    if is_linked(operand):
        if to is BOOL:
            return Operand(type, KNOWN | FOLDED, 1)
        return Operand(type, KNOWN | FOLDED | NOT_NULL) if holds_address(cx, to) else rvalue(type)
    if isinstance(to, Vector):
        return vectors.constant(type, KNOWN | FOLDED, vectors.numbers_of(operand, to))
    scalar, number = arithmetic(to), 0 if operand.flags & ZERO else operand.number
    if scalar is None or number is None:
        return Operand(type, KNOWN | (operand.flags & FOLDED if is_integer(source) else FOLDED))
    inexact = scalar.floating or (is_floating(source) and not (literal and truncates_into(number, scalar)))
    return Operand(type, KNOWN | (FOLDED if inexact else operand.flags & FOLDED), folding.convert(number, scalar))


def truncates_into(number: int | float, type: Scalar) -> bool:
    return abs(number) < 1e39 and (int(number) in (0, 1) if type is BOOL else folding.fits(int(number), type))


def holds_address(cx: Context, to: Type) -> bool:
    """Whether an address that is converted to it is still constant. A linker cannot shorten or widen one."""
    scalar = arithmetic(to.element if isinstance(to, Vector) else to)
    return scalar is None or to is BOOL or (is_integer(to) and scalar.size == cx.pointer_size)


def castable(operand: Operand, to: Type) -> bool:
    source = operand.value
    if to is VOID:
        return True
    if isinstance(to, Atomic):
        return castable(operand, to.value.bare)
    if isinstance(to, Vector):
        return source is to or arithmetic(source) is not None
    if isinstance(to, Record):
        return source is to or (to.union and any(same(field.type.bare, source) for field in to.fields))
    if to is EVENT:
        return is_integer(source) and operand.number == 0
    if isinstance(to, Pointer):
        return is_integer(source)
    if isinstance(source, Pointer):
        return is_integer(to)
    return is_scalar(to) and is_scalar(source)


def reinterpret(cx: Context, operand: Operand, type: Type, pos: int, name: str) -> Operand:
    if operand.value is ERROR or type.bare is ERROR:
        return INVALID
    have, want = size_of(operand.type, cx.pointer_size), size_of(type, cx.pointer_size)
    if have != want or operand.value is VOID:
        return cx.fail(INVALID_CAST, pos, f"{name} needs a value of {want} bytes, but {value_type(operand)} has {have}")
    return rvalue(unqualified(type))
