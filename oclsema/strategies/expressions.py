"""Expressions of exactly a given type, so that a call built from them has one best overload.

Each is a primary or postfix expression, so it can be an operand without more brackets.
"""

from __future__ import annotations

from collections.abc import Callable

from oclsema import tables
from oclsema.model import types
from oclsema.model.symbols import Function
from oclsema.model.types import Enum, Image, Pipe, Pointer, Scalar, Type, Vector, vector_of
from oclsema.strategies.dialects import INTEGERS, LENGTHS, any_type, element_of
from oclsema.strategies.scope import Scope

Value = Scalar | Vector

DEPTH = 3
SUFFIXES = {types.INT: "", types.UINT: "u", types.LONG: "L", types.ULONG: "UL"}
FLOAT_SUFFIXES = {types.FLOAT: "f", types.DOUBLE: "", types.HALF: "h"}
MASKS = {1: types.CHAR, 2: types.SHORT, 4: types.INT, 8: types.LONG}  # What comparing vectors gives, by size.


def expression(scope: Scope, type: Value, depth: int = DEPTH) -> str:
    if depth <= 0 or not scope.choose.chance(70):
        return _leaf(scope, type)
    forms = VECTOR_FORMS if isinstance(type, Vector) else SCALAR_FORMS
    return scope.choose.pick(forms)(scope, type, depth - 1) or _leaf(scope, type)


def convertible(scope: Scope, type: Value, depth: int = DEPTH) -> str:
    """For an assignment, where any scalar will do."""
    return expression(scope, scope.choose.pick(scope.dialect.scalars) if scope.choose.chance(25) else type, depth)


def literal(scope: Scope, type: Value) -> str:
    choose = scope.choose
    if isinstance(type, Vector):
        count = type.length if type.length <= 4 and choose.chance(50) else 1
        return f"(({type})({', '.join(literal(scope, type.element) for _ in range(count))}))"
    if type.floating:
        return choose.word("1.0 0.5 2. .25 1e2 0x1p-2") + FLOAT_SUFFIXES[type]
    digits = choose.word("1 2 7 0x1f 010 100")
    return digits + SUFFIXES[type] if type in SUFFIXES else f"(({type}){digits})"


def _leaf(scope: Scope, type: Value) -> str:
    known = [place.text for place in scope.places if place.type.bare is type]
    return scope.choose.pick(known) if known and scope.choose.chance(80) else literal(scope, type)


def _exactly(type: Value, text: str) -> str:
    """Operators promote the scalars that are narrower than int."""
    promoted = isinstance(type, Scalar) and not type.floating and type.size < 4
    return f"(({type})({text}))" if promoted else f"({text})"


def _arithmetic(scope: Scope, type: Value, depth: int) -> str:
    element = element_of(type)
    operator = scope.choose.word("+ - * /" if element.floating else "+ - * / % & | ^ << >>")
    right = element if scope.choose.chance(30) else type
    return _exactly(type, f"{expression(scope, type, depth)} {operator} {expression(scope, right, depth)}")


def _unary(scope: Scope, type: Value, depth: int) -> str:
    return _exactly(
        type, scope.choose.word("- +" if element_of(type).floating else "- + ~") + expression(scope, type, depth)
    )


def _comparison(scope: Scope, type: Value, depth: int) -> str:
    element = element_of(type)
    if element is not (MASKS[element.size] if isinstance(type, Vector) else types.INT):
        return ""
    compared: Value = scope.choose.pick(scope.dialect.scalars)
    if isinstance(type, Vector):
        alike = [scalar for scalar in scope.dialect.scalars if scalar.size == element.size]
        compared = vector_of(scope.choose.pick(alike), type.length)
    logical = " && ||" if scope.dialect.has("120") or not element_of(compared).floating else ""
    operator = scope.choose.word("< > <= >= == !=" + logical)
    return f"({expression(scope, compared, depth)} {operator} {expression(scope, compared, depth)})"


def _selection(scope: Scope, type: Value, depth: int) -> str:
    condition: Value = scope.choose.pick(INTEGERS)
    if isinstance(type, Vector) and scope.choose.chance(50):
        condition = vector_of(MASKS[type.element.size], type.length)
    parts = [expression(scope, part, depth) for part in (condition, type, type)]
    return _exactly(type, "{} ? {} : {}".format(*parts))


def _cast(scope: Scope, type: Value, depth: int) -> str:
    return f"(({type})({expression(scope, scope.choose.pick(scope.dialect.scalars), depth)}))"


def _conversion(scope: Scope, type: Value, depth: int) -> str:
    element = scope.choose.pick(scope.dialect.scalars)
    source = vector_of(element, type.length) if isinstance(type, Vector) else element
    saturation = "" if element_of(type).floating else scope.choose.pick(["", "_sat"])
    return f"convert_{type}{saturation}{scope.choose.pick(['', '_rte', '_rtz'])}({expression(scope, source, depth)})"


def _size(type: Value) -> int:
    return type.size if isinstance(type, Scalar) else type.element.size * (4 if type.length == 3 else type.length)


def _reinterpretation(scope: Scope, type: Value, depth: int) -> str:
    candidates: list[Value] = [*scope.dialect.scalars, *scope.dialect.vectors]
    source = scope.choose.pick([other for other in candidates if _size(other) == _size(type)])
    return f"as_{type}({expression(scope, source, depth)})"


def _swizzle(scope: Scope, type: Value, depth: int) -> str:
    choose = scope.choose
    source = vector_of(element_of(type), choose.pick(LENGTHS))
    count = type.length if isinstance(type, Vector) else 1
    if (source.length + 1) // 2 == count and choose.chance(50):
        selector = choose.word("lo hi even odd")
    else:
        prefix, letters = ("", "xyzw") if source.length <= 4 and choose.chance(70) else ("s", "0123456789abcdef")
        selector = prefix + "".join(choose.pick(letters[: source.length]) for _ in range(count))
    return f"{expression(scope, source, depth)}.{selector}"


def _composition(scope: Scope, type: Value, depth: int) -> str:
    assert isinstance(type, Vector)
    parts, left = [], type.length
    while left:
        length = scope.choose.pick([one for one in (1, *LENGTHS) if one <= left and 4 * one >= left])
        parts.append(expression(scope, vector_of(type.element, length) if length > 1 else type.element, depth - 1))
        left -= length
    return f"(({type})({', '.join(parts)}))"


def _load(scope: Scope, type: Value, depth: int) -> str:
    space = scope.choose.pick([types.GLOBAL, types.CONSTANT, types.LOCAL])
    pointer = scope.parameter(types.pointer_to(types.qualify(type, 0, space)))
    return f"{pointer}[{expression(scope, scope.choose.pick(INTEGERS), depth)}]"


def _builtin(scope: Scope, type: Value, depth: int) -> str:
    for _ in range(4):
        fitting = [one for one in any_overloads(scope) if one.signature.result.bare is type]
        if fitting:
            return call(scope, scope.choose.pick(fitting), depth)
    return ""


def _helper(scope: Scope, type: Value, depth: int) -> str:
    fitting = [helper for helper in scope.unit.helpers if helper.result is type]
    return helper_call(scope, scope.choose.pick(fitting), depth) if fitting else ""


SCALAR_FORMS: list[Callable[[Scope, Value, int], str]] = [
    *(_arithmetic, _arithmetic, _unary, _comparison, _selection, _cast, _conversion),
    *(_reinterpretation, _swizzle, _load, _builtin, _builtin, _helper),
]
VECTOR_FORMS = [*SCALAR_FORMS, _composition]


def any_overloads(scope: Scope) -> list[Function]:
    """Those of one built-in function."""
    return scope.dialect.overloads(scope.choose.pick(scope.choose.pick(list(scope.dialect.sections.values()))))


def parameter_types(scope: Scope, function: Function) -> list[Type]:
    """A pipe function's are made concrete."""
    parameters = function.signature.parameters
    if not any(isinstance(parameter.bare, Pipe) for parameter in parameters):
        return parameters
    packet = any_type(scope.choose, scope.dialect)
    concrete: list[Type] = []
    for parameter in parameters:
        bare = parameter.bare
        if isinstance(bare, Pointer) and bare.pointee.bare is tables.PACKET:
            parameter = types.pointer_to(types.qualify(packet, 0, types.GENERIC))
        concrete.append(Pipe(packet, bare.access) if isinstance(bare, Pipe) else parameter)
    return concrete


def arguments(scope: Scope, function: Function, depth: int = 1) -> list[str]:
    return [argument(scope, parameter, depth) for parameter in parameter_types(scope, function)]


def call(scope: Scope, function: Function, depth: int = 1) -> str:
    return f"{function.name}({', '.join(arguments(scope, function, depth))})"


def helper_call(scope: Scope, helper: Scope, depth: int = 1) -> str:
    return f"{helper.name}({', '.join(argument(scope, place.type, depth) for place in helper.parameters)})"


def argument(scope: Scope, type: Type, depth: int = 1) -> str:
    """An expression of any type that a function can take."""
    bare = type.bare
    if bare is types.BOOL:
        return f"((bool){expression(scope, types.INT, depth)})"
    if isinstance(bare, Scalar | Vector):
        return expression(scope, bare, depth)
    if isinstance(bare, Enum):
        return scope.choose.pick([one.name for one in scope.dialect.enumerators if one.name.startswith(bare.name)])
    if isinstance(bare, Pointer):
        return _pointer(scope, bare)
    if isinstance(bare, Image | Pipe) or bare in (types.SAMPLER, types.QUEUE):
        return scope.parameter(bare)
    return scope.variable(types.unqualified(type))


def _pointer(scope: Scope, pointer: Pointer) -> str:
    space, pointee = pointer.pointee.space, types.unqualified(pointer.pointee)
    if space in (types.GLOBAL, types.LOCAL, types.CONSTANT):
        return scope.parameter(pointer)
    if space == types.GENERIC and isinstance(pointee.bare, Scalar | Vector | types.Atomic) and scope.choose.chance(60):
        source = types.qualify(pointee, 0, scope.choose.pick([types.GLOBAL, types.LOCAL]))
        return f"(({pointer}){scope.parameter(types.pointer_to(source))})"
    storage_only = pointee.bare is types.VOID or (pointee.bare is types.HALF and not scope.dialect.target.fp16)
    return f"(({pointer})&{scope.variable(types.USHORT if storage_only else pointee)})"
