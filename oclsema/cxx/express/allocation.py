"""`new` and `delete`."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.express import calls, expressions, initialization, overloads
from oclsema.cxx.nodes import Delete, Implied, New
from oclsema.cxx.symbols import Family, Routine
from oclsema.cxx.template import deduction
from oclsema.cxx.types import Class, doubt, element_of
from oclsema.model.operand import Operand, rvalue
from oclsema.model.types import DEPENDENT, ULONG, UNMODELLED, VOID, Array, Pointer, Type, pointer_to
from oclsema.overload import NEVER, WRONG_SIDE


def functions_for(cx: Unit, name: str, type: Type, rooted: bool, pos: int) -> list[Routine]:
    """The class's own allocation functions, or else the global ones."""
    cls = element_of(type).bare
    symbol = None
    if isinstance(cls, Class) and not rooted:
        classes.complete(cx, cls, pos)
        symbol = lookup.in_class(cx, cls, name)
    symbol = symbol or lookup.in_space(cx, cx.globals, name, pos)
    return symbol.routines if isinstance(symbol, Family) else []


def check_new(cx: Unit, node: New) -> Operand:
    type = building.type_of(cx, node.type_id)
    operands = [rvalue(ULONG), *expressions.check_all(cx, node.placement)]
    if node.count is not None:
        expressions.check(cx, node.count)
    if deduction.has_placeholder(type):
        type = UNMODELLED
    if doubt(type) is None and all(doubt(each.type) is not DEPENDENT for each in operands):
        routines = functions_for(cx, "operator new[]" if node.array else "operator new", type, node.rooted, node.pos)
        options = [overloads.option(cx, each, None, None, operands, node.pos) for each in routines]
        best = overloads.decide(options).best
        if best is not None:
            calls.invoke(cx, Implied(node.pos), best, operands)
        else:
            overloads.refuse(cx, node.pos, options)
    if node.initializer is None:
        initialization.by_default(cx, type, node.pos)
    else:
        initialization.initialize(cx, Array(type, -1) if node.array else type, node.initializer, True, node.pos)
    return rvalue(pointer_to(type.bare.element if isinstance(type.bare, Array) and not node.array else type))


def check_delete(cx: Unit, node: Delete) -> Operand:
    pointer = expressions.check(cx, node.operand).value
    if isinstance(pointer, Pointer) and doubt(pointer) is None:
        name = "operator delete[]" if node.array else "operator delete"
        usual = [each for each in functions_for(cx, name, pointer.pointee, node.rooted, node.pos) if is_usual(each)]
        if usual:
            chosen = max(usual, key=lambda routine: merit(cx, routine))
            if cx.targets.preference(chosen) == NEVER and not cx.frame.borrowed:
                cx.targets.refuse(node.pos, chosen)
            else:
                calls.use(cx, Implied(node.pos), chosen)
        initialization.destroy(cx, pointer.pointee, node.pos)
    return rvalue(VOID)


def is_usual(routine: Routine) -> bool:
    parameters = routine.signature.parameters
    return routine.template is None and (len(parameters) == 1 or (len(parameters) == 2 and parameters[1].bare is ULONG))


def merit(cx: Unit, routine: Routine) -> tuple[int, int, int]:
    """One that can be called here comes first, then one that takes no size, and only then the better target."""
    preference = cx.targets.preference(routine)
    return min(preference, WRONG_SIDE + 1), -len(routine.signature.parameters), preference
