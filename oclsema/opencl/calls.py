"""Calls: of one function, of a block, or of the best of several overloads."""

from __future__ import annotations

from oclsema.diagnostics.catalog.calls import ARGUMENT_COUNT
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.diagnostics.catalog.restrictions import FORBIDDEN_CONSTRUCT
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS
from oclsema.model import types as ty
from oclsema.model.layout import is_complete
from oclsema.model.operand import INVALID, Operand, rvalue
from oclsema.model.symbols import CallSite, Function, Overloads
from oclsema.model.types import ERROR, VOID, Enum, Opaque, Pipe, Pointer, Record, Scalar, Signature, Type, Vector
from oclsema.opencl import conversions, expressions, intrinsics, mismatch, ranking
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import is_integer_constant, is_null, value_type
from oclsema.sema.spelling import counted, quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of, unwrapped


def call(cx: Context, node: n.Call) -> Operand:
    callee = unwrapped(node.callee)
    symbol = cx.find(callee.name) if isinstance(callee, n.Name) else None
    if not isinstance(symbol, (Function, Overloads)):
        return call_value(cx, node)
    if callee is not node.callee and has_address(symbol):
        message = f"OpenCL C has no function pointers, so '{symbol.name}' cannot stand in brackets"
        return cx.fail(FORBIDDEN_CONSTRUCT, callee.pos, message)
    cx.referents[callee.pos] = symbol
    arguments = [expressions.loaded(cx, argument) for argument in node.arguments]
    if symbol.type is ERROR:
        return INVALID
    if isinstance(symbol, Function):
        function: Function | None = symbol
    else:
        function = choose(cx, symbol, arguments, node, callee.pos)
    if function is None:
        return INVALID
    cx.referents[node.pos] = function
    if cx.frame is not None:
        cx.frame.body.calls.append(CallSite(node, function))
    if function.pos == -1:
        return intrinsics.call(cx, function, arguments, node)
    return pass_arguments(cx, function, function.signature, arguments, node)


def has_address(symbol: Function | Overloads) -> bool:
    """Whether its name alone would be a pointer. That of several overloads, or of an intrinsic, is not."""
    functions = symbol.available if isinstance(symbol, Overloads) else [symbol]
    return len(functions) == 1 and "intrinsic" not in functions[0].traits and not symbol.name.startswith("__")


def call_value(cx: Context, node: n.Call) -> Operand:
    callee = expressions.value(cx, node.callee)
    arguments = [expressions.loaded(cx, argument) for argument in node.arguments]
    block = callee.value
    if isinstance(block, Pointer) and isinstance(block.pointee, Signature):
        return pass_arguments(cx, None, block.pointee, arguments, node)
    if block is ERROR:
        return INVALID
    return cx.fail(INVALID_OPERANDS, node.pos, f"cannot call {value_type(callee)}: it is not a function")


def choose(cx: Context, overloads: Overloads, arguments: list[Operand], node: n.Call, pos: int) -> Function | None:
    if overloads.needs:
        cx.is_available(overloads, pos)
        return None
    available = overloads.available
    if len(available) == 1 and not ranking.is_for_any_pipe(available[0]):
        return available[0]  # With nothing to choose from, it is a plain call.
    key = memo_key(arguments)
    function = overloads.resolved.get(key)
    if function is not None:
        return function
    if any(argument.value is ERROR for argument in arguments):
        return None
    verdict = ranking.resolve(available, arguments)
    if verdict.best is None:
        mismatch.explain(cx, overloads, verdict, arguments, node, pos)
        return None
    if key:
        overloads.resolved[key] = verdict.best.function
    return verdict.best.function


def memo_key(arguments: list[Operand]) -> tuple[object, ...]:
    """All that ranking looks at. Built-ins outlive the unit, so a call with a user's type has no key."""
    key: list[object] = []
    for argument in arguments:
        type = argument.value
        if isinstance(type, Pointer):
            pointee = type.pointee
            if not isinstance(pointee.bare, (Scalar, Vector, Opaque)):
                return ()
            key.append(pointee.space << 3 | pointee.qualifiers)
            type = pointee.bare
        elif isinstance(type, (Record, Enum, Pipe)):
            return ()
        key.append(type)
        if argument.flags and (is_null(argument) or is_integer_constant(argument)):
            key.append("null" if is_null(argument) else "constant")
    return tuple(key)


def pass_arguments(
    cx: Context, function: Function | None, signature: Signature, arguments: list[Operand], node: n.Call
) -> Operand:
    parameters = signature.parameters
    extra = len(arguments) - len(parameters)
    if extra < 0 or (extra and not signature.variadic):
        return wrong_count(cx, function, len(parameters), node)
    for index in range(len(arguments)):
        argument = arguments[index]
        if index >= len(parameters):
            if argument.value is VOID:
                cx.report(INCOMPLETE_TYPE, start_of(node.arguments[index]), "an argument cannot be void")
        elif argument.value is not parameters[index].bare:
            pass_argument(cx, function, index, argument, parameters[index], node)
    result = signature.result
    if isinstance(result.bare, Record) and not is_complete(result):
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"the result {quoted(result)} is incomplete")
    return rvalue(ty.unqualified(result))


def pass_argument(
    cx: Context, function: Function | None, index: int, argument: Operand, to: Type, node: n.Call
) -> None:
    wanted = to.bare
    problem = conversions.obstacle(argument, wanted)
    if not problem:
        return
    if isinstance(wanted, Pointer) and wanted.pointee.space == ty.NO_SPACE and isinstance(argument.value, Pointer):
        return  # A built-in's `any`.
    needer = f"argument {index + 1} of {title(function)}"
    finding = conversions.refuse(cx, problem, argument, to, start_of(node.arguments[index]), needer)
    if finding is not None and function is not None:
        finding.note(function.pos, f"'{function.name}' is declared here")


def title(function: Function | None) -> str:
    return "this block" if function is None else f"'{function.name}'"


def wrong_count(cx: Context, function: Function | None, wanted: int, node: n.Call) -> Operand:
    given = len(node.arguments)
    pos = node.end if given < wanted else start_of(node.arguments[wanted])
    finding = cx.report(ARGUMENT_COUNT, pos, f"{title(function)} takes {counted(wanted, 'argument')}, not {given}")
    if function is not None:
        finding.note(function.pos, "it is declared here")
    return INVALID
