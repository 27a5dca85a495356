"""Decides which units to check for the paths that were asked for, and gives each its options."""

from __future__ import annotations

import os

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.project.roots import ancestors, is_within, project_root, settings_file_in
from oclsema.project.unit import HOST_SUFFIXES, KERNEL_SUFFIXES, Layer, Unit, suffix_of
from oclsema.source import SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.options.devices import Device
    from oclsema.project.settings import Program, Settings
    from oclsema.project.tree import Tree


class Planner:
    """`layers`, `devices` and `matrix` are the command's own, and win over the settings'."""

    def __init__(self, layers: list[Layer] | None = None) -> None:
        self.layers = layers or []
        self.devices: list[Device] = []
        self.matrix: dict[str, list[str]] = {}
        self.settings_file: str | None = None  # Used for every file. Empty for none; None to look for them.
        self.overlay: dict[str, bytes] = {}  # An editor's texts, by their absolute paths.
        self.passed_over: dict[str, Unit] = {}  # Files taken for host code, which have kernels outside any string.
        self._settings: dict[str, Settings | None] = {}
        self._trees: dict[tuple[str, Settings | None, bool], Tree] = {}

    def plan(self, paths: list[str]) -> list[Unit]:
        """A unit that several of the paths lead to is planned once."""
        units: list[Unit] = []
        planned: set[object] = set()
        for path in paths:
            for found in self._units_of_folder(path) if os.path.isdir(path) else [self._units_of_named_file(path)]:
                units += [unit for unit in found if _identity(unit) not in planned]
                planned.update(map(_identity, found))
        return units

    def units_in_text(self, file: SourceFile) -> list[Unit]:
        """For text that stands in for a file: the programs that list the file, or else the text alone."""
        whole = os.path.abspath(file.path)
        self.overlay[whole] = file.data
        settings = self.settings_for(whole)
        users = self._users_of(whole, settings) if settings and settings.programs else []
        programs = [unit for unit in users if whole in unit.sources]
        for unit in programs:
            unit.sources = [file if source == whole else source for source in unit.sources]
        if programs or (suffix_of(whole) in HOST_SUFFIXES and not self._has_language(whole)):
            return programs or self.units_in_host_file(file.path)
        return [self.configure(Unit(file.path, [file]))]

    def in_its_project(self, path: str) -> str:
        """A link from outside into a project leads to that project's settings."""
        real = os.path.realpath(path)
        own, linked = (os.path.join(place, "*") if os.path.isdir(place) else place for place in (path, real))
        return (
            real if real != os.path.abspath(path) and not self.settings_for(own) and self.settings_for(linked) else path
        )

    def units_in_host_file(self, path: str) -> list[Unit]:
        from oclsema.project.embedded import find_kernels, has_bare_kernels

        file = SourceFile(path, self.read(path))
        units = [self.configure(unit) for unit in find_kernels(file)]
        if not units and has_bare_kernels(file):
            reason = "it has kernels, but its suffix does not give their language: name it, with -x cl, cuda or hip"
            self.passed_over[os.path.abspath(path)] = _skipped(path, reason)
        return units

    def configure(self, unit: Unit, program: Program | None = None) -> Unit:
        """Add what the settings and the command say."""
        settings = self.settings_for(unit.location().file) if program is None else program.settings
        unit.layers = unit.layers + self.layers
        if settings or self.devices or self.matrix:
            from oclsema.project.configure import apply_settings

            apply_settings(unit, settings, program, self.devices, self.matrix, self.layers)
        return unit

    def settings_for(self, path: str) -> Settings | None:
        """The nearest above a file."""
        if self.settings_file is not None:
            return self._read_settings(self.settings_file)
        folder = os.path.dirname(os.path.abspath(path))
        unknown = []
        for above in ancestors(folder):
            if above not in self._settings:
                unknown.append(above)
                self._settings[above] = self._read_settings(settings_file_in(above))
            if self._settings[above] is not None or above not in unknown:
                break
        self._settings |= dict.fromkeys(unknown, self._settings[above])
        return self._settings[folder]

    def read(self, path: str) -> bytes:
        """Only to decide what to check. If a unit's file cannot be read, checking it says so."""
        if os.path.abspath(path) in self.overlay:
            return self.overlay[os.path.abspath(path)]
        try:
            with open(path, "rb") as file:
                return file.read() if os.fstat(file.fileno()).st_size <= limits.FILE_BYTES else b""
        except OSError:
            return b""

    def _read_settings(self, path: str) -> Settings | None:
        if path and path not in self._settings:
            from oclsema.project.settings import read_settings

            self._settings[path] = read_settings(path)
        return self._settings.get(path)

    def _tree(self, folder: str, settings: Settings | None, guessed: bool = False) -> Tree:
        from oclsema.project.tree import Tree

        key = os.path.abspath(folder), settings, guessed
        if key not in self._trees:
            self._trees[key] = Tree(self, *key)
        return self._trees[key]

    def _units_of_folder(self, folder: str) -> list[list[Unit]]:
        """The folder's own units, and then, for each of its fragments, the units elsewhere that use it."""
        settings = self.settings_for(os.path.join(folder, "*"))
        whole = os.path.abspath(folder)
        root = settings.folder if settings and is_within(whole, settings.folder) else whole
        units = self._tree(root, settings).units_under(whole)
        if settings or project_root(whole, []) == whole:
            return [units]
        alone = [unit for unit in units if unit.sources == [unit.file] and not unit.included]
        users = {unit: found for unit in alone if (found := self._users_of(unit.file, self.settings_for(unit.file)))}
        return [[self.left_to_others(unit.file) if unit in users else unit for unit in units], *users.values()]

    def _units_of_named_file(self, path: str) -> list[Unit]:
        whole = os.path.abspath(path)
        if not os.path.isfile(path) and whole not in self.overlay:
            return [self.configure(Unit(path))]  # A pipe is read once, and a missing file is reported in its turn.
        settings = self.settings_for(path)
        if settings and settings.excludes(whole):
            return [_skipped(path, f"excluded by {settings.origin}")] if suffix_of(path) in KERNEL_SUFFIXES else []
        users = self._users_of(whole, settings)
        if suffix_of(path) in HOST_SUFFIXES and not self._has_language(path):
            units = users + self.units_in_host_file(path)
            if users:
                self.passed_over.pop(whole, None)
                units.append(_skipped(path, "no #include of it is reached with these options"))
                units[-1].included = True
            return units
        if any(whole in unit.paths() for unit in users):
            return users
        return [*users, self.left_to_others(path)] if users else [self.configure(Unit(path))]

    def _has_language(self, path: str) -> bool:
        """Whether the options make kernel code of a file that could be host code."""
        options = self.configure(Unit(path)).options(default_language="")
        return suffix_of(path) != ".py" and options.language != ""

    def _users_of(self, path: str, settings: Settings | None) -> list[Unit]:
        """Without settings, a file that has kernels of its own is taken at its word, and nothing is searched."""
        if settings:
            return self._tree(settings.folder, settings).units_using(path)
        if suffix_of(path) == ".py" or (suffix_of(path) in KERNEL_SUFFIXES and self._mentions_kernels(path)):
            return []
        return self._tree(project_root(os.path.dirname(path), []), None, guessed=True).units_using(path)

    def _mentions_kernels(self, path: str) -> bool:
        text = self.read(path)
        return suffix_of(path) in (".cu", ".hip") or b"kernel" in text or b"KERNEL" in text

    def left_to_others(self, path: str) -> Unit:
        import re

        unit = self.configure(Unit(path))
        unit.included = True
        if not re.search(rb"\b(__)?kernel\s+(void|__attribute__)|\b__global__\b", self.read(path)):
            unit.doubt = "it needs the file that includes it, and no #include of it is reached with these options"
        return unit


def _skipped(path: str, reason: str) -> Unit:
    unit = Unit(path)
    unit.skipped = reason
    return unit


def _identity(unit: Unit) -> object:
    return *map(os.path.abspath, unit.paths()), unit.line, unit.included, *(layer.origin for layer in unit.layers)


def require_files(paths: list[str]) -> None:
    for path in paths:
        if not os.path.exists(path):
            raise UsageError(f"there is no file or folder '{path}'")
