"""What is known of an expression once it is checked."""

from __future__ import annotations

from typing import Final

from oclsema.model.types import ERROR, Array, Type, pointer_to

LVALUE: Final = 1
KNOWN: Final = 2  # The value is fixed before the program runs, so it may initialize static storage.
STATIC: Final = 4  # An lvalue whose address is KNOWN.
FOLDED: Final = 8  # It has a number, but is no integer constant expression by the letter of C.
COMPONENT: Final = 16  # Part of a vector, or a bit-field: it has no address.
REPEATED: Final = 32  # A swizzle that names a component twice.
NULL: Final = 64  # A null pointer constant of pointer type.
NOT_NULL: Final = 128  # An address in an object, which only the linker knows. A cast to an integer keeps this.
ZERO: Final = 256  # A pointer that is surely null, though it may be no null pointer constant.
UNANCHORED: Final = 512  # A STATIC lvalue that may be part of no object, such as `*(int *)4`.


class Operand:
    """Never changed, so every use of a variable or a literal shares one."""

    def __init__(self, type: Type, flags: int = 0, number: int | float | None = None) -> None:
        bare = type.bare
        self.type = type  # As declared: typedefs, qualifiers and address space.
        self.value: Type = pointer_to(bare.element) if isinstance(bare, Array) else bare  # Bare and decayed.
        self.flags = flags
        self.number = number  # The value of an arithmetic constant or a sampler.


class VectorConstant(Operand):
    """A vector whose components all have numbers."""

    def __init__(self, type: Type, flags: int, numbers: list[int | float]) -> None:
        super().__init__(type, flags)
        self.numbers = numbers


def rvalue(type: Type) -> Operand:
    """A value of which only the type is known."""
    operand = type.rvalue
    if operand is None:
        operand = type.rvalue = Operand(type)
    return operand


def lvalue(type: Type) -> Operand:
    operand = type.lvalue
    if operand is None:
        operand = type.lvalue = Operand(type, LVALUE)
    return operand


def is_known(operand: Operand) -> bool:
    """Whether its value is fixed before the program runs. An array's value is its address."""
    return bool(operand.flags & (STATIC if isinstance(operand.type.bare, Array) else KNOWN))


def is_linked(operand: Operand) -> bool:
    """Whether its value is surely an address in an object."""
    if isinstance(operand.type.bare, Array):
        return operand.flags & (STATIC | UNANCHORED) == STATIC
    return bool(operand.flags & NOT_NULL)


def pointer_facts(operand: Operand) -> int:
    """The flags that a copy of its value has."""
    return NOT_NULL if is_linked(operand) else operand.flags & ZERO


INVALID: Final = Operand(ERROR, LVALUE | KNOWN | STATIC)
