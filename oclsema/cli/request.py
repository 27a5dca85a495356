"""The arguments of `check` and `inspect`. argparse cannot read compilers' spellings, and is slow to import."""

from __future__ import annotations

import os
import sys

from oclsema.options import flags
from oclsema.options.build import UsageError
from oclsema.options.parse import CXX_FOR_OPENCL, compiler_named, suggestion, takes_value
from oclsema.project.plan import Planner, require_files
from oclsema.project.unit import Layer, Unit, suffix_of
from oclsema.source import SourceFile

VALUED = (
    *("--format", "--color", "--max-errors", "--require-coverage", "--device", "--matrix", "--settings"),
    *("--baseline", "--stdin-name", "--jobs", "-j", "-p"),
)
SWITCHES = {
    "-h": "help",
    "--help": "help",
    "-v": "verbose",
    "--verbose": "verbose",
    "-E": "preprocess_only",
    "--write-baseline": "write_baseline",
    "--no-baseline": "no_baseline",
    "--no-settings": "no_settings",
    "--allow-empty": "allow_empty",
}
LINKED_SUFFIXES = (".o", ".obj", ".a", ".so", ".lib", ".dylib")
LAUNCHERS = ("ccache", "sccache", "distcc")  # They may come before the compiler in a pasted line.


class Request:
    def __init__(self, formats: tuple[str, ...]) -> None:
        self.formats = formats
        self.format = formats[0]
        self.colour = "auto"
        self.max_errors: int | None = None
        self.required_coverage = 0.0
        self.jobs = 0
        self.help = self.verbose = self.preprocess_only = self.allow_empty = False
        self.baseline = ""
        self.write_baseline = self.no_baseline = False
        self.settings: str | None = None
        self.no_settings = False
        self.devices: list[str] = []
        self.matrix: list[str] = []
        self.databases: list[str] = []
        self.stdin_name = "<stdin>"
        self.paths: list[str] = []
        self.build_options: list[str] = []
        self.pasted = False  # The arguments are a compiler's whole command line.

    def units(self) -> list[Unit]:
        planner = self._planner()
        paths = [path for path in self.paths if path != "-"]
        require_files(paths)
        if self.databases:
            units = [planner.configure(unit) for unit in self._database_units(paths)]
        else:
            units = planner.plan([planner.in_its_project(path) for path in paths] if self.paths else ["."])
        if "-" in self.paths:
            units += planner.units_in_text(SourceFile(self.stdin_name, sys.stdin.buffer.read()))
        if not units and not self.allow_empty:
            raise UsageError(self._nothing_found(planner))
        return [*units, *planner.passed_over.values()]

    def set(self, name: str, value: str) -> None:
        if name == "--format":
            self.format = _choice(name, value, self.formats)
        elif name == "--color":
            self.colour = _choice(name, value, ("auto", "always", "never"))
        elif name in ("-j", "--jobs"):
            self.jobs = _count(name, value)
        elif name == "--max-errors":
            self.max_errors = _count(name, value)
        elif name == "--require-coverage":
            number = value.removesuffix("%")
            if not number.replace(".", "", 1).isdecimal() or float(number) > 100:
                raise UsageError(f"{name} takes a percentage from 0 to 100, not '{value}'")
            self.required_coverage = float(number)
        elif name == "--device":
            self.devices.append(value)
        elif name == "--matrix":
            self.matrix.append(value)
        elif name == "-p":
            self.databases.append(value)
        else:
            setattr(self, name[2:].replace("-", "_"), value)

    def _planner(self) -> Planner:
        planner = Planner([Layer(self.build_options, "the command line", lenient=self.pasted)])
        cxx_files = [path for path in self.paths if suffix_of(path) == ".clcpp"]
        # What is wrong with the command is said once, and not for each unit.
        if any(Unit(path, layers=planner.layers).options().language == "clcpp" for path in ["", *cxx_files]):
            raise UsageError(CXX_FOR_OPENCL)
        if tables := Unit("", layers=planner.layers).options().builtin_tables:
            from oclsema.opencl.library import load_tables

            load_tables(tables)
        planner.settings_file = "" if self.no_settings else self.settings
        if self.devices or self.matrix:
            from oclsema.project.matrix import devices_from, read_axis

            planner.devices = devices_from(self.devices)
            for axis in self.matrix:
                for macro, values in read_axis(axis).items():
                    planner.matrix[macro] = list(dict.fromkeys(planner.matrix.get(macro, []) + values))
        return planner

    def _database_units(self, paths: list[str]) -> list[Unit]:
        """With paths as well, only the entries for them."""
        from oclsema.project.database import read_database
        from oclsema.project.roots import is_within

        units = [unit for database in self.databases for unit in read_database(database)]
        chosen: set[Unit] = set()
        for path in paths:
            own = {unit for unit in units if is_within(os.path.realpath(unit.paths()[0]), os.path.realpath(path))}
            if not own and not self.allow_empty:
                raise UsageError(f"the compile database has no kernels in '{path}'")
            chosen |= own
        return [unit for unit in units if unit in chosen or not paths]

    def _nothing_found(self, planner: Planner) -> str:
        places = self.databases or self.paths or ["."]
        inside = os.path.join(os.path.abspath(places[0]), "*")
        settings = planner.settings_for(inside) if os.path.isdir(places[0]) and not self.databases else None
        if settings and settings.excludes(inside):
            return f"'{places[0]}' is excluded by {settings.origin}"
        hint = (
            "; for kernel code in a C or C++ file, name the file and pass -x cl, -x cuda or -x hip"
            if planner.passed_over or suffix_of(places[0]) in (".h", ".c", ".cpp")
            else ""
        )
        return f"no kernels found in {', '.join(map(repr, places))}{hint}"


def read_request(arguments: list[str], formats: tuple[str, ...]) -> Request:
    request = Request(formats)
    pending = arguments[::-1]
    while pending:
        argument = pending.pop()
        name, equals, value = argument.partition("=")
        following = pending[-1] if pending else ""
        if argument == "--":
            # What follows is a compiler's command line, or else file names.
            if following.startswith("-") or not compiler_named(following):
                request.paths += reversed(pending)
                break
        elif name == "--write-baseline" and (equals or following.endswith(".json")):
            request.write_baseline, request.baseline = True, value if equals else pending.pop()
        elif argument in SWITCHES:
            setattr(request, SWITCHES[argument], True)
        elif name in VALUED:
            if not equals and not pending:
                raise UsageError(f"{name} needs a value")
            request.set(name, value if equals else pending.pop())
        elif argument.startswith("-j"):
            request.set("-j", argument[2:])
        elif takes_value(argument, following):
            request.build_options += [argument, pending.pop()] if pending else [argument]
            if following == "-Xclang" and pending:
                request.build_options.append(pending.pop())
        elif argument.startswith(("-", "@")) and argument != "-":
            if argument.startswith("--") and not request.pasted and name not in flags.WITH_VALUE:
                _refuse_misspelling(name)
            request.build_options.append(argument)
        elif compiler_named(argument) and not request.paths and not os.path.isdir(argument):
            request.build_options.insert(0, argument)
            request.pasted = True
        elif not (os.path.basename(argument) in LAUNCHERS and compiler_named(following)):
            request.paths.append(argument)
    request.paths = [path for path in request.paths if suffix_of(path) not in LINKED_SUFFIXES] or request.paths
    return request


def _refuse_misspelling(name: str) -> None:
    if name not in flags.SWITCHES | flags.SIDES and name not in flags.NO_EFFECT:
        hint = suggestion(name, [*VALUED, *SWITCHES])
        if hint:
            raise UsageError(f"unknown option '{name}'{hint}")


def _choice(name: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise UsageError(f"{name} takes {', '.join(choices[:-1])} or {choices[-1]}, not '{value}'")
    return value


def _count(name: str, value: str) -> int:
    if not value.isdecimal() or len(value) > 9:
        raise UsageError(f"{name} takes a number, not '{value}'")
    return int(value)
