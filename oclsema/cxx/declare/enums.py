"""Enumerations."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building
from oclsema.cxx.express import constants
from oclsema.cxx.nodes import EnumHead
from oclsema.cxx.parse import expressions, specifiers
from oclsema.cxx.parse.cursor import Parser, Unreadable
from oclsema.cxx.symbols import ENUM, Scope, Tag
from oclsema.cxx.types import Enumeration
from oclsema.diagnostics.catalog.values import NOT_CONSTANT
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.symbols import Enumerator
from oclsema.model.types import INT, LONG, UINT, ULONG, UNMODELLED, Scalar, Type
from oclsema.preprocess import tokens as t
from oclsema.sema.folding import fits


def declare(cx: Unit, head: EnumHead) -> Type:
    path, home = head.path, cx.frame.scope.home()
    known: Type | None = None
    if path is not None and (path.qualified or (head.body < 0 and not head.scoped and head.underlying is None)):
        known = lookup.resolve(cx, path, True, True).type
        if head.body < 0 or not isinstance(known, Enumeration):
            return known
    elif path is not None and path.name in home.names:
        known = home.names[path.name].type
    if isinstance(known, Enumeration):
        enum = known
    else:
        name = "(unnamed enum)" if path is None else path.name
        enum = Enumeration(name, cx.place(head.pos), INT, Scope(ENUM, cx.frame.scope, name), head.scoped)
        if path is not None:
            lookup.declare(home, Tag(name, enum, enum.pos))
    if head.underlying is not None:
        underlying = building.specified(cx, head.underlying).bare
        enum.fixed = True
        enum.measured = isinstance(underlying, Scalar)
        enum.underlying = underlying if isinstance(underlying, Scalar) else LONG
    enum.complete = True
    if head.body >= 0:
        define(cx, enum, cx.parser(head.body + 1), home)
    return enum


def define(cx: Unit, enum: Enumeration, p: Parser, home: Scope) -> None:
    outer = cx.frame.scope
    cx.frame.scope = enum.scope
    enumerators: list[Enumerator] = []
    try:
        read_enumerators(cx, enum, p, enumerators)
    except Unreadable:
        cx.unreadable(p)
        enum.scope.open = True
    cx.frame.scope = outer
    values = [int(each.operand.number) for each in enumerators if each.operand.number is not None]
    if not enum.fixed:
        types = [type for type in (INT, UINT, LONG, ULONG) if all(fits(value, type) for value in values)]
        enum.underlying = types[0] if types else LONG
    for each in enumerators:
        each.type, each.operand = enum, Operand(enum, KNOWN, each.operand.number)
        if not enum.scoped:
            lookup.declare(home, each)


def read_enumerators(cx: Unit, enum: Enumeration, p: Parser, enumerators: list[Enumerator]) -> None:
    """Until the closing brace, each has an integer's type."""
    value: int | float | None = 0
    while p.kind != t.RBRACE:
        pos = p.expect(t.NAME)
        specifiers.attributes(p, [])
        if p.accept(t.ASSIGN):
            operand = constants.evaluate(cx, expressions.conditional(p))
            if not operand.flags & KNOWN and isinstance(operand.value, Scalar):
                cx.error(NOT_CONSTANT, pos, f"the value of '{p.texts[pos]}' must be a constant")
            value = operand.number
        type = enum.underlying if enum.fixed or value is None or fits(int(value), INT) else LONG
        each = Enumerator(p.texts[pos], cx.place(pos), Operand(type if enum.measured else UNMODELLED, KNOWN, value))
        enum.scope.names[each.name] = each
        enumerators.append(each)
        value = None if value is None else value + 1
        if not p.accept(t.COMMA):
            break
    p.expect(t.RBRACE)
