"""Kernels that are kept in string literals: in Python, in C and C++, and in kernel files wrapped in a raw string."""

from __future__ import annotations

import re

from oclsema.project.unit import Unit, suffix_of
from oclsema.source import SourceFile

BUILDERS = r"(?:cl\.Program|SourceModule|RawKernel|RawModule)"  # As Python code calls them.

_MAY_DEFINE_KERNEL = rb'kernel(?:[\s"\xc2\xa0]|\\.?)++(?:void|__attribute__|inline|static|/[*/])|void\s+_*kernel\s'
_KERNEL = rb"(?:kernel|__global__)\s+void\s+\w+\s*\("


def find_kernels(file: SourceFile) -> list[Unit]:
    """A unit for each program that a host file builds. Most files have none, and are told by a word that they lack."""
    if encoding := file.wide_encoding():
        from oclsema.project.embedded.text import skipped_unit

        if re.search(_MAY_DEFINE_KERNEL, file.data.replace(b"\0", b"")):
            return [skipped_unit(file, 1, f"the file is saved as {encoding}: save it as UTF-8")]
    elif suffix_of(file.path) == ".py":
        if re.search(f"pyopencl|pycuda|cupy|{BUILDERS}".encode(), file.data):
            from oclsema.project.embedded.python_host import python_kernels

            return python_kernels(file)
    elif re.search(_MAY_DEFINE_KERNEL, file.data):
        from oclsema.project.embedded.c_host import c_kernels

        return c_kernels(file)
    elif call := re.search(rb"rtcCreateProgram\s*\(", file.data):
        from oclsema.project.embedded.text import skipped_unit

        return [skipped_unit(file, file.line_of(call.start()), "CUDA and HIP are not looked for in C++ strings")]
    return []


def has_bare_kernels(file: SourceFile) -> bool:
    """Whether a C or C++ file is itself kernel code, as HIP often is."""
    if suffix_of(file.path) == ".py" or not re.search(_KERNEL, file.data):
        return False
    from oclsema.project.embedded.kernel_files import code_only

    return re.search(_KERNEL, code_only(file.data)) is not None
