"""`oclsema check` and `inspect` on OpenCL C, against `clang -fsyntax-only`. Every run is a cold process."""

import json

import generated
import real
from measure import CLANG, OCLSEMA, peak_megabytes, succeeds
from real import Unit


def ours(unit, *more):
    return [OCLSEMA, "check", *more, *unit.options, unit.file]


def clang(unit):
    return [CLANG, "--target=spir64", "-x", "cl", "-cl-std=CL1.2", "-fsyntax-only", "-w", *unit.options, unit.file]


def with_clang(bench, units, rounds):
    return {"Clang": bench.time_commands([clang(unit) for unit in units], rounds)} if CLANG else {}


def usable(units):
    """Those that build with the options that we know of. Clang decides, where it is there to ask."""
    return [unit for unit in units if succeeds(clang(unit) if CLANG else ours(unit))]


def generated_units(bench, count, lines):
    return [Unit(bench.write(f"{lines}/k{n}.cl", generated.opencl(lines, seed=n)), []) for n in range(count)]


def small_units(bench):
    if bench.offline:
        return generated_units(bench, bench.size(90), 200)
    return usable(real.opencl_units()[:: 20 if bench.quick else 1])


def large_units(bench):
    if bench.offline:
        return generated_units(bench, 2, bench.size(20_000))
    return usable(real.hashcat_units()[: 1 if bench.quick else None])


def database(bench, units):
    entries = [
        {"directory": str(bench.folder), "file": str(unit.file), "arguments": ["cc", *unit.options, str(unit.file)]}
        for unit in units
    ]
    return bench.write("compile_commands.json", json.dumps(entries))


def one_by_one(bench, work, units, rounds):
    commands = [ours(unit) for unit in units]
    seconds = bench.time_commands(commands, rounds) / len(units)
    peers = {peer: took / len(units) for peer, took in with_clang(bench, units, rounds).items()}
    bench.record(work, seconds, peers, max(map(peak_megabytes, commands)))


def one_file(bench):
    one_by_one(bench, "One 100-line file", generated_units(bench, 1, 100), 30)
    units = small_units(bench)[::3]
    one_by_one(bench, f"One typical file (mean of {len(units)})", units, 3)


def largest(bench):
    units = large_units(bench)[:5]
    one_by_one(bench, f"One large unit (mean of {len(units)})", units, 3)
    lines = bench.size(100_000)
    one_by_one(bench, f"One file of {lines:,} lines", generated_units(bench, 1, lines), 3)


def tree(bench):
    small, large = small_units(bench), large_units(bench)
    for work, units in [(f"{len(small)} typical units", small), (f"Those and {len(large)} large", small + large)]:
        command = [OCLSEMA, "check", "-p", database(bench, units)]
        serial = bench.time_commands([[*command, "-j1"]], 5)
        bench.record(f"{work}, -j1", serial, with_clang(bench, units, 3), peak_megabytes([*command, "-j1"]))
    bench.record("The same, -j2", bench.time_commands([[*command, "-j2"]], 5), {"-j1": serial})


def features(bench):
    units = small_units(bench)
    listed = ["-j1", "-p", database(bench, units)]
    peers = with_clang(bench, units, 1)
    for work in (["check", "-w"], ["check", "-Wall"], ["check", "--format", "sarif"], ["inspect"]):
        command = [OCLSEMA, *work, *listed]
        seconds = bench.time_commands([command], 3)
        bench.record(f"{' '.join(work)}, {len(units)} units", seconds, peers, peak_megabytes(command))

    (unit,) = generated_units(bench, 1, bench.size(2000))
    devices = [f"--device={name}" for name in ("apple-m1", "intel-hd-630", "mali-g610")]
    command = ours(unit, "-j1", "--matrix", "N=1,2,4,8", *devices)
    seconds = bench.time_commands([command], 5)
    bench.record("4 values on 3 devices", seconds, with_clang(bench, [unit] * 12, 3), peak_megabytes(command))

    count = bench.size(100)
    command = [OCLSEMA, "check", "-j1", bench.write("app.py", generated.pyopencl_program(count))]
    seconds = bench.time_commands([command], 5)
    peers = with_clang(bench, generated_units(bench, count, 100), 1)
    bench.record(f"{count} kernels inside a Python file", seconds, peers, peak_megabytes(command))
