"""Each kernel as the host program sees it."""

from __future__ import annotations

from dataclasses import dataclass, field

from oclsema.flow.storage import local_variables
from oclsema.interface.needs import Needs
from oclsema.interface.reach import Reach
from oclsema.model import types as t
from oclsema.model.symbols import Function, Variable
from oclsema.model.types import Type
from oclsema.opencl.library import Library
from oclsema.preprocess.stream import TokenStream
from oclsema.tables.guards import VERSIONS

# Where clGetKernelArgInfo's spelling is not ours.
REPORTED_NAMES = {"signed char": "char", "unsigned long long": "ulong long"}


@dataclass
class Argument:
    """The first five fields are what clGetKernelArgInfo gives."""

    name: str
    type: str
    address_space: str
    access: str  # read_only, write_only, read_write or none.
    qualifiers: list[str]  # Of const, restrict, volatile and pipe.
    packet: str | None = None  # A pipe's packet type.
    read: bool | None = None  # For an image or a pipe: whether the kernel, or a function that it calls, reads it.
    written: bool | None = None


@dataclass
class Need:
    name: str
    file: str
    line: int


@dataclass
class LocalVariable(Need):
    bytes: int


@dataclass
class Requirements:
    version: Need
    extensions: list[Need]
    features: list[Need]  # Those that OpenCL C 3.0 makes optional.
    local_memory: int  # In bytes, without what the host gives to `local` arguments.
    local_variables: list[LocalVariable]


@dataclass
class Kernel:
    name: str
    file: str
    line: int
    arguments: list[Argument]
    attributes: dict[str, list[int | str]]
    needs: Requirements
    configurations: list[str] = field(default_factory=list, compare=False)


class Describer:
    def __init__(self, reach: Reach, library: Library, stream: TokenStream) -> None:
        self.reach = reach
        self.needs = Needs(library)
        self.stream = stream
        self.pointer_size = library.target.address_bits // 8

    def kernels(self) -> list[Kernel]:
        return [self.kernel(function) for function in self.reach.defined if function.kernel]

    def kernel(self, function: Function) -> Kernel:
        assert function.body is not None
        attributes: dict[str, list[int | str]] = {
            name: [value if isinstance(value, int) else str(value.bare) for value in values]
            for name, values in function.attributes.items()
        }
        arguments = [self.argument(parameter) for parameter in function.body.parameters]
        return Kernel(function.name, *self.place(function.pos), arguments, attributes, self.requirements(function))

    def place(self, pos: int) -> tuple[str, int]:
        location = self.stream.locate(pos)
        return location.file, location.line

    def argument(self, parameter: Variable) -> Argument:
        name, bare = parameter.name, parameter.type.bare
        if isinstance(bare, t.Pointer):
            pointee = bare.pointee
            present = {
                "const": pointee.qualifiers & t.CONST or pointee.space == t.CONSTANT,
                "restrict": parameter.type.qualifiers & t.RESTRICT,
                "volatile": pointee.qualifiers & t.VOLATILE,
            }
            qualifiers = [word for word in present if present[word]]
            return Argument(name, type_name(pointee) + "*", t.space_name(pointee.space), "none", qualifiers)
        read, written = parameter in self.reach.read, parameter in self.reach.written
        if isinstance(bare, t.Pipe):
            packet = type_name(bare.packet)
            return Argument(name, packet, "global", bare.access, ["pipe"], packet, read, written)
        if isinstance(bare, t.Image):
            return Argument(name, type_name(parameter.type), "global", bare.access, [], None, read, written)
        return Argument(name, type_name(parameter.type), "private", "none", [])

    def requirements(self, kernel: Function) -> Requirements:
        functions = list(self.reach.graph.reached_from([kernel]))
        positions = self.needs.of(functions) | {"CL1.0": kernel.pos}
        needs = [Need(word, *self.place(pos)) for word, pos in sorted(positions.items())]
        variables = [
            LocalVariable(variable.name, *self.place(variable.pos), size)
            for variable, size in local_variables(functions, self.pointer_size)
        ]
        return Requirements(
            version=[need for need in needs if need.name in VERSIONS][-1],
            extensions=[
                need for need in needs if need.name not in VERSIONS and not need.name.startswith("__opencl_c_")
            ],
            features=[need for need in needs if need.name.startswith("__opencl_c_")],
            local_memory=sum(variable.bytes for variable in variables),
            local_variables=variables,
        )


def type_name(type: Type) -> str:
    """A typedef keeps its name, unless it must be opened to take off a qualifier."""
    while isinstance(type, t.Qualified) or (isinstance(type, t.Alias) and is_qualified(type)):
        type = type.base if isinstance(type, t.Qualified) else type.target
    if isinstance(type, t.Image):
        return f"{type.kind}_t"
    if isinstance(type, t.Array):
        element, bracket, inner = type_name(type.element).partition("[")
        return f"{element}[{type.length}]{bracket}{inner}"
    if isinstance(type, t.Pointer):
        return f"__{type}" if type.pointee.space else str(type)
    return REPORTED_NAMES.get(str(type), str(type))


def is_qualified(alias: t.Alias) -> bool:
    """An array's qualifiers belong to its elements."""
    return bool(alias.qualifiers or alias.space) and not isinstance(alias.bare, t.Array)
