"""Members of objects."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import classes, specials
from oclsema.cxx.express import calls, expressions, operators
from oclsema.cxx.nodes import Access, Implied
from oclsema.cxx.symbols import Braced, Family, Object, Overloaded, Routine, Scope
from oclsema.cxx.types import (
    XVALUE,
    Class,
    Foreign,
    Reference,
    is_vague,
    qualified,
    shown,
    unknown,
    unknown_from,
)
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS, NO_SUCH_MEMBER
from oclsema.model.operand import KNOWN, LVALUE, STATIC, Operand, lvalue, rvalue
from oclsema.model.symbols import Symbol
from oclsema.model.types import CONST, ERROR, UNMODELLED, VOID, Array, Pointer, Signature, pointer_to
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Expr

LONGEST_ARROW_CHAIN: Final = 32


def designate(cx: Unit, node: Access, called: bool) -> Operand:
    subject = expressions.check(cx, node.base)
    if node.arrow:
        subject = pointed_to(cx, subject, node)
    cls = subject.type.bare
    if isinstance(cls, Foreign) and called:
        return overloaded(node, [cls.member], subject)
    if is_vague(cls):
        return unknown_from(cls)
    if node.name == "~":
        destructor = specials.destructor(cx, cls) if isinstance(cls, Class) and is_started(cx, cls, node) else None
        if destructor is None:
            return rvalue(pointer_to(Signature(VOID, [])))
        return overloaded(node, [destructor], Operand(cls, LVALUE))
    if not isinstance(cls, Class):
        hint = "; use '->'" if isinstance(cls, Pointer) else ""
        cx.error(
            NO_SUCH_MEMBER, node.pos, f"{shown(subject.type)} is not a class, so it has no member '{node.name}'{hint}"
        )
        return unknown(ERROR)
    classes.complete(cx, cls, node.pos)
    path = node.path
    if node.name == "operator":
        return unknown(UNMODELLED)
    if node.name == "operator=":
        specials.declare_implicit(cx, cls)
    holder: Scope | None = cls.scope
    if path.qualified:
        holder = qualifying(cx, node, cls)
    if holder is None:
        return unknown(UNMODELLED)
    symbol = lookup.with_arguments(cx, lookup.step(cx, holder, path.parts[-1], False), path.parts[-1])
    if isinstance(symbol, Object) and symbol.field:
        cx.record(node, symbol)
        cx.last_named = symbol
        return field_of(subject, symbol)
    found = expressions.of_symbol(cx, node, symbol, path)
    if isinstance(found, Overloaded):
        found.object = subject
    return found


def is_started(cx: Unit, cls: Class, node: Expr) -> bool:
    classes.complete(cx, cls, node.pos)
    return cls.complete


def qualifying(cx: Unit, node: Access, cls: Class) -> Scope | None:
    """The base that `object.base::name` names, which is sought in the object's class first."""
    first = node.path.parts[0]
    for each in (cls, *classes.ancestors(cls)):
        if len(node.path.parts) == 2 and each.identifier == first.name and first.arguments is None:
            return each.scope
    outer = cx.enter(cx.frame.within(cx.frame.scope))
    cx.frame.quiet = True
    holder = lookup.qualifier(cx, node.path)
    cx.frame = outer
    return holder if isinstance(holder, Scope) else None


def overloaded(node: Expr, routines: list[Routine], subject: Operand) -> Overloaded:
    made = Overloaded(node, routines, None)
    made.name, made.object = routines[0].name, subject
    return made


def field_of(subject: Operand, member: Object) -> Operand:
    bare = member.type.bare
    if isinstance(bare, Reference):
        return lvalue(bare.referent)
    type = qualified(member.type, subject.type.qualifiers & ~(CONST if member.mutable else 0))
    flags = subject.flags & (KNOWN | STATIC) | (LVALUE if subject.flags & LVALUE else XVALUE)
    return lvalue(type) if flags == LVALUE else Operand(type, flags)


def pointed_to(cx: Unit, subject: Operand, node: Access) -> Operand:
    for _ in range(LONGEST_ARROW_CHAIN):
        value = subject.value
        if isinstance(value, Pointer):
            return lvalue(value.pointee)
        if is_vague(value):
            return unknown_from(value)
        arrow = call_member(cx, subject, "operator->", node.pos)
        if arrow is None:
            break
        subject = arrow
    cx.error(INVALID_OPERANDS, node.pos, f"{shown(subject.type)} is not a pointer; use '.'")
    return unknown(ERROR)


def member_symbol(cx: Unit, subject: Operand, name: str, pos: int) -> Symbol | None:
    cls = subject.value
    if not isinstance(cls, Class):
        return None
    classes.complete(cx, cls, pos)
    return lookup.in_class(cx, cls, name)


def call_member(cx: Unit, subject: Operand, name: str, pos: int) -> Operand | None:
    """The result of `subject.name()`, or None if it certainly has no such member."""
    family = member_symbol(cx, subject, name, pos)
    if not isinstance(family, Family):
        partial = isinstance(subject.value, Class) and subject.value.partial
        return unknown(UNMODELLED) if partial or family is not None else None
    return calls.implied(cx, family.routines, subject, [], pos)


def call_operator(cx: Unit, subject: Operand, cls: Class, node: Expr) -> Overloaded | None:
    family = member_symbol(cx, subject, "operator()", node.pos)
    if not isinstance(family, Family):
        return None
    made = overloaded(node, family.routines, subject)
    # A lambda with no captures can also be called through the pointer that it converts to.
    made.resolves, made.open = cls.call_operator is None or not cls.conversions, family.open
    made.name = made.name if cls.call_operator is None else "lambda"
    return made


def element_of_range(cx: Unit, source: Operand, pos: int) -> Operand:
    """What a range-based `for` gives its variable."""
    bare = source.type.bare
    if isinstance(bare, Array):
        return lvalue(bare.element)
    if isinstance(source, Braced) and source.items:
        return lvalue(qualified(source.items[0].value, CONST))
    if isinstance(bare, Foreign):
        calls.use(cx, Implied(pos), bare.member)
    if is_vague(bare):
        return unknown_from(bare)
    first = bound_of_range(cx, lvalue(source.type), "begin", pos)
    bound_of_range(cx, lvalue(source.type), "end", pos)
    operators.apply_unary(cx, Implied(pos), t.INCREMENT, lvalue(first.value))
    return operators.apply_unary(cx, Implied(pos), t.STAR, lvalue(first.value))


def bound_of_range(cx: Unit, source: Operand, name: str, pos: int) -> Operand:
    member = call_member(cx, source, name, pos)
    return member or calls.implied(cx, lookup.by_arguments(cx, name, [source], []), None, [source], pos)
