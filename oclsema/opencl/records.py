"""Structs, unions and enums."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.names import CONFLICTING_DECLARATION, INCOMPLETE_TYPE, INVALID_TYPE, REDEFINITION
from oclsema.diagnostics.catalog.portability import FLEXIBLE_ARRAY
from oclsema.diagnostics.catalog.restrictions import FORBIDDEN_CONSTRUCT, INVALID_ADDRESS_SPACE, STORAGE_CLASS
from oclsema.model import types as ty
from oclsema.model.layout import is_complete, lay_out
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.symbols import Enumerator, Symbol
from oclsema.model.types import ERROR, Array, Enum, Field, Named, Record, Scalar, Type
from oclsema.opencl import attributes, declarations, declarators, expressions, specifiers
from oclsema.opencl.context import Context
from oclsema.opencl.operators import is_opaque
from oclsema.sema.folding import fits
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n

UNNAMED: Final = "(unnamed)"  # Until a typedef names it.


def tagged(cx: Context, new: Named, name: str, pos: int, defining: bool, alone: bool) -> Type:
    """The type that a tag already names, or else `new`, which it names from here on."""
    if not name:
        return new
    symbol = cx.tags.find_here(name) if defining or alone else cx.tags.find(name)
    if symbol is None:
        symbol = Symbol(name, new, pos)
        cx.tags.bind(name, symbol)
        cx.program.types.append(symbol)
    elif str(symbol.type) != new.name:
        cx.report(CONFLICTING_DECLARATION, pos, f"'{name}' is already '{symbol.type}'").note(symbol.pos, "from here")
        return new if defining else ERROR
    elif defining and (is_complete(symbol.type) or symbol.type in cx.open_records):
        cx.redefined(new.name, pos, symbol)
        return new
    elif defining:
        symbol.pos = pos
    cx.referents[pos] = symbol
    return symbol.type


def record(cx: Context, node: n.RecordSpecifier, alone: bool) -> Type:
    spelling = f"{'union' if node.union else 'struct'} {node.name or UNNAMED}"
    type = tagged(cx, Record(spelling, node.pos, node.union), node.name, node.pos, node.members is not None, alone)
    if node.members is None or not isinstance(type, Record):
        return type
    type.pos = node.pos
    cx.open_records.append(type)
    for member in node.members:
        if isinstance(member, n.Declaration):
            add_fields(cx, type, member)
        elif isinstance(member, n.StaticAssert):
            declarations.static_assert(cx, member)
        elif isinstance(member, n.Broken):
            type.damaged = True
    cx.open_records.pop()
    check_fields(cx, type)
    type.alignment = max(1, attributes.alignment(cx, node.attributes))
    for field in type.fields:
        field.packed = field.packed or attributes.has(node.attributes, "packed")
    lay_out(type, cx.pointer_size, cx.packing[-1])
    return type


def add_fields(cx: Context, owner: Record, node: n.Declaration) -> None:
    specified = specifiers.read(cx, node.specifiers, node.declarators[0].pos if node.declarators else node.pos)
    if specified.storage:
        cx.report(STORAGE_CLASS, specified.storage_pos, f"a member cannot be '{specified.storage}'")
    if not node.declarators and any(isinstance(each, n.RecordSpecifier) and not each.name for each in node.specifiers):
        owner.fields.append(Field("", specified.type, node.pos))
    for declarator in node.declarators:
        type = field_type(cx, declarators.derive(cx, specified.type, declarator), declarator)
        attributes.on_object(cx, specified, declarator)
        field = Field(declarator.name, type, declarator.pos)
        given = specified.attributes + declarator.attributes
        field.alignment = attributes.alignment(cx, given)
        field.packed = attributes.has(given, "packed")
        owner.fields.append(field)


def field_type(cx: Context, type: Type, declarator: n.Declarator) -> Type:
    bare, pos = type.bare, declarator.pos
    if declarator.width is not None:
        return cx.fail(FORBIDDEN_CONSTRUCT, pos, "OpenCL C has no bit-fields").type
    if is_opaque(bare) or bare is ty.EVENT:
        refused = declarators.refuse_opaque(cx, type, pos, "member of type")
        return type if isinstance(bare, ty.Image) else refused
    if type.space:
        return cx.fail(INVALID_ADDRESS_SPACE, pos, f"a member cannot be {ty.space_name(type.space)} by itself").type
    if not isinstance(bare, Array) and not is_complete(bare):
        return cx.fail(INCOMPLETE_TYPE, pos, f"'{declarator.name}' cannot be {quoted(type)}, which is incomplete").type
    return type


def check_fields(cx: Context, owner: Record) -> None:
    seen: dict[str, int] = {}
    for field in owner.fields:
        inner = field.type.bare
        if isinstance(inner, Array) and inner.length < 0:
            if field is owner.fields[-1] or owner.union:
                cx.report(FLEXIBLE_ARRAY, field.pos, f"'{field.name}' has no length, which the specification forbids")
            else:
                cx.report(INCOMPLETE_TYPE, field.pos, f"'{field.name}' needs a length, as it is not the last member")
        named = (
            [path[-1] for path in inner.members.values()] if not field.name and isinstance(inner, Record) else [field]
        )
        for each in named:
            first = seen.setdefault(each.name, each.pos)
            if first != each.pos and each.name:
                cx.report(REDEFINITION, each.pos, f"'{each.name}' is already a member").note(first, "it is here")


def enum(cx: Context, node: n.EnumSpecifier) -> Type:
    new = Enum(f"enum {node.name or UNNAMED}", node.pos, ty.UINT)
    type = tagged(cx, new, node.name, node.pos, node.enumerators is not None, False)
    if not isinstance(type, Enum):
        return type
    fixed = None if node.base is None else underlying_type(cx, node.base)
    if fixed is not None:
        type.underlying, type.complete = fixed, True
    if node.enumerators is None:
        return type
    symbols: list[Enumerator] = []
    number: int | None = -1
    for each in node.enumerators:
        if each.initializer is not None:
            number = expressions.integer_constant(cx, each.initializer, "an enumerator")
        elif number is not None:
            number += 1
        symbol = Enumerator(each.name, each.pos, Operand(fixed or smallest([ty.INT, ty.LONG], [number]), KNOWN, number))
        symbols.append(symbol)
        declarations.introduce(cx, symbol)
        cx.program.types.append(symbol)
    if fixed is None:
        numbers = [symbol.operand.number for symbol in symbols]
        narrow = [ty.UCHAR, ty.SCHAR, ty.USHORT, ty.SHORT] * attributes.has(node.attributes, "packed")
        type.underlying = smallest([*narrow, ty.UINT, ty.INT, ty.ULONG, ty.LONG], numbers)
        if any(symbol.type is not ty.INT for symbol in symbols):
            for symbol in symbols:
                symbol.type, symbol.operand = type.underlying, Operand(type.underlying, KNOWN, symbol.operand.number)
    type.complete = True
    return type


def underlying_type(cx: Context, node: n.TypeName) -> Scalar | None:
    bare = declarators.type_name(cx, node).bare
    if isinstance(bare, Scalar) and not bare.floating:
        return bare
    if bare is not ERROR:
        cx.report(INVALID_TYPE, node.pos, f"an enum must be based on an integer type, not '{bare}'")
    return None


def smallest(types: list[Scalar], numbers: list[int | float | None]) -> Scalar:
    return next((type for type in types if all(fits(int(number or 0), type) for number in numbers)), types[-1])
