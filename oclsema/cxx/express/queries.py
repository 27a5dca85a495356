"""Questions about types: sizes, and the compiler's type traits."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.express import conversions, expressions
from oclsema.cxx.nodes import Query, TypeId
from oclsema.cxx.symbols import PackOf
from oclsema.cxx.types import Class, Enumeration, doubt_among, referent, result_of, shown, unknown
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.model.layout import align_of, size_of
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.types import BOOL, ERROR, ULONG, UNMODELLED, VOID, Type, same
from oclsema.syntax.nodes import Expr, Measure, Name, Node


def type_of(cx: Unit, node: Node) -> Type:
    if isinstance(node, TypeId):
        return building.type_of(cx, node)
    return expressions.unevaluated(cx, node).type if isinstance(node, Expr) else UNMODELLED


def measure(cx: Unit, node: Measure) -> Operand:
    type = referent(type_of(cx, node.operand))
    bare = type.bare
    if classes.is_measured(cx, type):
        measured = size_of if node.word == "sizeof" else align_of
        return Operand(ULONG, KNOWN, measured(type, classes.POINTER_SIZE))
    if bare is VOID or (isinstance(bare, Class) and not (bare.started or bare.partial or bare.dependent)):
        cx.error(INCOMPLETE_TYPE, node.pos, f"{shown(type)} is not defined, so it has no size")
        return unknown(ERROR)
    return Operand(ULONG, KNOWN)


def check(cx: Unit, node: Query) -> Operand:
    word, operands = node.word, node.operands
    first = operands[0] if operands else None
    if word == "sizeof..." and isinstance(first, Name):
        pack = lookup.find(cx, first.name, first.pos)
        return Operand(ULONG, KNOWN, len(pack.items) if isinstance(pack, PackOf) and not pack.patterns else None)
    if word == "__builtin_offsetof":
        return Operand(ULONG, KNOWN)
    types = [type_of(cx, operand) for operand in operands]
    if word == "__builtin_va_arg" and types:
        return result_of(types[-1])
    if word == "__builtin_bit_cast" and types:
        return result_of(types[0], KNOWN)
    if word != "noexcept" and not word.startswith(("__is_", "__has_")):
        return unknown(UNMODELLED)
    answer = None if doubt_among(types) is not None or not types else trait(cx, word, types[0], types[-1])
    return Operand(BOOL, KNOWN, None if answer is None else int(answer))


def trait(cx: Unit, word: str, first: Type, last: Type) -> bool | None:
    a, b = first.bare, last.bare
    if word == "__is_same" or word == "__is_same_as":
        return same(first, last)
    if word == "__is_enum":
        return isinstance(a, Enumeration)
    if word == "__is_class" or word == "__is_union":
        return isinstance(a, Class) and a.union == (word == "__is_union")
    if word == "__is_convertible" or word == "__is_convertible_to":
        if a is VOID or b is VOID:
            return a is b
        route = conversions.convert(cx, result_of(first), last)
        return False if route is None else None if route.unsure else True
    if word == "__is_base_of":
        if not isinstance(a, Class) or not isinstance(b, Class):
            return False
        return True if classes.distance(cx, b, a) >= 0 else None if b.unknown_base else False
    if isinstance(a, Class):
        classes.complete(cx, a, a.pos)
        if a.partial or not a.complete:
            return None
    if word == "__is_empty":
        return isinstance(a, Class) and classes.is_empty(a)
    if word == "__is_polymorphic":
        return isinstance(a, Class) and a.polymorphic
    if word == "__is_trivially_copyable" and (not isinstance(a, Class) or (a.plain and not a.polymorphic)):
        return a is not VOID and first is referent(first)
    return None
