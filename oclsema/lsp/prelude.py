"""The built-ins that every configuration of a unit has, spelt as declarations."""

from __future__ import annotations

from collections.abc import Iterable

from oclsema.lsp.cursor import Cursor
from oclsema.model.symbols import Overloads, Symbol
from oclsema.offload import library as offload
from oclsema.opencl.library import Library


def builtin_names(cursor: Cursor) -> Iterable[str]:
    """Available or not."""
    library = cursor.analysis.library
    return library.names() if library else filter(str.isidentifier, offload.table().names)


def builtin_symbols(cursor: Cursor, name: str) -> list[Symbol]:
    """An OpenCL type or constant, or a function's overloads, less those that some configuration lacks."""
    first, *others = [_symbols(each.library, name) for each in cursor.analyses if each.library] or [[]]
    lacking = {index for found in [first, *others] for index, each in enumerate(found) if each.needs or each.unportable}
    return [symbol for index, symbol in enumerate(first) if index not in lacking] if all(others) else []


def builtin_texts(cursor: Cursor, name: str) -> list[str]:
    """CUDA's and HIP's, whose tables hold C++ text."""
    if cursor.analysis.library:
        return []
    entries = offload.library_for(cursor.analysis.options, cursor.stream).declarations(name)
    return [entry.text.removesuffix(";") or name for entry in entries]


def _symbols(library: Library, name: str) -> list[Symbol]:
    symbol = library.lookup(name)
    return [*symbol.functions] if isinstance(symbol, Overloads) else [symbol] if symbol else []
