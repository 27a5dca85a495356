"""How samplers are declared."""

from __future__ import annotations

from oclsema.diagnostics.catalog.undefined import SAMPLER_DECLARATION, SAMPLER_FLAGS
from oclsema.lints import flags
from oclsema.lints.context import Context
from oclsema.model.symbols import Body, Function, Variable
from oclsema.model.types import SAMPLER
from oclsema.preprocess import tokens as t
from oclsema.preprocess.stream import TokenStream
from oclsema.sema.arithmetic import is_integer
from oclsema.syntax import nodes as n


def check(cx: Context, stream: TokenStream) -> None:
    file_scope = cx.program.file_scope
    for variable in cx.program.variables:
        if variable.type.bare is SAMPLER and variable.initializer is not None and file_scope is not None:
            check_flags(cx, stream, file_scope, variable.initializer, variable.pos, f"'{variable.name}'")
    for function, body in cx.bodies.items():
        for variable in body.variables:
            if variable.type.bare is SAMPLER:
                check_local(cx, function, body, variable)
                if variable.initializer is not None:
                    check_flags(cx, stream, body, variable.initializer, variable.pos, f"'{variable.name}'")
        for call in body.calls:
            node = body.node_of(call) if takes_sampler(call.callee) else None
            if isinstance(node, n.Call):
                for parameter, argument in zip(call.callee.signature.parameters, node.arguments, strict=False):
                    if parameter.bare is SAMPLER and is_integer(body.operand(argument).value):
                        message = "some compilers reject sampler flags in a call; declare a constant sampler_t"
                        cx.report(SAMPLER_DECLARATION, argument.pos, message)
                        check_flags(cx, stream, body, argument, argument.pos, "this sampler")


def takes_sampler(function: Function) -> bool:
    return any(parameter.bare is SAMPLER for parameter in function.signature.parameters)


def check_local(cx: Context, function: Function, body: Body, variable: Variable) -> None:
    given = None if variable.initializer is None else body.operand(variable.initializer)
    if given is None or not is_integer(given.value) or given.number is None:
        cx.report(
            SAMPLER_DECLARATION, variable.pos, f"sampler '{variable.name}' must be initialized with constant flags"
        )
    elif not function.kernel or variable.depth > 1:
        place = "a nested block" if function.kernel else "a function that is not a kernel"
        message = f"sampler '{variable.name}' is declared in {place}; move it to program scope"
        cx.report(SAMPLER_DECLARATION, variable.pos, message)


def check_flags(cx: Context, stream: TokenStream, body: Body, value: n.Expr, pos: int, name: str) -> None:
    operand = body.operand(value)
    if not isinstance(operand.number, int) or not is_integer(operand.value):
        return
    given: list[int] = []
    pending = [value]
    while pending:
        node = pending.pop()
        number = body.operand(node).number
        if isinstance(node, n.Paren):
            pending.append(node.inner)
        elif isinstance(node, n.Binary) and node.op == t.PIPE:
            pending += [node.left, node.right]
        elif isinstance(number, int) and (number or stream.token(node.pos).file.path == "<built-in>"):
            given.append(number)  # A zero counts only if it is one of the named flags.
    problem = contradiction(given, operand.number)
    if problem:
        cx.report(SAMPLER_FLAGS, pos, f"{name} {problem}")


def contradiction(given: list[int], sampler: int) -> str:
    if len({flag & flags.ADDRESSING for flag in given} - {0}) > 1:
        return "has two addressing modes; keep one CLK_ADDRESS flag"
    if sampler & flags.FILTER == flags.FILTER:
        return "has both filters; keep one CLK_FILTER flag"
    # The flags that are 0 show only in their number: one may stand for each of these fields that is not set.
    if given.count(0) > (not sampler & flags.NORMALIZED) + (not sampler & flags.ADDRESSING):
        return "has two addressing modes or both kinds of coordinates; keep one flag of each kind"
    if flags.repeats(sampler) and not sampler & flags.NORMALIZED:
        return "repeats, which needs CLK_NORMALIZED_COORDS_TRUE"
    return ""
