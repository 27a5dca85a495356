"""The library in a warm process, against a Clang process and an OpenCL driver's own build."""

import os
import time
import warnings

import command
import oclsema
from measure import CLANG, OCLSEMA, FailedRun, print_head, print_row, run


def driver():
    """The first OpenCL platform's name, and a function that builds a program there with no cache."""
    os.environ["POCL_KERNEL_CACHE"] = "0"
    os.environ["PYOPENCL_NO_CACHE"] = "1"
    try:
        import pyopencl as cl

        platform = cl.get_platforms()[0]
        context = cl.Context(platform.get_devices()[:1])
    except Exception:
        return None
    warnings.simplefilter("ignore", cl.CompilerWarning)
    name = platform.name.replace("Portable Computing Language", "PoCL")
    return f"{name} build", lambda source: cl.Program(context, source).build()


def warm_calls(bench):
    builder = driver()
    for lines, rounds in ((100, 300), (2000, 30)):
        (unit,) = command.generated_units(bench, 1, lines)
        source = unit.file.read_text()
        if not (report := oclsema.check_source(source)).ok:
            raise FailedRun(report.errors[0])
        seconds = bench.time(lambda source=source: oclsema.check_source(source), rounds)
        peers = command.with_clang(bench, [unit], 20)
        if builder:
            name, build = builder
            peers[name] = bench.time(lambda build=build, source=source: build(source), 3)
        bench.record(f"check_source, {lines:,} lines", seconds, peers)


def fuzzing(bench):
    print_head("Work", "Programs each second")
    count = bench.size(200)
    if CLANG:
        against = f"{CLANG} -fsyntax-only {{options}} {{file}}"
        start = time.perf_counter()
        run([OCLSEMA, "fuzz", "--seed", "1", "--count", str(count), "--against", against])
        print_row("oclsema fuzz against Clang", f"{count / (time.perf_counter() - start):.1f}")
