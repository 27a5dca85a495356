"""What the token under the cursor means: for hover, and for going to its definition."""

from __future__ import annotations

import os
import re

from oclsema.cxx.symbols import Family, Routine
from oclsema.cxx.types import in_cxx
from oclsema.lsp.cursor import Cursor, bodies_of
from oclsema.lsp.cxx import heading_of
from oclsema.lsp.prelude import builtin_symbols, builtin_texts
from oclsema.model.operand import INVALID, Operand
from oclsema.model.symbols import NOWHERE, Enumerator, Function, Overloads, Symbol, Typedef
from oclsema.model.types import PRIVATE, Alias, Field, Pointer, Record, Type, Unknown, qualify, unqualified
from oclsema.offload.targets import spelt
from oclsema.preprocess import tokens as t
from oclsema.preprocess.tokens import Token
from oclsema.source import Location
from oclsema.syntax.nodes import Member
from oclsema.syntax.walk import descendants

MOST_LINES = 12

_INCLUDE = re.compile(rb'#\s*include\s*["<]([^">]+)')


class Meaning:
    def __init__(self, code: str, defined: Location | None = None) -> None:
        self.code = code  # A declaration or a type.
        self.defined = defined


def meaning_at(cursor: Cursor) -> Meaning | None:
    token = cursor.token
    if token is None:
        return None
    if cursor.written[0].kind == t.HASH and (include := _INCLUDE.match(cursor.file.data, cursor.written[0].offset)):
        return _header(cursor, os.path.normpath(os.fsdecode(include[1])))
    pos = cursor.position_of(token)
    if pos is None and (macro := cursor.macro(token.text)):
        defined = macro.token.file.locate(macro.token.offset, len(macro.name)) if macro.token else None
        return Meaning(f"#define {macro.definition()}", defined)
    meaning = (None if pos is None else _checked(cursor, pos)) or _by_name(cursor, token)
    return Meaning(in_cxx(meaning.code), meaning.defined) if meaning and cursor.analysis.side else meaning


def declaration_of(symbol: Symbol) -> str:
    type = symbol.type
    if heading := heading_of(symbol):
        return heading
    if isinstance(symbol, Function):
        parameters = symbol.body.parameters if symbol.body else []
        listed = [spell(each.type, each.name) for each in parameters] or list(map(str, symbol.signature.parameters))
        listed += ["..."] * symbol.signature.variadic
        qualifier = spelt(symbol.target) if isinstance(symbol, Routine) else "kernel" * symbol.kernel
        declared = symbol.signature.result.spell(f"{symbol.name}({', '.join(listed)})")
        return f"{qualifier} {declared}".lstrip()
    if isinstance(symbol, Typedef) and isinstance(type, Alias):
        return symbol.name if str(type.target) == symbol.name else f"typedef {type.target.spell(symbol.name)}"
    if isinstance(symbol, Enumerator):
        return f"{type.spell(symbol.name)} = {symbol.operand.number}"
    if isinstance(type, Record) and symbol.pos == type.pos and type.name.endswith(symbol.name):
        return f"{type}  // {type.size} bytes, aligned to {type.alignment}" if type.complete else str(type)
    return spell(type, symbol.name)


def spell(type: Type, name: str = "") -> str:
    """Without the `private` that every local has, as nobody writes it."""
    return (qualify(unqualified(type), type.qualifiers) if type.space == PRIVATE else type).spell(name)


def shortened(lines: list[str]) -> str:
    rest = [f"// and {len(lines) - MOST_LINES} more"] if len(lines) > MOST_LINES else []
    return "\n".join(lines[:MOST_LINES] + rest)


def _checked(cursor: Cursor, pos: int) -> Meaning | None:
    is_name = cursor.stream.tokens[pos].kind == t.NAME
    if is_name:
        called = cursor.referent(pos + 1) if cursor.stream.tokens[pos + 1].kind == t.LPAREN else None
        symbol = called if isinstance(called, Function) else cursor.referent(pos)
        symbol = symbol or next((each for each in cursor.declared if each.pos == pos), None)
        if symbol and not isinstance(symbol, Overloads | Family) and _is_known(symbol):
            return _symbol(cursor, symbol)
        if field := _field(cursor, pos):
            return Meaning(f"{spell(field.type, field.name)}  // at offset {field.offset}", _place(cursor, field.pos))
    operand = cursor.operand(pos)
    return None if operand is INVALID or isinstance(operand.value, Unknown) else Meaning(_value(operand))


def _by_name(cursor: Cursor, token: Token) -> Meaning | None:
    """For a type's name, which leaves no record, and for a name in code that did not parse."""
    written = cursor.written[: cursor.written.index(token)]
    if token.kind != t.NAME or (written and written[-1].kind in (t.DOT, t.ARROW)):
        return None
    if symbol := cursor.visible.get(token.text):
        return _symbol(cursor, symbol) if _is_known(symbol) else None
    lines = [*map(declaration_of, builtin_symbols(cursor, token.text)), *builtin_texts(cursor, token.text)]
    return Meaning(shortened(lines)) if lines else None


def _is_known(symbol: Symbol) -> bool:
    return bool(heading_of(symbol)) or not isinstance(symbol.type, Unknown)


def _symbol(cursor: Cursor, symbol: Symbol) -> Meaning:
    code = declaration_of(symbol)
    if isinstance(unqualified(symbol.type), Alias) and not isinstance(symbol, Typedef | Enumerator):
        code += f"  // {symbol.type.bare}" if str(symbol.type.bare) not in code else ""
    return Meaning(code, _place(cursor, symbol.pos))


def _value(operand: Operand) -> str:
    return spell(operand.type) + ("" if operand.number is None else f"  // = {operand.number}")


def _field(cursor: Cursor, pos: int) -> Field | None:
    if cursor.stream.tokens[pos - 1].kind not in (t.DOT, t.ARROW):
        return None
    around = [body for body in bodies_of(cursor.program) if body.block.pos < pos]
    body = max(around, key=lambda each: each.block.pos, default=None)
    for node in descendants(body.block) if body else []:
        if isinstance(node, Member) and node.pos == pos:
            base = cursor.operand(node.base.pos).value
            record = base.pointee.bare if isinstance(base, Pointer) else base
            return record.members[node.name][-1] if isinstance(record, Record) and node.name in record.members else None
    return None


def _header(cursor: Cursor, name: str) -> Meaning | None:
    beside = os.path.normpath(os.path.join(os.path.dirname(cursor.file.path), name))
    found = [file for file in cursor.stream.files if (os.sep + os.path.normpath(file.path)).endswith(os.sep + name)]
    found = [file for file in cursor.stream.files if os.path.normpath(file.path) == beside] or found
    return Meaning(f"// {found[0].path}", found[0].locate(0, 0)) if found else None


def _place(cursor: Cursor, pos: int) -> Location | None:
    return cursor.stream.locate(pos) if NOWHERE < pos < len(cursor.stream.tokens) else None
