"""Turns tables into the indexes that `Table` opens: ours when the package is built, a user's when it is named."""

from __future__ import annotations

import marshal
import os
import re
from pathlib import Path
from typing import Any

from oclsema.model.types import INT, PRIVATE, Scalar, Type
from oclsema.tables import guards, table
from oclsema.tables.declarations import cxx_member, opencl_member, opencl_template
from oclsema.tables.guards import Guard
from oclsema.tables.notation import Line, Vocabulary, both, fill, parse, read_lines
from oclsema.tables.table import Entry, Table, TableError
from oclsema.tables.typenames import KEYWORDS, BadType, read_type

MACRO = re.compile(r"([A-Za-z_]\w*(?:\([\w\s,.]*\))?)\s*=\s*(.*)")
VECTOR_LENGTHS = ("2", "3", "4", "8", "16")
VALUES = (table.FUNCTION, table.CONSTANT, table.TEXT)  # The other kinds declare types.


def build_indexes(builtins_dir: str, grammars_dir: str) -> dict[str, Any]:
    """An index for each folder of tables."""
    folders = sorted({path.parent for path in Path(builtins_dir).glob("*/*.table")})
    return {folder.name: build_index(str(folder), grammars_dir) for folder in folders}


def build_index(folder: str, grammars_dir: str) -> dict[str, Any]:
    files = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.table"))}
    return Indexer(grammars_dir, os.path.basename(folder) == "opencl", []).index(files)


def read_user_table(path: str, grammars_dir: str, earlier: list[Table]) -> Table:
    """A user's OpenCL table, which may use the sets, guards and types of the `earlier` ones."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise TableError(path, 0, f"cannot read this table: {error.strerror}") from None
    if "\0" in text:
        raise TableError(path, 0, "this table is UTF-16 or is not text: save it as UTF-8")
    try:
        return Table(Indexer(grammars_dir, True, earlier).index({path: text}))
    except RecursionError:
        raise TableError(path, 0, "this table's sets or guards are nested too deeply") from None


class Indexer:
    def __init__(self, grammars_dir: str, opencl: bool, earlier: list[Table]) -> None:
        self.grammar = os.path.join(grammars_dir, "table.lark")
        self.opencl = opencl
        self.earlier = earlier
        self.rows: dict[str, dict[object, list[Any]]] = {}  # By name, then by what makes two entries one.
        self.types: dict[Guard, list[str]] = {}
        self.macros: dict[Guard, dict[str, str]] = {}
        self.shared: dict[object, Any] = {}
        self.checked: set[str] = set()

    def index(self, files: dict[str, str]) -> dict[str, Any]:
        lines = [line for file, text in files.items() for line in read_lines(self.grammar, file, text)]
        sets, named = marshal.loads(self.earlier[-1].vocabulary) if self.earlier else ({}, {})
        vocabulary = Vocabulary(lines, sets, named)
        for line in lines:
            if line.tree.data in ("macro", "declaration"):
                self.add_family(line, vocabulary)
        packed: dict[tuple[object, ...], bytes] = {}
        names = {}
        for name, merged in self.rows.items():
            rows = tuple(tuple(map(self.share, row)) for row in merged.values())
            if rows not in packed:
                packed[rows] = marshal.dumps(rows)
                for row in rows if self.opencl else ():
                    self.check(name, Entry(row))
            names[name] = packed[rows]
        return {"names": names, "types": self.types, "macros": self.macros, "vocabulary": marshal.dumps((sets, named))}

    def share(self, value: object) -> Any:
        """Equal values become one object, which marshal then stores once."""
        return self.shared.setdefault(value, value)

    def add_family(self, line: Line, vocabulary: Vocabulary) -> None:
        macro = line.tree.data == "macro"
        if self.opencl and not macro:
            kind, template = opencl_template(line, parse(self.grammar, line, line.head, "opencl"))
        settled = None
        clauses_vary = "{" in "".join(
            str(clause) for kind_ in ("condition", "promise", "traits", "side") for clause in line.clauses(kind_)
        )
        for binding, required in vocabulary.bindings(line):
            if settled is None or clauses_vary:
                settled = (
                    vocabulary.condition(line, "condition", binding),
                    vocabulary.condition(line, "promise", binding),
                    frozenset(line.words("traits", binding)),
                    ["", *line.words("side", binding)][-1],
                )
            condition, promise, traits, side = settled
            guard = both(condition, required)
            if self.opencl and not self.earlier and "intrinsic" not in traits:
                guard = both(guard, guards.PRELUDE)
            if macro:
                self.add_macro(line, fill(line.head, binding), guard)
                continue
            names, kind, parts = opencl_member(line, kind, template, binding) if self.opencl else cxx_member(line, binding)
            row = [kind, tuple(map(self.share, parts)), guard, promise, traits, side, line.section, line.file, line.number]
            for name in names:
                self.add(line, name, list(row))

    def add_macro(self, line: Line, text: str, guard: Guard) -> None:
        macro = MACRO.fullmatch(text)
        if not macro:
            raise line.mistake(f"expected 'macro NAME = text', not 'macro {text}'")
        self.macros.setdefault(guard, {})[macro[1]] = macro[2]

    def add(self, line: Line, name: str, row: list[Any]) -> None:
        """An entry that is stated twice is there under either guard."""
        entry, known = Entry(tuple(row)), self.kind_of(name)
        if known and (known != entry.kind or entry.kind not in VALUES and name not in self.rows):
            raise line.mistake(f"'{name}' is already declared as a {known if known in VALUES else 'type'}")
        if entry.kind not in VALUES:
            self.types.setdefault(entry.guard, []).append(name)
        first = self.rows.setdefault(name, {}).setdefault((entry.parts, entry.on), row)
        if first is not row:
            if first[3] or entry.spec:
                first[3] = guards.either(both(first[2], first[3]), both(entry.guard, entry.spec))
            first[2] = guards.either(first[2], entry.guard)

    def first_entry(self, name: str) -> Entry | None:
        for row in self.rows.get(name, {}).values():
            return Entry(tuple(row))
        return next((entry for earlier in self.earlier for entry in earlier.entries(name)), None)

    def kind_of(self, name: str) -> str:
        entry = self.first_entry(name)
        return entry.kind if entry else ""

    def check(self, name: str, entry: Entry) -> None:
        """Make sure that the entry's types and numbers can be read, so that using it cannot fail later."""
        try:
            if entry.kind not in VALUES:
                self.declared(name, ())
            for text in type_parts(entry):
                if text not in self.checked:
                    read_type(text, lambda word: self.declared(word, ()), PRIVATE)
                    self.checked.add(text)
            self.check_shape(entry)
        except BadType as error:
            raise TableError(entry.file, entry.line, str(error)) from None

    def check_shape(self, entry: Entry) -> None:
        parts = entry.parts
        if entry.kind == table.FUNCTION and "..." in parts[:-1]:
            raise BadType("'...' must be the last parameter")
        if entry.kind == table.VECTOR:
            if parts[1] not in VECTOR_LENGTHS or not isinstance(self.declared(parts[0], ()), Scalar):
                raise BadType(f"a vector has {', '.join(VECTOR_LENGTHS)} elements of a scalar type")
        numbers = parts[1:] if entry.kind == table.CONSTANT else parts[2::3] if entry.kind == table.STRUCT else ()
        for number in numbers:
            if not re.fullmatch(r"|-?(0|[1-9]\d{0,19}|0[xX][\da-fA-F]{1,16})", number):
                raise BadType(f"'{number}' is not a decimal or hexadecimal integer")

    def declared(self, name: str, within: tuple[str, ...]) -> Type | None:
        """A stand-in for the type of that name, if there is one."""
        entry = self.first_entry(name)
        if entry is None or entry.kind in VALUES:
            return KEYWORDS.get(name)
        if name in within:
            raise BadType(f"the type '{name}' is defined in terms of itself")
        parts = [read_type(text, lambda word: self.declared(word, (*within, name)), PRIVATE) for text in type_parts(entry)]
        return parts[0] if entry.kind == table.ALIAS else KEYWORDS["void"] if entry.kind != table.ENUM else INT


def type_parts(entry: Entry) -> tuple[str, ...]:
    if entry.kind == table.FUNCTION:
        return tuple(part for part in entry.parts if part != "...")
    return entry.parts[::3] if entry.kind == table.STRUCT else entry.parts[:1]
