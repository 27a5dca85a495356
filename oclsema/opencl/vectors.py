"""Vectors: their components, and how they combine with each other and with scalars."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.portability import RGBA_COMPONENTS
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS, NO_SUCH_MEMBER
from oclsema.model.operand import COMPONENT, FOLDED, KNOWN, LVALUE, REPEATED, Operand, VectorConstant, rvalue
from oclsema.model.types import BOOL, CHAR, INT, LONG, SHORT, Scalar, Type, Vector, qualify, vector_of
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import value_type
from oclsema.preprocess import tokens as t
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, higher

LENGTHS: Final = (1, 2, 3, 4, 8, 16)
MASKS: Final = {1: CHAR, 2: SHORT, 4: INT, 8: LONG}


def swizzle(cx: Context, base: Operand, vector: Vector, name: str, pos: int) -> Operand:
    """`base` stands for the vector, also where it is reached through `->`."""
    repeated = False
    if name in ("lo", "hi", "even", "odd"):
        length = (vector.length + 1) // 2
        first = length if name == "hi" else int(name == "odd")
        step = 1 if name in ("lo", "hi") else 2
        indices = [first + step * each for each in range(length)] if base.flags & KNOWN else []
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
        indices = [letters.find(pick) for pick in picks] if base.flags & KNOWN else []
    return part(base, vector.element if length == 1 else vector_of(vector.element, length), repeated, indices)


def part(base: Operand, type: Type, repeated: bool, indices: list[int]) -> Operand:
    """`indices` are those of the components picked, if they are known."""
    if not base.flags & (LVALUE | KNOWN):
        return rvalue(type)
    foldable = not (isinstance(type, Vector) and base.flags & LVALUE)  # Of an object, Clang folds only one component.
    kept = LVALUE | REPEATED | (KNOWN if foldable else 0)
    flags = base.flags & kept | COMPONENT | FOLDED | (REPEATED if repeated else 0)
    type = qualify(type, base.type.qualifiers, base.type.space)
    if flags & KNOWN and indices and isinstance(base, VectorConstant):
        if min(indices) < 0 or max(indices) >= len(base.numbers):
            return Operand(type, flags & ~KNOWN)
        numbers = [base.numbers[index] for index in indices]
        return Operand(type, flags, numbers[0]) if len(numbers) == 1 else VectorConstant(type, flags, numbers)
    return Operand(type, flags)


def numbers_of(operand: Operand, vector: Vector) -> list[int | float]:
    """Those of a constant's components, or none. A scalar is repeated to fill `vector`."""
    if isinstance(operand, VectorConstant):
        return operand.numbers
    # A true bool gives -1 by the specification, but Clang folds it to 1.
    if operand.number is None or (operand.number and operand.value is BOOL):
        return []
    number = folding.convert(operand.number, vector.element)
    return [] if number is None else [number] * vector.length


def constant(type: Type, flags: int, numbers: list[int | float]) -> Operand:
    vector = type.bare
    whole = isinstance(vector, Vector) and len(numbers) == vector.length
    return VectorConstant(type, flags, numbers) if whole else Operand(type, flags)


def combined(op: int, left: Operand, right: Operand, vector: Vector) -> Operand:
    """The result of a binary operator that works in `vector`."""
    type = mask_of(vector) if op >= t.LESS else vector
    if not left.flags & right.flags & KNOWN:
        return rvalue(type)
    numbers: list[int | float] = []
    if op != t.AND and op != t.OR:  # Here too Clang folds to 1 what is -1.
        for a, b in zip(numbers_of(left, vector), numbers_of(right, vector)):
            number = folding.binary(op, a, b, vector.element)
            if number is None:
                return rvalue(type)
            numbers.append(-number if op >= t.LESS else number)
    return constant(type, KNOWN | FOLDED, numbers)


def negated(op: int, operand: Operand, vector: Vector) -> Operand:
    """The result of `+`, `-`, `~` or `!`."""
    type = mask_of(vector) if op == t.BANG else vector
    if not operand.flags & KNOWN:
        return rvalue(type)
    numbers: list[int | float] = []
    for each in numbers_of(operand, vector):
        number = folding.unary(op, each, vector.element)
        if number is not None:
            numbers.append(-number if op == t.BANG else number)
    return constant(type, KNOWN | FOLDED, numbers)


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
