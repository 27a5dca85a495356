"""Turns tables into the indexes that `Table` opens: ours when the package is built, a user's when it is named."""

from __future__ import annotations

import marshal
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.macros import Malformed, read_definition
from oclsema.source import SourceFile
from oclsema.tables import guards
from oclsema.tables.declarations import reader_of
from oclsema.tables.guards import Guard
from oclsema.tables.notation import Binding, Line, Vocabulary, both, fill, read_lines
from oclsema.tables.table import VALUES, Entry, Table, TableError
from oclsema.tables.validation import Validator

MACRO = re.compile(r"([A-Za-z_]\w*(?:\([\w\s,.]*\))?)\s*=\s*(.*)")


def build_indexes(builtins_dir: str, grammars_dir: str) -> dict[str, Any]:
    """An index for each folder of tables."""
    folders = sorted({path.parent for path in Path(builtins_dir).glob("*/*.table")})
    return {folder.name: build_index(str(folder), grammars_dir) for folder in folders}


def build_index(folder: str, grammars_dir: str) -> dict[str, Any]:
    files = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.table"))}
    return Indexer(grammars_dir, os.path.basename(folder) == "opencl", []).index(files)


def index_user_table(path: str, data: bytes, grammars_dir: str, earlier: list[Table]) -> Table:
    """A user's OpenCL table, which may use the sets, guards and types of the `earlier` ones."""
    text = data.decode("utf-8-sig", errors="replace")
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
        self.entries: dict[str, dict[object, Entry]] = {}  # By name, then by what makes two entries one.
        self.types: dict[Guard, list[str]] = {}
        self.macros: dict[Guard, dict[str, str]] = {}
        self.shared: dict[object, Any] = {}

    def index(self, files: dict[str, str]) -> dict[str, Any]:
        lines = [line for file, text in files.items() for line in read_lines(self.grammar, file, text)]
        sets, named = marshal.loads(self.earlier[-1].vocabulary) if self.earlier else ({}, {})
        vocabulary = Vocabulary(lines, sets, named)
        for line in lines:
            if line.tree.data == "macro":
                self.add_macros(line, vocabulary)
            elif line.tree.data == "declaration":
                self.add_declarations(line, vocabulary)
        if self.opencl:
            validator = Validator(self.first_entry)
            for name, entries in self.entries.items():
                for entry in entries.values():
                    validator.check(name, entry)
        names = {name: self.pack(entries.values()) for name, entries in self.entries.items()}
        return {"names": names, "types": self.types, "macros": self.macros, "vocabulary": marshal.dumps((sets, named))}

    def pack(self, entries: Iterable[Entry]) -> bytes:
        rows = tuple(tuple(map(self.share, entry.row())) for entry in entries)
        return bytes(self.shared.setdefault(rows, marshal.dumps(rows)))

    def share(self, value: object) -> Any:
        """Equal values become one object, which marshal then stores once."""
        return self.shared.setdefault(value, value)

    def members(self, line: Line, vocabulary: Vocabulary) -> Iterator[tuple[Binding, Guard, frozenset[str]]]:
        for binding, required in vocabulary.bindings(line):
            traits = frozenset(line.words("traits", binding))
            guard = both(vocabulary.condition(line, "condition", binding), required)
            in_prelude = self.opencl and not self.earlier and "intrinsic" not in traits
            yield binding, both(guard, guards.PRELUDE) if in_prelude else guard, traits

    def add_macros(self, line: Line, vocabulary: Vocabulary) -> None:
        for binding, guard, _ in self.members(line, vocabulary):
            macro = MACRO.fullmatch(fill(line.head, binding))
            if not macro:
                raise line.mistake(f"expected 'macro NAME = text', not 'macro {line.head}'")
            try:
                read_definition(lex_line(SourceFile(line.file, f"{macro[1]} {macro[2]}".encode()), not self.opencl), 0)
            except Malformed as problem:
                raise line.mistake(problem.args[1]) from None
            self.macros.setdefault(guard, {})[macro[1]] = macro[2]

    def add_declarations(self, line: Line, vocabulary: Vocabulary) -> None:
        read = reader_of(line, self.grammar, self.opencl)
        for binding, guard, traits in self.members(line, vocabulary):
            names, kind, parts = read(binding)
            spec, side = vocabulary.condition(line, "promise", binding), "".join(line.words("side", binding)[-1:])
            row = (kind, tuple(map(self.share, parts)), guard, spec, traits, side, line.section, line.file, line.number)
            for name in names:
                self.add(line, name, Entry(row))

    def add(self, line: Line, name: str, entry: Entry) -> None:
        """An entry that is stated twice is there under either guard."""
        known = self.first_entry(name)
        if known and (known.kind != entry.kind or (entry.kind not in VALUES and name not in self.entries)):
            raise line.mistake(f"'{name}' is already declared, as a {known.kind if known.kind in VALUES else 'type'}")
        if entry.kind not in VALUES:
            self.types.setdefault(entry.guard, []).append(name)
        first = self.entries.setdefault(name, {}).setdefault((entry.parts, entry.on), entry)
        if first is not entry:
            if first.spec or entry.spec:
                first.spec = guards.either(both(first.guard, first.spec), both(entry.guard, entry.spec))
            first.guard = guards.either(first.guard, entry.guard)

    def first_entry(self, name: str) -> Entry | None:
        if name in self.entries:
            return next(iter(self.entries[name].values()))
        return next((entry for earlier in self.earlier for entry in earlier.entries(name)), None)
