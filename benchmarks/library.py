"""The library in a warm process, against a Clang process and an OpenCL driver's own build."""

import os
import time
import warnings
from functools import partial

import command
import oclsema
from measure import CLANG, OCLSEMA, FailedRun, print_head, print_row, run


def drivers():
    """A function that builds a program with no cache, by the name of the first OpenCL platform, if there is one."""
    os.environ["POCL_KERNEL_CACHE"] = "0"
    os.environ["PYOPENCL_NO_CACHE"] = "1"
    try:
        import pyopencl as cl

        platform = cl.get_platforms()[0]
        context = cl.Context(platform.get_devices()[:1])
    except Exception:
        return {}
    warnings.simplefilter("ignore", cl.CompilerWarning)
    name = platform.name.replace("Portable Computing Language", "PoCL")
    return {f"{name} build": lambda source: cl.Program(context, source).build()}


def warm_calls(bench):
    units = {lines: command.generated_units(bench, 1, lines)[0] for lines in (100, 2000)}
    sources = {lines: unit.file.read_text() for lines, unit in units.items()}
    for source in sources.values():
        if errors := oclsema.check_source(source).errors:
            raise FailedRun(errors[0])
    # Ours come first: PyOpenCL and NumPy would give the cycle collector a larger heap to walk.
    ours = {lines: bench.time(partial(oclsema.check_source, source), 100) for lines, source in sources.items()}
    builders = drivers()
    for lines, source in sources.items():
        peers = command.with_clang(bench, [units[lines]], 20)
        peers |= {name: bench.time(partial(build, source), 5) for name, build in builders.items()}
        bench.record(f"check_source, {lines:,} lines", ours[lines], peers)


def fuzzing(bench):
    print_head("Work", "Programs each second")
    count = bench.size(200)
    if CLANG:
        against = f"{CLANG} -fsyntax-only {{options}} {{file}}"
        start = time.perf_counter()
        run([OCLSEMA, "fuzz", "--seed", "1", "--count", str(count), "--against", against, "-o", bench.folder], (0, 1))
        print_row("oclsema fuzz against Clang", f"{count / (time.perf_counter() - start):.1f}")
