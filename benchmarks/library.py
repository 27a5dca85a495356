"""The library in a warm process, against a Clang process and an OpenCL driver's own build."""

import os
import time
import warnings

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
    return {f"{name} build": lambda source: cl.Program(context, source.decode(errors="replace")).build()}


def warm_calls(bench):
    groups = {f"{lines:,} generated lines": command.generated_units(bench, 1, lines) for lines in (100, 2000)}
    real = [unit for unit in command.small_units(bench) if 80 <= unit.file.read_bytes().count(b"\n") <= 120]
    # With a header it would be far more than 100 lines.
    if alone := [unit for unit in real if b"#include" not in unit.file.read_bytes()]:
        groups = {f"80 to 120 real lines (mean of {len(alone)})": alone} | groups
    sources = {name: [unit.file.read_bytes() for unit in units] for name, units in groups.items()}
    # Ours come first: PyOpenCL and NumPy would give the cycle collector a larger heap to walk.
    ours = {name: each(bench, check, texts, 100) for name, texts in sources.items()}
    builders = drivers()
    for name, units in groups.items():
        peers = {peer: took / len(units) for peer, took in command.with_clang(bench, units, 20).items()}
        peers |= {peer: each(bench, build, sources[name], 3) for peer, build in builders.items()}
        bench.record(f"check_source, {name}", ours[name], peers)


def each(bench, work, sources, rounds):
    return bench.time(lambda: [work(source) for source in sources], rounds) / len(sources)


def check(source):
    if errors := oclsema.check_source(source).errors:
        raise FailedRun(errors[0])


def fuzzing(bench):
    print_head("Work", "Programs each second")
    count = bench.size(200)
    if CLANG:
        against = f"{CLANG} -fsyntax-only {{options}} {{file}}"
        start = time.perf_counter()
        run([OCLSEMA, "fuzz", "--seed", "1", "--count", str(count), "--against", against, "-o", bench.folder], (0, 1))
        print_row("oclsema fuzz against Clang", f"{count / (time.perf_counter() - start):.1f}")
