"""Literals, with the types that OpenCL C and the build options give them."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.portability import DOUBLE_LITERAL
from oclsema.diagnostics.catalog.values import INVALID_LITERAL
from oclsema.model.operand import FOLDED, KNOWN, LVALUE, STATIC, Operand
from oclsema.model.types import (
    BOOL,
    CHAR,
    CONSTANT,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    LONG_LONG,
    ULONG_LONG,
    Array,
    Scalar,
    qualify,
)
from oclsema.opencl.context import Context
from oclsema.sema import literals
from oclsema.syntax import nodes as n

# OpenCL C reserves `long long` for 128 bits, and Clang supplies it.
WIDE: Final = Scalar("long long", 16, 5, True, False)
UNSIGNED_WIDE: Final = Scalar("unsigned long long", 16, 5, False, False)


def number(cx: Context, node: n.Number) -> Operand:
    operand = cx.literals.get(node.text)
    if operand is not None:
        return operand
    try:
        operand = literals.number(node.text, WIDE)
    except ValueError as problem:
        return cx.fail(INVALID_LITERAL, node.pos, str(problem))
    type = operand.type
    if type is DOUBLE:
        doubles = cx.target.fp64 and (cx.target.version >= 120 or "cl_khr_fp64" in cx.enabled)
        if cx.options.single_precision_constants or not doubles:
            operand = Operand(FLOAT, KNOWN, operand.number)
        if not cx.target.fp64 and not cx.options.single_precision_constants:
            cx.report(DOUBLE_LITERAL, node.pos, f"{node.text} is a double, which this device lacks: write {node.text}f")
            return operand
    elif type is HALF and not cx.half:
        return cx.refuse_half(node.pos, "a half constant")
    elif type is LONG_LONG or type is ULONG_LONG:
        operand = Operand(WIDE if type is LONG_LONG else UNSIGNED_WIDE, KNOWN, operand.number)
    cx.literals[node.text] = operand
    return operand


def character(cx: Context, node: n.Character) -> Operand:
    try:
        operand = literals.character(node.text)
    except ValueError as problem:
        return cx.fail(INVALID_LITERAL, node.pos, str(problem))
    return Operand(INT, KNOWN, operand.number) if operand.type is CHAR else operand


def string(cx: Context, parts: list[str], pos: int) -> Operand:
    try:
        element, contents = literals.string(parts)
    except ValueError as problem:
        return cx.fail(INVALID_LITERAL, pos, str(problem))
    return Operand(Array(qualify(element, 0, CONSTANT), len(contents) + 1), LVALUE | KNOWN | STATIC | FOLDED)


def predefined(cx: Context, node: n.Name) -> Operand | None:
    if node.name in ("true", "false"):
        return Operand(BOOL, KNOWN, int(node.name == "true"))
    if node.name in ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"):
        return string(cx, [f'"{cx.frame.function.name if cx.frame else ""}"'], node.pos)
    return None
