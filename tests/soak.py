"""Feeds one reader damaged and generated input for as long as asked, and keeps whatever crashes it or hangs it.

    python tests/soak.py opencl --minutes 10 --seed 1 [FOLDER of real files ...]

It tests the installed oclsema, through the command. After a crash of the process, the input is in `current.*`.
"""

import argparse
import contextlib
import faulthandler
import io
import os
import random
import re
import sys
import time
from pathlib import Path

from hypothesis.errors import UnsatisfiedAssumption

from oclsema.cli.main import run
from oclsema.strategies import cuda, dialects, probes
from oclsema.strategies.program import Choices

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = {
    "preprocessor": {".cl", ".cu", ".h", ".cuh"},
    "opencl": {".cl"},
    "cxx": {".cu", ".hip", ".cuh"},
    "tables": {".table"},
    "hosts": {".py", ".c", ".cpp"},
}
PIECE = re.compile(rb"\s+|\w+|\"(?:\\.|[^\"\\\n])*\"|[-+*/%<>=!&|^:#.]+|.", re.DOTALL)
DIRECTIVES = b"""#if #ifdef #elif #else #endif #define #undef #include #line #pragma #embed # ## __VA_ARGS__ __VA_OPT__(
_Pragma( __LINE__ __COUNTER__ __has_include( defined ... ( ) , /* */ // " ' R"( ??/ \\""".split()
LARGEST = 60_000
SECONDS = 20


def generated(reader, rng):
    choose = Choices(rng.randint)
    if reader == "cxx":
        return cuda.faulty_program(choose).source.encode(), ".cu"
    source = probes.probe_program(choose, dialects.dialect_of((rng.choice(["-cl-std=CL1.2", "-cl-std=CL2.0"]),))).source
    if reader != "hosts":
        return source.encode(), ".cl"
    if rng.random() < 0.5:
        return f'import pyopencl as cl\ntext = """{source}"""\ncl.Program(c, text).build("-DA=1")\n'.encode(), ".py"
    lines = "\n".join('"' + line.replace('"', '\\"') + '\\n"' for line in source.splitlines())
    return f'const char *text = {lines};\nvoid f() {{ clBuildProgram(p, 0, 0, "-DA=1", 0, 0); }}\n'.encode(), ".c"


def damaged(data, spare, rng):
    pieces = PIECE.findall(data) or [b""]
    for _ in range(rng.choice([1, 1, 2, 4, 10, 40])):
        at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        span = rng.choice([1, 1, 1, 3, 10, 50])
        inserted = [
            [],
            [rng.choice(spare)],
            [b"\n", rng.choice(spare), b" "],
            pieces[other : other + span],
            pieces[at : at + span] * rng.choice([2, 2, 30, 1500]),
            [rng.randbytes(rng.randint(1, 3))],
        ]
        pieces[at : at + rng.choice([0, span])] = rng.choices(inserted, [20, 30, 10, 30, 3, 3])[0] or [b" "]
    return b"".join(pieces)[: 5 * LARGEST]


def command(reader, path, beside, rng):
    if reader == "tables":
        return ["check", "--builtins", str(path), str(ROOT / "examples" / "blur.cl")]
    if reader == "hosts":
        return ["check", "-v", str(path)]
    options = [f"-I{beside}", "-Wall", str(path)]
    if path.suffix in (".cl", ".h"):
        options += ["-xcl", rng.choice(["-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0"])]
    if reader == "preprocessor" and rng.random() < 0.7:
        return ["check", "-E", *options]
    return ["inspect", *options[:1], *options[2:]] if rng.random() < 0.1 else ["check", *options]


def failure(arguments):
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True)
    faulthandler.dump_traceback_later(SECONDS, exit=True, file=sys.__stderr__)
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            run([*arguments, "--no-settings", "-j1"])
    except Exception as error:
        return repr(error)
    found = re.search(rb"oclsema failed at .*", output.buffer.getvalue())
    return found and found[0].decode()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reader", choices=SUFFIXES)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", type=Path, default=Path("fuzz-findings"), dest="kept")
    asked = parser.parse_intermixed_args()
    reader, rng = asked.reader, random.Random(asked.seed)
    asked.kept, asked.folders = asked.kept.resolve(), [folder.resolve() for folder in asked.folders]
    (asked.kept / ".git").mkdir(parents=True, exist_ok=True)  # So that oclsema searches no further up for a project.
    os.chdir(asked.kept)
    faulthandler.enable()

    pools = []
    for folder in [ROOT / ("builtins/opencl" if reader == "tables" else "tests/cases"), *asked.folders]:
        paths = [path for path in sorted(folder.rglob("*")) if path.suffix in SUFFIXES[reader] and path.is_file()]
        paths = [path for path in paths if path.stat().st_size < LARGEST]
        pools += [[path for path in paths if reader != "hosts" or re.search(rb"kernel\s+void", path.read_bytes())]]
    pools = [pool for pool in pools if pool]

    count, failures, end = 0, set(), time.monotonic() + 60 * asked.minutes
    while time.monotonic() < end:
        if pools and (reader == "tables" or rng.random() < 0.75):
            real = rng.choice(rng.choice(pools))
            data, suffix, beside = real.read_bytes(), real.suffix, real.parent
        else:
            try:
                (data, suffix), beside = generated(reader, rng), asked.kept
            except UnsatisfiedAssumption:
                continue
        spare = DIRECTIVES if reader == "preprocessor" else PIECE.findall(data) + DIRECTIVES
        path = asked.kept / f"current{suffix}"
        path.write_bytes(damaged(data, spare, rng))
        arguments = command(reader, path, beside, rng)
        count += 1
        if (problem := failure(arguments)) and problem[:60] not in failures:
            failures.add(problem[:60])
            saved = path.rename(path.with_stem(f"{asked.seed}-{count}"))
            print(f"{saved}: {problem}\n  oclsema {' '.join(arguments)}", flush=True)
    print(f"{reader}: {count:,} inputs, {len(failures)} kinds of failure")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
