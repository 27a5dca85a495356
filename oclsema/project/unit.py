"""One program to check, with everything needed to check it in another process."""

from __future__ import annotations

import os

from oclsema.options.build import Options
from oclsema.options.parse import OptionReader
from oclsema.source import Location, SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.options.devices import Device

KERNEL_SUFFIXES = {".cl": "cl", ".ocl": "cl", ".opencl": "cl", ".cu": "cuda", ".hip": "hip"}
OTHER_SUFFIXES = {".clh": "cl", ".cuh": "cuda", ".clcpp": "clcpp"}
CXX_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++")
HOST_SUFFIXES = (".py", ".c", ".h", ".hpp", ".hh", *CXX_SUFFIXES)


class Layer:
    """The options that come from one place. Of several layers, the later win."""

    def __init__(self, arguments: list[str], origin: str, directory: str = "", lenient: bool = False) -> None:
        self.arguments = arguments
        self.origin = origin
        self.directory = directory
        self.lenient = lenient


class Configuration:
    """One device and one value of each matrix macro. `layers` are what it adds to its unit's."""

    def __init__(self, label: str = "", device: Device | None = None, layers: list[Layer] | None = None) -> None:
        self.label = label
        self.device = device
        self.layers = layers or []
        self.position: int | None = None  # Where they go among the unit's, if not last.


class Unit:
    """`sources` are paths or files in memory, joined in order as clCreateProgramWithSource joins them."""

    def __init__(
        self, file: str, sources: list[str | SourceFile] | None = None, layers: list[Layer] | None = None
    ) -> None:
        self.file = file
        self.sources: list[str | SourceFile] = [file] if sources is None else sources
        self.layers = layers or []
        self.configurations = [Configuration()]
        self.headers: dict[str, bytes] = {}
        self.stripped_headers: list[str] = []
        self.line = 0  # Where the kernel starts, in a host file.
        self.skipped = ""  # Why it cannot be checked, though nothing is wrong with it.
        self.literal = False  # It goes to a compiler just as it is, so it cannot be a template.
        self.included = False  # Another unit seems to include it, so it is checked alone only if none really does.
        self.built_elsewhere = False  # No build of it is in sight, so neither is its -cl-std.
        self.doubt = ""  # Why it may lack its context. If names then are missing, it is skipped and not failed.

    def paths(self) -> list[str]:
        return [source if isinstance(source, str) else source.path for source in self.sources]

    def location(self) -> Location:
        """The place of a finding about the whole unit."""
        return Location(self.paths()[-1] if self.sources else self.file, self.line, 0, 0, "")

    def layers_in(self, configuration: Configuration) -> list[Layer]:
        position = len(self.layers) if configuration.position is None else configuration.position
        return self.layers[:position] + configuration.layers + self.layers[position:]

    def options(self, configuration: Configuration | None = None, default_language: str = "cl") -> Options:
        options = Options()
        for layer in self.layers_in(configuration) if configuration else self.layers:
            OptionReader(options, layer.directory, layer.lenient).read(layer.arguments)
        options.macros = _without_clashes(options.macros)
        last = self.paths()[-1] if self.sources else ""
        options.language = options.language or language_of(last, options) or language_of(self.file, options)
        options.language = options.language or default_language
        options.headers = self.headers
        options.stripped_headers = self.stripped_headers
        return options


def _without_clashes(macros: list[tuple[str, str | None]]) -> list[tuple[str, str | None]]:
    """A later -D is meant to replace an earlier one, so it should not be warned of as a redefinition."""
    defined: set[str] = set()
    result: list[tuple[str, str | None]] = []
    for head, text in macros:
        name = head.partition("(")[0]
        result += [(name, None), (head, text)] if name in defined else [(head, text)]
        defined.add(name)
    return result


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def language_of(path: str, options: Options) -> str:
    """What a file is taken for without -x. Nothing, if it may be host code."""
    suffix = suffix_of(path)
    if options.compiler == "hipcc" and suffix in (".cu", *CXX_SUFFIXES):
        return "hip"
    if options.openmp and suffix in CXX_SUFFIXES:
        return "c++"
    return KERNEL_SUFFIXES.get(suffix) or OTHER_SUFFIXES.get(suffix, "")
