"""The declarations that stand in for the toolkit's and the standard library's headers, found by name."""

from __future__ import annotations

from typing import Final

from oclsema import resources
from oclsema.cxx import context
from oclsema.offload.headers import MARKER
from oclsema.options.build import Options
from oclsema.preprocess.stream import TokenStream
from oclsema.tables import cxx
from oclsema.tables.cxx import CxxEntry
from oclsema.tables.guards import holds
from oclsema.tables.table import Entry, Table

_NAMESPACE: Final = "opaque namespace"
_KINDS: Final = {
    "opaque function": cxx.OPAQUE_FUNCTION,
    "opaque type": cxx.OPAQUE_TYPE,
    "opaque template": cxx.OPAQUE_TEMPLATE,
    "opaque variable": cxx.OPAQUE_VARIABLE,
}
_NO_TRAITS: Final[frozenset[str]] = frozenset()

_table: list[Table] = []
_libraries: dict[frozenset[str], Library] = {}


def table() -> Table:
    if not _table:
        _table.append(Table(resources.load("cuda")))
    return _table[0]


def flags_for(options: Options) -> set[str]:
    """The flags that hold before any header is included. builtins/cuda/compiler.table lists them."""
    flags = {f"cxx{year}" for year in (14, 17, 20, 23) if year <= options.cxx_standard < 98}
    if options.language in ("cuda", "hip"):
        flags.add(options.language)
        if options.prelude:
            flags.update(("prelude", "libc"))
    if options.compiler == "nvcc":
        flags.add("nvcc")
    if options.language == "hip" and len(generation(options.hip_arch)) < len("gfx10"):
        flags.add("wave64")
    return flags


def generation(architecture: str) -> str:
    """gfx9 for gfx90a, and gfx11 for gfx1100 or gfx11-generic."""
    return architecture.partition("-")[0] if "-" in architecture else architecture[:-2]


def library_for(options: Options, stream: TokenStream) -> Library:
    """What a unit may use, given what it included. A header that was not found may have included anything."""
    flags = flags_for(options)
    flags.update([flag for flag in ("prelude", "libc", "extras") if MARKER + flag in stream.macros])
    if stream.missing_headers:
        flags.update(("libc", "extras") if "prelude" in flags else ("libc",))
    key = frozenset(flags)
    return _libraries.get(key) or _libraries.setdefault(key, Library(key))


class Library(context.Library):
    """Shared by units and threads. It remembers only the names that the tables have, so its size is bounded."""

    def __init__(self, flags: frozenset[str]) -> None:
        self.flags = flags
        self._table = table()
        self._found: dict[str, list[CxxEntry]] = {}
        self._shared: dict[tuple[str, int, str, str], CxxEntry] = {}
        self._constants = self._header_macros() if "libc" in flags else {}
        self._lower_case: set[str] = set()

    def declarations(self, name: str) -> list[CxxEntry]:
        found = self._found.get(name)
        if found is None:
            found = self._find(name)
            if found:
                self._found[name] = found
        return found or self._intrinsic(name)

    def is_namespace(self, name: str) -> bool:
        return any(entry.text == _NAMESPACE for entry in self._entries(name))

    def may_declare(self, name: str) -> bool:
        """Whether the real headers may have this name, although the tables do not."""
        scope, qualified, last = name.rpartition("::")
        if scope == "std":  # Its names are lower-case words, so `using namespace std` need not excuse every slip.
            return last.startswith("_") or last == "ws" or (last.islower() and len(last) > 2)
        if qualified:
            return self.is_namespace(scope)
        in_family = any(self._entries(name[:length] + "*") for length in range(2, len(name) + 1))
        return in_family and not self._differs_in_case_only(name)

    def _intrinsic(self, name: str) -> list[CxxEntry]:
        """A function of a family that belongs to one side's processor."""
        ends = [index + 1 for index in range(2, len(name)) if name[index] == "_"] if name.startswith("__") else []
        family = [entry for end in ends for entry in self._entries(name[:end] + "*")]
        return [
            CxxEntry(cxx.OPAQUE_FUNCTION, "", each.on, each.traits) for each in family if "intrinsic" in each.traits
        ]

    def _entries(self, name: str) -> list[Entry]:
        return [entry for entry in self._table.entries(name) if holds(entry.guard, 0, self.flags)]

    def _find(self, name: str) -> list[CxxEntry]:
        own = [self._convert(entry) for entry in self._entries(name) if entry.text != _NAMESPACE]
        if name.startswith("std::"):
            borrowed = [entry for entry in self._entries(name[5:]) if "std" in entry.traits]
            if borrowed and borrowed[0].text in _KINDS:
                return [self._convert(borrowed[0])]
            if borrowed:
                return [CxxEntry(cxx.DECLARATION, f"using ::{name[5:]};", borrowed[0].on, borrowed[0].traits), *own]
        if not own and name in self._constants:
            return [self._constant(name)]
        return own

    def _convert(self, entry: Entry) -> CxxEntry:
        """An enumeration is one object under all of its names, so that it is parsed once."""
        kind = _KINDS.get(entry.text, cxx.DECLARATION)
        text = entry.text.removesuffix(";") + ";" if kind == cxx.DECLARATION else ""
        converted = CxxEntry(kind, text, entry.on, entry.traits)
        if text.startswith("enum"):
            return self._shared.setdefault((entry.file, entry.line, text, entry.on), converted)
        return converted

    def _header_macros(self) -> dict[str, str]:
        """Headers include each other in ways that differ between systems, so their macros may be there unasked."""
        macros = self._table.macros(lambda guard: guard.endswith("_h") and " " not in guard)
        return {head.partition("(")[0]: "" if "(" in head else text for head, text in macros.items()}

    def _constant(self, name: str) -> CxxEntry:
        text = self._constants[name]
        if text and "__" not in text:
            return CxxEntry(cxx.DECLARATION, f"constexpr auto {name} = {text};", "both", _NO_TRAITS)
        return CxxEntry(cxx.OPAQUE_VARIABLE if text else cxx.OPAQUE_FUNCTION, "", "both", _NO_TRAITS)

    def _differs_in_case_only(self, name: str) -> bool:
        """`cudaMemCpy` is a slip, not a function that we have yet to list."""
        if not self._lower_case:
            self._lower_case = {known.lower() for known in self._table.names if known.startswith(("cuda", "hip"))}
        return name.lower() in self._lower_case and name not in self._table.names and not name.startswith("CU")
