"""Findings about the target, and about what a back end makes of the unit."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, WARNING, Rule

INCONSISTENT_FEATURES: Final = Rule(
    "inconsistent-features",
    ERROR,
    "No device can have this set of OpenCL C 3.0 features",
    "Some optional features build on others: pipes need the generic address space, for instance. cl_khr_fp64 and "
    "cl_khr_3d_image_writes each come and go with the feature of the same name. Change them together in -cl-ext.",
    bad="",
    good="",
)
SYMBOL_CLASH: Final = Rule(
    "symbol-clash",
    WARNING,
    "Two overloads get the same symbol",
    "Clang mangles every pipe as 8ocl_pipe, whatever its access and packet type. Overloads that differ only in those "
    "share one symbol, so code generation fails, or a call reaches the wrong one. Give them different names.",
    bad="__attribute__((overloadable)) void drain(read_only pipe int p) {}\n"
    "__attribute__((overloadable)) void drain(read_only pipe float p) {}\n",
    good="void drain_ints(read_only pipe int p) {}\nvoid drain_floats(read_only pipe float p) {}\n",
    options="-cl-std=CL2.0",
)
