"""Reads compiler options into `Options`."""

from __future__ import annotations

import os

from oclsema import limits
from oclsema.options import flags
from oclsema.options.build import Options, UsageError

CXX_FOR_OPENCL = "C++ for OpenCL is not supported, only OpenCL C"


def parse_options(arguments: str | list[str], directory: str = "") -> Options:
    options = Options()
    OptionReader(options, directory).read(as_arguments(arguments))
    return options


def as_arguments(options: str | list[str]) -> list[str]:
    return split_words(options) if isinstance(options, str) else list(options)


def split_words(text: str) -> list[str]:
    """Split as a shell does. On Windows a backslash is part of a path, unless a quote follows it."""
    if not any(mark in text for mark in "\"'\\"):
        return text.split()
    import shlex

    if os.name == "nt":
        text = text.replace("\\", "\\\\").replace('\\\\"', '\\"')
    try:
        return shlex.split(text.replace("\\\r\n", "").replace("\\\n", ""))
    except ValueError as error:
        raise UsageError(f"{str(error).lower()} in the options {text}") from None


def compiler_named(word: str) -> str:
    """Which compiler a command starts with, if it is one that we know: /usr/bin/clang++-22 is "clang"."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    name = name[:-4] if name.endswith((".exe", ".bat", ".bin")) else name.removesuffix(".pl")
    return flags.COMPILERS.get(name.rstrip("0123456789.").removesuffix("-"), "")


def takes_value(argument: str, following: str) -> bool:
    """Whether the argument that follows belongs to this one."""
    if argument == "-Werror":
        return following.partition(",")[0] in flags.NVCC_WARNING_KINDS
    return argument in flags.WITH_VALUE


class OptionReader:
    """Reads the options from one place. A lenient reader, as for a compile database, skips what it does not know."""

    def __init__(self, options: Options, directory: str = "", lenient: bool = False, depth: int = 0) -> None:
        self.options = options
        self.directory = directory
        self.lenient = lenient
        self.depth = depth
        self.system_paths: list[str] = []

    def read(self, arguments: list[str]) -> None:
        index = 0
        while index < len(arguments):
            argument = arguments[index]
            index += 1
            if "\0" in argument:
                raise UsageError(f"the option '{argument}' holds a null character")
            if takes_value(argument, arguments[index] if index < len(arguments) else ""):
                index += arguments[index : index + 1] == ["-Xclang"]
                if index == len(arguments):
                    raise UsageError(f"{argument} needs a value")
                self._apply(flags.WITH_VALUE.get(argument, ""), arguments[index])
                index += 1
            elif argument.startswith("-"):
                self._flag(argument)
            elif argument.startswith("@"):
                self._option_file(argument[1:])
            elif index <= 2 and compiler_named(argument):
                self.options.compiler = compiler_named(argument)
            elif argument and not self.lenient:
                raise UsageError(f"'{argument}' is not an option; if it belongs to the one before, quote the two")
        self.options.include_paths += self.system_paths

    def _flag(self, argument: str) -> None:
        options = self.options
        name, equals, value = argument.partition("=")
        if equals and name in flags.WITH_VALUE:
            self._apply(flags.WITH_VALUE[name], value)
        elif argument in flags.SWITCHES:
            setattr(options, *flags.SWITCHES[argument])
        elif argument in flags.SIDES:
            options.host_side, options.device_side = flags.SIDES[argument]
        elif name in ("-fopenmp", "-qopenmp"):
            options.openmp = options.openmp_version
        elif argument == "-fno-openmp":
            options.openmp = 0
        elif argument.startswith(flags.JOINED):
            prefix = next(filter(argument.startswith, flags.JOINED))
            self._apply(flags.WITH_VALUE[prefix], argument[len(prefix) :].lstrip())
        elif argument.startswith("-Wp,"):
            self._nested(argument.split(",")[1:], lenient=True)
        elif argument in flags.NO_EFFECT or argument.startswith(flags.NO_EFFECT_PREFIXES):
            pass
        elif argument in ("-w", "--disable-warnings"):
            options.warning_flags.append("-w")
        elif argument.startswith("-W"):
            options.warning_flags.append(argument)
        elif argument.startswith(flags.VENDOR_PREFIXES):
            options.notes.append(f"ignored {argument}, which only its vendor's driver knows")
        elif not self.lenient:
            raise UsageError(f"unknown option '{argument}'{suggestion(name, _known_flags())}")

    def _apply(self, action: str, value: str) -> None:
        options = self.options
        if action in ("define", "undefine", "include-path", "system-path", "include"):
            for item in _nvcc_list(value) if options.compiler == "nvcc" else [value]:
                self._preprocessor_option(action, item)
        elif action == "language":
            self._language(value)
        elif action == "standard":
            self._standard(value)
        elif action == "extensions":
            options.cl_extensions += [(n.lstrip("+-"), not n.startswith("-")) for n in value.split(",") if n]
        elif action == "builtins":
            options.builtin_tables.append(self._path(value))
        elif action == "architecture":
            self._architectures(value.split(","))
        elif action == "generate-code":
            self._architectures([p.strip("\"' ")[5:] for p in value.split(",") if p.strip("\"' ").startswith("arch=")])
        elif action == "relocatable":
            options.relocatable_device_code = value == "true"
        elif action == "openmp-version":
            if value not in ("31", "40", "45", "50", "51", "52", "60", "61"):
                raise UsageError(f"unknown OpenMP version '{value}'; write 4.5 as 45 and 5.1 as 51")
            options.openmp_version = int(value)
            options.openmp = options.openmp and options.openmp_version
        elif action == "openmp-targets":
            options.openmp_targets = bool(value)
        elif action in ("target", "machine"):
            options.address_bits = 32 if value.partition("-")[0] in ("32", "spir", "spirv32", "nvptx") else 64
        elif action == "host-options":
            # The host compiler's warnings are not ours.
            words = value.strip('"').replace(",", " ").split()
            self._nested([w for w in words if w.startswith(("-D", "-U", "-I", "-fopenmp")) and w[2:]], lenient=True)
        elif action == "options-file":
            for path in value.split(","):
                self._option_file(path)

    def _preprocessor_option(self, action: str, value: str) -> None:
        if action in ("define", "undefine"):
            name, equals, text = value.strip().partition("=")
            if not name.partition("(")[0].replace("$", "_").isidentifier():
                raise UsageError(f"cannot {action} '{value}': '{name}' is not a macro's name")
            self.options.macros.append((name, None if action == "undefine" else text if equals else "1"))
        elif action == "include-path":
            self.options.include_paths.append(self._path(value))
        elif action == "system-path":
            self.system_paths.append(self._path(value))
        else:
            # One that is not beside the command is looked for on the include path.
            path = self._path(value)
            self.options.forced_includes.append(os.path.abspath(path) if os.path.exists(path) else value)

    def _language(self, name: str) -> None:
        if name == "clcpp":
            self.options.language = name
        elif name in flags.LANGUAGES:
            self.options.language = flags.LANGUAGES[name]
        elif not self.lenient:
            raise UsageError(f"unknown language '{name}'; -x takes cl, cuda, hip or c++")

    def _standard(self, name: str) -> None:
        lower = name.lower()
        dialect, _, year = lower.partition("++")
        if lower in flags.CL_VERSIONS:
            self.options.cl_version = flags.CL_VERSIONS[lower]
            self.options.cl_version_given = True
        elif dialect == "clc":
            raise UsageError(CXX_FOR_OPENCL)
        elif dialect in ("c", "gnu") and year in flags.CXX_STANDARDS:
            self.options.cxx_standard = flags.CXX_STANDARDS[year]
        elif lower.startswith("cl") or not self.lenient:
            raise UsageError(f"unknown standard '{name}'; use CL1.0, CL1.1, CL1.2, CL2.0, CL3.0, or c++11 to c++26")

    def _architectures(self, names: list[str]) -> None:
        for name in names:
            family, _, number = name.rstrip("af").partition("_")
            if family in ("sm", "compute", "lto") and number.isdecimal():
                known = f"sm_{number}"
            elif name.startswith("gfx"):
                known = name.partition(":")[0]
            elif self.lenient or name in ("native", "all", "all-major", "amdgcnspirv"):
                continue
            else:
                raise UsageError(f"unknown GPU architecture '{name}'; use one such as sm_80 or gfx90a")
            if known not in self.options.architectures:
                self.options.architectures.append(known)
                self.options.select_architecture(known)

    def _option_file(self, name: str) -> None:
        if self.depth == limits.OPTION_FILE_DEPTH:
            raise UsageError(f"the options file '{name}' includes itself")
        self._nested(split_words(read_text(self._path(name))), self.lenient)

    def _nested(self, arguments: list[str], lenient: bool) -> None:
        OptionReader(self.options, self.directory, lenient, self.depth + 1).read(arguments)

    def _path(self, path: str) -> str:
        return os.path.join(self.directory, path.strip().strip('"'))


def read_text(path: str) -> str:
    """The text of a file of options or settings."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except OSError as error:
        raise UsageError(f"cannot read '{path}': {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"cannot read '{path}': it is not saved as UTF-8") from None


def suggestion(word: str, known: list[str]) -> str:
    """The end of a message about a misspelt word."""
    from difflib import get_close_matches

    return "".join(f"; did you mean '{match}'?" for match in get_close_matches(word, known, 1, 0.75))


def _known_flags() -> list[str]:
    return [*flags.WITH_VALUE, *flags.SWITCHES, *flags.SIDES, *flags.NO_EFFECT]


def _nvcc_list(value: str) -> list[str]:
    """nvcc splits a value at each comma that is neither escaped nor quoted."""
    if '"' in value or "(" in value:
        return [value.replace("\\,", ",")]
    return [item.replace("\0", ",") for item in value.replace("\\,", "\0").split(",") if item]
