"""Vectors: their components, and how they combine with each other and with scalars."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.portability import RGBA_COMPONENTS
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS, NO_SUCH_MEMBER
from oclsema.model.operand import COMPONENT, FOLDED, KNOWN, LVALUE, REPEATED, Operand, rvalue
from oclsema.model.types import CHAR, INT, LONG, SHORT, Scalar, Type, Vector, qualify, vector_of
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import value_type
from oclsema.sema.arithmetic import arithmetic, higher

LENGTHS: Final = (1, 2, 3, 4, 8, 16)
MASKS: Final = {1: CHAR, 2: SHORT, 4: INT, 8: LONG}


def swizzle(cx: Context, base: Operand, vector: Vector, name: str, pos: int) -> Operand:
    """`base` stands for the vector, also where it is reached through `->`."""
    repeated = False
    if name in ("lo", "hi", "even", "odd"):
        length = (vector.length + 1) // 2
    else:
        numbered = name[0] in "sS" and len(name) > 1
        letters = "0123456789abcdef" if numbered else "rgba" if name[0] in "rgba" else "xyzw"
        picks = name[1:].lower() if numbered else name
        seen = 0
        for pick in picks:
            index = letters.find(pick)
            if index < 0:
                mixed = not numbered and pick in "xyzwrgba"
                why = "it mixes xyzw with rgba" if mixed else f"'{pick}' names no component"
                return cx.fail(NO_SUCH_MEMBER, pos, f"'{vector}' has no '.{name}': {why}")
            if index >= vector.length:
                return cx.fail(NO_SUCH_MEMBER, pos, f"'{vector}' has no '.{name}': it has {vector.length} components")
            repeated = repeated or bool(seen >> index & 1)
            seen |= 1 << index
        length = len(picks)
        if length not in LENGTHS:
            return cx.fail(NO_SUCH_MEMBER, pos, f"'.{name}' picks {length} components, and no vector has that many")
        if letters == "rgba" and cx.target.version < 300:
            cx.report(RGBA_COMPONENTS, pos, f"'.{name}' needs OpenCL C 3.0; before that, use x, y, z and w")
    return part(base, vector.element if length == 1 else vector_of(vector.element, length), repeated)


def part(base: Operand, type: Type, repeated: bool) -> Operand:
    if not base.flags & (LVALUE | KNOWN):
        return rvalue(type)
    foldable = not (isinstance(type, Vector) and base.flags & LVALUE)  # Of an object, Clang folds only one component.
    kept = LVALUE | REPEATED | (KNOWN if foldable else 0)
    flags = base.flags & kept | COMPONENT | FOLDED | (REPEATED if repeated else 0)
    return Operand(qualify(type, base.type.qualifiers, base.type.space), flags)


def mask_of(vector: Vector) -> Vector:
    """The type of a comparison of such vectors."""
    return vector_of(MASKS.get(vector.element.size, LONG), vector.length)


def common_vector(cx: Context, left: Operand, right: Operand, pos: int, op: str) -> Vector | None:
    """The type in which a vector is combined with another vector or a scalar, or None once that is reported."""
    a, b = left.value, right.value
    vector, other = (a, b) if isinstance(a, Vector) else (b, a)
    assert isinstance(vector, Vector)
    scalar = arithmetic(other)
    if other is vector or (scalar is not None and widens(scalar, vector.element)):
        return vector
    if scalar is not None:
        single = vector.element.name == "float" and (left if other is a else right).number is not None
        fix = "give the constant an f suffix" if single else f"cast it to {vector.element}"
        why = f"the scalar outranks the elements; {fix}"
    elif isinstance(other, Vector):
        why = f"convert one with convert_{vector}" if other.length == vector.length else "their lengths differ"
    else:
        why = "a vector combines only with a vector or a number"
    cx.report(INVALID_OPERANDS, pos, f"cannot apply '{op}' to {value_type(left)} and {value_type(right)}: {why}")
    return None


def widens(scalar: Scalar, element: Scalar) -> bool:
    return higher(element, scalar) is element
