"""Turns the grammars and the built-in tables into the files of `_generated/`.

The build runs this, as `python -m oclsema.generate`. So does a checkout, when an input is newer than its output.
"""

from __future__ import annotations

import marshal
import os
from typing import Any

from oclsema import resources


def generate() -> None:
    """Write every generated file."""
    _generate_parser()
    _generate_indexes()


def refresh(name: str) -> None:
    """Write the file of that name again if it is missing or stale."""
    if name == resources.PARSER:
        inputs = [resources.grammars_path("opencl.lark"), resources.package_path("syntax", "compiler.py")]
        if _is_stale(name, [*inputs, resources.package_path("syntax", "vocabulary.py")]):
            _generate_parser()
    else:
        inputs = _files(resources.builtins_path(name), ".table") + _files(resources.package_path("tables"), ".py")
        if _is_stale(name, [*inputs, resources.grammars_path("table.lark")]):
            from oclsema.tables.index import build_index

            _write(name, build_index(resources.builtins_path(name), resources.grammars_path()))


def _generate_parser() -> None:
    from oclsema.syntax.compiler import compile_grammar

    _write(resources.PARSER, compile_grammar(resources.grammars_path("opencl.lark")))


def _generate_indexes() -> None:
    from oclsema.tables.index import build_indexes

    for name, index in build_indexes(resources.builtins_path(), resources.grammars_path()).items():
        _write(name, index)


def _files(folder: str, suffix: str) -> list[str]:
    return [os.path.join(root, name) for root, _, names in os.walk(folder) for name in names if name.endswith(suffix)]


def _is_stale(name: str, inputs: list[str]) -> bool:
    output = resources.generated_path(name)
    return not os.path.exists(output) or max(map(os.path.getmtime, inputs)) > os.path.getmtime(output)


def _write(name: str, data: Any) -> None:
    """Replace the file in one step, as other processes and threads may be reading or writing it."""
    import threading

    path = resources.generated_path(name)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}.{threading.get_ident()}"
    with open(draft, "wb") as file:
        marshal.dump(data, file)
    os.replace(draft, path)


if __name__ == "__main__":
    generate()
