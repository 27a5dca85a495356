"""Initialization and destruction of objects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oclsema.cxx.context import CALL_RESOLVED, CALL_UNRESOLVED, Unit
from oclsema.cxx.declare import classes, specials
from oclsema.cxx.express import calls, casts, conversions, expressions, overloads
from oclsema.cxx.nodes import Arguments, Implied
from oclsema.cxx.parse import expressions as parse
from oclsema.cxx.parse.cursor import Unreadable
from oclsema.cxx.symbols import Braced, Constructed, Default, Routine
from oclsema.cxx.types import (
    BRACED,
    XVALUE,
    BoundArray,
    Class,
    Foreign,
    Reference,
    doubt_among,
    element_of,
    is_vague,
    referent,
    result_of,
    shown,
    unknown,
    unknown_from,
)
from oclsema.diagnostics.catalog.values import INVALID_INITIALIZER
from oclsema.model.operand import KNOWN, LVALUE, Operand
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import BOOL, DEPENDENT, ERROR, UNMODELLED, VOID, Array, Scalar, Type
from oclsema.overload import EXACT, HOST_DEVICE, NEVER, USER_DEFINED
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import arithmetic
from oclsema.syntax.nodes import Expr, Name, Paren

if TYPE_CHECKING:
    from oclsema.cxx.express.conversions import Route
    from oclsema.cxx.express.overloads import Option


def operands_of(cx: Unit, node: Expr) -> list[Operand]:
    return expressions.check_all(cx, node.items) if isinstance(node, Arguments) else [expressions.check(cx, node)]


def initialize(cx: Unit, type: Type, node: Expr, direct: bool, pos: int) -> Operand:
    return from_operands(cx, type, operands_of(cx, node), isinstance(node, Arguments), direct, pos)


def from_operands(cx: Unit, type: Type, operands: list[Operand], bracketed: bool, direct: bool, pos: int) -> Operand:
    """Initialize from `(operands)`, or from the one operand."""
    bare = type.bare
    first = operands[0] if operands else None
    if isinstance(bare, Foreign):
        if first is None or bracketed or isinstance(first, Braced):
            use_foreign(cx, bare, pos)
        return unknown(bare)
    if is_vague(bare):
        return unknown_from(bare)
    if isinstance(first, Braced) and not bracketed:
        return from_list(cx, referent(type), first, direct, pos)
    if isinstance(bare, Class) and bracketed:
        return construct(cx, bare, operands, True, pos)
    if first is None:
        return zero(cx, type, pos)
    if isinstance(bare, Array) and bracketed and cx.standard >= 20:
        return from_list(cx, type, Braced(BRACED, 0, operands, []), direct, pos)
    if len(operands) > 1 or isinstance(bare, Array):
        if isinstance(first.type.bare, Array) or doubt_among([type, *[each.type for each in operands]]) is not None:
            return Operand(type, KNOWN)
        cx.error(INVALID_INITIALIZER, pos, f"{shown(type)} cannot be initialized from this")
        return unknown(ERROR)
    if direct and (isinstance(first.value, Class) or bare is BOOL):
        return casts.convert(cx, first, type, pos)
    return conversions.coerce(cx, first, type, pos)


def use_foreign(cx: Unit, type: Foreign, pos: int) -> None:
    if cx.targets.preference(type.member) == NEVER and not cx.frame.borrowed and not cx.frame.unevaluated:
        cx.targets.refuse(pos, type.member)
    else:
        calls.use(cx, Implied(pos), type.member)


def zero(cx: Unit, type: Type, pos: int) -> Operand:
    """Initialization by empty brackets."""
    if isinstance(element_of(type).bare, (Class, Foreign)):
        result = by_default(cx, type, pos)
        return result if isinstance(result, Constructed) else Operand(type, KNOWN)
    return Operand(type, KNOWN, 0 if arithmetic(type.bare) is not None else None)


def by_default(cx: Unit, type: Type, pos: int) -> Operand:
    """Initialization with no initializer. The result is KNOWN if that leaves nothing indeterminate."""
    inner = element_of(type).bare
    if isinstance(inner, Foreign):
        use_foreign(cx, inner, pos)
    if is_vague(inner):
        return unknown_from(inner)
    if not isinstance(inner, Class):
        return result_of(type)
    classes.complete(cx, inner, pos)
    if inner.plain_default or not inner.complete:
        return result_of(type, KNOWN if classes.is_empty(inner) else 0)
    return construct(cx, inner, [], True, pos)


def from_default(cx: Unit, type: Type, default: Default) -> Operand:
    """Read a default argument or member initializer for the function that uses it."""
    if default.reading:
        return unknown(UNMODELLED)
    default.reading = True
    depth = cx.depth
    outer = cx.enter(cx.frame.within(default.scope))
    frame = cx.frame
    frame.borrowed, frame.cursor = True, None
    p = cx.parser(default.pos)
    try:
        result = initialize(cx, type, parse.initializer(p), p.kinds[default.pos - 1] != t.ASSIGN, default.pos)
    except Unreadable:
        cx.frame, cx.depth = frame, depth
        cx.unreadable(p)
        result = unknown(UNMODELLED)
    cx.leave(outer)
    default.reading = False
    return result


def is_temporary_of(operand: Operand, type: Type) -> bool:
    """Whether it becomes the object that it initializes, with no copy."""
    return operand.type.bare is type and not operand.flags & (LVALUE | XVALUE)


def copy(cx: Unit, cls: Class, source: Operand, pos: int) -> Operand:
    classes.complete(cx, cls, pos)
    if cls.plain or not cls.complete or is_temporary_of(source, cls):
        return (
            source
            if isinstance(source, Constructed)
            else result_of(cls, KNOWN if classes.is_empty(cls) else source.flags & KNOWN)
        )
    return construct(cx, cls, [source], False, pos)


def constructor_options(
    cx: Unit, cls: Class, operands: list[Operand], explicit: bool, pos: int, user: bool = True
) -> list[Option]:
    routines = [each for each in specials.constructors(cx, cls) if explicit or not each.explicit]
    return [overloads.option(cx, each, None, None, operands, pos, user) for each in routines]


def construct(cx: Unit, cls: Class, operands: list[Operand], explicit: bool, pos: int) -> Operand:
    """Choose a constructor and call it."""
    classes.complete(cx, cls, pos)
    vague = doubt_among([operand.value for operand in operands])
    if not cls.complete or vague is DEPENDENT or vague is ERROR:
        return result_of(cls, KNOWN)
    if not operands and cls.plain_default:
        return result_of(cls, KNOWN)
    if len(operands) == 1 and operands[0].value is cls and (cls.plain or is_temporary_of(operands[0], cls)):
        return copy(cx, cls, operands[0], pos)
    options = constructor_options(cx, cls, operands, explicit, pos)
    decision = overloads.decide(options)
    best = decision.best
    if best is not None:
        result = calls.invoke(cx, Implied(pos), best, operands)
        if best.routine.owner is not cls:
            inherit(cx, cls, pos)
        if not best.routine.implicit:
            cx.count_call(pos, CALL_RESOLVED)
        return Constructed(cls, result.flags, best.routine)
    if explicit and len(operands) == 1 and isinstance(operands[0].value, Class) and not decision.tied:
        converted = None if any(each.fits() for each in options) else conversions.try_convert(cx, operands[0], cls, pos)
        if converted is not None:
            return result_of(cls, converted.flags & KNOWN)
    excused = cls.partial or (cx.standard >= 20 and is_aggregate(cls))
    if overloads.refuse(cx, pos, options):
        return result_of(cls, KNOWN)
    if excused or not overloads.report(cx, pos, cls.identifier, options, decision, operands):
        harmless = all(each.preference >= HOST_DEVICE for each in options if each.fits())
        cx.count_call(
            pos,
            CALL_RESOLVED if harmless else CALL_UNRESOLVED,
            f"which constructor of {shown(cls)} is called is not known",
        )
    return result_of(cls, KNOWN)


def inherit(cx: Unit, cls: Class, pos: int) -> None:
    """An inherited constructor leaves the class's own members to their defaults."""
    for member in cls.data:
        if member.default is None:
            by_default(cx, member.type, pos)


def is_aggregate(cls: Class) -> bool:
    provided = any(not each.defaulted and not each.deleted for each in cls.constructors)
    return not provided and not cls.inherits and not cls.polymorphic and cls.call_operator is None


def list_element(cls: Type) -> Type | None:
    """The element of `std::initializer_list`."""
    listed = isinstance(cls, Class) and cls.identifier == "initializer_list" and len(cls.arguments) == 1
    return cls.arguments[0] if listed and isinstance(cls, Class) else None


def takes_lists(routine: Routine) -> bool:
    parameters = routine.signature.parameters
    first = referent(parameters[0]).bare if parameters else VOID
    return list_element(first) is not None or (isinstance(first, Foreign) and first.name.endswith("initializer_list"))


def list_route(cx: Unit, source: Braced, target: Type, user: bool) -> Route | None:
    """How a braced list converts to a type that is no reference."""
    bare, items = target.bare, source.items
    element = bare.element if isinstance(bare, Array) else list_element(bare)
    if element is not None:
        routes = [conversions.convert(cx, item, element) for item in items]
        if None in routes:
            return None
        return conversions.Route(max([EXACT, *[route.rank for route in routes if route is not None]]))
    if not isinstance(bare, Class):
        return (
            None
            if len(items) > 1
            else conversions.convert(cx, items[0], target, user)
            if items
            else conversions.IDENTITY
        )
    classes.complete(cx, bare, NOWHERE)
    if len(items) == 1 and items[0].value is bare:
        return conversions.IDENTITY
    if not user:
        return None
    if bare.partial or any(takes_lists(each) for each in bare.constructors):
        return conversions.PERHAPS
    if is_aggregate(bare):
        outer = cx.enter(cx.frame.within(cx.frame.scope))
        cx.frame.quiet = cx.frame.unevaluated = True
        from_list(cx, bare, source, False, NOWHERE)
        fits = not cx.frame.failure
        cx.frame = outer
    else:
        fits = any(each.viable() for each in constructor_options(cx, bare, items, True, NOWHERE))
    return conversions.Route(USER_DEFINED) if fits else None


def from_list(cx: Unit, type: Type, source: Braced, direct: bool, pos: int) -> Operand:
    bare, items = type.bare, source.items
    if isinstance(bare, Foreign):
        use_foreign(cx, bare, pos)
    if is_vague(bare) or (len(items) < 64 and any(item.value is DEPENDENT for item in items)):
        return unknown_from(bare) if is_vague(bare) else Operand(type, KNOWN)
    if isinstance(bare, Class):
        classes.complete(cx, bare, pos)
        if len(items) == 1 and isinstance(items[0].value, Class) and classes.distance(cx, items[0].value, bare) >= 0:
            return construct(cx, bare, items, direct, pos)
        if (
            not bare.complete
            or list_element(bare) is not None
            or (items and any(takes_lists(each) for each in bare.constructors))
        ):
            return result_of(type, KNOWN)
        if not is_aggregate(bare):
            return construct(cx, bare, items, True, pos)
    elif not isinstance(bare, Array):
        if len(items) > 1:
            cx.error(INVALID_INITIALIZER, pos, f"{shown(type)} takes one initializer, not {len(items)}")
        if not items:
            return zero(cx, type, pos)
        return casts.convert(cx, items[0], type, pos) if direct else conversions.coerce(cx, items[0], type, pos)
    if any(source.designators) or (isinstance(bare, Class) and bare.partial):
        by_designators(cx, bare, source, pos)
    elif fill(cx, type, items, 0, pos) < len(items):
        cx.error(INVALID_INITIALIZER, pos, f"too many initializers for {shown(type)}")
    return Operand(type, source.flags & KNOWN)


def by_designators(cx: Unit, bare: Type, source: Braced, pos: int) -> None:
    for name, item in zip(source.designators, source.items):
        for member in bare.data if isinstance(bare, Class) else []:
            if name and member.name == name:
                from_operands(cx, member.type, [item], False, False, pos)


def fill(cx: Unit, type: Type, items: list[Operand], start: int, pos: int) -> int:
    """Initialize an aggregate's parts from the items at `start`, and give the index of the first that is left."""
    bare = type.bare
    index = start
    cx.descend(pos)
    if isinstance(bare, Array):
        if index < len(items) and is_string(items[index], bare):
            index += 1
        else:
            count = 0
            while index < len(items) and (bare.length < 0 or isinstance(bare, BoundArray) or count < bare.length):
                index, count = max(fill_part(cx, bare.element, items, index, pos), index + 1), count + 1
            if count < bare.length and not isinstance(bare, BoundArray):
                zero(cx, bare.element, pos)
    elif isinstance(bare, Class):
        for base in bare.bases:
            index = fill_part(cx, base.type, items, index, pos)
        for member in bare.data[:1] if bare.union else bare.data:
            if index >= len(items) and member.default is not None:
                from_default(cx, member.type, member.default)
            else:
                index = fill_part(cx, member.type, items, index, pos)
    cx.depth -= 1
    return index


def is_string(operand: Operand, array: Array) -> bool:
    given = operand.type.bare
    return isinstance(given, Array) and isinstance(array.element.bare, Scalar) and array.element.bare is not BOOL


def fill_part(cx: Unit, type: Type, items: list[Operand], index: int, pos: int) -> int:
    """One part takes one item, or, if its braces are left out, as many as its own parts do."""
    bare = type.bare
    if index >= len(items):
        if not isinstance(bare, Foreign):
            from_list(cx, referent(type), Braced(BRACED, KNOWN, [], []), False, pos)
        return index
    item = items[index]
    if not isinstance(bare, Scalar) and not isinstance(item, Braced):
        if is_vague(bare) or (is_vague(item.value) and isinstance(bare, (Class, Array))):
            return len(items)
        if isinstance(bare, Class):
            classes.complete(cx, bare, pos)
        nested = isinstance(bare, Class) and is_aggregate(bare) and conversions.convert(cx, item, type) is None
        if nested or isinstance(bare, Array):
            return fill(cx, type, items, index, pos)
    from_operands(cx, type, [item], False, False, pos)
    return index + 1


def with_length(cx: Unit, array: Array, source: Operand) -> Type:
    """The type of an array whose length is left to its initializer."""
    given, element = source.type.bare, array.element
    if isinstance(source, Braced):
        items = source.items
        if len(items) == 1 and is_string(items[0], array):
            return with_length(cx, array, items[0])
        simple = not isinstance(element.bare, (Class, Array)) and not is_vague(element.bare)
        whole = simple or all(isinstance(item, Braced) or item.value is element.bare for item in items)
        if whole and not any(source.designators) and not any(is_vague(item.value) for item in items):
            return Array(element, len(items))
    elif isinstance(given, Array):
        return Array(element, given.length)
    return BoundArray(element, DEPENDENT if cx.frame.scope.dependent else UNMODELLED)


def temporary(cx: Unit, type: Type, operands: list[Operand], bracketed: bool, pos: int) -> Operand:
    """`T(operands)`, or `T{...}` with the list as its one operand."""
    bare = type.bare
    if bare is VOID:
        return result_of(VOID)
    if bracketed and len(operands) == 1 and not isinstance(bare, (Class, Foreign)):
        return casts.convert(cx, operands[0], type, pos)
    result = from_operands(cx, type, operands, bracketed, True, pos)
    if is_vague(bare):
        return unknown(bare)
    destroy(cx, type, pos)
    if isinstance(result, Constructed):
        return result
    return Operand(type, result.flags & KNOWN, result.number) if not isinstance(bare, Reference) else result_of(type)


def returned(cx: Unit, type: Type, operand: Operand, node: Expr) -> None:
    """A local variable that is returned is moved."""
    variable = cx.last_named
    while isinstance(node, Paren):
        node = node.inner
    named = isinstance(node, Name) and variable is not None and variable.name == node.name
    if (
        named
        and variable is not None
        and isinstance(variable.type.bare, Class)
        and not variable.lasting
        and not variable.field
    ):
        moved = Operand(operand.type, XVALUE)
        route = None if isinstance(type.bare, Reference) else conversions.convert(cx, moved, type)
        if route is not None and (not isinstance(type.bare, Class) or can_move(cx, type.bare, moved)):
            operand = moved
    from_operands(cx, type, [operand], False, False, node.pos)


def can_move(cx: Unit, cls: Class, moved: Operand) -> bool:
    return cls.plain or any(each.fits() for each in constructor_options(cx, cls, [moved], False, NOWHERE))


def destroy(cx: Unit, type: Type, pos: int) -> Routine | None:
    """Use the destructor, if there is one that does anything."""
    inner = element_of(type).bare
    if not isinstance(inner, Class) or inner.dependent or inner.plain or (cx.frame.unevaluated and not inner.started):
        return None
    classes.complete(cx, inner, pos)
    destructor = None if inner.plain else specials.destructor(cx, inner)
    if destructor is not None:
        calls.use(cx, Implied(pos), destructor)
    return destructor
