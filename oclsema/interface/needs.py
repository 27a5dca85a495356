"""The least that a kernel needs of a device, whichever version it was checked in.

A need is a word of the tables' guards: a version such as CL2.0, an extension, or a feature.
"""

from __future__ import annotations

from collections.abc import Iterator

from oclsema.model import types as t
from oclsema.model.symbols import NOWHERE, Body, Enumerator, Function, Variable
from oclsema.model.types import Type
from oclsema.opencl.conversions import is_null
from oclsema.opencl.dialect import first_version
from oclsema.opencl.library import Builtin, Library
from oclsema.syntax import nodes as n
from oclsema.syntax.walk import descendants
from oclsema.tables import guards
from oclsema.tables.table import Entry

FP64 = "cl_khr_fp64"
IMAGES = "__opencl_c_images"
GENERIC = ["CL2.0", "__opencl_c_generic_address_space"]
PIPES = [*GENERIC, "__opencl_c_pipes"]
GLOBAL_VARIABLES = ["CL2.0", "__opencl_c_program_scope_global_variables"]
ENQUEUE = [*GENERIC, *GLOBAL_VARIABLES, "__opencl_c_device_enqueue"]
HANDLE_NEEDS: dict[Type, list[str]] = {t.SAMPLER: [IMAGES], t.QUEUE: ENQUEUE, t.CLK_EVENT: ENQUEUE, t.RESERVE_ID: PIPES}


class Needs:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.of_functions: dict[Function, dict[str, int]] = {}
        self.of_types: dict[Type, list[str]] = {}

    def of(self, functions: list[Function]) -> dict[str, int]:
        """What some functions need between them, each with the position that first needs it."""
        needs: dict[str, int] = {}
        for function in functions:
            if function.body is not None and function not in self.of_functions:
                own = self.of_functions[function] = {}
                for pos, words in self.in_function(function, function.body):
                    for word in [word for word in words if word not in own]:
                        own[word] = pos
                        own.setdefault(self.version_for(word), pos)
            needs = self.of_functions.get(function, {}) | needs
        return needs

    def version_for(self, word: str) -> str:
        """The version in which compilers begin to offer an extension, unless this target has it in an earlier one."""
        since = 100 if word == IMAGES else min(first_version(word), self.library.target.version)
        return f"CL{since // 100}.{since // 10 % 10}"

    def in_function(self, function: Function, body: Body) -> Iterator[tuple[int, list[str]]]:
        yield function.pos, ["CL1.2"] * function.static + self.of_type(function.signature.result)
        for parameter in body.parameters:
            yield parameter.pos, self.of_type(parameter.type)
        for node in descendants(body.block):
            yield node.pos, self.of_node(function, body, node)

    def of_node(self, function: Function, body: Body, node: n.Node) -> list[str]:
        """Types count where they are declared or named. A literal such as 1.0 is a float where there is no double."""
        referent = body.referent(node)
        if isinstance(node, (n.Name, n.Declarator)) and isinstance(referent, Variable):
            start = node.initializer if isinstance(node, n.Declarator) else None
            return self.of_variable(referent) + of_conversion(body, start, referent.type)
        if isinstance(node, n.Name) and isinstance(referent, Enumerator) and referent.pos == NOWHERE:
            return self.of_entry(self.library.entries(referent.name)[-1])
        if isinstance(node, n.Call) and isinstance(referent, Builtin):
            return self.of_builtin(referent)
        if isinstance(node, n.Call) and isinstance(referent, Function):
            pairs = zip(node.arguments, referent.signature.parameters, strict=False)
            return [word for argument, parameter in pairs for word in of_conversion(body, argument, parameter)]
        if isinstance(node, n.Cast):
            return self.of_type(body.operand(node).type) + of_conversion(body, node.operand, body.operand(node).type)
        if isinstance(node, n.Assign):
            return of_conversion(body, node.right, body.operand(node.left).type)
        if isinstance(node, n.Return):
            return of_conversion(body, node.value, function.signature.result)
        if isinstance(node, n.Member) and isinstance(body.operand(node.base).value, t.Vector):
            return ["CL3.0"] * set(node.name).issubset("rgba")
        if isinstance(node, n.Keyword) and node.word == "generic":
            return GENERIC
        if isinstance(node, n.BlockLiteral):
            return ENQUEUE
        return ["cl_khr_fp16"] if isinstance(node, n.Expr) and body.operand(node).value is t.HALF else []

    def of_variable(self, variable: Variable) -> list[str]:
        persists = variable.type.space == t.GLOBAL and not isinstance(variable.type.bare, (t.Image, t.Pipe))
        return self.of_type(variable.type) + GLOBAL_VARIABLES * persists + ["CL1.2"] * bool(variable.storage)

    def of_builtin(self, builtin: Builtin) -> list[str]:
        """An overload for generic pointers stands in for those of the named spaces, which need less."""
        named = tuple(part.replace("generic ", "private ") for part in builtin.entry.parts)
        spaces = [named, tuple(part.replace("generic ", "global ") for part in builtin.entry.parts)]
        entries = self.library.entries(builtin.name) if named != builtin.entry.parts else []
        words = self.of_entry(next((entry for entry in entries if entry.parts in spaces), builtin.entry))
        if any(FP64 in self.of_type(parameter) for parameter in builtin.signature.parameters):
            return [word for word in words if word != FP64]  # The argument's own type says so, unless it is a literal.
        return words

    def of_entry(self, entry: Entry) -> list[str]:
        """Of the alternatives that the target has, the one that asks least."""
        version, flags = self.library.target.version, self.library.flags
        choices = [
            [word for word in term if word[0] != "!" and word not in (guards.PRELUDE, guards.NARROW)]
            for term in guards.alternatives(guards.both(entry.guard, entry.spec))
        ]
        return min(choices, key=lambda term: (not guards.holds(" ".join(term), version, flags), cost(term)))

    def of_type(self, type: Type) -> list[str]:
        if type.bare not in self.of_types:
            words = [word for part in parts_of(type) for word in self.of_part(part)]
            words += ["cl_khr_fp16"] * (type.bare is t.HALF)  # A pointer to half needs nothing.
            self.of_types[type.bare] = list(dict.fromkeys(words))
        return self.of_types[type.bare]

    def of_part(self, bare: Type) -> list[str]:
        if isinstance(bare, t.Pointer):
            return ENQUEUE * bare.block
        if isinstance(bare, t.Vector):
            return ["cl_khr_fp16"] * (bare.element is t.HALF) + ["CL1.1"] * (bare.length == 3)
        if isinstance(bare, t.Atomic):
            entries = self.library.entries(f"atomic_{bare.value.bare}")
            return self.of_entry(entries[-1]) if entries else []
        if isinstance(bare, t.Pipe):
            return PIPES
        if isinstance(bare, t.Image):
            return of_image(bare)
        return [FP64] if bare is t.DOUBLE else HANDLE_NEEDS.get(bare, [])


def parts_of(type: Type) -> list[Type]:
    """The type and all that it is made of or points to, each once."""
    parts, seen = [type.bare], {type.bare}
    for part in parts:
        inside: list[Type] = []
        if isinstance(part, t.Record):
            inside = [field.type for field in part.fields]
        elif isinstance(part, (t.Array, t.Vector)):
            inside = [part.element]
        elif isinstance(part, (t.Pointer, t.Pipe)):
            inside = [part.pointee if isinstance(part, t.Pointer) else part.packet]
        parts += dict.fromkeys(each.bare for each in inside if each.bare not in seen)
        seen.update(each.bare for each in inside)
    return parts


def cost(term: list[str]) -> tuple[int, int]:
    """Another vendor's extension costs the most, and then a later version."""
    vendors = [word for word in term if word.startswith("cl_") and not word.startswith("cl_khr_")]
    return len(vendors), max([guards.VERSIONS.get(word, 0) for word in term], default=0)


def of_image(image: t.Image) -> list[str]:
    needs = [IMAGES]
    if image.kind not in ("image2d", "image3d"):
        needs.append("CL1.2")
    if image.access == t.READ_WRITE:
        needs += ["CL2.0", "__opencl_c_read_write_images"]
    if image.kind == "image3d" and image.access != t.READ_ONLY:
        needs.append("cl_khr_3d_image_writes")
    return (
        needs + ["cl_khr_depth_images"] * ("depth" in image.kind) + ["cl_khr_gl_msaa_sharing"] * ("msaa" in image.kind)
    )


def of_conversion(body: Body, source: n.Expr | None, to: Type) -> list[str]:
    """A pointer with no address space was private before 2.0, so it is generic in earnest only if it leaves that."""
    if source is None or is_null(body.operand(source)):
        return []
    have, want = body.operand(source).value, to.bare
    if isinstance(have, t.Pointer) and isinstance(want, t.Pointer):
        spaces = {have.pointee.space, want.pointee.space}
        if t.GENERIC in spaces and spaces & {t.GLOBAL, t.LOCAL}:
            return GENERIC
    return []
