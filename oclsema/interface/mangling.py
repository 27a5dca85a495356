"""Itanium C++ names, as Clang gives them to overloaded OpenCL C functions on SPIR."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.target import SYMBOL_CLASH
from oclsema.diagnostics.sink import Sink
from oclsema.model import types as t
from oclsema.model.symbols import Function, Program
from oclsema.model.types import Type

CODES: Final = {
    t.VOID.name: "v",
    t.BOOL.name: "b",
    t.CHAR.name: "c",
    t.SCHAR.name: "a",
    t.UCHAR.name: "h",
    t.SHORT.name: "s",
    t.USHORT.name: "t",
    t.INT.name: "i",
    t.UINT.name: "j",
    t.LONG.name: "l",
    t.ULONG.name: "m",
    t.LONG_LONG.name: "x",
    t.ULONG_LONG.name: "y",
    t.INT128.name: "n",
    t.UINT128.name: "o",
    t.HALF.name: "Dh",
    t.FLOAT.name: "f",
    t.DOUBLE.name: "d",
    t.LONG_DOUBLE.name: "e",
}
HANDLES: Final[dict[Type, str]] = {
    t.SAMPLER: "ocl_sampler",
    t.EVENT: "ocl_event",
    t.CLK_EVENT: "ocl_clkevent",
    t.QUEUE: "ocl_queue",
    t.RESERVE_ID: "ocl_reserveid",
}
ACCESS_SUFFIXES: Final = {t.READ_ONLY: "ro", t.WRITE_ONLY: "wo", t.READ_WRITE: "rw"}
SPIR_SPACES: Final = {t.GLOBAL: "U3AS1", t.CONSTANT: "U3AS2", t.LOCAL: "U3AS3", t.GENERIC: "U3AS4"}
DIGITS: Final = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def symbol_of(function: Function) -> str:
    """Only an overloadable function's name is mangled."""
    if not function.overloadable:
        return function.name
    return "_Z" + source_name(function.name) + Mangler().parameters(function.signature)


def source_name(name: str) -> str:
    return f"{len(name.encode())}{name}"


class Mangler:
    """A type that is not fundamental is spelt once; after that, its place in `seen` stands for it."""

    def __init__(self) -> None:
        self.seen: dict[object, int] = {}

    def parameters(self, signature: t.Signature) -> str:
        listed = "".join([self.type(parameter.bare) for parameter in signature.parameters])
        return listed + "z" * signature.variadic or "v"

    def type(self, type: Type) -> str:
        bare = type.bare
        if (isinstance(bare, t.Scalar) or bare is t.VOID) and not (type.qualifiers or type.space):
            return CODES[str(bare)]
        key = t.identity(type)
        if key in self.seen:
            return substitution(self.seen[key])
        text = self.spelt_out(type)
        self.seen[key] = len(self.seen)
        return text

    def spelt_out(self, type: Type) -> str:
        bare = type.bare
        if isinstance(bare, t.Array):
            return f"A{bare.length if bare.length >= 0 else ''}_{self.type(bare.element)}"
        if type.qualifiers or type.space:
            return qualifier_codes(type) + self.type(bare)
        if isinstance(bare, t.Pointer):
            return ("U13block_pointer" if bare.block else "P") + self.type(bare.pointee)
        if isinstance(bare, t.Signature):
            return f"F{self.type(bare.result.bare)}{self.parameters(bare)}E"
        if isinstance(bare, t.Vector):
            return f"Dv{bare.length}_{CODES[bare.element.name]}"
        if isinstance(bare, t.Atomic):
            return "U7_Atomic" + self.type(bare.value.bare)
        if isinstance(bare, t.Image):
            return source_name(f"ocl_{bare.kind}_{ACCESS_SUFFIXES[bare.access]}")
        if isinstance(bare, t.Pipe):
            return source_name("ocl_pipe")
        if isinstance(bare, t.Opaque):
            return source_name(HANDLES.get(bare) or f"ocl_{bare.name}")
        return source_name(str(bare).rpartition(" ")[2])


def qualifier_codes(type: Type) -> str:
    space = SPIR_SPACES.get(type.space, "")
    if type.space > len(t.SPACE_NAMES):
        space = "U" + source_name(f"AS{type.space - len(t.SPACE_NAMES)}")
    letters = ((t.RESTRICT, "r"), (t.VOLATILE, "V"), (t.CONST, "K"))
    return space + "".join([letter for bit, letter in letters if type.qualifiers & bit])


def substitution(place: int) -> str:
    """S_, then S0_ to SZ_, then S10_."""
    if place == 0:
        return "S_"
    rest, digit = divmod(place - 1, len(DIGITS))
    text = DIGITS[digit]
    while rest:
        rest, digit = divmod(rest, len(DIGITS))
        text = DIGITS[digit] + text
    return f"S{text}_"


def report_clashes(program: Program, sink: Sink) -> None:
    """Warn of overloads that the mangling of pipes cannot tell apart."""
    owners: dict[str, Function] = {}
    for function in program.functions:
        if function.overloadable and any(isinstance(type.bare, t.Pipe) for type in function.signature.parameters):
            symbol = symbol_of(function)
            first = owners.setdefault(symbol, function)
            if not first.signature.same_parameters(function.signature):
                message = (
                    f"two overloads of '{function.name}' get the symbol {symbol}, which leaves out a pipe's access "
                    "and packet type; give them different names"
                )
                sink.report(SYMBOL_CLASH, function.pos, message).note(first.pos, "the other one is here")
