"""Finds the grammars, the built-in tables, and what is generated from them.

A wheel holds all three inside the package. A checkout keeps the first two beside it, and generates on demand.
"""

from __future__ import annotations

import marshal
import os
from typing import Any, Final

PARSER: Final = "opencl_parser"  # Every other generated file is an index of built-ins.


def package_path(*parts: str) -> str:
    return os.path.join(os.path.dirname(__file__), *parts)


def in_checkout() -> bool:
    return not os.path.isdir(package_path("builtins"))


def data_path(*parts: str) -> str:
    return os.path.join(os.path.dirname(package_path()), *parts) if in_checkout() else package_path(*parts)


def builtins_path(*parts: str) -> str:
    return data_path("builtins", *parts)


def grammars_path(*parts: str) -> str:
    return data_path("grammars", *parts)


def generated_path(name: str) -> str:
    return package_path("_generated", name + ".marshal")


def load(name: str) -> Any:
    """The generated data of that name. Callers keep it: this reads the file each time."""
    if in_checkout():
        import importlib

        importlib.import_module("oclsema.generate").refresh(name)  # By name, as a wheel never needs it.
    with open(generated_path(name), "rb") as file:
        return marshal.loads(file.read())
