"""Compile databases: compile_commands.json."""

from __future__ import annotations

import json
import os

from oclsema.options.build import UsageError
from oclsema.options.parse import read_text, split_words
from oclsema.project.unit import KERNEL_SUFFIXES, Layer, Unit, suffix_of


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
    """Other entries are the rest of the build, in any language."""
    if suffix_of(unit.file) in KERNEL_SUFFIXES:
        return True
    try:
        options = unit.options(default_language="")
    except UsageError:
        return True  # Checking it will say what is wrong.
    return options.openmp != 0 if options.language == "c++" else options.language != "" or options.cl_version_given
