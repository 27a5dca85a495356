"""The built-in types, constants and functions of one target, made from the tables as each name is first used."""

from __future__ import annotations

from typing import Final

from oclsema import limits, resources
from oclsema.model import types
from oclsema.model.layout import lay_out
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.symbols import NOWHERE, Enumerator, Function, Overloads, Symbol, Typedef
from oclsema.model.types import Alias, Array, Atomic, Enum, Field, Opaque, Record, Scalar, Signature, Type
from oclsema.options.build import UsageError
from oclsema.options.target import Target
from oclsema.tables import ZeroInitialized, guards, table
from oclsema.tables.guards import Guard
from oclsema.tables.table import Entry, Table, TableError
from oclsema.tables.typenames import read_type

HANDLES: Final = {
    handle.name: handle for handle in (types.SAMPLER, types.EVENT, types.CLK_EVENT, types.QUEUE, types.RESERVE_ID)
}
CACHE_SIZE: Final = 64


class Builtin(Function):
    """One overload of a built-in function."""

    def __init__(self, name: str, signature: Signature, entry: Entry) -> None:
        super().__init__(name, signature, NOWHERE, entry.traits)
        self.entry = entry
        self.overloadable = "unmangled" not in entry.traits


class Library:
    """What the target lacks is here too, with `needs` set, so that a message can say what would supply it."""

    def __init__(self, target: Target, tables: list[Table]) -> None:
        self.target = target
        self.tables = tables
        self.flags = target.supported.union(
            [guards.PRELUDE] * target.prelude, [guards.NARROW] * (target.address_bits == 32)
        )
        # Threads may race to fill these. `setdefault` makes them agree on whatever has an identity.
        self._advice: dict[Guard, str] = {}
        self._symbols: dict[str, Symbol] = {}
        self._types: dict[str, Type] = {}
        self._signatures: dict[tuple[str, ...], Signature] = {}

        self.macros: dict[str, str] = {}
        type_names: list[str] = []
        for source in tables:
            self.macros.update(source.macros(self.holds))
            for guard, names in source.types.items():
                if self.holds(guard):
                    type_names += names
        self.type_names = frozenset(type_names)
        self.size_t = self.type_named("size_t")
        self.ptrdiff_t = self.type_named("ptrdiff_t")

    def names(self) -> list[str]:
        """Every name, available or not."""
        return list({name: None for source in self.tables for name in source.names})

    def entries(self, name: str) -> list[Entry]:
        return [entry for source in self.tables for entry in source.entries(name)]

    def holds(self, guard: Guard) -> bool:
        return not self.advice(guard)

    def advice(self, guard: Guard) -> str:
        """What the target would need for the guard to hold; nothing if it does."""
        advice = self._advice.get(guard)
        if advice is None:
            advice = self._advice[guard] = guards.advice(guards.lacking(guard, self.target.version, self.flags))
        return advice

    def macro_needs(self, name: str) -> str:
        """What would define a macro that this target lacks; nothing if there is no such macro."""
        for source in self.tables:
            for guard, group in source.macro_groups.items():
                if name in group and name not in self.macros:
                    return self.advice(guard)
        return ""

    def lookup(self, name: str) -> Symbol | None:
        """A `Typedef`, an `Enumerator`, or `Overloads` of `Builtin`s."""
        symbol = self._symbols.get(name)
        if symbol is None:
            for source in self.tables:
                if name in source.names:
                    return self._symbols.setdefault(name, self._declare(name, self.entries(name)))
        return symbol

    def type_named(self, text: str) -> Type:
        """A type as the tables spell it. Raises `BadType` if there is none."""
        known = self._types.get(text)
        if known is None:
            default_space = types.GENERIC if self.target.generic else types.PRIVATE
            known = self._types.setdefault(text, read_type(text, self._declared_type, default_space))
        return known

    def _declared_type(self, name: str) -> Type | None:
        symbol = self.lookup(name)
        if not isinstance(symbol, Typedef):
            return None
        bare = symbol.type.bare
        return bare if str(bare) == name else symbol.type  # An alias that adds no spelling would only cost time.

    def _declare(self, name: str, entries: list[Entry]) -> Symbol:
        if entries[0].kind == table.FUNCTION:
            return self._overloads(name, entries)
        entry = ([entry for entry in entries if self.holds(entry.guard)] or entries)[-1]
        symbol: Symbol
        if entry.kind == table.CONSTANT:
            symbol = Enumerator(name, NOWHERE, Operand(self.type_named(entry.parts[0]), KNOWN, int(entry.parts[1], 0)))
        else:
            symbol = Typedef(name, Alias(name, self._define_type(name, entry)), NOWHERE)
        self._mark(symbol, entry)
        return symbol

    def _mark(self, symbol: Symbol, entry: Entry) -> None:
        symbol.needs = self.advice(entry.guard)
        symbol.unportable = self.advice(entry.spec)

    def _overloads(self, name: str, entries: list[Entry]) -> Overloads:
        functions: list[Function] = []
        for entry in entries:
            function = Builtin(name, self._signature(entry.parts), entry)
            self._mark(function, entry)
            functions.append(function)
        if len(self.tables) > 1:
            functions = without_repeats(functions)
        overloads = Overloads(functions)
        if all(function.needs for function in functions):
            overloads.needs = min([function.needs for function in functions], key=len)
        return overloads

    def _signature(self, parts: tuple[str, ...]) -> Signature:
        signature = self._signatures.get(parts)
        if signature is None:
            parameters = [self.type_named(part) for part in parts[1:] if part != "..."]
            signature = self._signatures[parts] = Signature(self.type_named(parts[0]), parameters, parts[-1] == "...")
        return signature

    def _define_type(self, name: str, entry: Entry) -> Type:
        if entry.kind == table.OPAQUE:
            return ZeroInitialized(name) if "zero_initialized" in entry.traits else HANDLES.get(name) or Opaque(name)
        if entry.kind == table.ENUM:
            enum = Enum(name, NOWHERE, types.UINT)
            enum.complete = True
            return enum
        if entry.kind == table.STRUCT:
            return self._define_struct(name, entry.parts)
        base = self.type_named(entry.parts[0])
        if entry.kind == table.VECTOR:
            element = base.bare
            assert isinstance(element, Scalar)
            return types.vector_of(element, int(entry.parts[1]))
        return Atomic(base) if entry.kind == table.ATOMIC else base

    def _define_struct(self, name: str, parts: tuple[str, ...]) -> Record:
        record = Record(name, NOWHERE, False)
        for start in range(0, len(parts), 3):
            type, length = self.type_named(parts[start]), parts[start + 2]
            record.fields.append(Field(parts[start + 1], Array(type, int(length, 0)) if length else type, NOWHERE))
        lay_out(record, self.target.address_bits // 8)
        return record


def without_repeats(functions: list[Function]) -> list[Function]:
    """Where a user's table restates an overload, the later one stands; else every call would be ambiguous."""
    kept: dict[tuple[bool, str], Function] = {}
    for function in functions:
        kept[bool(function.needs), ", ".join(map(canonical_spelling, function.signature.parameters))] = function
    return list(kept.values())


def canonical_spelling(type: Type) -> str:
    bare = type.bare
    if isinstance(bare, types.Pointer):
        return f"{bare.pointee.qualifiers} {bare.pointee.space} {canonical_spelling(bare.pointee)} *"
    return str(bare)


_tables: Final[dict[tuple[tuple[str, bytes], ...], list[Table]]] = {}
_libraries: Final[dict[object, Library]] = {}


def library_for(target: Target, user_tables: list[str]) -> Library:
    tables = load_tables(user_tables)
    key = (target.key, tables[-1])
    library = _libraries.get(key)
    if library is None:
        if len(_libraries) >= CACHE_SIZE:
            _libraries.clear()
        library = _libraries.setdefault(key, Library(target, tables))
    return library


def load_tables(paths: list[str]) -> list[Table]:
    """Our table and then the user's, which are known by their contents. A mistake in one raises `UsageError`."""
    try:
        return tables_of(tuple([(path, contents(path)) for path in dict.fromkeys(paths)]))
    except TableError as error:
        raise UsageError(str(error)) from None


def contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limits.TABLE_BYTES + 1)
    except OSError as error:
        raise TableError(path, 0, f"cannot read this table: {error.strerror}") from None
    if len(data) > limits.TABLE_BYTES:
        raise TableError(path, 0, f"this table is larger than {limits.TABLE_BYTES >> 20} MB")
    return data


def tables_of(files: tuple[tuple[str, bytes], ...]) -> list[Table]:
    tables = _tables.get(files)
    if tables is not None:
        return tables
    if not files:
        return _tables.setdefault(files, [Table(resources.load("opencl"))])
    from oclsema.tables.index import index_user_table  # It brings in Lark.

    earlier = tables_of(files[:-1])
    path, data = files[-1]
    if len(_tables) >= CACHE_SIZE:
        _tables.clear()
    return _tables.setdefault(files, [*earlier, index_user_table(path, data, resources.grammars_path(), earlier)])
