"""The passes of a CUDA, HIP or C++ unit, and what each tells the preprocessor."""

from __future__ import annotations

import os
from typing import Final

from oclsema.offload import headers
from oclsema.offload.library import flags_for, generation, table
from oclsema.options.build import Options
from oclsema.preprocess.dialect import Dialect
from oclsema.tables.guards import holds

_STANDARDS: Final = {98: 199711, 3: 199711, 11: 201103, 14: 201402, 17: 201703, 20: 202002, 23: 202302, 26: 202400}
_OPENMP_DATES: Final = {31: 201107, 40: 201307, 45: 201511, 50: 201811, 51: 202011, 52: 202111, 60: 202411}
_CXX_ATTRIBUTES: Final = {
    "noreturn": 200809,
    "deprecated": 201309,
    "fallthrough": 201603,
    "maybe_unused": 201603,
    "nodiscard": 201907,
    "likely": 201803,
    "unlikely": 201803,
}
_GNU_ATTRIBUTES: Final = (
    "aligned always_inline cold const constant deprecated device fallthrough flatten format global host hot "
    "launch_bounds malloc managed may_alias noinline nonnull noreturn nothrow packed pure shared unused used "
    "visibility warn_unused_result weak"
)
_ASSERT: Final = """
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : (void)0)
#endif
"""

_dialects: dict[tuple[frozenset[str], str], Dialect] = {}


def sides(options: Options) -> list[str]:
    gpu = options.language in ("cuda", "hip")
    chosen = ["host"] if options.host_side or not gpu else []
    if gpu and options.device_side:
        chosen.append("device")
    if options.openmp and options.openmp_targets and "host" in chosen:
        chosen.append("openmp-device")
    return chosen


def dialect_for(options: Options, side: str) -> Dialect:
    flags = frozenset(flags_for(options) | ({"device_pass"} if side == "device" else set()))
    computed = _computed_macros(options, side)
    key = (flags, repr(computed))
    return _dialects.get(key) or _dialects.setdefault(key, OffloadDialect(flags, computed))


def _computed_macros(options: Options, side: str) -> dict[str, str]:
    """The macros whose values come from options. The tables have the rest."""
    macros = {"__cplusplus": f"{_STANDARDS.get(options.cxx_standard, 201703)}L"}
    if options.openmp:
        macros["_OPENMP"] = str(_OPENMP_DATES.get(options.openmp, 202011))
    if options.language == "cuda":
        macros["__CUDA_ARCH_LIST__"] = str(options.cuda_arch)
        if side == "device":
            macros["__CUDA_ARCH__"] = str(options.cuda_arch)
    if options.language == "hip" and side == "device":
        macros[f"__{options.hip_arch.replace('-', '_')}__"] = "1"
        macros[f"__{generation(options.hip_arch).upper()}__"] = "1"
    if options.relocatable_device_code:
        macros["__CUDACC_RDC__" if options.compiler == "nvcc" else "__CLANG_RDC__"] = "1"
    return macros


def _macros(flags: frozenset[str]) -> dict[str, str]:
    return table().macros(lambda guard: holds(guard, 0, flags))


class OffloadDialect(Dialect):
    def __init__(self, flags: frozenset[str], computed: dict[str, str]) -> None:
        super().__init__(True, _macros(flags) | computed)
        self.flags = flags
        self._stand_ins: dict[str, bytes] = {}

    def stand_in(self, header: str) -> bytes | None:
        if header not in self._stand_ins:
            contents = headers.contents(header, "cuda" in self.flags or "hip" in self.flags)
            if contents is None:
                return None
            self._stand_ins[header] = self._write_header(header, contents[0], contents[1]).encode()
        return self._stand_ins[header]

    def _write_header(self, header: str, flags: list[str], included: list[str]) -> str:
        guard = f"{headers.MARKER}HEADER_{headers.flag_of(header)}"
        lines = [f"#ifndef {guard}", f"#define {guard}"]
        lines += [f"#include <{name}>" for name in included]
        lines += [f"#define {headers.MARKER}{flag}" for flag in flags]
        for head, text in _macros(self.flags.union(flags)).items():
            if head not in self.predefined:
                lines += [f"#ifndef {head.partition('(')[0]}", f"#define {head} {text}", "#endif"]
        lines.append("#endif")
        return "\n".join(lines) + (_ASSERT if header == "assert.h" else "\n")  # Each inclusion reads NDEBUG anew.

    def ignores_folder(self, path: str) -> bool:
        return headers.is_system_folder(os.path.normpath(path))

    def tolerates_missing_headers(self) -> bool:
        return True

    def has(self, query: str, name: str) -> int:
        plain = name[2:-2] if name.startswith("__") and name.endswith("__") else name
        if query == "__has_builtin":
            return int(name.startswith("__builtin_") and name in table().names)
        if query in ("__has_feature", "__has_extension"):
            return int(plain.startswith("cxx_") and plain != "cxx_runtime_arrays")
        if query == "__has_attribute":
            return int(plain in _GNU_ATTRIBUTES.split())
        if query == "__has_cpp_attribute":
            return _CXX_ATTRIBUTES.get(plain, 0)
        return super().has(query, name)
