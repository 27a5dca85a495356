"""`oclsema fuzz`: compares a compiler with oclsema on generated programs."""

from __future__ import annotations

import argparse
import importlib.util
import os
import random
import shlex
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from oclsema.diagnostics.escape import printable
from oclsema.options.build import UsageError
from oclsema.options.parse import as_arguments

if TYPE_CHECKING:
    from oclsema.strategies.campaign import Campaign, Case, Difference

PROGRESS_SECONDS = 10  # Between lines of progress, where they cannot overwrite each other.


def run(arguments: list[str]) -> int:
    asked = _parse(arguments)
    if importlib.util.find_spec("hypothesis") is None:
        raise UsageError("fuzzing needs an extra: pip install 'oclsema[fuzz]'")
    from oclsema.strategies.campaign import KINDS, Campaign
    from oclsema.strategies.compiler import Compiler

    compiler = Compiler(asked.against, asked.timeout)
    campaign = Campaign(compiler, asked.seed, asked.x, tuple(as_arguments(asked.options)), asked.kind or list(KINDS))
    campaign.prepare()
    print(f"seed {asked.seed}", *map(printable, campaign.notes), sep="\n", flush=True)

    progress = Progress(asked.count)
    seen: Counter[tuple[str, str]] = Counter()
    try:
        for case, difference in _results(campaign, asked.count, asked.jobs):
            if difference is not None:
                seen[difference.key] += 1
                if seen[difference.key] == 1:
                    progress.clear()
                    _save(campaign, *campaign.shrink(case, difference), Path(asked.output))
            progress.advance(seen.total())
    finally:
        progress.clear()
        found = f"{seen.total()} disagreeing, in {len(seen)} way{'s' * (len(seen) > 1)}" if seen else "no disagreement"
        print(f"{progress.done} program{'s' * (progress.done != 1)}: {found}", flush=True)
    return 1 if seen else 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    def positive(text: str) -> int:
        if not text.isdecimal() or int(text) == 0:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above zero")
        return int(text)

    parser = argparse.ArgumentParser(
        "oclsema fuzz", description="Compare a compiler with oclsema on generated programs."
    )
    add = parser.add_argument
    add("--against", required=True, metavar="COMMAND", help="as in 'clang-22 -fsyntax-only {options} {file}'")
    add("-n", "--count", type=positive, default=1000, help="how many programs (default: 1000)")
    add("--seed", type=int, default=random.randrange(10**6), help="repeat the run that printed this seed")
    add("-x", choices=["cl", "cuda"], default="cl", help="the language (default: cl)")
    add("--options", default="", help="fixed build options, instead of drawn versions and features")
    add("--kind", action="append", choices=["valid", "faulty", "probe"], help="only these programs; may be repeated")
    add("-o", "--output", default="fuzz-findings", metavar="FOLDER", help="for shrunk files (default: fuzz-findings)")
    add(
        "--timeout", type=positive, default=20, metavar="SECONDS", help="when the compiler counts as hung (default: 20)"
    )
    add("-j", "--jobs", type=positive, default=min(os.cpu_count() or 1, 4), help="compilers to run at once")
    if "--options" in arguments[:-1]:  # Its value starts with a dash, which argparse takes only after `=`.
        at = arguments.index("--options")
        arguments = [*arguments[:at], f"--options={arguments[at + 1]}", *arguments[at + 2 :]]
    return parser.parse_args(arguments)


def _results(campaign: Campaign, total: int, jobs: int) -> Iterator[tuple[Case, Difference | None]]:
    """In order, so that a run repeats whatever the number of jobs."""
    with ThreadPoolExecutor(jobs) as pool:
        waiting: deque[tuple[Case, Future[Difference | None]]] = deque()
        for index in range(total):
            case = campaign.case(index)
            waiting.append((case, pool.submit(campaign.compare, case)))
            while waiting and (len(waiting) > jobs or index == total - 1):
                case, result = waiting.popleft()
                yield case, result.result()


def _save(campaign: Campaign, case: Case, difference: Difference, folder: Path) -> None:
    """The notes go last in the file, so that line numbers hold. No earlier finding is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{campaign.seed}-{case.index}"
    paths = (folder / f"{stem}{f'-{copy}' * (copy > 1)}{case.program.suffix}" for copy in count(1))
    path = next(path for path in paths if not path.exists())
    notes = [
        f"{difference.summary}: {difference.detail}",
        shlex.join(campaign.compiler.command(case.their_options, str(path))),
        shlex.join(["oclsema", "check", *case.program.options, str(path)]),
    ]
    comments = "".join(f"// {printable(note).rstrip(chr(92) + ' ')}\n" for note in notes)
    path.write_text(f"{case.program.source}\n{comments}", encoding="utf-8")
    print(printable(f"{path}: {notes[0]}"), flush=True)


class Progress:
    def __init__(self, total: int) -> None:
        self.total = total
        self.done = 0
        self.started = self.shown = time.monotonic()
        self.live = sys.stderr.isatty()

    def advance(self, differences: int) -> None:
        self.done += 1
        now = time.monotonic()
        if now - self.shown >= (0.1 if self.live else PROGRESS_SECONDS):
            self.shown = now
            rate = self.done / (now - self.started)
            line = f"{self.done} of {self.total} programs, {rate:.0f} a second, {differences} disagreeing"
            print(f"\r{line}\x1b[K" if self.live else line + "\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
