"""The attributes that change a type or that OpenCL C restricts. Any other is ignored."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from oclsema.diagnostics.catalog.names import INVALID_ATTRIBUTE
from oclsema.diagnostics.catalog.restrictions import INVALID_ADDRESS_SPACE, INVALID_BLOCK, STORAGE_CLASS
from oclsema.model import types as ty
from oclsema.model.layout import align_of
from oclsema.model.symbols import Function
from oclsema.model.types import ERROR, Type, Vector, qualify, vector_of
from oclsema.opencl import declarators, expressions, extensions
from oclsema.opencl.context import Context
from oclsema.sema.arithmetic import arithmetic
from oclsema.sema.spelling import counted, quoted
from oclsema.syntax import nodes as n

if TYPE_CHECKING:
    from oclsema.opencl.specifiers import Specified

NONE: Final[list[n.Attribute]] = []
# With the number of arguments that each takes.
OF_KERNELS: Final = {
    "reqd_work_group_size": 3,
    "work_group_size_hint": 3,
    "intel_reqd_sub_group_size": 1,
    "vec_type_hint": 1,
}
OF_WHOLE_TYPES: Final = ("ext_vector_type", "address_space")  # After `*p`, these apply to the pointer.
BARE: Final = ("overloadable", "convergent", "always_inline", "noinline", "packed", "const", "pure", "noduplicate")
MODES: Final = {"QI": 1, "byte": 1, "HI": 2, "SI": 4, "DI": 8}


def has(attributes: list[n.Attribute], name: str) -> bool:
    return any(attribute.name == name for attribute in attributes)


def takes(cx: Context, attribute: n.Attribute, count: int) -> bool:
    if len(attribute.arguments) != count:
        cx.report(INVALID_ATTRIBUTE, attribute.pos, f"'{attribute.name}' takes {counted(count, 'argument')}")
    return len(attribute.arguments) == count


def integers(cx: Context, attribute: n.Attribute, count: int, least: int = 1) -> list[int]:
    """Its arguments, or none if they are not `count` integer constants."""
    if not takes(cx, attribute, count):
        return []
    found: list[int] = []
    for argument in attribute.arguments:
        if isinstance(argument, n.Expr):
            what = f"an argument of '{attribute.name}'"
            number = expressions.integer_constant(cx, argument, what, False)
            if number is None:
                return []
            if least <= number < 1 << 32:
                found.append(number)
                continue
        cx.report(INVALID_ATTRIBUTE, attribute.pos, f"'{attribute.name}' takes 32-bit integers of {least} or more")
        return []
    return found


def on_type(cx: Context, type: Type, attributes: list[n.Attribute]) -> Type:
    for attribute in attributes:
        name = attribute.name
        if name in ("ext_vector_type", "vector_size"):
            type = vector(cx, type, attribute)
        elif name == "address_space":
            for number in integers(cx, attribute, 1, 0):
                type = in_space(cx, type, len(ty.SPACE_NAMES) + number, attribute.pos)
        elif name.startswith("opencl_") and name[7:] in ty.SPACE_NAMES[1:]:
            type = in_space(cx, type, ty.SPACE_NAMES.index(name[7:]), attribute.pos)
        elif name == "mode" and attribute.arguments:
            type = resized(type, attribute.arguments[0])
        elif name in BARE:
            takes(cx, attribute, 0)
    return type


def in_space(cx: Context, type: Type, space: int, pos: int) -> Type:
    if type.space and type.space != space:
        return cx.fail(INVALID_ADDRESS_SPACE, pos, f"'{type}' already has an address space").type
    return qualify(type, 0, space)


def vector(cx: Context, type: Type, attribute: n.Attribute) -> Type:
    element, sizes = arithmetic(type.bare), integers(cx, attribute, 1)
    if type.bare is ERROR or not sizes:
        return ERROR
    if element is None or element is ty.BOOL:
        return cx.fail(INVALID_ATTRIBUTE, attribute.pos, f"a vector cannot hold {quoted(type)}").type
    length, rest = divmod(sizes[0], element.size if attribute.name == "vector_size" else 1)
    if rest:
        return cx.fail(INVALID_ATTRIBUTE, attribute.pos, f"{sizes[0]} bytes are no whole number of {element}s").type
    return qualify(vector_of(element, length), type.qualifiers, type.space)


def resized(type: Type, mode: n.Node) -> Type:
    scalar = arithmetic(type.bare)
    size = MODES.get(mode.name.strip("_")) if isinstance(mode, n.Name) else None
    for integer in (ty.CHAR, ty.UCHAR, ty.SHORT, ty.USHORT, ty.INT, ty.UINT, ty.LONG, ty.ULONG):
        if scalar is not None and integer.size == size and integer.signed == scalar.signed:
            return qualify(integer, type.qualifiers, type.space)
    return type


def alignment(cx: Context, attributes: list[n.Attribute]) -> int:
    """The largest that they ask for, or 0."""
    largest = 0
    for attribute in attributes:
        if attribute.name != "aligned":
            continue
        if not attribute.arguments:
            asked = [16]
        elif isinstance(attribute.arguments[0], n.TypeName):
            asked = [align_of(extensions.type_of(cx, attribute.arguments[0]), cx.pointer_size)]
        else:
            asked = integers(cx, attribute, 1, 0)
        for number in asked:
            if number & (number - 1):
                cx.report(INVALID_ATTRIBUTE, attribute.pos, f"an alignment must be a power of 2, not {number}")
            largest = max(largest, number)
    return largest


def on_object(cx: Context, specified: Specified, declarator: n.Declarator) -> None:
    """Refuse what only a function can have."""
    if specified.kernel_pos >= 0:
        cx.report(STORAGE_CLASS, specified.kernel_pos, "only a function can be a kernel")
    if specified.inline_pos >= 0:
        cx.report(STORAGE_CLASS, specified.inline_pos, "only a function can be inline")
    if specified.attributes or declarator.attributes:
        for attribute in specified.attributes + declarator.attributes:
            if attribute.name in OF_KERNELS or attribute.name == "overloadable":
                cx.report(INVALID_ATTRIBUTE, attribute.pos, f"only a function can have '{attribute.name}'")
            elif attribute.name == "weak" and (specified.storage == "static" or (cx.frame and not specified.storage)):
                cx.report(INVALID_ATTRIBUTE, attribute.pos, "only a name with external linkage can be weak")
            elif attribute.name == "blocks":
                cx.report(INVALID_BLOCK, attribute.pos, "OpenCL C has no __block variables")
            elif attribute.name == "nosvm" and cx.target.version < 200 and specified.storage != "typedef":
                cx.lacks(attribute.pos, "'nosvm'", "-cl-std=CL2.0")


def on_function(cx: Context, function: Function, attributes: list[n.Attribute], pos: int) -> None:
    alignment(cx, attributes)
    for attribute in attributes:
        name = attribute.name
        if name == "weak" and function.static:
            cx.report(INVALID_ATTRIBUTE, attribute.pos, "only a name with external linkage can be weak")
        elif name not in OF_KERNELS:
            function.attributes.setdefault(name, [])
        elif not function.kernel:
            cx.report(INVALID_ATTRIBUTE, pos, f"only a kernel can have '{name}'")
        elif name == "vec_type_hint":
            function.attributes[name] = type_hint(cx, attribute)
        elif numbers := integers(cx, attribute, OF_KERNELS[name]):
            function.attributes[name] = list(numbers)


def type_hint(cx: Context, attribute: n.Attribute) -> list[int | Type]:
    argument = attribute.arguments[0] if len(attribute.arguments) == 1 else None
    if isinstance(argument, n.TypeName):
        type = declarators.type_name(cx, argument)
        bare = type.bare
        if isinstance(bare, Vector) or bare is ERROR or (arithmetic(bare) is not None and bare is not ty.BOOL):
            return [type]
    cx.report(INVALID_ATTRIBUTE, attribute.pos, "'vec_type_hint' takes one type: a vector or a number")
    return []


def on_statement(cx: Context, node: n.Attributed) -> None:
    body = node.body
    while isinstance(body, n.Attributed):
        body = body.body
    for attribute in node.attributes:
        if attribute.name.startswith("#pragma"):
            integers(cx, attribute, 1, 0 if attribute.name == "#pragma unroll" else 1)
        elif attribute.name == "opencl_unroll_hint":
            if not isinstance(body, (n.For, n.While, n.DoWhile)):
                cx.report(INVALID_ATTRIBUTE, attribute.pos, "only a loop can have 'opencl_unroll_hint'")
            elif attribute.arguments:
                integers(cx, attribute, 1)
