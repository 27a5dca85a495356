"""The walk over statements."""

from __future__ import annotations

from oclsema.diagnostics.catalog.restrictions import INVALID_BLOCK
from oclsema.diagnostics.catalog.statements import RETURN_MISMATCH
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS
from oclsema.model.types import ERROR, VOID, Vector
from oclsema.opencl import attributes, conversions, declarations, expressions, operators, pragmas
from oclsema.opencl.context import Context, Frame
from oclsema.opencl.conversions import value_type
from oclsema.sema.arithmetic import arithmetic, is_scalar, promote
from oclsema.sema.jumps import Cases
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of


def check(cx: Context, node: n.Node) -> None:
    if isinstance(node, n.Expr):
        expressions.value(cx, node)
    elif isinstance(node, n.Declaration):
        declarations.declare(cx, node)
    elif isinstance(node, n.Block):
        cx.enter()
        sequence(cx, node)
        cx.leave()
    elif isinstance(node, n.Pragma):
        pragmas.apply(cx, node)
    elif isinstance(node, n.StaticAssert):
        declarations.static_assert(cx, node)
    elif cx.frame is not None:
        control(cx, cx.frame, node)


def sequence(cx: Context, block: n.Block) -> None:
    for item in block.items:
        check(cx, item)


def control(cx: Context, frame: Frame, node: n.Node) -> None:
    if isinstance(node, n.If):
        branches(cx, node)
    elif isinstance(node, n.Return):
        leave_function(cx, frame, node)
    elif isinstance(node, (n.For, n.While, n.DoWhile)):
        frame.jumps.loops += 1
        loop(cx, node)
        frame.jumps.loops -= 1
    elif isinstance(node, n.Switch):
        switch(cx, frame, node)
    elif isinstance(node, (n.Case, n.Label)):
        labelled(cx, frame, node)
    elif isinstance(node, n.Break):
        frame.jumps.check_break(node.pos)
    elif isinstance(node, n.Continue):
        frame.jumps.check_continue(node.pos)
    elif isinstance(node, n.Goto):
        frame.jumps.gotos.append((node.name, node.pos + 1))
    elif isinstance(node, n.Attributed):
        attributes.on_statement(cx, node)
        check(cx, node.body)
    elif isinstance(node, n.Asm):
        for output in node.outputs:
            operators.is_modifiable(cx, expressions.check(cx, output), output.pos)
        for operand in node.inputs:
            expressions.value(cx, operand)


def condition(cx: Context, node: n.Expr) -> None:
    operand = expressions.loaded(cx, node)
    type = operand.value
    if not is_scalar(type) and type is not ERROR:
        advice = ": use any() or all()" if isinstance(type, Vector) else ""
        cx.report(INVALID_OPERANDS, start_of(node), f"a condition cannot be {value_type(operand)}{advice}")


def branches(cx: Context, first: n.If) -> None:
    node: n.Node | None = first
    while isinstance(node, n.If):
        condition(cx, node.condition)
        check(cx, node.then)
        node = node.otherwise
    if node is not None:
        check(cx, node)


def loop(cx: Context, node: n.For | n.While | n.DoWhile) -> None:
    if isinstance(node, n.While):
        condition(cx, node.condition)
        check(cx, node.body)
    elif isinstance(node, n.DoWhile):
        check(cx, node.body)
        condition(cx, node.condition)
    else:
        cx.enter()
        if node.start is not None:
            check(cx, node.start)
        if node.condition is not None:
            condition(cx, node.condition)
        if node.step is not None:
            expressions.value(cx, node.step)
        check(cx, node.body)
        cx.leave()


def switch(cx: Context, frame: Frame, node: n.Switch) -> None:
    operand = expressions.loaded(cx, node.control)
    scalar = arithmetic(operand.value)
    if scalar is None or scalar.floating:
        scalar = None
        if operand.value is not ERROR:
            cx.report(INVALID_OPERANDS, node.pos, f"a switch needs an integer, not {value_type(operand)}")
    frame.jumps.switches.append(Cases(None if scalar is None else promote(scalar)))
    check(cx, node.body)
    frame.jumps.switches.pop()


def labelled(cx: Context, frame: Frame, node: n.Node) -> None:
    jumps = frame.jumps
    while isinstance(node, (n.Case, n.Label)):
        if isinstance(node, n.Label):
            jumps.add_label(node.name, node.pos)
        elif node.value is None:
            if jumps.in_switch(node.pos, "default"):
                jumps.add_default(node.pos)
        elif jumps.in_switch(node.pos, "case"):
            low = expressions.integer_constant(cx, node.value, "a case label")
            high = low if node.last is None else expressions.integer_constant(cx, node.last, "a case label")
            if low is not None and high is not None:
                jumps.add_case(start_of(node.value), low, high)
        node = node.body
    check(cx, node)


def leave_function(cx: Context, frame: Frame, node: n.Return) -> None:
    operand = None if node.value is None else expressions.loaded(cx, node.value)
    if frame.inferring:
        returned = VOID if operand is None else operand.value
        if frame.result is not None and not conversions.compatible(frame.result, returned):
            cx.report(INVALID_BLOCK, node.pos, f"this block has already returned {quoted(frame.result)}")
            return
        frame.result = returned
    assert frame.result is not None
    result, name = frame.result.bare, frame.function.name
    if operand is None or node.value is None:
        if result is not VOID and result is not ERROR:
            cx.report(RETURN_MISMATCH, node.pos, f"'{name}' must return {quoted(frame.result)}")
    elif result is VOID:
        if operand.value is not VOID and operand.value is not ERROR:
            cx.report(RETURN_MISMATCH, node.pos, f"'{name}' returns void, so it cannot return a value")
    else:
        problem = conversions.obstacle(operand, result)
        if problem:
            conversions.refuse(cx, problem, operand, frame.result, start_of(node.value), f"the result of '{name}'")
