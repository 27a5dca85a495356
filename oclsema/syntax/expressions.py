"""Builds the nodes of expressions and initializers. The rules are in grammars/opencl.lark."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.syntax import SYNTAX
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n
from oclsema.syntax.declarators import declare_parameters, unnamed
from oclsema.syntax.stack import Frame, Stack, give_expr, nest
from oclsema.syntax.vocabulary import QUALIFIER

# What each `__builtin_*` takes: `e` for an expression, `t` for a type, `?` for either.
OPERANDS: Final = {
    "__builtin_astype": "et",
    "__builtin_convertvector": "et",
    "__builtin_va_arg": "et",
    "__builtin_types_compatible_p": "tt",
    "__builtin_bit_cast": "te",
}

# The automaton calls the functions down to `next_expression` directly, and they see to their own depth.


def name(stack: Stack, frame: Frame) -> None:
    frame.expr = n.Name(frame.pos, stack.text(frame))


def number(stack: Stack, frame: Frame) -> None:
    frame.expr = n.Number(frame.pos, stack.text(frame))


def binary(stack: Stack, frame: Frame) -> None:
    operator, right = frame.above, frame.above.above
    nest(frame, right.depth)  # The left operand is walked in a loop.
    frame.expr = n.Binary(operator.pos, stack.kind(operator), frame.expr, right.expr)


def assign(stack: Stack, frame: Frame) -> None:
    operator, right = frame.above, frame.above.above
    nest(frame, max(frame.depth, right.depth))
    frame.expr = n.Assign(operator.pos, stack.kind(operator), frame.expr, right.expr)


def paren(stack: Stack, frame: Frame) -> None:
    inner = frame.above
    nest(frame, inner.depth)
    frame.expr = n.Paren(frame.pos, inner.expr)


def index(stack: Stack, frame: Frame) -> None:
    inner = frame.above.above
    nest(frame, max(frame.depth, inner.depth))
    frame.expr = n.Index(frame.above.pos, frame.expr, inner.expr)


def member(stack: Stack, frame: Frame) -> None:
    field = frame.above.above
    nest(frame, frame.depth)
    frame.expr = n.Member(field.pos, frame.expr, stack.text(field), stack.kind(frame.above) == t.ARROW)


def expression_statement(stack: Stack, frame: Frame) -> None:
    frame.value = frame.expr


def first_expression(stack: Stack, frame: Frame) -> None:
    frame.value = [frame.expr]


def next_expression(stack: Stack, frame: Frame) -> None:
    items: list[n.Expr] = frame.value
    item = frame.above.above
    frame.depth = max(frame.depth, item.depth)
    items.append(item.expr)


def call(stack: Stack, frame: Frame) -> None:
    arguments: list[n.Expr] = frame.above.above.value if stack.length() == 4 else []
    give_expr(frame, n.Call(frame.above.pos, frame.expr, arguments, stack.last().pos))


def character(stack: Stack, frame: Frame) -> None:
    frame.expr = n.Character(frame.pos, stack.text(frame))


def string(stack: Stack, frame: Frame) -> None:
    frame.expr = n.String(frame.pos, [stack.text(frame)])


def next_string(stack: Stack, frame: Frame) -> None:
    assert isinstance(frame.expr, n.String)
    frame.expr.parts.append(stack.text(stack.at(1)))


def unary(stack: Stack, frame: Frame) -> None:
    give_expr(frame, n.Unary(frame.pos, stack.kind(frame), stack.at(1).expr))


def postfix(stack: Stack, frame: Frame) -> None:
    operator = stack.at(1)
    give_expr(frame, n.Postfix(operator.pos, stack.kind(operator), frame.expr))


def conditional(stack: Stack, frame: Frame) -> None:
    then = stack.at(2).expr if stack.length() == 5 else None
    give_expr(frame, n.Conditional(stack.at(1).pos, frame.expr, then, stack.last().expr))


def cast(stack: Stack, frame: Frame) -> None:
    give_expr(frame, n.Cast(frame.pos, stack.at(1).value, stack.at(3).expr))


def measure(stack: Stack, frame: Frame) -> None:
    word = "alignof" if "lignof" in stack.text(frame) else stack.text(frame)
    if stack.length() == 4 and stack.text(stack.at(2)) == "pipe" and stack.words.terminals.get("pipe") == QUALIFIER:
        stack.sink.report(SYNTAX, stack.at(2).pos, f"'{stack.text(frame)}' cannot measure a pipe")
    give_expr(frame, n.Measure(frame.pos, word, stack.at(1).expr if stack.length() == 2 else stack.at(2).value))


def label_address(stack: Stack, frame: Frame) -> None:
    """`&&label` is a `void *` in no address space, so that nothing but `goto *` can use it."""
    pointer = unnamed(frame.pos)
    pointer.derivations.append(n.PointerTo(frame.pos, [], False))
    void_pointer = n.TypeName(frame.pos, [n.Keyword(frame.pos, "void")], pointer)
    give_expr(frame, n.Cast(frame.pos, void_pointer, n.Number(stack.at(1).pos, "0")))


def compound_literal(stack: Stack, frame: Frame) -> None:
    initializer = stack.at(3).expr
    assert isinstance(initializer, n.InitList)
    give_expr(frame, n.CompoundLiteral(frame.pos, stack.at(1).value, initializer))


def statement_expression(stack: Stack, frame: Frame) -> None:
    give_expr(frame, n.StatementExpr(frame.pos, stack.at(1).value))


def block_head(stack: Stack, frame: Frame) -> None:
    signature: n.TypeName | None = None
    if stack.length() == 4:
        signature = n.TypeName(frame.pos, [], unnamed(frame.pos))
        signature.declarator.derivations.append(stack.at(2).value)
    elif stack.length() == 5:
        signature = stack.at(2).value
    if signature is not None:
        declare_parameters(stack, signature.declarator)
    frame.value = signature


def block_literal(stack: Stack, frame: Frame) -> None:
    stack.close_scope(frame.pos)
    give_expr(frame, n.BlockLiteral(frame.pos, frame.value, stack.at(1).value))


def generic(stack: Stack, frame: Frame) -> None:
    control = stack.at(2).value
    if isinstance(control, n.TypeName):  # An operand of that type selects alike.
        control = n.CompoundLiteral(control.pos, control, n.InitList(stack.at(1).pos, []))
    give_expr(frame, n.Generic(frame.pos, control, stack.at(4).value))


def choice(stack: Stack, frame: Frame) -> None:
    frame.value = (None if stack.text(frame) == "default" else frame.value, stack.at(2).expr)


def type_builtin(stack: Stack, frame: Frame) -> None:
    word = stack.text(frame)
    operands: list[n.Node] = stack.at(2).value
    wanted = OPERANDS.get(word, "?")
    given = "".join(["t" if isinstance(operand, n.TypeName) else "e" for operand in operands])
    if given == wanted or (wanted == "?" and len(given) == 1):
        give_expr(frame, n.TypeBuiltin(frame.pos, word, operands))
        return
    names = {"e": "an expression", "t": "a type", "?": "one expression or type"}
    stack.sink.report(SYNTAX, frame.pos, f"'{word}' takes {' and '.join([names[kind] for kind in wanted])}")
    frame.expr = n.Broken(frame.pos)


def offset_of(stack: Stack, frame: Frame) -> None:
    give_expr(frame, n.TypeBuiltin(frame.pos, stack.text(frame), [stack.at(2).value, *stack.at(4).value]))


def first_member(stack: Stack, frame: Frame) -> None:
    frame.value = [n.Designator(frame.pos, stack.text(frame), None, None)]


def init_list(stack: Stack, frame: Frame) -> None:
    give_expr(frame, n.InitList(frame.pos, stack.at(1).value if stack.length() > 2 else []))


def designator(stack: Stack, frame: Frame) -> None:
    if stack.length() == 2:
        frame.value = n.Designator(stack.at(1).pos, stack.text(stack.at(1)), None, None)
    else:
        frame.value = n.Designator(frame.pos, "", stack.at(1).expr, stack.at(3).expr if stack.length() == 5 else None)


def designated(stack: Stack, frame: Frame) -> None:
    designators: list[n.Designator] = frame.value
    if stack.length() == 2 and (len(designators) > 1 or designators[0].name):  # GNU C lets `[0] x` pass.
        stack.sink.report(SYNTAX, stack.last().pos, "expected '=' after the designator")
    give_expr(frame, n.Designated(frame.pos, designators, stack.last().expr))


def old_designated(stack: Stack, frame: Frame) -> None:
    field = n.Designator(frame.pos, stack.text(frame), None, None)
    give_expr(frame, n.Designated(frame.pos, [field], stack.last().expr))
