"""Checks a printf format against its arguments, by the specification's rules for vectors."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.calls import PRINTF_FORMAT
from oclsema.model.operand import Operand
from oclsema.model.types import ERROR, Pointer, Scalar, Type, Vector
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import value_type
from oclsema.sema import literals
from oclsema.sema.arithmetic import arithmetic, is_integer
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of, unwrapped

SPECIFICATION: Final = r"%[-+ #0']*(\*|\d*)(?:\.(\*|\d*))?(?:v(\d*))?(hh|hl|h|ll|l|z|t|j|L)?(.?)"
ELEMENT_SIZES: Final = {"hh": 1, "h": 2, "hl": 4, "l": 8}
INTEGERS: Final = "diouxXc"
FLOATS: Final = "fFeEgGaA"


def check(cx: Context, arguments: list[Operand], node: n.Call) -> None:
    import re

    literal = unwrapped(node.arguments[0])
    if not isinstance(literal, n.String) or any(argument.value is ERROR for argument in arguments):
        return
    index = 1
    for match in re.finditer(SPECIFICATION, "".join(map(chr, literals.string(literal.parts)[1]))):
        width, precision, length, modifier, letter = match.groups()
        shown = match.group().encode("unicode_escape").decode()
        if letter == "%":
            continue
        why = malformed(length, modifier or "", letter)
        index += (width == "*") + (precision == "*")
        if why or index >= len(arguments):
            cx.report(PRINTF_FORMAT, literal.pos, f"'{shown}' {why or 'has no argument'}")
            return
        if not prints(length, modifier or "", letter, arguments[index].value):
            message = (
                f"'{shown}' cannot print {value_type(arguments[index])}: use '{format_for(arguments[index].value)}'"
            )
            cx.report(PRINTF_FORMAT, start_of(node.arguments[index]), message)
        index += 1


def malformed(length: str | None, modifier: str, letter: str) -> str:
    if not letter or letter not in INTEGERS + FLOATS + "sp":
        return "is not a conversion"
    if length is None:
        return "has 'hl', which is only for vectors" if modifier == "hl" else ""
    if length not in ("2", "3", "4", "8", "16") or letter in "csp":
        return "is not a conversion for a vector"
    return "" if modifier in ELEMENT_SIZES else "needs the size of the elements: hh, h, hl or l"


def prints(length: str | None, modifier: str, letter: str, type: Type) -> bool:
    if length is not None:
        if not isinstance(type, Vector) or type.length != int(length):
            return False
        return type.element.size == ELEMENT_SIZES[modifier] and type.element.floating == (letter in FLOATS)
    if letter in "sp":
        return isinstance(type, Pointer) and (letter == "p" or is_integer(type.pointee.bare))
    scalar = arithmetic(type)
    if scalar is None or scalar.floating != (letter in FLOATS):
        return False
    return scalar.floating or modifier in ("z", "t", "j") or (scalar.size > 4) == (modifier in ("l", "ll"))


def format_for(type: Type) -> str:
    element = type.element if isinstance(type, Vector) else arithmetic(type)
    if not isinstance(element, Scalar):
        return "%p"
    letter = "f" if element.floating else "d" if element.signed else "u"
    if isinstance(type, Vector):
        modifier = next((word for word, size in ELEMENT_SIZES.items() if size == element.size), "l")
        return f"%v{type.length}{modifier}{letter}"
    return f"%l{letter}" if element.size > 4 and not element.floating else f"%{letter}"
