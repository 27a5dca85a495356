"""The units of a folder: its programs, its kernel files that nothing includes, and the kernels in its host code."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.project.includes import IncludeGraph
from oclsema.project.roots import is_within
from oclsema.project.unit import HOST_SUFFIXES, KERNEL_SUFFIXES, Unit, suffix_of
from oclsema.project.walk import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.project.plan import Planner
    from oclsema.project.settings import Program, Settings


class Tree:
    """All paths here are absolute."""

    def __init__(self, planner: Planner, root: str, settings: Settings | None, guessed: bool = False) -> None:
        self.planner = planner
        self.root = root
        # In a folder that is only guessed to be the project, settings further down may be anybody's.
        found = {path: None if guessed else planner.settings_for(path) for path in _files_under(root, guessed)}
        self.files = [path for path, own in found.items() if not (own and own.excludes(path))]
        self.files = [path for path in self.files if not (settings and settings.excludes(path))]
        self.programs = [
            (program, files)
            for own in dict.fromkeys([settings, *found.values()])
            for program in (own.programs if own else [])
            for files in self._expand(program, list(found))
        ]
        self.in_programs = {path for _, files in self.programs for path in files}
        kernel_files = [path for path in self.files if suffix_of(path) in KERNEL_SUFFIXES]
        self.graph = IncludeGraph(found, planner.read)
        self.included = self.graph.reached_from([*kernel_files, *self.in_programs])
        self.kernel_files = [path for path in kernel_files if path not in self.in_programs]

    def units_under(self, folder: str) -> list[Unit]:
        """Those that are in the folder, and those through which a file in it is checked."""
        files = [path for path in self.files if is_within(path, folder)]
        if folder != self.root and not files:  # It is ignored or excluded, but was asked for by name.
            return Tree(self.planner, folder, None).units_under(folder)
        kernel_files = [path for path in self.kernel_files if is_within(path, folder)]
        used = [path for path in self.in_programs | self.included if is_within(path, folder)]
        units = self._units_reaching({*kernel_files, *used})
        for path in files:
            if suffix_of(path) in HOST_SUFFIXES and path not in self.in_programs and path not in self.included:
                units += self.planner.units_in_host_file(path)
        return units + [self.planner.left_to_others(path) for path in kernel_files if path in self.included]

    def units_using(self, path: str) -> list[Unit]:
        """The programs that list a file and the units that include it."""
        return self._units_reaching({path}) if path in self.included or path in self.in_programs else []

    def _units_reaching(self, wanted: set[str]) -> list[Unit]:
        def reaches(files: list[str]) -> bool:
            return not (wanted.isdisjoint(files) and wanted.isdisjoint(self.graph.reached_from(files)))

        units = [self._unit(program, files) for program, files in self.programs if reaches(files)]
        for path in self.kernel_files:
            if path not in self.included and reaches([path]):
                units.append(self.planner.configure(Unit(path)))
        return units

    def _unit(self, program: Program, files: list[str]) -> Unit:
        name = program.name if program.name and not program.each else files[-1]
        return self.planner.configure(Unit(name, list(files)), program)

    def _expand(self, program: Program, found: list[str]) -> list[list[str]]:
        if program.each is None:
            return [program.files]
        matches = [path for path in found if program.each.verdict(path) and path not in program.files]
        if not matches and is_within(program.settings.folder, self.root):
            raise UsageError(f"{program.origin}: 'each' matches no file")
        return [[*program.files, path] for path in matches if not program.settings.excludes(path)]


def _files_under(root: str, guessed: bool) -> Iterator[str]:
    return islice(walk(root), limits.SEARCH_FILES if guessed else None)
