"""Reads oclsema.toml, or [tool.oclsema] in pyproject.toml."""

from __future__ import annotations

import os
import tomllib
from typing import Any, NoReturn

from oclsema.options.build import Options, UsageError
from oclsema.options.devices import Device
from oclsema.options.parse import OptionReader, as_arguments, read_text, suggestion
from oclsema.project.matrix import Matrix, devices_from, values_of
from oclsema.project.unit import Layer
from oclsema.project.walk import Patterns, is_pattern
from oclsema.source import SourceFile

_BUILD_KEYS = ["options", "warnings", "builtins", "devices", "matrix", "strip-headers", "prelude", "prelude-names"]
_TOP_KEYS = [*_BUILD_KEYS, "exclude", "override", "program"]
_OVERRIDE_KEYS = [*_BUILD_KEYS, "for-files", "for-devices"]
_PROGRAM_KEYS = [*_BUILD_KEYS, "name", "files", "each"]


class Table:
    """One TOML table, which knows where it is for the sake of messages."""

    def __init__(self, values: object, origin: str, folder: str, keys: list[str]) -> None:
        self.origin = origin
        self.folder = folder
        if not isinstance(values, dict):
            self.fail("it must be a table")
        self.values: dict[str, Any] = values
        for key in values:
            if key not in keys:
                self.fail(f"unknown key '{key}'{suggestion(key, keys) or '; the keys are ' + ', '.join(keys)}")

    def fail(self, problem: str) -> NoReturn:
        raise UsageError(f"{self.origin}: {problem}")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            self.fail(f"'{key}' must be a string")
        return value

    def texts(self, key: str) -> list[str]:
        """A list of strings. One alone need not be in brackets."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self.fail(f"'{key}' must be a string or a list of strings")
        return items

    def words(self, key: str) -> list[str]:
        return [word for text in self.texts(key) for word in text.split()]

    def patterns(self, key: str) -> Patterns | None:
        lines = [line.removeprefix(".") if line.startswith("./") else line for line in self.texts(key)]
        for line in lines:
            if not is_pattern(line):
                self.fail(f"'{line}' in '{key}' is not a valid pattern")
        return Patterns(lines, self.folder) if lines else None

    def tables(self, key: str, keys: list[str]) -> list[Table]:
        items = self.values.get(key, [])
        if not isinstance(items, list):
            self.fail(f"write [[{key}]], with two pairs of brackets")
        return [Table(item, f"{self.origin}, {key} {n}", self.folder, keys) for n, item in enumerate(items, 1)]


class Section:
    """How to build: the keys that the top level, an override and a program all have."""

    def __init__(self, table: Table) -> None:
        self.origin = table.origin
        self.prelude = _prelude(table)
        self.stripped_headers = table.texts("strip-headers")
        options = table.text("options") if isinstance(table.values.get("options"), str) else table.texts("options")
        others = [name if name.startswith("-") else f"-W{name}" for name in table.words("warnings")]
        others += [f"--builtins={path}" for path in table.texts("builtins")]
        devices = table.texts("devices")
        matrix = table.values.get("matrix", {})
        if not isinstance(matrix, dict) or not all(isinstance(values, list) for values in matrix.values()):
            table.fail('\'matrix\' must give a list of values for each macro, as in { T = ["float", "half"] }')
        try:
            self.layer = Layer(as_arguments(options) + others, table.origin, table.folder)
            OptionReader(Options(), table.folder).read(self.layer.arguments)
            self.matrix: Matrix = {macro: values_of(macro, values) for macro, values in matrix.items()}
            self.devices: list[Device] | None = None
            if "devices" in table.values:
                self.devices = devices_from(devices, table.folder)
        except UsageError as error:
            table.fail(str(error))


class Override(Section):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.for_files = table.patterns("for-files")
        self.for_devices = table.texts("for-devices")
        if not self.for_files and not self.for_devices:
            table.fail("an override needs 'for-files' or 'for-devices'")
        for key in ("devices", "matrix", "strip-headers", "prelude") if self.for_devices else ():
            if key in table.values:
                table.fail(f"'{key}' cannot depend on the device")

    def covers(self, paths: list[str]) -> bool:
        return self.for_files is None or any(map(self.for_files.verdict, paths))


class Program(Section):
    """`files` in order. With `each`, there is one program for each file that matches, which comes last."""

    def __init__(self, table: Table, settings: Settings) -> None:
        super().__init__(table)
        self.settings = settings
        self.name = table.text("name")
        self.files = [os.path.normpath(os.path.join(table.folder, name)) for name in table.texts("files")]
        self.each = table.patterns("each")
        if not self.files and not self.each:
            table.fail("a program needs 'files' or 'each'")
        for name, path in zip(table.texts("files"), self.files, strict=True):
            if not os.path.isfile(path):
                table.fail(f"there is no file '{name}'" + ("; patterns go in 'each'" if "*" in name else ""))


class Settings(Section):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.folder = table.folder
        self.exclude = table.patterns("exclude")
        self.overrides = [Override(item) for item in table.tables("override", _OVERRIDE_KEYS)]
        self.programs = [Program(item, self) for item in table.tables("program", _PROGRAM_KEYS)]

    def excludes(self, path: str) -> bool:
        return bool(self.exclude and self.exclude.verdict(path))


def _prelude(table: Table) -> SourceFile | None:
    """Some hosts define a family of macros for each argument. So a line with {name} is repeated for each name."""
    text = table.text("prelude")
    names = table.words("prelude-names")
    if names and "{name}" not in text:
        table.fail("'prelude-names' needs a 'prelude' beside it that has {name} in it")
    lines = []
    for line in text.replace("\\\n", "").split("\n") if names else [text]:
        lines += [line.replace("{name}", name) for name in names] if names and "{name}" in line else [line]
    return SourceFile(f"<prelude in {table.origin}>", "\n".join([*lines, ""]).encode()) if text else None


def read_settings(path: str) -> Settings | None:
    """None for a pyproject.toml that has nothing for us."""
    path = os.path.abspath(path)
    origin = path.removeprefix(os.getcwd() + os.sep)
    try:
        document: Any = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{origin} is not valid TOML: {error}") from None
    tools = document.get("tool")
    if isinstance(tools, dict) and "oclsema" in tools:
        document = tools["oclsema"]
    elif os.path.basename(path) == "pyproject.toml":
        return None
    return Settings(Table(document, origin, os.path.dirname(path), _TOP_KEYS))
