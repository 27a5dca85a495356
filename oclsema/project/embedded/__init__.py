"""Kernels that are kept in string literals: in Python, in C and C++, and in kernel files wrapped in a raw string."""

from __future__ import annotations

from oclsema.project.unit import Unit, suffix_of
from oclsema.source import SourceFile


def find_kernels(file: SourceFile) -> list[Unit]:
    """A unit for each program that a host file builds. Most files have none, and are told by a word that they lack."""
    if suffix_of(file.path) == ".py":
        if any(library in file.data for library in (b"pyopencl", b"pycuda", b"cupy")):
            from oclsema.project.embedded.python_host import python_kernels

            return python_kernels(file)
    elif b"kernel" in file.data and b"void" in file.data:
        from oclsema.project.embedded.c_host import c_kernels

        return c_kernels(file)
    return []
