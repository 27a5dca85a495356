"""Types.

Typedefs and qualifiers are thin wrappers that keep a spelling for messages. Rules look at `bare`, the type
with both removed, and at `qualifiers` and `space`, which are gathered through them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from oclsema.model.operand import Operand

CONST: Final = 1
VOLATILE: Final = 2
RESTRICT: Final = 4

NO_SPACE: Final = 0
PRIVATE: Final = 1
GLOBAL: Final = 2
CONSTANT: Final = 3
LOCAL: Final = 4
GENERIC: Final = 5
SPACE_NAMES: Final = ("", "private", "global", "constant", "local", "generic")  # Numbered spaces follow these.

READ_ONLY: Final = "read_only"
WRITE_ONLY: Final = "write_only"
READ_WRITE: Final = "read_write"


class Type:
    def __init__(self) -> None:
        self.qualifiers = 0
        self.space = NO_SPACE
        self.depth = 0  # Of the types within it, which bounds any recursion over them.
        self.variants: dict[int, Type] = {}  # Pointers to it, vectors of it and qualified forms, each made once.
        self.rvalue: Operand | None = None  # Kept by `operand.rvalue` and `operand.lvalue`.
        self.lvalue: Operand | None = None
        self.bare: Type = self

    def spell(self, declarator: str) -> str:
        """C's spelling of `declarator` declared with this type."""
        raise NotImplementedError

    def matches(self, other: Type) -> bool:
        """Whether a distinct bare type is the same in structure. Ask through `same`."""
        return False

    def __str__(self) -> str:
        return self.spell("")

    def __repr__(self) -> str:
        return f"<type {self}>"


class Named(Type):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def spell(self, declarator: str) -> str:
        return f"{self.name} {declarator}" if declarator and declarator[0] != "[" else self.name + declarator


class Unknown(Named):
    """Stands for "no answer", and silences whatever depends on it."""


class Opaque(Named):
    """void, and handles such as sampler_t: a name and nothing else."""


class Scalar(Named):
    """An arithmetic type. Of two, the usual conversions prefer the higher `rank`."""

    def __init__(self, name: str, size: int, rank: int, signed: bool, floating: bool) -> None:
        super().__init__(name)
        self.size = size
        self.rank = rank
        self.signed = signed
        self.floating = floating


class Vector(Named):
    """Make one with `vector_of`."""

    def __init__(self, element: Scalar, length: int) -> None:
        super().__init__(f"{element.name}{length}")
        self.element = element
        self.length = length


class Image(Named):
    """Each kind in each access is a type of its own, unrelated to the rest."""

    def __init__(self, kind: str, access: str) -> None:
        super().__init__(f"{access} {kind}_t")
        self.kind = kind
        self.access = access


class Pipe(Named):
    def __init__(self, packet: Type, access: str) -> None:
        super().__init__(f"{access} pipe {packet}")
        self.packet = packet
        self.access = access

    def matches(self, other: Type) -> bool:
        return isinstance(other, Pipe) and self.access == other.access and same(self.packet.bare, other.packet.bare)


class Atomic(Named):
    def __init__(self, value: Type) -> None:
        super().__init__(f"_Atomic({value})")
        self.value = value

    def matches(self, other: Type) -> bool:
        return isinstance(other, Atomic) and same(self.value, other.value)


class Enum(Named):
    def __init__(self, name: str, pos: int, underlying: Scalar) -> None:
        super().__init__(name)
        self.pos = pos
        self.underlying = underlying
        self.complete = False


class Field:
    def __init__(self, name: str, type: Type, pos: int) -> None:
        self.name = name  # Empty for an anonymous struct or union.
        self.type = type
        self.pos = pos
        self.width = -1  # In bits, for a bit-field.
        self.alignment = 0  # From an attribute.
        self.packed = False
        self.offset = 0


class Record(Named):
    """A struct or union. `model.layout.lay_out` completes it."""

    def __init__(self, name: str, pos: int, union: bool) -> None:
        super().__init__(name)
        self.pos = pos
        self.union = union
        self.fields: list[Field] = []
        self.members: dict[str, list[Field]] = {}  # The path to each name, through anonymous members.
        self.complete = False
        self.damaged = False  # A syntax error hid some of its members.
        self.size = 0
        self.alignment = 1


class Alias(Named):
    """A typedef."""

    def __init__(self, name: str, target: Type, alignment: int = 0) -> None:
        super().__init__(name)
        self.target = target
        self.alignment = alignment
        self.bare = target.bare
        self.depth = target.depth
        self.qualifiers = target.qualifiers
        self.space = target.space


class Qualified(Type):
    """Make one with `qualify`."""

    def __init__(self, base: Type, qualifiers: int, space: int) -> None:
        super().__init__()
        self.base = base
        self.bare = base.bare
        self.depth = base.depth
        self.qualifiers = qualifiers | base.qualifiers
        self.space = space or base.space

    def spell(self, declarator: str) -> str:
        added = self.qualifiers & ~self.base.qualifiers
        words = [
            word for bit, word in ((CONST, "const"), (VOLATILE, "volatile"), (RESTRICT, "restrict")) if added & bit
        ]
        if self.space != self.base.space:
            words.insert(0, space_name(self.space))
        if isinstance(self.base, Pointer):
            return self.base.spell(" ".join([*words, declarator]).rstrip())
        return " ".join([*words, self.base.spell(declarator)])


class Pointer(Type):
    """Make one with `pointer_to`. A block is a pointer to its function type."""

    def __init__(self, pointee: Type, block: bool = False) -> None:
        super().__init__()
        self.pointee = pointee
        self.depth = pointee.depth + 1
        self.block = block

    def spell(self, declarator: str) -> str:
        text = ("^" if self.block else "*") + declarator
        return self.pointee.spell(f"({text})" if isinstance(self.pointee, (Array, Signature)) else text)

    def matches(self, other: Type) -> bool:
        return isinstance(other, Pointer) and self.block == other.block and same(self.pointee, other.pointee)


class Array(Type):
    """Its qualifiers and space are its element's. The length is -1 if it is not known."""

    def __init__(self, element: Type, length: int) -> None:
        super().__init__()
        self.element = element
        self.length = length
        self.depth = element.depth + 1
        self.qualifiers = element.qualifiers
        self.space = element.space

    def spell(self, declarator: str) -> str:
        return self.element.spell(f"{declarator}[{self.length if self.length >= 0 else ''}]")

    def matches(self, other: Type) -> bool:
        return isinstance(other, Array) and self.length == other.length and same(self.element.bare, other.element.bare)


class Signature(Type):
    """A function's type. Parameters have decayed and lost their own qualifiers, but keep their typedefs."""

    def __init__(self, result: Type, parameters: list[Type], variadic: bool = False) -> None:
        super().__init__()
        self.result = result
        self.parameters = parameters
        self.variadic = variadic

    def spell(self, declarator: str) -> str:
        listed = [str(parameter) for parameter in self.parameters] + ["..."] * self.variadic
        return self.result.spell(f"{declarator}({', '.join(listed) or 'void'})")

    def same_parameters(self, other: Signature) -> bool:
        if self.variadic != other.variadic or len(self.parameters) != len(other.parameters):
            return False
        return all(same(a.bare, b.bare) for a, b in zip(self.parameters, other.parameters))

    def matches(self, other: Type) -> bool:
        return (
            isinstance(other, Signature) and same(self.result.bare, other.result.bare) and self.same_parameters(other)
        )


def same(a: Type, b: Type) -> bool:
    """Whether two types are one, qualifiers included, however they are spelt."""
    return a is b or (
        a.qualifiers == b.qualifiers and a.space == b.space and (a.bare is b.bare or a.bare.matches(b.bare))
    )


def identity(type: Type) -> object:
    """A key that is equal for two spellings of one type."""
    bare = type.bare
    shape: object = bare
    if isinstance(bare, Pointer):
        shape = (bare.block, identity(bare.pointee))
    elif isinstance(bare, Array):
        shape = ("array", bare.length, identity(bare.element))
    elif isinstance(bare, Atomic):
        shape = ("atomic", identity(bare.value.bare))
    elif isinstance(bare, Pipe):
        shape = (bare.access, identity(bare.packet.bare))
    elif isinstance(bare, Signature):
        shape = tuple([identity(part.bare) for part in (bare.result, *bare.parameters)])
    return shape, type.qualifiers, type.space


def space_name(space: int) -> str:
    return SPACE_NAMES[space] if space < len(SPACE_NAMES) else f"address_space({space - len(SPACE_NAMES)})"


# `setdefault` is atomic, so threads that race to make a variant of a built-in type agree on it.


def pointer_to(pointee: Type) -> Pointer:
    pointer = pointee.variants.get(0) or pointee.variants.setdefault(0, Pointer(pointee))
    assert isinstance(pointer, Pointer)
    return pointer


def vector_of(element: Scalar, length: int) -> Vector:
    vector = element.variants.get(-length) or element.variants.setdefault(-length, Vector(element, length))
    assert isinstance(vector, Vector)
    return vector


def qualify(type: Type, qualifiers: int, space: int = NO_SPACE) -> Type:
    """`type` with more qualifiers, and in `space` if that is given."""
    if not qualifiers & ~type.qualifiers and (space == NO_SPACE or space == type.space):
        return type
    key = space << 3 | qualifiers
    known = type.variants.get(key)
    if known is not None:
        return known
    bare = type.bare
    if isinstance(bare, Unknown):
        return type
    if isinstance(bare, Array):
        made: Type = Array(qualify(bare.element, qualifiers, space), bare.length)
        if isinstance(type, Alias):
            made = Alias(type.name, made, type.alignment)
    elif isinstance(type, Qualified):
        made = qualify(type.base, type.qualifiers | qualifiers, space or type.space)
    else:
        made = Qualified(type, qualifiers, space)
    return type.variants.setdefault(key, made)


def unqualified(type: Type) -> Type:
    """The type of a value read from `type`, with its typedef's spelling where that has no qualifiers."""
    if isinstance(type, Qualified):
        type = type.base
    return type.bare if type.qualifiers or type.space else type


def innermost(type: Type) -> Type:
    """The bare type of an array's elements, at any depth; for any other type, the bare type itself."""
    bare = type.bare
    while isinstance(bare, Array):
        bare = bare.element.bare
    return bare


ERROR: Final = Unknown("<error>")  # Already reported.
DEPENDENT: Final = Unknown("<dependent>")  # Ask again at instantiation.
UNMODELLED: Final = Unknown("<unmodelled>")  # From a header that we did not read.

BOOL: Final = Scalar("bool", 1, 0, False, False)
CHAR: Final = Scalar("char", 1, 1, True, False)
SCHAR: Final = Scalar("signed char", 1, 1, True, False)
UCHAR: Final = Scalar("uchar", 1, 1, False, False)
SHORT: Final = Scalar("short", 2, 2, True, False)
USHORT: Final = Scalar("ushort", 2, 2, False, False)
INT: Final = Scalar("int", 4, 3, True, False)
UINT: Final = Scalar("uint", 4, 3, False, False)
LONG: Final = Scalar("long", 8, 4, True, False)
ULONG: Final = Scalar("ulong", 8, 4, False, False)
LONG_LONG: Final = Scalar("long long", 8, 5, True, False)
ULONG_LONG: Final = Scalar("unsigned long long", 8, 5, False, False)
INT128: Final = Scalar("__int128", 16, 6, True, False)
UINT128: Final = Scalar("unsigned __int128", 16, 6, False, False)
HALF: Final = Scalar("half", 2, 7, True, True)
FLOAT: Final = Scalar("float", 4, 8, True, True)
DOUBLE: Final = Scalar("double", 8, 9, True, True)
LONG_DOUBLE: Final = Scalar("long double", 16, 10, True, True)

VOID: Final = Opaque("void")
SAMPLER: Final = Opaque("sampler_t")
EVENT: Final = Opaque("event_t")
CLK_EVENT: Final = Opaque("clk_event_t")
QUEUE: Final = Opaque("queue_t")
RESERVE_ID: Final = Opaque("reserve_id_t")

IMAGE_KINDS: Final = (
    "image1d",
    "image1d_array",
    "image1d_buffer",
    "image2d",
    "image2d_array",
    "image2d_depth",
    "image2d_array_depth",
    "image2d_msaa",
    "image2d_array_msaa",
    "image2d_msaa_depth",
    "image2d_array_msaa_depth",
    "image3d",
)
IMAGES: Final = {
    (kind, access): Image(kind, access) for kind in IMAGE_KINDS for access in (READ_ONLY, WRITE_ONLY, READ_WRITE)
}
