"""How well an argument fits a parameter, for the overload core."""

from __future__ import annotations

from typing import Final

from oclsema import overload
from oclsema.model import types as ty
from oclsema.model.operand import Operand
from oclsema.model.symbols import Function
from oclsema.model.types import Enum, Pipe, Pointer, Scalar, Type, Vector, same
from oclsema.opencl import conversions
from oclsema.opencl.conversions import includes, is_integer_constant, is_null
from oclsema.overload import Candidate, Conversion, Verdict
from oclsema.sema.arithmetic import arithmetic, is_integer, promote
from oclsema.tables import PACKET

EXACT: Final = Conversion(overload.EXACT)
PROMOTION: Final = Conversion(overload.PROMOTION)
CONVERSION: Final = Conversion(overload.CONVERSION)
WIDENING: Final = Conversion(overload.WIDENING)
LOSSY: Final = Conversion(overload.LOSSY)
MISTYPED: Final = Conversion(overload.LOSSY, dubious=True)  # A pointer to another type.
ELLIPSIS: Final = Conversion(overload.ELLIPSIS)


class ToPointer(Conversion):
    """Of two pointers to one type, the better adds fewer qualifiers; generic counts as one."""

    def __init__(self, rank: int, pointee: Type) -> None:
        super().__init__(rank)
        self.pointee = pointee

    def tie_break(self, other: Conversion) -> int:
        if not isinstance(other, ToPointer) or not same(self.pointee.bare, other.pointee.bare):
            return 0
        return int(subsumes(other.pointee, self.pointee)) - int(subsumes(self.pointee, other.pointee))


def subsumes(outer: Type, inner: Type) -> bool:
    return not inner.qualifiers & ~outer.qualifiers and includes(outer.space, inner.space)


def resolve(functions: list[Function], arguments: list[Operand]) -> Verdict:
    """Choose among those of `functions` that the target has."""
    return overload.choose([candidate(function, arguments) for function in functions if not function.needs])


def candidate(function: Function, arguments: list[Operand]) -> Candidate:
    signature = function.signature
    parameters = signature.parameters
    extra = len(arguments) - len(parameters)
    if extra < 0 or (extra and not signature.variadic):
        return Candidate(function, None)
    if is_for_any_pipe(function):
        ranks = [rank_for_pipe(arguments[0].value, argument, to.bare) for argument, to in zip(arguments, parameters)]
    else:
        ranks = [rank(argument, to.bare) for argument, to in zip(arguments, parameters)]
    for _ in range(extra):
        ranks.append(ELLIPSIS)
    return Candidate(function, ranks)


def is_for_any_pipe(function: Function) -> bool:
    parameters = function.signature.parameters
    first = parameters[0].bare if parameters else None
    return isinstance(first, Pipe) and first.packet is PACKET


def rank_for_pipe(pipe: Type, argument: Operand, to: Type) -> Conversion | None:
    """The first argument binds the packet's type. A pipe's counts and indexes take no floats."""
    source = argument.value
    if isinstance(to, Pipe):
        return EXACT if isinstance(source, Pipe) and source.access == to.access else None
    if isinstance(to, Pointer) and to.pointee.bare is PACKET:
        if not isinstance(source, Pointer):
            return None
        return EXACT if not isinstance(pipe, Pipe) or same(source.pointee.bare, pipe.packet.bare) else None
    return None if is_integer(to) and not is_integer(source) else rank(argument, to)


def rank(argument: Operand, to: Type) -> Conversion | None:
    source = argument.value
    if isinstance(to, Pointer):
        return rank_pointer(argument, to)
    if source is to:
        return EXACT
    number = arithmetic(source)
    if number is not None:
        if isinstance(to, Vector):
            return WIDENING
        if isinstance(to, ty.Atomic):
            return rank(argument, to.value.bare)
        if isinstance(to, Scalar):
            return PROMOTION if to is promoted(number) else CONVERSION
        if isinstance(to, Enum) or (to is ty.SAMPLER and is_integer_constant(argument)):
            return CONVERSION
    if (to is ty.EVENT or to is ty.QUEUE) and number is not None and is_null(argument):
        return EXACT
    if to is ty.BOOL and isinstance(source, Pointer):
        return CONVERSION
    if to.matches(source):
        return EXACT
    return None if conversions.obstacle(argument, to, False) else LOSSY


def promoted(type: Scalar) -> Scalar:
    return ty.DOUBLE if type is ty.FLOAT else promote(type)


def rank_pointer(argument: Operand, to: Pointer) -> Conversion | None:
    source = argument.value
    if isinstance(source, Pointer) and not to.block:
        have, want = source.pointee, to.pointee
        if want.space == ty.NO_SPACE:  # `any`
            return EXACT if want.bare is ty.VOID or same(have.bare, want.bare) else MISTYPED
        if subsumes(want, have):
            if same(have.bare, want.bare):
                return ToPointer(overload.EXACT, want)
            if want.bare is ty.VOID or conversions.compatible(have.bare, want.bare):
                return ToPointer(overload.CONVERSION, want)
    if is_null(argument):
        return CONVERSION if is_integer(source) else LOSSY
    problem = conversions.obstacle(argument, to)
    return LOSSY if not problem else MISTYPED if problem <= conversions.OTHER_POINTEE else None
