"""The rarer expressions: those that ask about types, and those that hold statements."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.diagnostics.catalog.values import (
    INVALID_CAST,
    INVALID_INITIALIZER,
    INVALID_OPERANDS,
    NOT_CONSTANT,
    TYPE_MISMATCH,
)
from oclsema.model.layout import align_of, is_complete, padded_length, size_of
from oclsema.model.operand import INVALID, KNOWN, Operand, rvalue
from oclsema.model.symbols import CallSite
from oclsema.model.types import ERROR, INT, VOID, Array, Record, Type, Vector, unqualified
from oclsema.opencl import casts, declarators, expressions, functions, statements
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import compatible, compatible_with_qualifiers, value_type
from oclsema.sema.arithmetic import arithmetic
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n


def check(cx: Context, node: n.Expr) -> Operand:
    if isinstance(node, n.Measure):
        return measure(cx, node)
    if isinstance(node, n.StatementExpr):
        return statement_expression(cx, node)
    if isinstance(node, n.BlockLiteral):
        return functions.block_literal(cx, node)
    if isinstance(node, n.Generic):
        return generic_selection(cx, node)
    if isinstance(node, n.TypeBuiltin):
        return type_builtin(cx, node)
    if isinstance(node, n.InitList):
        return cx.fail(INVALID_INITIALIZER, node.pos, "a list in braces can only initialize")
    return INVALID


def type_of(cx: Context, node: n.Node) -> Type:
    """The type that a type name or an unevaluated expression stands for."""
    if isinstance(node, n.TypeName):
        return declarators.type_name(cx, node)
    assert isinstance(node, n.Expr)
    calls = cx.frame.body.calls if cx.frame else []
    made = len(calls)
    type = expressions.check(cx, node).type
    del calls[made:]
    return type


def measure(cx: Context, node: n.Measure) -> Operand:
    type = type_of(cx, node.operand)
    bare = type.bare
    if bare is ERROR:
        return INVALID
    if node.word == "vec_step":
        if isinstance(bare, Vector):
            return Operand(cx.library.size_t, KNOWN, padded_length(bare))
        if bare is VOID or arithmetic(bare) is not None:
            return Operand(cx.library.size_t, KNOWN, 1)
        return cx.fail(INVALID_OPERANDS, node.pos, f"vec_step takes a vector or a number, not {quoted(type)}")
    if not is_complete(bare.element if isinstance(bare, Array) and node.word == "alignof" else bare):
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"{node.word} cannot measure {quoted(type)}, which is incomplete")
    size = size_of(type, cx.pointer_size) if node.word == "sizeof" else align_of(type, cx.pointer_size)
    return Operand(cx.library.size_t, KNOWN, size)


def statement_expression(cx: Context, node: n.StatementExpr) -> Operand:
    if cx.frame is None:
        return cx.fail(NOT_CONSTANT, node.pos, "a statement expression can only stand in a function")
    cx.frame.jumps.enclosures.append((node.pos, node.block.end))
    statements.check(cx, node.block)
    last = next((item for item in reversed(node.block.items) if not isinstance(item, n.Empty)), None)
    while isinstance(last, n.Label):
        last = last.body
    return rvalue(cx.file_scope.operand(last).value if isinstance(last, n.Expr) else VOID)


def generic_selection(cx: Context, node: n.Generic) -> Operand:
    control = type_of(cx, node.control)
    wanted = rvalue(control).value
    calls = cx.frame.body.calls if cx.frame else []
    start = len(calls)
    outcomes: list[tuple[Operand, list[CallSite]]] = []
    chosen = default = -1
    for index, (name, choice) in enumerate(node.choices):
        outcomes.append((expressions.check(cx, choice), calls[start:]))
        del calls[start:]  # Only the chosen expression is evaluated.
        if name is None:
            default = index
        elif compatible_with_qualifiers(declarators.type_name(cx, name), wanted):
            if chosen >= 0 and wanted is not ERROR:
                return cx.fail(TYPE_MISMATCH, name.pos, f"_Generic has two choices for {quoted(wanted)}")
            chosen = index
    if wanted is ERROR:
        return INVALID
    if chosen < 0 and default < 0:
        return cx.fail(TYPE_MISMATCH, node.pos, f"_Generic has no choice for {quoted(wanted)}")
    operand, made = outcomes[chosen if chosen >= 0 else default]
    calls.extend(made)
    return operand


def type_builtin(cx: Context, node: n.TypeBuiltin) -> Operand:
    kind = node.name.removeprefix("__builtin_")
    if kind == "offsetof":
        return offset_of(cx, node)
    if len(node.arguments) == 1:
        counted = type_of(cx, node.arguments[0]).bare
        if isinstance(counted, (Vector, Array)) and isinstance(counted, Vector) == (kind == "vectorelements"):
            return Operand(cx.library.size_t, KNOWN, counted.length)
        return (
            INVALID
            if counted is ERROR
            else cx.fail(INVALID_OPERANDS, node.pos, f"{node.name} cannot count '{counted}'")
        )
    first, second = node.arguments
    if kind == "types_compatible_p":
        a, b = type_of(cx, first).bare, type_of(cx, second).bare
        return INVALID if a is ERROR or b is ERROR else Operand(INT, KNOWN, int(compatible(a, b)))
    source, name = (second, first) if kind == "bit_cast" else (first, second)
    assert isinstance(source, n.Expr)
    operand, type = expressions.value(cx, source), type_of(cx, name)
    if operand.value is ERROR or type.bare is ERROR:
        return INVALID
    if kind == "convertvector":
        have, want = operand.value, type.bare
        if not (isinstance(have, Vector) and isinstance(want, Vector) and have.length == want.length):
            message = f"cannot convert {value_type(operand)} to {quoted(type)}: both must be vectors of one length"
            return cx.fail(INVALID_CAST, node.pos, message)
    elif kind != "va_arg":
        return casts.reinterpret(cx, operand, type, node.pos, node.name)
    return rvalue(unqualified(type))


def offset_of(cx: Context, node: n.TypeBuiltin) -> Operand:
    type = type_of(cx, node.arguments[0]).bare
    offset, known = 0, True
    for step in node.arguments[1:]:
        assert isinstance(step, n.Designator)
        if step.index is not None and isinstance(type, Array):
            index = expressions.value(cx, step.index).number
            type = type.element.bare
            offset += int(index or 0) * size_of(type, cx.pointer_size)
            known = known and index is not None
        elif step.index is None and isinstance(type, Record):
            path = type.members.get(step.name)
            if path is None:
                return expressions.missing_member(cx, type, step.name, step.pos)
            offset += sum(field.offset for field in path)
            type = path[-1].type.bare
        else:
            return INVALID if type is ERROR else cx.fail(INVALID_OPERANDS, step.pos, f"{quoted(type)} has no such part")
    return Operand(cx.library.size_t, KNOWN, offset) if known else rvalue(cx.library.size_t)
