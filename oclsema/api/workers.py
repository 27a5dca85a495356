"""A pool of processes that outlives the death of any of them."""

from __future__ import annotations

import gc
import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from oclsema.api.interrupt import die_of_interrupt
from oclsema.api.results import Diagnostic, Report
from oclsema.diagnostics.catalog.driver import INTERNAL_ERROR
from oclsema.preprocess.files import FileCache
from oclsema.project.unit import Unit

Check = Callable[[Unit, FileCache], Report]
IsSpent = Callable[[], bool]  # Whether a worker is to be replaced, now that it has checked a unit.


class Worker:
    """Takes its units from the front of `share`. Neighbours tend to have the same headers, which it has lexed."""

    def __init__(self, units: list[Unit], check: Check, is_spent: IsSpent, share: deque[int]) -> None:
        self.units = units
        self.check = check
        self.is_spent = is_spent
        self.share = share
        self.current = -1
        self.start()

    def start(self) -> None:
        context = (
            multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")
        )
        self.connection, theirs = context.Pipe()
        arguments = theirs, self.connection, self.units, self.check, self.is_spent
        self.process = context.Process(target=_serve, args=arguments)
        self.process.start()
        theirs.close()

    def take_next(self, others: list[Worker]) -> bool:
        """When its own share is done, it takes every other unit of the longest, which splits a run of large ones."""
        if not self.share:
            longest = max((other.share for other in others), key=len)
            left = list(longest)
            longest.clear()
            longest.extend(left[1::2])
            self.share.extend(left[::2])
        if not self.share:
            return False
        self.current = self.share.popleft()
        with suppress(OSError):  # If it has died, `result` will find out.
            self.connection.send(self.current)
        return True

    def result(self) -> Report:
        try:
            answer: tuple[Report, bool] = self.connection.recv()
        except (EOFError, OSError):
            return _lost(self.units[self.current], self.replace())
        report, spent = answer
        if spent:
            self.replace()
        return report

    def replace(self) -> int:
        """Start a new process, and give the exit status of the old."""
        self.stop()
        status = self.process.exitcode or 0
        self.start()
        return status

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def run_in_workers(
    units: list[Unit], count: int, check: Check, is_spent: IsSpent, done: Callable[[], None]
) -> Iterator[Report]:
    """Yield the reports in the order of the units, and call `done` as soon as each is ready."""
    bounds = [len(units) * number // count for number in range(count + 1)]
    workers: list[Worker] = []
    finished: dict[int, Report] = {}
    try:
        for number in range(count):
            workers.append(Worker(units, check, is_spent, deque(range(bounds[number], bounds[number + 1]))))
        busy = [worker for worker in workers if worker.take_next(workers)]
        for index in range(len(units)):
            while index not in finished:
                ready = wait([worker.connection for worker in busy])
                for worker in [worker for worker in busy if worker.connection in ready]:
                    finished[worker.current] = worker.result()
                    done()
                    if not worker.take_next(workers):
                        busy.remove(worker)
                        worker.process.kill()  # Its memory is given back while the others finish.
            yield finished.pop(index)
    finally:
        for worker in workers:
            worker.stop()


def _serve(connection: Connection, parents_end: Connection, units: list[Unit], check: Check, is_spent: IsSpent) -> None:
    parents_end.close()  # Or the parent's death would go unnoticed.
    die_of_interrupt()
    gc.disable()
    gc.freeze()  # What it inherits is not its own litter.
    files = FileCache()
    try:
        while True:
            connection.send((check(units[connection.recv()], files), is_spent()))
    except (EOFError, OSError):
        os._exit(0)


def _lost(unit: Unit, status: int) -> Report:
    how = f"was stopped by signal {-status}" if status < 0 else f"ended with status {status}"
    message = f"the process checking this unit {how}"
    report = Report(unit.file)
    report.diagnostics = [Diagnostic("error", INTERNAL_ERROR.code, message, unit.location())]
    return report
