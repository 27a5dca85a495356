"""Checks many units, in this process or in workers."""

from __future__ import annotations

import gc
import os

from oclsema.api.analysis import Analysis
from oclsema.api.merge import Merger
from oclsema.api.pipeline import check_unit, passes_of, run_pass
from oclsema.api.results import Report
from oclsema.preprocess.files import FileCache
from oclsema.project.unit import Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

UNITS_PER_WORKER = 8  # With fewer, starting a worker costs more than it saves.
UNCOLLECTED = 500_000  # Objects, of about 150 bytes.
# glibc hands each large list's memory back, to fault it in again for the next unit, until it has freed a larger block.
LARGEST_REUSED = 30 << 20

# The last pass is freed only when another starts. After the last of all, the process ends without that work.
_latest: list[Analysis] = []


def run_units(
    units: list[Unit], jobs: int = 1, inspect: bool = False, done: Callable[[], None] = lambda: None
) -> Generator[Report, None, None]:
    """Yield the reports in order. `jobs` is 0 to use as many workers as will pay. `done` is for progress."""
    waiting = [unit for unit in units if unit.included]
    read: set[str] = set()
    for report in _run([unit for unit in units if not unit.included], jobs, inspect, done):
        if waiting:
            read.update(report.files)
        yield report
    read = set(map(os.path.realpath, read))
    yield from _run([unit for unit in waiting if os.path.realpath(unit.file) not in read], jobs, inspect, done)


def check_in_turn(unit: Unit, files: FileCache, inspect: bool) -> Report:
    if inspect:
        return check_unit(unit, files, inspect=True)
    merger = Merger(unit)
    for analysis in passes_of(unit):
        _free_latest()
        run_pass(analysis, unit, files)
        merger.add(analysis)
        _latest.append(analysis)
    return merger.report()


def _run(units: list[Unit], jobs: int, inspect: bool, done: Callable[[], None]) -> Iterator[Report]:
    if len(units) > 1:
        bytes(LARGEST_REUSED)
    workers = min(jobs, len(units)) if jobs else min(_processors(), len(units) // UNITS_PER_WORKER)
    taken = 0
    files = FileCache()
    while workers <= 1 and taken < len(units) and not _is_littered():
        yield check_in_turn(units[taken], files, inspect)
        done()
        taken += 1
    if taken < len(units):
        from functools import partial

        from oclsema.api.workers import run_in_workers

        check = partial(check_in_turn, inspect=inspect)
        yield from run_in_workers(units[taken:], max(workers, 1), check, _is_littered, done)


def _is_littered(times: int = 1) -> bool:
    """The command turns the collector off. Ending a process frees C++'s cycles many times sooner than it would."""
    return not gc.isenabled() and gc.get_count()[0] > times * UNCOLLECTED


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _free_latest() -> None:
    if _latest:
        _latest.pop().release()
        if _is_littered(4):  # Within one unit's configurations, the process cannot be replaced.
            gc.collect(0)
