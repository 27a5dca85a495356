"""CUDA, against the least work in which nvcc and Clang check both sides. They read the toolkit's headers; we do not."""

import shutil
from itertools import islice

import command
import generated
import real
from measure import CLANG, OCLSEMA, FailedRun, peak_megabytes, succeeds


def compilers(bench):
    found = {}
    if shutil.which("nvcc"):
        found["nvcc"] = ["nvcc", "-arch=sm_75", "-fdevice-syntax-only", "-c", "-o", bench.folder / "out.o"]
    if CLANG:
        # Clang's CUDA prelude includes a header of cuRAND, which not every toolkit has and no input here uses.
        spare = bench.write("spare/curand_mtgp32_kernel.h", "").parent
        found["Clang"] = [CLANG, "-fsyntax-only", "-w", "--cuda-gpu-arch=sm_75", "-idirafter", spare]
    empty = bench.write("empty.cu", "")
    return {name: start for name, start in found.items() if succeeds([*start, empty])}


def against_compilers(bench):
    peers = compilers(bench)
    if bench.offline:
        units = [real.Unit(bench.write(f"k{n}.cu", generated.instantiations(5 * n)), []) for n in range(1, 5)]
    else:
        units = real.cuda_units()[::2]
    # Some files need macros from their host code. The quickest peer decides which do not.
    judge = next(iter(peers.values()), [OCLSEMA, "check"])
    accepted = (unit for unit in units if succeeds([*judge, *unit.options, unit.file]))
    units = list(islice(accepted, 2 if bench.quick else None))
    if not units:
        raise FailedRun(f"{judge[0]} accepts none of the files")

    theirs = {
        name: bench.time_commands([[*start, *unit.options, unit.file] for unit in units], 1)
        for name, start in peers.items()
    }
    each = [command.ours(unit) for unit in units]
    bench.record(
        f"One CUDA file (mean of {len(units)})",
        bench.time_commands(each, 3) / len(units),
        {name: seconds / len(units) for name, seconds in theirs.items()},
        max(map(peak_megabytes, each)),
    )
    together = [OCLSEMA, "check", "-j1", "-p", command.database(bench, units)]
    seconds = bench.time_commands([together], 5)
    bench.record(f"{len(units)} CUDA files, -j1", seconds, theirs, peak_megabytes(together))
