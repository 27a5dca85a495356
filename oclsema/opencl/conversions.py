"""Implicit conversions: of what is assigned, passed, returned or used to initialize."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.calls import IMAGE_ACCESS, PIPE_ACCESS
from oclsema.diagnostics.catalog.restrictions import ADDRESS_SPACE_MISMATCH
from oclsema.diagnostics.catalog.values import DISCARDED_QUALIFIER, INCOMPATIBLE_POINTER, INT_CONVERSION, TYPE_MISMATCH
from oclsema.diagnostics.sink import Finding
from oclsema.model.operand import FOLDED, NULL, Operand
from oclsema.model.types import (
    BOOL,
    CONSTANT,
    ERROR,
    EVENT,
    GENERIC,
    INT,
    QUEUE,
    SAMPLER,
    VOID,
    Array,
    Atomic,
    Enum,
    Image,
    Pipe,
    Pointer,
    Scalar,
    Signature,
    Type,
    Vector,
    same,
    space_name,
)
from oclsema.opencl.context import Context
from oclsema.sema.arithmetic import arithmetic, is_integer
from oclsema.sema.spelling import quoted
from oclsema.tables import ZeroInitialized

# What stands in the way of a conversion. Those up to OTHER_POINTEE do not rule out an overload.
FINE: Final = 0
OTHER_SIGN: Final = 1
DROPS_QUALIFIER: Final = 2
OTHER_POINTEE: Final = 3
POINTER_AND_INTEGER: Final = 4
OTHER_SPACE: Final = 5
UNRELATED: Final = 6


def is_integer_constant(operand: Operand) -> bool:
    """In the strict sense, which array lengths and null pointers need."""
    return isinstance(operand.number, int) and not operand.flags & FOLDED and is_integer(operand.value)


def is_null(operand: Operand) -> bool:
    return bool(operand.flags & NULL) or (is_integer_constant(operand) and operand.number == 0)


def includes(outer: int, inner: int) -> bool:
    """Whether a pointer into one address space may become a pointer into the other."""
    return outer == inner or (outer == GENERIC and inner != CONSTANT and inner < GENERIC)


def overlap(a: int, b: int) -> bool:
    return includes(a, b) or includes(b, a)


def compatible(a: Type, b: Type) -> bool:
    """C's looser sameness, of bare types: an enum is its integer type, and an unknown length is any length."""
    if a is b or a is ERROR or b is ERROR:
        return True
    if isinstance(a, Pointer) and isinstance(b, Pointer):
        return a.block == b.block and compatible_with_qualifiers(a.pointee, b.pointee)
    if isinstance(a, Array) and isinstance(b, Array):
        return (a.length == b.length or a.length < 0 or b.length < 0) and compatible(a.element.bare, b.element.bare)
    if isinstance(a, Signature) and isinstance(b, Signature):
        if a.variadic != b.variadic or len(a.parameters) != len(b.parameters):
            return False
        return compatible(a.result.bare, b.result.bare) and all(
            compatible(ours.bare, theirs.bare) for ours, theirs in zip(a.parameters, b.parameters)
        )
    if isinstance(a, Enum) != isinstance(b, Enum):
        return arithmetic(a) is arithmetic(b)
    return a.matches(b)


def compatible_with_qualifiers(a: Type, b: Type) -> bool:
    return a.qualifiers == b.qualifiers and a.space == b.space and compatible(a.bare, b.bare)


def obstacle(operand: Operand, to: Type, initializing: bool = True) -> int:
    """What keeps `operand` from becoming the bare type `to`."""
    source = operand.value
    if source is to or source is ERROR or to is ERROR:
        return FINE
    if isinstance(to, (Scalar, Vector, Enum)):
        if isinstance(source, (Scalar, Enum)):
            return FINE
        if isinstance(source, Pointer) and is_integer(to) and not source.block:
            return FINE if to is BOOL else POINTER_AND_INTEGER
        return UNRELATED
    if isinstance(to, Pointer):
        if is_null(operand):
            return FINE
        if isinstance(source, Pointer):
            if source.block or to.block:
                return FINE if compatible(source, to) or returns_enum_as_int(source, to) else UNRELATED
            return pointee_obstacle(source.pointee, to.pointee)
        return POINTER_AND_INTEGER if is_integer(source) and not to.block else UNRELATED
    if isinstance(to, Atomic) and not to.matches(source):
        return obstacle(operand, to.value.bare)
    if to is SAMPLER:
        return FINE if is_integer(source) else UNRELATED
    if to is QUEUE or (initializing and (to is EVENT or isinstance(to, ZeroInitialized))):
        return FINE if is_null(operand) and (to is QUEUE or is_integer(source)) else UNRELATED
    return FINE if to.matches(source) else UNRELATED


def returns_enum_as_int(block: Pointer, to: Pointer) -> bool:
    ours, theirs = block.pointee, to.pointee
    if not (isinstance(ours, Signature) and isinstance(theirs, Signature)):
        return False
    return isinstance(ours.result.bare, Enum) and theirs.result.bare is INT and ours.same_parameters(theirs)


def pointee_obstacle(source: Type, to: Type) -> int:
    if not includes(to.space, source.space):
        return OTHER_SPACE
    least = DROPS_QUALIFIER if source.qualifiers & ~to.qualifiers else FINE
    a, b = source.bare, to.bare
    if a is VOID or b is VOID or compatible(a, b):
        return least
    x, y = arithmetic(a), arithmetic(b)
    unsigned_enum = any(isinstance(one, Enum) and not one.underlying.signed for one in (a, b))  # Has no signed twin.
    if x is not None and y is not None and x.rank == y.rank and not unsigned_enum:
        return max(least, OTHER_SIGN)
    if not (isinstance(a, Pointer) and isinstance(b, Pointer)):
        return OTHER_POINTEE
    while isinstance(a, Pointer) and isinstance(b, Pointer):
        if a.pointee.space != b.pointee.space:
            return OTHER_SPACE
        a, b = a.pointee.bare, b.pointee.bare
    return DROPS_QUALIFIER if same(a, b) else OTHER_POINTEE


def value_type(operand: Operand) -> str:
    return quoted(operand.value if isinstance(operand.type.bare, Array) else operand.type)


def refuse(cx: Context, problem: int, operand: Operand, to: Type, pos: int, needer: str) -> Finding | None:
    """Report an obstacle. `needer` says what wants the type, as in "argument 2 of 'f'"."""
    source, wanted = operand.value, to.bare
    message = f"{needer} needs {quoted(to)}, not {value_type(operand)}"
    if problem == OTHER_SIGN:
        return None
    if problem == DROPS_QUALIFIER:
        return cx.report(DISCARDED_QUALIFIER, pos, f"{message}: this drops a qualifier")
    if problem == OTHER_POINTEE:
        return cx.report(INCOMPATIBLE_POINTER, pos, message)
    if problem == POINTER_AND_INTEGER:
        return cx.report(INT_CONVERSION, pos, message)
    if problem == OTHER_SPACE:
        return cx.report(ADDRESS_SPACE_MISMATCH, pos, message + space_advice(cx, source, wanted))
    if differs_in_access(source, wanted):
        return cx.report(IMAGE_ACCESS if isinstance(source, Image) else PIPE_ACCESS, pos, message)
    return cx.report(TYPE_MISMATCH, pos, message + vector_advice(source, wanted))


def differs_in_access(a: Type, b: Type) -> bool:
    if isinstance(a, Image) and isinstance(b, Image):
        return a.kind == b.kind and a.access != b.access
    return isinstance(a, Pipe) and isinstance(b, Pipe) and a.access != b.access


def space_advice(cx: Context, source: Type, to: Type) -> str:
    assert isinstance(source, Pointer) and isinstance(to, Pointer)
    have, want = source.pointee.space, to.pointee.space
    if includes(want, have):
        return ": the inner pointers are to different address spaces"
    if have == GENERIC and want != CONSTANT:
        return f": a generic pointer needs a cast, or to_{space_name(want)}"
    default = f" (a pointer with no address space is {space_name(want)})" if want == cx.pointee_space else ""
    return f": it points to {space_name(have)} memory{default}"


def vector_advice(source: Type, to: Type) -> str:
    if not isinstance(source, Vector):
        return ""
    if isinstance(to, Vector):
        return f": use convert_{to}" if to.length == source.length else ": the lengths differ"
    return ": pick a component, such as .x" if isinstance(to, Scalar) else ""
