"""Makes sure that an OpenCL entry's types and numbers can be read, so that using it cannot fail later."""

from __future__ import annotations

import re
from collections.abc import Callable

from oclsema.model.types import PRIVATE, VOID, Opaque, Scalar, Type
from oclsema.tables import table
from oclsema.tables.table import Entry, TableError
from oclsema.tables.typenames import BadType, read_type

VECTOR_LENGTHS = ("2", "3", "4", "8", "16")
INTEGER = re.compile(r"-?(0|[1-9]\d{0,19}|0[xX][\da-fA-F]{1,16})", re.ASCII)


class Validator:
    def __init__(self, find: Callable[[str], Entry | None]) -> None:
        self.find = find
        self.types: dict[str, Type] = {}  # Stand-ins, which are right only about being scalar or void.
        self.open: list[str] = []

    def check(self, name: str, entry: Entry) -> None:
        try:
            self.declared(name)
            self.check_parts(entry.kind, entry.parts, [self.read(text) for text in type_parts(entry)])
        except BadType as error:
            raise TableError(entry.file, entry.line, str(error)) from None

    def check_parts(self, kind: str, parts: tuple[str, ...], types: list[Type]) -> None:
        if kind == table.FUNCTION and "..." in parts[:-1]:
            raise BadType("'...' must be the last parameter")
        if kind != table.ALIAS and VOID in types[kind == table.FUNCTION :]:
            raise BadType("a value cannot have the type void")
        if kind in (table.VECTOR, table.CONSTANT) and not isinstance(types[0], Scalar):
            raise BadType(f"'{parts[0]}' is not a scalar type")
        if kind == table.VECTOR and parts[1] not in VECTOR_LENGTHS:
            raise BadType(f"a vector's length is one of {', '.join(VECTOR_LENGTHS)}, not {parts[1]}")
        for number in parts[1:] if kind == table.CONSTANT else parts[2::3] if kind == table.STRUCT else ():
            if number and not INTEGER.fullmatch(number):
                raise BadType(f"'{number}' is not a decimal or hexadecimal integer")

    def read(self, text: str) -> Type:
        if text not in self.types:
            self.types[text] = read_type(text, self.declared, PRIVATE)
        return self.types[text]

    def declared(self, name: str) -> Type | None:
        entry = self.find(name)
        if entry is None or entry.kind in table.VALUES:
            return None
        if name in self.open:
            raise BadType(f"the type '{name}' is defined in terms of itself")
        self.open.append(name)
        parts = [self.read(text) for text in type_parts(entry)]
        self.open.pop()
        return parts[0] if entry.kind == table.ALIAS else Opaque(name)


def type_parts(entry: Entry) -> tuple[str, ...]:
    if entry.kind == table.FUNCTION:
        return tuple(part for part in entry.parts if part != "...")
    return entry.parts[::3] if entry.kind == table.STRUCT else entry.parts[:1]
