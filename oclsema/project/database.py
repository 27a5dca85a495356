"""Compile databases: compile_commands.json."""

from __future__ import annotations

import json
import os

from oclsema.options.build import UsageError
from oclsema.options.parse import read_text, split_words
from oclsema.project.unit import CXX_SUFFIXES, Layer, Unit

# Without an option that says otherwise, these are the rest of a build that has kernels too.
_HOST_ONLY = (*CXX_SUFFIXES, ".c", ".m", ".mm", ".s", ".asm", ".f", ".f90", ".rc", ".cppm", ".ixx", ".hxx", ".hpp")


def read_database(path: str) -> list[Unit]:
    """One unit for each entry that compiles kernels. `path` may be the build folder."""
    if os.path.isdir(path):
        path = os.path.join(path, "compile_commands.json")
    try:
        entries = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(entries, list):
        raise UsageError(f"{path} is not a compile database: it should hold a list of entries")
    units = [_unit(entry, path, number) for number, entry in enumerate(entries, 1)]
    return [unit for unit in units if _has_kernels(unit)]


def _unit(entry: object, path: str, number: int) -> Unit:
    fields = entry if isinstance(entry, dict) else {}
    file, directory = fields.get("file"), fields.get("directory", "")
    arguments = fields.get("arguments", fields.get("command"))
    if isinstance(arguments, str):
        arguments = split_words(arguments)
    if not isinstance(arguments, list) or not all(isinstance(word, str) for word in [file, directory, *arguments]):
        raise UsageError(f"entry {number} of {path} needs a 'file', and either 'arguments' or a 'command'")
    directory = os.path.abspath(os.path.join(os.path.dirname(path), directory))
    layer = Layer(arguments, f"entry {number} of {path}", directory, lenient=True)
    unit = Unit(str(file), [os.path.join(directory, str(file))], [layer])
    unit.literal = True
    return unit


def _has_kernels(unit: Unit) -> bool:
    if not unit.file.lower().endswith(_HOST_ONLY):
        return True
    try:
        options = unit.options(default_language="")
    except UsageError:
        return True  # Checking it will say what is wrong.
    return options.language != "" and (options.language != "c++" or options.openmp != 0)
