"""Versions and feature sets, and what each offers a generator."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from oclsema.model import types
from oclsema.model.symbols import Enumerator, Function, Overloads
from oclsema.model.types import Scalar, Type, Vector
from oclsema.opencl.dialect import FEATURE, FEATURES_OF_2, PREREQUISITES, TWINS, target_for
from oclsema.opencl.library import library_for
from oclsema.options.parse import parse_options
from oclsema.strategies.program import Choices
from oclsema.tables import table

VERSIONS = ("CL1.2", "CL2.0", "CL3.0", "CL1.1", "CL1.0")
OPTIONAL_EXTENSIONS = ("cl_khr_fp16", "cl_khr_fp64", "cl_khr_3d_image_writes", "cl_khr_subgroups", "cl_amd_media_ops")
# In 3.0. Clang's own header fixes the rest of what 2.0 requires.
OPTIONAL_FEATURES = [name for name in FEATURES_OF_2.split() if "scope_device" not in name and "work_group" not in name]

INTEGERS = (types.INT, types.UINT, types.LONG, types.ULONG, types.SHORT, types.USHORT, types.CHAR, types.UCHAR)
LENGTHS = (2, 4, 3, 8, 16)

# No signature says what these take. The idioms call those of the specification.
IRREGULAR = {"printf", "enqueue_kernel", "block_query", "ndrange_block_query", "to_space", "astype", "unchecked"}


class Dialect:
    def __init__(self, options: tuple[str, ...], omitted: frozenset[str] = frozenset()) -> None:
        """No function of an `omitted` section of the tables is called."""
        parsed = parse_options(list(options))
        self.options = options
        self.omitted = omitted
        self.target = target_for(parsed)
        self.library = library_for(self.target, parsed.builtin_tables)
        self.floats = [types.FLOAT] + [types.DOUBLE] * self.target.fp64 + [types.HALF] * self.target.fp16
        self.scalars: list[Scalar] = [*INTEGERS[:2], *self.floats, *INTEGERS[2:]]
        self.vectors = [types.vector_of(element, length) for length in LENGTHS for element in self.scalars]

    @cached_property
    def sections(self) -> dict[str, list[str]]:
        """The built-in functions' names, by the table's section: drawn evenly, conversions would swamp the rest."""
        found: dict[str, list[str]] = {}
        for name in self.library.names():
            entries = [] if name.startswith("__") else self.library.entries(name)
            usable = [entry for entry in entries if self.library.holds(entry.guard) and self.library.holds(entry.spec)]
            if usable and usable[0].kind == table.FUNCTION and not usable[0].traits & IRREGULAR:
                found.setdefault(usable[0].section, []).append(name)
        return {section: sorted(names) for section, names in sorted(found.items()) if section not in self.omitted}

    def overloads(self, name: str) -> list[Function]:
        """Those that the specification gives this dialect."""
        symbol = self.library.lookup(name)
        available = symbol.available if isinstance(symbol, Overloads) else []
        return [one for one in available if not one.unportable and (self.target.generic or not _takes_generic(one))]

    @cached_property
    def enumerators(self) -> list[Enumerator]:
        library = self.library
        names = [name for name in library.names() if library.entries(name)[0].kind == table.CONSTANT]
        symbols = [library.lookup(name) for name in sorted(names)]
        return [one for one in symbols if isinstance(one, Enumerator) and not one.needs and not one.unportable]

    def has(self, conditions: str) -> bool:
        """Each word is a `Target`'s flag, a lowest version as in `120`, or either after `!`."""
        return all(self._has(word.lstrip("!")) != word.startswith("!") for word in conditions.split())

    def _has(self, word: str) -> bool:
        return self.target.version >= int(word) if word.isdigit() else bool(getattr(self.target, word))

    def pragmas(self) -> list[str]:
        enabled = ["cl_khr_fp16"] * self.target.fp16 + ["cl_khr_fp64"] * self.target.fp64
        return [f"#pragma OPENCL EXTENSION {name} : enable" for name in enabled]


def _takes_generic(function: Function) -> bool:
    """Clang declares some such overloads even where no argument can be generic."""
    parameters = [parameter.bare for parameter in function.signature.parameters]
    return any(isinstance(one, types.Pointer) and one.pointee.space == types.GENERIC for one in parameters)


@lru_cache(maxsize=64)
def dialect_of(options: tuple[str, ...], omitted: frozenset[str] = frozenset()) -> Dialect:
    return Dialect(options, omitted)


def any_options(choose: Choices, versions: Sequence[str] = VERSIONS) -> tuple[str, ...]:
    """A version, and often a set of features to do without that some device could lack."""
    version = choose.pick([*versions, *versions[:3]])
    lacking: set[str] = set()
    if choose.chance(60):
        lacking.update(name for name in OPTIONAL_EXTENSIONS if choose.chance(30))
        if version == "CL3.0":
            lacking.update(FEATURE + name for name in OPTIONAL_FEATURES if choose.chance(20))
            lacking.update([FEATURE + name for name, needed in PREREQUISITES if FEATURE + needed in lacking])
            for pair in [{"cl_khr_" + name, FEATURE + name} for name in (*TWINS, "subgroups")]:
                lacking |= pair if pair & lacking else set()
        elif version == "CL2.0":
            lacking.discard("cl_khr_3d_image_writes")
    extensions = ["-cl-ext=" + ",".join("-" + name for name in sorted(lacking))] if lacking else []
    return (f"-cl-std={version}", *extensions)


def any_type(choose: Choices, dialect: Dialect) -> Scalar | Vector:
    return choose.pick(dialect.vectors) if choose.chance(45) else choose.pick(dialect.scalars)


def element_of(type: Type) -> Scalar:
    bare = type.bare
    element = bare.element if isinstance(bare, Vector) else bare
    assert isinstance(element, Scalar)
    return element
