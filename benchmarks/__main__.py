"""Times the installed oclsema beside its peers, and prints a Markdown table for each part.

Install a compiled wheel with its `fuzz` and `lsp` extras, and run `python benchmarks` with nothing else running.
The peers are clang-22 (or $CLANG), nvcc, and an OpenCL driver through PyOpenCL; one that is missing is left out.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import command
import cuda
import editor
import library
import scaling
from measure import OCLSEMA, Bench, FailedRun

PARTS = {
    "file": command.one_file,
    "tree": command.tree,
    "largest": command.largest,
    "features": command.features,
    "library": library.warm_calls,
    "editor": editor.session,
    "cuda": cuda.against_compilers,
    "fuzz": library.fuzzing,
    "scaling": scaling.each_dimension,
}


def main():
    parser = argparse.ArgumentParser("python benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--offline", action="store_true", help="use generated kernels, not Debian's and PyPI's")
    parser.add_argument("--quick", action="store_true", help="small inputs and one round: a test, not a measurement")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the comparisons, with matplotlib")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - PARTS.keys():
        parser.error(f"no part is named {', '.join(sorted(unknown))}")

    version = subprocess.run([OCLSEMA, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    print(f"{version}; Python {platform.python_version()}; {os.cpu_count()} {platform.machine()} cores")
    timings, failed = [], False
    for name in asked.parts or PARTS:
        print(f"\n### {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder), asked.quick, asked.offline)
            try:
                PARTS[name](bench)
            except FailedRun as error:
                print(f"{name} failed: {error}", file=sys.stderr)
                failed = True
            timings += bench.timings
    if asked.plot:
        import plot

        plot.draw(timings, asked.plot)
    return int(failed)


sys.exit(main())
