"""Hypothesis strategies for OpenCL C and CUDA, for testing compilers and code generators. Needs `oclsema[fuzz]`.

Where a strategy takes `options`, they are build options, as a string or a list, or a strategy for them. By default
every version and many feature sets are drawn.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from oclsema.model.types import Scalar, Vector
from oclsema.options.parse import as_arguments
from oclsema.strategies import cuda, dialects, faults, probes, units
from oclsema.strategies.faults import CODES
from oclsema.strategies.program import Choices, Fault, Program
from oclsema.strategies.units import Call

__all__ = [
    "CODES",
    "Call",
    "Fault",
    "Program",
    "build_options",
    "builtin_calls",
    "cuda_programs",
    "faulty_cuda_programs",
    "faulty_programs",
    "probe_programs",
    "programs",
    "types",
]

Made = TypeVar("Made")
Options = str | Sequence[str] | st.SearchStrategy[Sequence[str]] | None


def _drawn(make: Callable[[Choices], Made]) -> st.SearchStrategy[Made]:
    @st.composite
    def made(draw: Callable[[st.SearchStrategy[int]], int]) -> Made:
        return make(Choices(lambda low, high: draw(st.integers(low, high))))

    return made()


def _in_dialect(options: Options, make: Callable[[Choices, dialects.Dialect], Made]) -> st.SearchStrategy[Made]:
    def under(given: Sequence[str]) -> st.SearchStrategy[Made]:
        dialect = dialects.dialect_of(tuple(as_arguments(given if isinstance(given, str) else list(given))))
        return _drawn(lambda choose: make(choose, dialect))

    options = build_options() if options is None else options
    return options.flatmap(under) if isinstance(options, st.SearchStrategy) else under(options)


def build_options() -> st.SearchStrategy[Sequence[str]]:
    """`-cl-std` from 1.0 to 3.0, often with a `-cl-ext` that turns off a consistent set of features."""
    return _drawn(dialects.any_options)


def types(options: Options = None) -> st.SearchStrategy[Scalar | Vector]:
    """The scalar and vector types of the dialect. `str` gives their spelling."""
    return _in_dialect(options, dialects.any_type)


def builtin_calls(options: Options = None) -> st.SearchStrategy[Call]:
    """Calls of any overload in the built-in tables, each in a small valid program."""
    return _in_dialect(options, units.builtin_call)


def programs(options: Options = None) -> st.SearchStrategy[Program]:
    """Well-typed programs."""
    return _in_dialect(options, units.valid_program)


def faulty_programs(options: Options = None, codes: Collection[str] = CODES) -> st.SearchStrategy[Program]:
    """Programs with exactly one error, whose code is one of `codes`."""
    if isinstance(codes, str) or not codes or set(codes) - set(CODES):
        raise InvalidArgument(f"codes must list some of: {', '.join(CODES)}")

    def make(choose: Choices, dialect: dialects.Dialect) -> Program:
        assume(faults.codes_for(dialect, codes))
        return faults.faulty_program(choose, dialect, codes)

    return _in_dialect(options, make)


def probe_programs(options: Options = None) -> st.SearchStrategy[Program]:
    """Programs near the edge of the language, with no label: for comparing two compilers."""
    return _in_dialect(options, probes.probe_program)


def cuda_programs() -> st.SearchStrategy[Program]:
    """Valid CUDA programs of host, device and host-device functions."""
    return _drawn(cuda.valid_program)


def faulty_cuda_programs() -> st.SearchStrategy[Program]:
    """CUDA programs with exactly one error."""
    return _drawn(cuda.faulty_program)
