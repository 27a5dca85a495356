"""Builds the wheel: generates the tables, then compiles the front end with mypyc.

An editable install stays interpreted, and so does a wheel built where there is no C compiler.
OCLSEMA_COMPILE=1 makes a missing compiler an error; OCLSEMA_COMPILE=0 does without one.
OCLSEMA_INTERPRET names further layers to leave interpreted, as in `cxx,offload`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import errors, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# Every token passes through these. They form one C unit with mypyc's runtime, so that calls between them inline.
HOT = ["source", "preprocess", "syntax", "model", "overload", "sema", "opencl"]
# These are optimised less, which builds in about half the time.
WARM = ["limits", "resources", "options/target", "diagnostics", "tables", "cxx", "flow", "offload", "lints"]
WARM += ["interface/needs", "interface/reach"]
# These are written on Lark, whose callbacks need ordinary classes.
INTERPRETED = ["syntax/compiler", "tables/declarations", "tables/index", "tables/notation", "tables/validation"]

ONLY_FOR_TYPES = {
    "collections.abc": {"Callable", "Iterable", "Iterator", "Mapping", "Sequence"},
    "mypy_extensions": {"i32", "i64", "mypyc_attr", "trait", "u8"},
    "typing": {"Any", "ClassVar", "Final", "NoReturn", "TYPE_CHECKING", "final"},
}
C_FOLDER = Path("build", "mypyc")


def modules_of(layers):
    """The source files of the named packages and modules."""
    roots = [Path("oclsema", layer) for layer in layers if layer]
    return [path for root in roots for path in (*sorted(root.rglob("*.py")), root.with_suffix(".py")) if path.exists()]


def has_c_compiler():
    from distutils import ccompiler, sysconfig  # The copy in setuptools.

    compiler = ccompiler.new_compiler()
    sysconfig.customize_compiler(compiler)
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n")
        try:
            compiler.compile([str(probe)], folder, include_dirs=[sysconfig.get_python_inc()])
        except (errors.CCompilerError, errors.PlatformError):
            return False
    return True


def should_compile():
    if "bdist_wheel" not in sys.argv or sys.implementation.name != "cpython":
        return False
    if choice := os.environ.get("OCLSEMA_COMPILE"):
        return choice != "0"
    if has_c_compiler():
        return True
    print("warning: no C compiler with Python's headers, so oclsema will run interpreted", file=sys.stderr)
    return False


def shadow(path):
    """A copy to compile in a module's place, which imports what only describes types for the type checker alone.

    Compiled code never evaluates an annotation, and importing `typing` would take a quarter of a one-file check.
    """

    def guard(line):
        return f"if MYPY: {line[0]}" if set(line[2].split(", ")) <= ONLY_FOR_TYPES.get(line[1], set()) else line[0]

    # No line moves, so that a traceback is still right.
    text = path.read_text("utf-8").replace("from __future__ import annotations", "", 1)
    copy = C_FOLDER / "shadows" / path
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text("MYPY = False; " + re.sub(r"(?m)^from (\S+) import (.*)", guard, text), "utf-8")
    return copy


def extensions():
    """One library, and for each of its modules a stub that imports it from there."""
    from mypyc.build import mypycify

    interpreted = modules_of(INTERPRETED + os.environ.get("OCLSEMA_INTERPRET", "").split(","))
    paths = [path for path in modules_of(HOT + WARM) if path not in interpreted]
    shadows = [word for path in paths for word in ("--shadow-file", path, shadow(path))]
    # Strict checking is for CI. It has no say in the C, and with newer libraries it could fail an install.
    return mypycify(
        [str(word) for word in ("--config-file=", "--follow-imports=silent", *shadows, *paths)],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name="oclsema",
        target_dir=str(C_FOLDER),
    )


def without_trashcans(code):
    """Mends the deallocators of `acyclic` classes.

    mypyc 2.5 gives such a class no collector header, yet frees it through CPython's trashcan, which writes to one.
    """

    def mend(function):
        tracked = "PyObject_GC_UnTrack" in function[0]
        return function[0] if tracked else re.sub(r"CPy_TRASHCAN_\w+\(.*\)", "", function[0])

    return re.sub(r"(?ms)^\w+_dealloc\([^\n]*\)\n\{$.*?^\}$", mend, code)


class BuildWithData(build_py):
    """Puts the grammars, the built-ins and the generated tables inside the package."""

    def run(self):
        super().run()
        if self.editable_mode:
            return
        subprocess.run([sys.executable, "-m", "oclsema.generate"], check=True)
        for folder in map(Path, ["builtins", "grammars", "oclsema/_generated"]):
            target = Path(self.build_lib, "oclsema", folder.name)
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree(folder, target)


class BuildInParallel(build_ext):
    """Joins mypyc's C files into one unit for each layer, as each would otherwise parse the same large headers."""

    def build_extensions(self):
        library, *stubs = self.extensions
        for extension in self.extensions:
            # A warning from a compiler that we have not met is no reason to fail an install.
            extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        units = {}
        for source in library.sources:
            units.setdefault(self.unit_of(source), []).append(source)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            longest_first = sorted(units, key=lambda name: (name != "hot", -sum(map(os.path.getsize, units[name]))))
            objects = [pool.submit(self.compile_unit, library, name, units[name]) for name in longest_first]
            list(pool.map(self.build_extension, stubs))
        library.extra_objects = [compiled.result() for compiled in objects]
        library.depends += library.extra_objects
        library.sources = []
        self.build_extension(library)

    @staticmethod
    def unit_of(source):
        _, is_module, module = Path(source).stem.partition("oclsema___")
        layer = module.partition("___")[0]
        return layer if is_module and layer not in HOT else "hot"

    def compile_unit(self, library, name, sources):
        unit = C_FOLDER / f"unit_{name}.c"
        runtime_first = sorted(sources, key=lambda source: "oclsema___" in source)
        unit.write_text("".join(without_trashcans(Path(path).read_text("utf-8")) for path in runtime_first), "utf-8")
        flags = []
        if self.compiler.compiler_type == "unix":
            # A function that another library could replace is never inlined.
            flags = ["-fvisibility=hidden", "-fno-plt", "-O2" if name == "hot" else "-O1"]
        return self.compiler.compile(
            [str(unit)],
            self.build_temp,
            include_dirs=library.include_dirs,
            extra_postargs=library.extra_compile_args + flags,
        )[0]


setup(
    ext_modules=extensions() if should_compile() else [],
    cmdclass={"build_py": BuildWithData, "build_ext": BuildInParallel},
)
