"""The types that specifiers and declarators spell."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import classes, enums
from oclsema.cxx.express import constants, expressions
from oclsema.cxx.nodes import (
    Access,
    ClassHead,
    Declared,
    Decltype,
    EnumHead,
    Indirection,
    Parameters,
    Path,
    Specifiers,
    TypeId,
)
from oclsema.cxx.symbols import OF_UNKNOWN, OF_VARIABLE, Family, Object, PackOf, Template, Unresolved
from oclsema.cxx.template import arguments, packs
from oclsema.cxx.types import (
    A_VALUE,
    AUTO,
    CHAR8,
    CHAR16,
    CHAR32,
    CV,
    DECLTYPE_AUTO,
    WCHAR,
    XVALUE,
    BoundArray,
    Expansion,
    MemberPointer,
    Reference,
    decayed,
    doubt,
    is_vague,
    qualified,
    reference_to,
    shown,
)
from oclsema.diagnostics.catalog.names import INVALID_TYPE, UNKNOWN_TYPE
from oclsema.model import types as m
from oclsema.model.operand import KNOWN, LVALUE, Operand
from oclsema.model.symbols import Symbol, Typedef
from oclsema.model.types import DEPENDENT, ERROR, UNMODELLED, VOID, Array, Enum, Signature, Type, Unknown, pointer_to
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import ArrayOf, Expr, Name, Node

VA_LIST: Final = pointer_to(m.Opaque("__va_list"))
BUILT_IN: Final[dict[str, Type]] = {
    "void": VOID,
    "bool": m.BOOL,
    "char": m.CHAR,
    "wchar_t": WCHAR,
    "char8_t": CHAR8,
    "char16_t": CHAR16,
    "char32_t": CHAR32,
    "": m.INT,
    "short": m.SHORT,
    "long": m.LONG,
    "long long": m.LONG_LONG,
    "__int128": m.INT128,
    "_Float16": m.HALF,
    "float": m.FLOAT,
    "double": m.DOUBLE,
    "double long": m.LONG_DOUBLE,
    "__bf16": UNMODELLED,
    "__float128": UNMODELLED,
    "__builtin_va_list": VA_LIST,
    "auto": AUTO,
}
UNSIGNED: Final[dict[str, Type]] = {
    "char": m.UCHAR,
    "short": m.USHORT,
    "": m.UINT,
    "long": m.ULONG,
    "long long": m.ULONG_LONG,
    "__int128": m.UINT128,
}
# Attributes that make another type of the one that they are on.
TRANSFORMING: Final = frozenset({"vector_size", "ext_vector_type", "mode", "matrix_type"})


def type_of(cx: Unit, node: Node) -> Type:
    assert isinstance(node, TypeId)
    return derive(cx, specified(cx, node.spec), node.declared)


def specified(cx: Unit, spec: Specifiers) -> Type:
    base = spec.base
    if spec.macro >= 0:
        lookup.undeclared(cx, cx.tokens.texts[spec.macro], spec.macro, True)
    if isinstance(base, Path):
        symbol = lookup.resolve(cx, base, as_type=True)
        if isinstance(symbol, (Object, Family)) and symbol.pos > base.pos:
            symbol = lookup.resolve(cx, base, True, True)  # A later member of the class did not hide it here.
        type = type_of_symbol(cx, symbol, base)
    elif isinstance(base, ClassHead):
        type = classes.declare(cx, base)
    elif isinstance(base, EnumHead):
        type = enums.declare(cx, base)
    elif isinstance(base, Decltype):
        type = decltype(cx, base)
    else:
        type = built_in(cx, spec)
    for attribute in spec.attributes:
        if attribute.name in TRANSFORMING:
            return UNMODELLED
    return qualified(type, spec.flags & CV)


def built_in(cx: Unit, spec: Specifiers) -> Type:
    words = spec.words
    if not words:
        return VOID
    if words == ["auto"]:
        invented = lookup.in_scope_chain(cx, invented_name(spec))
        if invented is not None:
            return (packs.element(cx, invented, spec.pos) if isinstance(invented, PackOf) else invented).type
    if len(words) == 1 and words[0] in BUILT_IN:
        return BUILT_IN[words[0]]
    if "_Complex" in words:
        return UNMODELLED
    name = " ".join(sorted([word for word in words if word not in ("int", "signed", "unsigned")]))
    type = (UNSIGNED if "unsigned" in words else BUILT_IN).get(name)
    if type is None or (len(words) > 1 and name not in UNSIGNED and name != "double long"):
        cx.error(INVALID_TYPE, spec.pos, f"'{' '.join(words)}' is not a type")
        return ERROR
    return m.SCHAR if type is m.CHAR and "signed" in words else type


def invented_name(spec: Specifiers) -> str:
    """The name of the template parameter that an `auto` parameter stands for."""
    return f"auto:{spec.pos}"


def type_of_symbol(cx: Unit, symbol: Symbol, path: Path) -> Type:
    if isinstance(symbol, (Typedef, Unresolved)):
        return symbol.type
    if isinstance(symbol, Template) and symbol.kind != OF_VARIABLE:
        if symbol.kind != OF_UNKNOWN:
            cx.gap(path.pos, f"the arguments of '{path.name}' are left to be deduced")
        return symbol.type
    cx.error(UNKNOWN_TYPE, path.pos, f"'{path.name}' is not a type")
    return ERROR


def decltype(cx: Unit, node: Decltype) -> Type:
    inner = node.operand
    if inner is None:
        return DECLTYPE_AUTO
    if not isinstance(inner, Expr):
        type = type_of(cx, inner)
        if node.word == "typeof":
            return type
        bare = type.bare
        return bare.underlying if isinstance(bare, Enum) else doubt(type) or UNMODELLED
    operand = expressions.unevaluated(cx, inner)
    if doubt(operand.type) is DEPENDENT:
        return arguments.spelt(cx, node.pos, cx.tokens.partners[node.pos + 1] + 1)
    return declared_type(cx, inner, operand) if node.word == "decltype" else operand.type


def declared_type(cx: Unit, node: Expr, operand: Operand) -> Type:
    """What `decltype` makes of a checked expression."""
    if isinstance(node, (Name, Access)):
        variable = cx.last_named
        return variable.type if variable is not None and variable.name == node.name else operand.type
    if isinstance(operand.value, Unknown):
        return operand.value
    if operand.flags & (LVALUE | XVALUE):
        return reference_to(operand.type, not operand.flags & LVALUE)
    return operand.type


def function_type(cx: Unit, spec: Specifiers, declared: Declared) -> Type:
    """The type of a function's declarator, where a conversion's result is in its name."""
    converted = None if declared.path is None else declared.path.parts[-1].type
    result = specified(cx, spec) if converted is None else type_of(cx, converted)
    return ERROR if result is ERROR else derive(cx, result, declared)


def derive(cx: Unit, type: Type, declared: Declared) -> Type:
    if declared.macro >= 0:
        lookup.undeclared(cx, cx.tokens.texts[declared.macro], declared.macro)
    for attribute in declared.attributes:
        if attribute.name in TRANSFORMING:
            type = UNMODELLED
    for index in range(len(declared.derivations) - 1, -1, -1):
        step = declared.derivations[index]
        if isinstance(step, Indirection):
            type = indirect(cx, type, step)
        elif isinstance(step, ArrayOf):
            type = array_of(cx, type, step)
        elif isinstance(step, Parameters):
            outer = cx.open_block()
            types = declare_parameters(cx, step, [])
            result = type if step.result is None else type_of(cx, step.result)
            cx.frame.scope = outer
            if isinstance(result.bare, (Array, Signature)):
                result = invalid(cx, step.pos, f"a function cannot return {shown(result)}")
            dots = any(item.declared.pack and not is_pack(cx, item) for item in step.items)
            type = Signature(result, types, step.variadic or dots)
    return type


def invalid(cx: Unit, pos: int, message: str) -> Type:
    cx.error(INVALID_TYPE, pos, message)
    return ERROR


def indirect(cx: Unit, type: Type, step: Indirection) -> Type:
    if step.kind != t.STAR:
        if type.bare is VOID:
            return invalid(cx, step.pos, "there are no references to 'void'")
        return reference_to(type, step.kind == t.AND)
    if isinstance(type.bare, Reference):
        return invalid(cx, step.pos, "there are no pointers to references")
    if step.owner is None:
        return qualified(pointer_to(type), step.qualifiers)
    owner = lookup.resolve(cx, step.owner, True).type.bare
    if not is_vague(owner) and not isinstance(owner, m.Record):
        return invalid(cx, step.pos, f"{shown(owner)} is not a class")
    return qualified(MemberPointer(owner, type), step.qualifiers)


def array_of(cx: Unit, element: Type, step: ArrayOf) -> Type:
    if element.bare is VOID or isinstance(element.bare, (Reference, Signature)):
        return invalid(cx, step.pos, f"there are no arrays of {shown(element)}")
    if step.length is None:
        return Array(element, -1)
    operand = constants.evaluate(cx, step.length)
    length = operand.number
    if length is not None:
        if length < 0 or (length == 0 and cx.frame.quiet):
            return invalid(cx, step.length.pos, f"an array cannot have {length} elements")
        return Array(element, int(length))
    if operand.flags & KNOWN or is_vague(operand.value):
        return BoundArray(element, arguments.as_argument(cx, operand, step.pos + 1, cx.tokens.partners[step.pos]))
    if cx.frame.function is not None and not cx.frame.in_parameters:
        cx.targets.used_feature(step.pos, "variable-length array")
    return BoundArray(element, UNMODELLED)


def is_pack(cx: Unit, item: TypeId) -> bool:
    """Dots after a type with no pack in it are those of C, unless they are followed by a name."""
    return bool(item.declared.name) or packs.length(cx, item, type_of) >= 0


def declare_parameters(cx: Unit, function: Parameters, objects: list[Object]) -> list[Type]:
    """Declare them in the current scope and add them to `objects`. Give their types as a signature has them."""
    frame = cx.frame
    types: list[Type] = []
    nested, frame.in_parameters = frame.in_parameters, True
    for item in function.items:
        declared = item.declared
        if declared.pack and is_pack(cx, item):
            elements = packs.expand(cx, item, type_of)
            made = [parameter(cx, declared, type) for type, _ in elements]
            patterns = [index for index, (_, open) in enumerate(elements) if open]
            frame.scope.names[declared.name] = PackOf(declared.name, A_VALUE, [*made], patterns)
        else:
            made, patterns = [parameter(cx, declared, type_of(cx, item))], []
            frame.scope.names[declared.name] = made[0]
        objects.extend(made)
        for index, each in enumerate(made):
            type = m.unqualified(each.type)
            types.append(Expansion(type) if index in patterns else type)
    frame.in_parameters = nested
    return types


def parameter(cx: Unit, declared: Declared, type: Type) -> Object:
    if type.bare is VOID:
        type = invalid(cx, declared.pos, "a parameter cannot have the type 'void'")
    made = Object(
        declared.name, decayed(type) if isinstance(type.bare, (Array, Signature)) else type, cx.place(declared.pos)
    )
    made.parameter, made.depth = True, 1
    return made
