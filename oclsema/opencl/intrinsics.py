"""Calls of built-ins. A trait in the table names the rule for one that no signature can state."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.calls import ARGUMENT_COUNT, NO_MATCHING_OVERLOAD
from oclsema.diagnostics.catalog.restrictions import ADDRESS_SPACE_MISMATCH
from oclsema.diagnostics.catalog.values import NOT_CONSTANT
from oclsema.model import types as ty
from oclsema.model.operand import INVALID, KNOWN, Operand, is_known, rvalue
from oclsema.model.symbols import Function
from oclsema.model.types import ERROR, Pointer, Record, Signature, Type
from oclsema.opencl import calls, casts, printf, ranking
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import is_null, value_type
from oclsema.sema.arithmetic import is_integer
from oclsema.sema.spelling import counted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of

TYPED_BY_ARGUMENT: Final = ("generic_result", "pointee_result", "element_result", "shuffled_result")
TAKING_BLOCKS: Final = ("enqueue_kernel", "block_query", "ndrange_block_query")
OWN_RULES: Final = frozenset(("astype", "to_space", "choice", "unchecked", *TYPED_BY_ARGUMENT, *TAKING_BLOCKS))
# What an argument of the device-side enqueue functions must be.
QUEUE: Final = "a queue_t"
INTEGER: Final = "an integer"
RANGE: Final = "an ndrange_t"
EVENTS: Final = "a pointer to clk_event_t, or NULL"
BLOCK: Final = "a block whose parameters are all 'local void *'"


def checks_own_arguments(function: Function) -> bool:
    return not OWN_RULES.isdisjoint(function.traits)


def call(cx: Context, function: Function, arguments: list[Operand], node: n.Call) -> Operand:
    traits = function.traits
    if function.unportable:
        cx.is_available(function, start_of(node))
    if traits and checks_own_arguments(function):
        if any(argument.value is ERROR for argument in arguments):
            return INVALID
        result = by_own_rule(cx, function, arguments, node)
    elif ranking.is_for_any_pipe(function):
        result = rvalue(function.signature.result)
    else:
        result = calls.pass_arguments(cx, function, function.signature, arguments, node)
    if not traits or result is INVALID:
        return result
    if "printf" in traits:
        printf.check(cx, arguments, node)
    if "pure_constant" in traits and all(is_known(argument) for argument in arguments):
        return Operand(result.type, KNOWN)
    return result


def by_own_rule(cx: Context, function: Function, arguments: list[Operand], node: n.Call) -> Operand:
    traits, result = function.traits, function.signature.result
    if "astype" in traits or "to_space" in traits:
        if len(arguments) != 1:
            return calls.wrong_count(cx, function, 1, node)
        if "astype" in traits:
            return casts.reinterpret(cx, arguments[0], result, start_of(node), function.name)
        return to_space(cx, function, arguments[0], node)
    if not traits.isdisjoint(TYPED_BY_ARGUMENT):
        if not arguments:
            return calls.wrong_count(cx, function, 1, node)
        first = arguments[0].value
        if "generic_result" in traits:
            return rvalue(first)
        if "pointee_result" not in traits:
            return of_elements(cx, function, arguments, node)
        if not isinstance(first, Pointer):
            message = f"argument 1 of '{function.name}' must be a pointer, not {value_type(arguments[0])}"
            return cx.fail(NO_MATCHING_OVERLOAD, start_of(node), message)
        pointee = first.pointee.bare
        return rvalue(pointee.value if isinstance(pointee, ty.Atomic) else pointee)
    if "choice" in traits:
        if len(arguments) != 3:
            return calls.wrong_count(cx, function, 3, node)
        if arguments[0].number is None:
            return cx.fail(NOT_CONSTANT, start_of(node), f"argument 1 of '{function.name}' must be constant")
        return arguments[1] if arguments[0].number else arguments[2]
    if "unchecked" not in traits:
        shape = [BLOCK] if "block_query" in traits else [RANGE, BLOCK]
        check_shape(cx, function, enqueue_shape(arguments) if "enqueue_kernel" in traits else shape, arguments, node)
    return rvalue(result)


def of_elements(cx: Context, function: Function, arguments: list[Operand], node: n.Call) -> Operand:
    """One element of the first argument; for a shuffle, one for each index that follows its two vectors."""
    first = arguments[0].value
    if not isinstance(first, ty.Vector):
        message = f"argument 1 of '{function.name}' must be a vector, not {value_type(arguments[0])}"
        return cx.fail(NO_MATCHING_OVERLOAD, start_of(node), message)
    if "element_result" in function.traits:
        return rvalue(first.element)
    return rvalue(ty.vector_of(first.element, len(arguments) - 2) if len(arguments) > 2 else first)


def to_space(cx: Context, function: Function, argument: Operand, node: n.Call) -> Operand:
    source, result = argument.value, function.signature.result.bare
    if not isinstance(source, Pointer) or source.pointee.space == ty.CONSTANT:
        message = f"'{function.name}' needs a pointer that is not constant, not {value_type(argument)}"
        return cx.fail(ADDRESS_SPACE_MISMATCH, start_of(node), message)
    assert isinstance(result, Pointer)
    pointee = source.pointee
    return rvalue(ty.pointer_to(ty.qualify(ty.unqualified(pointee), pointee.qualifiers, result.pointee.space)))


def enqueue_shape(arguments: list[Operand]) -> list[str]:
    """Events may come before the block, and a size follows it for each of its parameters."""
    shape = [QUEUE, INTEGER, RANGE]
    if len(arguments) > 4 and block_signature(arguments[3].value) is None:
        shape += [INTEGER, EVENTS, EVENTS]
    block = block_signature(arguments[len(shape)].value) if len(arguments) > len(shape) else None
    return shape + [BLOCK] + [INTEGER] * (0 if block is None else len(block.parameters))


def block_signature(type: Type) -> Signature | None:
    return type.pointee if isinstance(type, Pointer) and isinstance(type.pointee, Signature) else None


def check_shape(cx: Context, function: Function, shape: list[str], arguments: list[Operand], node: n.Call) -> None:
    if len(arguments) != len(shape):
        sizes = ", with a size for each of the block's parameters" * (shape[0] == QUEUE)
        message = f"'{function.name}' takes {counted(len(shape), 'argument')} here{sizes}, not {len(arguments)}"
        cx.report(ARGUMENT_COUNT, start_of(node), message)
        return
    for index, wanted in enumerate(shape):
        if not is_a(wanted, arguments[index]):
            message = f"argument {index + 1} of '{function.name}' must be {wanted}, not {value_type(arguments[index])}"
            cx.report(NO_MATCHING_OVERLOAD, start_of(node.arguments[index]), message)
            return


def is_a(wanted: str, argument: Operand) -> bool:
    type = argument.value
    if wanted == QUEUE:
        return type is ty.QUEUE
    if wanted == INTEGER:
        return is_integer(type)
    if wanted == RANGE:
        return isinstance(type, Record) and "ndrange_t" in (type.name, str(ty.unqualified(argument.type)))
    if wanted == EVENTS:
        return is_null(argument) or (isinstance(type, Pointer) and type.pointee.bare is ty.CLK_EVENT)
    block = block_signature(type)
    return block is not None and all(is_local_buffer(parameter.bare) for parameter in block.parameters)


def is_local_buffer(type: Type) -> bool:
    return isinstance(type, Pointer) and type.pointee.bare is ty.VOID and type.pointee.space == ty.LOCAL
