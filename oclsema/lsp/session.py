"""The open files and what they depend on. Nothing here knows the protocol."""

from __future__ import annotations

import os
import re

from oclsema.api.analysis import Analysis
from oclsema.api.merge import report_of
from oclsema.api.pipeline import analyse
from oclsema.api.results import Diagnostic, Report, full_message
from oclsema.diagnostics.catalog.driver import CANNOT_CHECK, INTERNAL_ERROR
from oclsema.diagnostics.catalog.preprocessor import MISSING_HEADER
from oclsema.lsp.cursor import Cursor, offset_of
from oclsema.options.build import UsageError
from oclsema.preprocess.files import FileCache
from oclsema.project.plan import Planner
from oclsema.project.roots import SETTINGS_NAME, ancestors
from oclsema.project.unit import Unit
from oclsema.source import Location

MOST_USERS = 4  # A header may have a thousand users, and each keystroke would wait for them all.

_LINE_DIRECTIVE = re.compile(rb'(#[ \t]*)((?:line[ \t]+)?\d+(?:[ \t]+"[^"\r\n]*")?[ \t\d]*)(?=[\r\n]|\Z)')

Checked = list[tuple[Unit, list[Analysis]]]


class Session:
    """Paths are absolute. Memory is bounded: the file cache is, and only the latest file's analyses are kept."""

    def __init__(self) -> None:
        self.stale: list[str] = []  # Open files whose findings are out of date, the most urgent last.
        self._texts: dict[str, bytes] = {}
        self._files = FileCache(self._texts)
        self._planner = Planner()
        self._depends: dict[str, set[str]] = {}
        self._stamps: dict[str, tuple[int, ...]] = {}
        self._latest: dict[str, Checked] = {}

    def edit(self, path: str, text: str) -> None:
        # An editor shows a file's real lines, so #line is made an empty directive.
        self._texts[path] = _LINE_DIRECTIVE.sub(lambda m: m[1] + b" " * len(m[2]), text.encode(errors="replace"))
        self._depends.setdefault(path, set())
        self._changed(path)
        self.stale = [*(other for other in self.stale if other != path), path]

    def close(self, path: str) -> None:
        self._texts.pop(path, None)
        self._depends.pop(path, None)
        self.stale = [other for other in self.stale if other != path]
        self._changed(path)
        self._watch()

    def replan(self) -> None:
        """After a save, any file may belong to other units or have other options."""
        self._planner = Planner()
        self._latest.clear()
        self.stale = list(dict.fromkeys([*self._texts, *self.stale][::-1]))[::-1]

    def look_at_disk(self) -> None:
        """Not every editor can watch files, so we compare their stamps."""
        for path, known in self._stamps.items():
            if (stamp := _stamp(path)) != known:
                self._stamps[path] = stamp
                self._changed(path)
                self._planner = Planner()

    def check_next(self) -> tuple[str, list[Diagnostic]]:
        """A stale file, and the findings of the units that it is part of."""
        self.look_at_disk()
        path = self.stale.pop()
        try:
            checked = self._checked(path)
        except Exception as error:  # In the settings, or in finding the units. Silence would pass for a clean file.
            rule = CANNOT_CHECK if isinstance(error, UsageError | OSError) else INTERNAL_ERROR
            return path, [Diagnostic("error", rule.code, str(error), Location(path, 0, 0, 0, ""))]
        return path, [found for unit, analyses in checked for found in _findings(report_of(unit, analyses))]

    def cursor(self, path: str, line: int, column: int) -> Cursor | None:
        """None where the place is in no kernel. Lines and columns are as in a `Location`."""
        try:
            checked = self._checked(path) if path in self._texts else []
        except UsageError:
            return None
        for unit, analyses in checked:
            for analysis in sorted(analyses, key=lambda each: each.side != "device"):
                for file in analysis.stream.files if analysis.program else []:
                    if os.path.abspath(file.path) == path and (offset := offset_of(file, line, column)) is not None:
                        return Cursor(unit, analysis, analyses, self._files, file, offset)
        return None

    def _changed(self, path: str) -> None:
        self._files.forget(path)
        self._latest.clear()
        self.stale[:0] = [user for user, read in self._depends.items() if path in read and user not in self.stale]

    def _checked(self, path: str) -> Checked:
        if path not in self._latest:
            self._latest.clear()
            folders = ancestors(os.path.dirname(path))
            depends = {os.path.join(folder, name) for folder in folders for name in (SETTINGS_NAME, "pyproject.toml")}
            self._depends[path] = depends
            try:
                self._latest[path] = self._analyse(path)
                depends.update(_inputs(self._latest[path]))
            finally:
                self._watch()
        return self._latest[path]

    def _analyse(self, path: str) -> Checked:
        self._planner.overlay = self._texts
        self._planner.passed_over.clear()
        units = [*self._planner.plan([path]), *filter(None, [self._planner.passed_over.get(path)])]
        own = [unit for unit in units if not unit.included and unit.paths() == [path]]
        users = [unit for unit in units if not unit.included and unit not in own][:MOST_USERS]
        checked = [(unit, analyse(unit, self._files)) for unit in own + users]
        if path not in _inputs(checked):  # What seemed to include it does not.
            checked += [(unit, analyse(unit, self._files)) for unit in units if unit.included]
        return checked

    def _watch(self) -> None:
        watched = {path for depends in self._depends.values() for path in depends}
        for path in self._stamps.keys() - watched:
            self._files.forget(path)
        self._stamps = {path: self._stamps[path] if path in self._stamps else _stamp(path) for path in watched}


def _findings(report: Report) -> list[Diagnostic]:
    """With a hint for a unit that is skipped, which would otherwise look clean."""
    if report.skipped:
        place = Location(report.file, max(report.line, 1), 0, 0, "")
        return [Diagnostic("hint", "skipped", f"not checked: {report.skipped}", place)]
    for found in report.diagnostics:
        found.message = full_message(found, report)
    return report.diagnostics


def _inputs(checked: Checked) -> set[str]:
    """The files that were read, and the places where a missing header would be found."""
    paths: list[str] = []
    for unit, analyses in checked:
        for analysis in analyses:
            read = [*unit.paths(), *(file.path for file in analysis.stream.files)]
            paths += read + analysis.options.builtin_tables
            folders = {*map(os.path.dirname, read), *analysis.options.include_paths}
            missing = [name for _, name in analysis.stream.missing_headers]
            missing += [found.subject for found in analysis.findings if found.rule is MISSING_HEADER]
            paths += [os.path.join(folder, name) for name in missing for folder in folders]
    return set(map(os.path.abspath, paths))


def _stamp(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
