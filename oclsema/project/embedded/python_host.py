"""The kernels that a Python file gives to PyOpenCL, PyCUDA or CuPy, with what each library adds to them."""

from __future__ import annotations

import ast
import glob
import importlib.util
import os
import re
import warnings

from oclsema.options.build import UsageError
from oclsema.options.parse import split_words
from oclsema.project.embedded import BUILDERS
from oclsema.project.embedded.python_values import Arguments, Evaluator
from oclsema.project.embedded.text import Text, Unknown, joined, kernel_unit, skipped_unit
from oclsema.project.roots import ancestors
from oclsema.project.unit import Unit
from oclsema.source import SourceFile

_PYCUDA_PARAMETERS = "source nvcc options keep no_extern_c arch code cache_dir include_dirs"
_PARAMETERS = {
    "pyopencl.Program": "arg1 arg2 arg3",
    "pycuda.compiler.SourceModule": _PYCUDA_PARAMETERS,
    "pycuda.compiler.DynamicSourceModule": _PYCUDA_PARAMETERS,
    "pycuda.compiler.compile": _PYCUDA_PARAMETERS,
    "cupy.RawKernel": "code name options backend",
    "cupy.RawModule": "",
}
_GENERATOR = re.compile(r"(pyopencl|pycuda|cupy)\.(\w+\.)*(Elementwise|Reduction|\w*Scan)(Kernel|Template)")
_SHARED_OPTIONS = re.compile(rb"PYOPENCL_BUILD_OPTIONS|DEFAULT_NVCC_FLAGS")
_DEVICE_BY_DEFAULT = "#pragma clang force_cuda_host_device"


def python_kernels(file: SourceFile) -> list[Unit]:
    try:
        source = importlib.util.decode_source(file.data)
        with warnings.catch_warnings(action="ignore"):  # The file's invalid escapes are no concern of ours.
            tree = ast.parse(source)
        finder = _Finder(SourceFile(file.path, source.encode()), tree)
        finder.run()
    except (SyntaxError, ValueError, LookupError, RecursionError, MemoryError) as error:
        if not re.search(rb"\b(Program|\w*SourceModule|RawKernel|RawModule)\s*\(", file.data):
            return []
        line = getattr(error, "lineno", None) or 1
        return [skipped_unit(file, line, f"the file cannot be read as Python: {getattr(error, 'msg', error)}")]
    return sorted(
        finder.units + [program.unbuilt for program in finder.programs if program.unbuilt], key=lambda unit: unit.line
    )


class _Program:
    """PyOpenCL's, which gets its options later."""

    def __init__(self, source: Text, line: int, unbuilt: Unit) -> None:
        self.source = source
        self.line = line
        self.unbuilt: Unit | None = unbuilt
        self.builds: list[list[str] | None] = []


class _Finder(Evaluator):
    def __init__(self, host: SourceFile, tree: ast.Module) -> None:
        super().__init__(host, tree)
        self.units: list[Unit] = []
        self._shared_options = _SHARED_OPTIONS.search(host.data)
        self.programs: list[_Program] = []

    def knows(self, name: str) -> bool:
        return name in _PARAMETERS or _GENERATOR.fullmatch(name) is not None

    def is_library(self, name: str) -> bool:
        return name.partition(".")[0] in ("pyopencl", "pycuda", "cupy")

    def other_call(self, name: str, call: ast.Call) -> None:
        if re.search(rf"(?:{BUILDERS}|compile_with_cache)$", name):
            self._skip(call.lineno, f"'{name}' may be a wrapper, which adds text or options of its own")
        elif name == "functools.partial" and call.args and self.knows(builder := self._full_name(call.args[0])):
            self._skip(call.lineno, f"{builder.rpartition('.')[2]} is called through functools.partial")

    def library_call(self, name: str, call: ast.Call, arguments: Arguments) -> object:
        if _GENERATOR.fullmatch(name):
            self._skip(call.lineno, f"{name.rpartition('.')[2]} writes its source at run time")
            return Unknown()
        named = _by_name(arguments, _PARAMETERS[name])
        source = named.get("arg2" if "pyopencl" in name else "source" if "pycuda" in name else "code", named.get(None))
        if source is None or "arg3" in named:  # A binary, or a file.
            return Unknown()
        if not isinstance(source, Text):
            self._skip(call.lineno, f"its source {_reason(source)}")
        elif name == "pyopencl.Program":
            unbuilt = skipped_unit(self.host, call.lineno, "it is built elsewhere, so its options are not known")
            self.programs.append(_Program(source, call.lineno, unbuilt))
            return self.programs[-1]
        elif None in named:
            self._skip(call.lineno, "its options are only known at run time")
        elif name.startswith("pycuda"):
            self._pycuda(call.lineno, source, named, relocatable="Dynamic" in name)
        else:
            self._cupy(call.lineno, source, named)
        return Unknown()

    def method_call(self, target: object, name: str, call: ast.Call, arguments: Arguments) -> object:
        if not isinstance(target, _Program) or name not in ("build", "compile"):
            return Unknown()
        named = _by_name(arguments, "options devices headers" if name == "compile" else "options")
        options = _words(named.get("options", named.get(None)))
        target.unbuilt = None
        if options not in target.builds:
            target.builds.append(options)
            if named.get("headers"):
                self._skip(target.line, "its headers are other programs, given at run time")
            elif options is None:
                self._skip(target.line, "its build options are only known at run time")
            else:
                self._pyopencl(target, options)
        return target

    def _skip(self, line: int, reason: str) -> None:
        self.units.append(skipped_unit(self.host, line, reason))

    def _add(self, line: int, source: Text | Unknown, arguments: list[str]) -> None:
        if isinstance(source, Unknown):
            self._skip(line, f"its source {source.reason}")
        else:
            self.units.append(kernel_unit(self.host, line, source, arguments, os.path.dirname(self.host.path)))
            self.units[-1].literal = True
            if shared := self._shared_options:
                self.units[-1].doubt = f"it needs options that {shared[0].decode()} may give at run time"

    def _pyopencl(self, program: _Program, options: list[str]) -> None:
        try:
            arguments = ["-x", "cl", *split_words(" ".join(options))]  # The driver gets one string, and splits it.
        except UsageError as error:
            self._skip(program.line, f"its build options cannot be used: {error}")
            return
        if b"#" in program.source.data():
            folder = _package_folder("pyopencl", "cl", self.host.path)
            if folder:
                arguments += ["-I", folder]
            elif re.search(rb'include\s*["<]pyopencl-', program.source.data()):
                self._skip(program.line, "it includes PyOpenCL's headers, and PyOpenCL is not installed here")
                return
        self._add(program.line, program.source, arguments)

    def _pycuda(self, line: int, source: Text, named: Arguments, relocatable: bool) -> None:
        options, folders = _words(named.get("options")), _words(named.get("include_dirs"))
        plain = named.get("no_extern_c")
        if options is None or folders is None or isinstance(plain, Unknown):
            self._skip(line, "its options are only known at run time")
            return
        arguments = ["nvcc", "-x", "cuda", "--cuda-device-only", *options, *["-rdc=true"] * relocatable]
        architecture = named.get("arch")
        if isinstance(architecture, Text):
            arguments += ["-arch", str(architecture)]
        for folder in filter(None, [*folders, _package_folder("pycuda", "cuda", self.host.path)]):
            arguments += ["-I", folder]
        self._add(line, source if plain else _enclosed('extern "C" {', source, "}"), arguments)

    def _cupy(self, line: int, source: Text, named: Arguments) -> None:
        options = _words(named.get("options"))
        if options is not None and named.get("enable_cooperative_groups"):
            options.append("-rdc=true")
        if options is None:
            self._skip(line, "its options are only known at run time")
        elif named.get("translate_cucomplex"):
            self._skip(line, "CuPy rewrites its cuComplex calls at run time")
        elif str(named.get("backend")) == "nvcc":
            self._add(line, source, ["nvcc", "-x", "cuda", "--cuda-device-only", *options])
        else:  # CuPy has NVRTC take a function that names no side for a device function.
            whole = _enclosed(f"{_DEVICE_BY_DEFAULT} begin", source, f"{_DEVICE_BY_DEFAULT} end")
            self._add(line, whole, ["-x", "cuda", "--cuda-device-only", "-D__CUDACC_RTC__", *options])


def _by_name(arguments: Arguments, parameters: str) -> Arguments:
    names: dict[int | str | None, str] = dict(enumerate(parameters.split()))
    return {names.get(key, key): value for key, value in arguments.items()}


def _reason(value: object) -> str:
    return (value if isinstance(value, Unknown) else Unknown()).reason


def _words(value: object) -> list[str] | None:
    """Options, given as one string or as several. None if any is unknown."""
    items = [] if value is None else value if isinstance(value, list) else [value]
    return [str(item) for item in items] if all(isinstance(item, Text) for item in items) else None


def _enclosed(first_line: str, source: Text, last_line: str) -> Text | Unknown:
    return joined([Text.added(f"{first_line}\n", source.start()), source, Text.added(f"\n{last_line}\n", source.end())])


def _package_folder(package: str, folder: str, host_path: str) -> str:
    """A library's headers: in the project's own tree or environment, or else in ours. It is never imported."""
    roots = []
    for above in ancestors(os.path.dirname(os.path.abspath(host_path))):
        roots += [above, *_site_packages(os.path.join(above, ".venv")), *_site_packages(os.path.join(above, "venv"))]
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        roots += _site_packages(os.environ[variable]) if variable in os.environ else []
    candidates = [os.path.join(root, package) for root in roots]
    spec = importlib.util.find_spec(package)
    candidates += spec.submodule_search_locations or [] if spec else []
    return next(filter(os.path.isdir, (os.path.join(candidate, folder) for candidate in candidates)), "")


def _site_packages(environment: str) -> list[str]:
    patterns = ("lib/python*/site-packages", "Lib/site-packages") if os.path.isdir(environment) else ()
    return [path for pattern in patterns for path in sorted(glob.glob(os.path.join(glob.escape(environment), pattern)))]
