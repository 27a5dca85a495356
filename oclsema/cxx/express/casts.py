"""Explicit conversions. They are checked for the functions that they call, not for whether they are allowed."""

from __future__ import annotations

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.express import conversions, expressions, initialization
from oclsema.cxx.nodes import Conversion
from oclsema.cxx.symbols import Braced, FunctionValue, Overloaded
from oclsema.cxx.types import Class, Reference, is_vague, may_be_known, referent, result_of, shown, unknown
from oclsema.diagnostics.catalog.values import INVALID_CAST
from oclsema.model.operand import KNOWN, STATIC, Operand
from oclsema.model.types import ERROR, VOID, Pointer, Type
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic


def check(cx: Unit, node: Conversion) -> Operand:
    type = building.type_of(cx, node.type_id)
    operand = expressions.check(cx, node.operand)
    if isinstance(operand, Braced):
        return initialization.temporary(cx, type, [operand], False, node.pos)
    if node.word == "" or node.word == "static_cast":
        if isinstance(type.bare, Class):
            return initialization.temporary(cx, type, [operand], True, node.pos)
        return convert(cx, operand, type, node.pos)
    return result_of(type, KNOWN if may_be_known(operand) or operand.flags & STATIC else 0)


def convert(cx: Unit, operand: Operand, type: Type, pos: int) -> Operand:
    """To anything but a class."""
    bare, value = type.bare, operand.value
    if is_vague(bare):
        return unknown(bare)
    known = KNOWN if may_be_known(operand) or (isinstance(bare, Reference) and operand.flags & STATIC) else 0
    if isinstance(operand, Overloaded):
        route = conversions.convert(cx, operand, type)
        return result_of(type, KNOWN) if route is None else conversions.follow(cx, route, operand, type, pos)
    if isinstance(operand, FunctionValue) and isinstance(bare, Pointer):
        return FunctionValue(type, operand.routine)
    wanted = referent(type).bare
    if isinstance(value, Class) and not value.dependent and bare is not VOID:
        related = (
            isinstance(wanted, Class)
            and max(classes.distance(cx, value, wanted), classes.distance(cx, wanted, value)) >= 0
        )
        converted = None if related else conversions.try_convert(cx, operand, type, pos)
        if converted is not None and not isinstance(bare, Reference):
            return Operand(type, converted.flags & KNOWN, converted.number)
        if converted is None and not isinstance(bare, Reference) and not conversions.conversion_functions(cx, value):
            cx.error(INVALID_CAST, pos, f"cannot convert {shown(operand.type)} to {shown(type)}")
            return unknown(ERROR)
    scalar = arithmetic(bare)
    if scalar is not None and operand.number is not None:
        return Operand(bare, KNOWN, folding.convert(operand.number, scalar))
    return result_of(type, known)
