"""Runs commands, and keeps and prints what they took."""

import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass, field
from pathlib import Path

OCLSEMA = shutil.which("oclsema", path=sysconfig.get_path("scripts")) or "oclsema"
CLANG = shutil.which(os.environ.get("CLANG", "clang-22"))

# A child's peak counts its parent's size at the fork, so a bare interpreter starts it.
PEAK_PROBE = """import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)[2]
print(usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))"""


class FailedRun(Exception):
    """The time of a run that failed would say nothing."""


@dataclass
class Timing:
    work: str
    seconds: float
    peers: dict[str, float] = field(default_factory=dict)
    megabytes: float | None = None


@dataclass
class Bench:
    """What one part works with."""

    folder: Path
    quick: bool
    offline: bool
    timings: list[Timing] = field(default_factory=list)

    def __post_init__(self):
        (self.folder / ".git").mkdir()  # So that oclsema looks no further up for a project.

    def size(self, full):
        return max(2, full // 20) if self.quick else full

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def time(self, work, rounds):
        """The median time of a call."""
        times = []
        for _ in range(1 if self.quick else rounds):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    def time_commands(self, commands, rounds):
        """The median time of running them all, one after another."""
        return self.time(lambda: [run(command) for command in commands], rounds)

    def record(self, work, seconds, peers=None, megabytes=None):
        if not self.timings:
            print_head("Work", "oclsema", "Peak memory", "Peers")
        self.timings.append(timing := Timing(work, seconds, peers or {}, megabytes))
        compared = [f"{peer} {spell(took)} ({took / seconds:.1f}x)" for peer, took in timing.peers.items()]
        print_row(work, spell(seconds), f"{megabytes:.0f} MB" if megabytes else "", "; ".join(compared))


def run(command, statuses=(0,)):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode not in statuses:
        raise FailedRun(f"{' '.join(map(str, command))[:300]} exited with {done.returncode}:\n{done.stdout[:1000]}")


def succeeds(command):
    return subprocess.run(command, capture_output=True).returncode == 0


def peak_megabytes(command):
    return float(subprocess.run([sys.executable, "-S", "-c", PEAK_PROBE, *command], capture_output=True).stdout)


def spell(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_head(*titles):
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)
