"""A table as it is used at run time: entries by name, unpacked when they are first asked for."""

from __future__ import annotations

import marshal
from collections.abc import Callable
from typing import Any, Final

from oclsema.tables.guards import Guard

# The kinds of entry, and their `parts`.
TEXT: Final = "text"  # A C++ declaration.
FUNCTION: Final = "function"  # The result, then the parameters.
CONSTANT: Final = "constant"  # The type and the value.
ALIAS: Final = "alias"  # The type.
VECTOR: Final = "vector"  # The element and the length.
ATOMIC: Final = "atomic"  # The value's type.
OPAQUE: Final = "opaque"
ENUM: Final = "enum"
STRUCT: Final = "struct"  # A type, a name and an array length (or nothing) for each field.
VALUES: Final = (FUNCTION, CONSTANT, TEXT)  # The other kinds declare types.


class TableError(ValueError):
    """A mistake in a table. Line 0 stands for the whole file."""

    def __init__(self, file: str, line: int, problem: str) -> None:
        super().__init__(f"{file}:{line}: {problem}" if line else f"{file}: {problem}")
        self.file = file
        self.line = line
        self.problem = problem


class Entry:
    """One member of a family. It does not hold its name, so that `sin` and `cos` can share their entries."""

    def __init__(self, row: tuple[Any, ...]) -> None:
        self.kind: str = row[0]
        self.parts: tuple[str, ...] = row[1]
        self.guard: Guard = row[2]
        self.spec: Guard = row[3]
        self.traits: frozenset[str] = row[4]
        self.on: str = row[5]
        self.section: str = row[6]
        self.file: str = row[7]
        self.line: int = row[8]

    def row(self) -> tuple[Any, ...]:
        return (self.kind, self.parts, self.guard, self.spec, self.traits, self.on, self.section, self.file, self.line)

    @property
    def text(self) -> str:
        return self.parts[0]


class Table:
    def __init__(self, index: dict[str, Any]) -> None:
        self.names: dict[str, bytes] = index["names"]  # The packed entries of each.
        self.types: dict[Guard, list[str]] = index["types"]
        self.macro_groups: dict[Guard, dict[str, str]] = index["macros"]
        self.vocabulary: bytes = index["vocabulary"]  # The sets and guards, packed, for a user's table to use.

    def entries(self, name: str) -> list[Entry]:
        packed = self.names.get(name)
        return [Entry(row) for row in marshal.loads(packed)] if packed else []

    def macros(self, holds: Callable[[Guard], bool]) -> dict[str, str]:
        macros: dict[str, str] = {}
        for guard, group in self.macro_groups.items():
            if holds(guard):
                macros.update(group)
        return macros
