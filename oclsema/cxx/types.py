"""The types that C++ adds. A template's arguments are `Type`s too, so that one routine deduces them all."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from oclsema.model.operand import KNOWN, LVALUE, STATIC, Operand, is_known, lvalue, rvalue
from oclsema.model.types import (
    CONST,
    DEPENDENT,
    ERROR,
    UNMODELLED,
    VOLATILE,
    Alias,
    Array,
    Enum,
    Named,
    Opaque,
    Pointer,
    Record,
    Scalar,
    Signature,
    Type,
    Unknown,
    pointer_to,
    qualify,
    same,
    unqualified,
)

if TYPE_CHECKING:
    from oclsema.cxx.nodes import ClassHead
    from oclsema.cxx.symbols import Object, Routine, Scope, Template

XVALUE: Final = 128  # An operand's flag: it names an object that may be moved from.
CV: Final = CONST | VOLATILE

# What a template's parameter stands for.
A_TYPE: Final = 0
A_VALUE: Final = 1
A_TEMPLATE: Final = 2


class Reference(Type):
    """Make one with `reference_to`."""

    def __init__(self, referent: Type, temporary: bool) -> None:
        super().__init__()
        self.referent = referent
        self.temporary = temporary  # It is `&&`.

    def spell(self, declarator: str) -> str:
        text = ("&&" if self.temporary else "&") + declarator
        return self.referent.spell(f"({text})" if isinstance(self.referent, (Array, Signature)) else text)

    def matches(self, other: Type) -> bool:
        return (
            isinstance(other, Reference) and self.temporary == other.temporary and same(self.referent, other.referent)
        )


class MemberPointer(Type):
    def __init__(self, owner: Type, member: Type) -> None:
        super().__init__()
        self.owner = owner
        self.member = member

    def spell(self, declarator: str) -> str:
        return self.member.spell(f"({self.owner}::*{declarator})")

    def matches(self, other: Type) -> bool:
        return isinstance(other, MemberPointer) and same(self.owner, other.owner) and same(self.member, other.member)


class Enumeration(Enum):
    def __init__(self, name: str, pos: int, underlying: Scalar, scope: Scope, scoped: bool) -> None:
        super().__init__(name, pos, underlying)
        self.scope = scope
        self.scoped = scoped
        self.fixed = scoped  # Its underlying type does not follow from its values.
        self.measured = True  # Its underlying type is known.


class Base:
    def __init__(self, type: Class, virtual: bool, dependent: bool) -> None:
        self.type = type
        self.virtual = virtual
        self.dependent = dependent  # It was so in the template, so unqualified names are not looked up in it.


class Class(Record):
    """A class, a closure, or a template with arguments. Ask `classes.complete` before looking inside."""

    def __init__(self, name: str, pos: int, union: bool, scope: Scope) -> None:
        super().__init__(name, pos, union)
        self.identifier = name
        self.scope = scope
        scope.owner = self
        self.bases: list[Base] = []
        self.data: list[Object] = []  # Its own data members.
        self.constructors: list[Routine] = []
        self.destructors: list[Routine] = []
        self.conversions: list[Routine] = []
        self.friends: list[Routine] = []
        self.inherits: list[Class] = []  # The bases whose constructors it uses.
        self.attributes: list[str] = []
        self.template: Template | None = None
        self.arguments: list[Type] = []
        self.pending: ClassHead | None = None  # A member of a template's instance waits until it is needed.
        self.started = False
        self.specialized = False  # By `template <>`.
        self.dependent = scope.dependent
        self.partial = False  # It may have members that we do not know.
        self.unknown_base = False
        self.polymorphic = False
        self.measured = True  # Its size is certain.
        self.plain = False  # To copy, move or destroy it calls no function.
        self.plain_default = False  # Nor does it to construct one from nothing.
        self.implicit_members_declared = False
        self.call_operator: Routine | None = None  # Of a closure.

    def spell(self, declarator: str) -> str:
        if self.template is not None and self.name == self.identifier:
            self.name += spell_arguments(self.arguments)
        return super().spell(declarator)


class Foreign(Unknown):
    """A library class of which only the name and the target are known. `member` stands for all its functions."""

    def __init__(self, name: str, member: Routine) -> None:
        super().__init__(name)
        self.member = member


class Dependent(Named):
    """A type or value that waits for a template's arguments. Two are the same if their keys are."""

    def __init__(self, name: str, key: str) -> None:
        super().__init__(name)
        self.key = key

    def matches(self, other: Type) -> bool:
        return isinstance(other, Dependent) and self.key == other.key


class Parameter(Dependent):
    def __init__(self, name: str, depth: int, index: int, kind: int, pack: bool) -> None:
        super().__init__(name, f"${depth}.{index}{'p' if pack else ''}")
        self.depth = depth
        self.index = index
        self.kind = kind
        self.pack = pack


class Applied(Dependent):
    """A template template parameter with arguments."""

    def __init__(self, head: Type, arguments: list[Type]) -> None:
        super().__init__(f"{head}{spell_arguments(arguments)}", f"{key(head)}<{keys(arguments)}>")
        self.head = head
        self.arguments = arguments


class Expansion(Dependent):
    """`pattern...`, where the length of the packs is not yet known."""

    def __init__(self, pattern: Type) -> None:
        super().__init__(f"{pattern}...", key(pattern) + "...")
        self.pattern = pattern


class BoundArray(Array):
    """An array whose length is dependent or unknown."""

    def __init__(self, element: Type, bound: Type) -> None:
        super().__init__(element, 1)
        self.bound = bound


class Constant(Named):
    """A value as a template's argument. `identity` tells it from others."""

    def __init__(self, name: str, identity: str, operand: Operand) -> None:
        super().__init__(name)
        self.identity = identity
        self.operand = operand

    def matches(self, other: Type) -> bool:
        return isinstance(other, Constant) and self.identity == other.identity


class TemplateName(Named):
    def __init__(self, template: Template) -> None:
        super().__init__(template.name)
        self.template = template

    def matches(self, other: Type) -> bool:
        return isinstance(other, TemplateName) and self.template is other.template


class Pack(Type):
    def __init__(self, items: list[Type]) -> None:
        super().__init__()
        self.items = items

    def spell(self, declarator: str) -> str:
        return ", ".join([str(item) for item in self.items])

    def matches(self, other: Type) -> bool:
        return isinstance(other, Pack) and keys(self.items) == keys(other.items)


WCHAR: Final = Scalar("wchar_t", 4, 2, True, False)
CHAR8: Final = Scalar("char8_t", 1, 1, False, False)
CHAR16: Final = Scalar("char16_t", 2, 2, False, False)
CHAR32: Final = Scalar("char32_t", 4, 3, False, False)
NULLPTR: Final = Opaque("std::nullptr_t")
OVERLOADED: Final = Opaque("<overloaded function>")
BRACED: Final = Opaque("<braced list>")
AUTO: Final = Parameter("auto", -1, 0, A_TYPE, False)
DECLTYPE_AUTO: Final = Parameter("decltype(auto)", -1, 1, A_TYPE, False)
LONGEST_SPELLING: Final = 300


def reference_to(type: Type, temporary: bool = False) -> Type:
    bare = type.bare
    if isinstance(bare, Reference):
        return bare if temporary else reference_to(bare.referent)
    slot = -1001 if temporary else -1000
    return type.variants.get(slot) or type.variants.setdefault(slot, Reference(type, temporary))


def qualified(type: Type, qualifiers: int) -> Type:
    """References and functions ignore the qualifiers that a typedef or a template would give them."""
    return (
        type
        if not qualifiers or isinstance(type.bare, (Reference, Signature, BoundArray))
        else qualify(type, qualifiers)
    )


def alike(a: Type, b: Type) -> bool:
    """Whether two types are the same apart from their own qualifiers, which for an array are its element's."""
    x, y = a.bare, b.bare
    while isinstance(x, Array) and isinstance(y, Array) and x.length == y.length:
        x = x.element.bare
        y = y.element.bare
    return x is y or x.matches(y)


def decayed(type: Type) -> Type:
    """The type of a copy."""
    bare = type.bare
    if isinstance(bare, Array):
        return pointer_to(bare.element)
    return pointer_to(bare) if isinstance(bare, Signature) else unqualified(type)


def is_vague(bare: Type) -> bool:
    """Whether we cannot even tell what kind of type it is."""
    return isinstance(bare, (Unknown, Dependent)) or (isinstance(bare, Class) and bare.dependent)


def referent(type: Type) -> Type:
    bare = type.bare
    return bare.referent if isinstance(bare, Reference) else type


def element_of(type: Type) -> Type:
    """What is left when every array is stripped."""
    bare = type.bare
    while isinstance(bare, Array):
        type = bare.element
        bare = type.bare
    return type


def doubt(type: Type) -> Unknown | None:
    """ERROR, DEPENDENT or UNMODELLED if some part of the type is so."""
    while True:
        bare = type.bare
        if isinstance(bare, Scalar):
            return None
        if isinstance(bare, Pointer):
            type = bare.pointee
        elif isinstance(bare, Class):
            return DEPENDENT if bare.dependent else None
        elif isinstance(bare, Reference):
            type = bare.referent
        elif isinstance(bare, Unknown):
            return UNMODELLED if isinstance(bare, Foreign) else bare
        elif isinstance(bare, Dependent):
            return DEPENDENT
        elif isinstance(bare, BoundArray):
            return doubt(bare.bound)
        elif isinstance(bare, Array):
            type = bare.element
        elif isinstance(bare, Signature):
            return doubt_among([bare.result, *bare.parameters])
        elif isinstance(bare, MemberPointer):
            return doubt_among([bare.owner, bare.member])
        else:
            return doubt_among(bare.items) if isinstance(bare, Pack) else None


def doubt_among(types: list[Type]) -> Unknown | None:
    found: Unknown | None = None
    for type in types:
        found = graver(found, doubt(type))
    return found


def graver(a: Unknown | None, b: Unknown | None) -> Unknown | None:
    """An error outweighs a dependence, which outweighs what is unmodelled."""
    return b if a is None or b is ERROR or (b is DEPENDENT and a is UNMODELLED) else a


def key(type: Type) -> str:
    """A text that two types share just if they are the same."""
    bare = type.bare
    if isinstance(bare, Pointer):
        text = key(bare.pointee) + "*"
    elif isinstance(bare, Reference):
        return key(bare.referent) + ("&&" if bare.temporary else "&")
    elif isinstance(bare, Dependent):
        text = bare.key
    elif isinstance(bare, Constant):
        text = "=" + bare.identity
    elif isinstance(bare, Array):
        return f"{key(bare.element)}[{key(bare.bound) if isinstance(bare, BoundArray) else bare.length}]"
    elif isinstance(bare, Signature):
        return f"{key(bare.result)}({keys(bare.parameters)}{'...' if bare.variadic else ''})"
    elif isinstance(bare, Pack):
        text = f"<{keys(bare.items)}>"
    elif isinstance(bare, MemberPointer):
        text = f"{key(bare.member)} {key(bare.owner)}::*"
    else:
        text = str(id(bare.template if isinstance(bare, TemplateName) else bare))
    return f"{text}^{type.qualifiers & CV}" if type.qualifiers & CV else text


def keys(types: list[Type]) -> str:
    return ",".join([key(type) for type in types])


def spell_arguments(arguments: list[Type]) -> str:
    """Cut short, as recursive templates double their names at every step."""
    text = ", ".join([spelt for spelt in [str(argument) for argument in arguments] if spelt])
    return f"<{text if len(text) < LONGEST_SPELLING else '...'}>"


def in_cxx(text: str) -> str:
    """The model spells the unsigned types as OpenCL does."""
    import re

    return re.sub(r"\bu(char|short|int|long)\b", r"unsigned \1", text)


def shown(type: Type) -> str:
    spelt, bare = in_cxx(str(type)), in_cxx(str(type.bare))
    return f"'{spelt}' ({bare})" if isinstance(type, Alias) and spelt != bare else f"'{spelt}'"


def unknown(type: Type) -> Operand:
    """An operand of which nothing can be said, so it passes for anything."""
    return UNMODELLED_VALUE if type is UNMODELLED else Operand(type, LVALUE | KNOWN | STATIC)


def may_be_known(operand: Operand) -> bool:
    """Whether it is a constant, or has a type that leaves us unable to say that it is not."""
    return is_known(operand) or is_vague(operand.value)


def unknown_from(*types: Type) -> Operand:
    return unknown(doubt_among(list(types)) or UNMODELLED)


def result_of(type: Type, flags: int = 0) -> Operand:
    """The value of a call or a cast that has this type."""
    bare = type.bare
    if isinstance(bare, Reference):
        named = not bare.temporary or isinstance(bare.referent.bare, Signature)
        return (
            lvalue(bare.referent)
            if named and not flags
            else Operand(bare.referent, flags | (LVALUE if named else XVALUE))
        )
    if isinstance(bare, Unknown):
        return unknown(bare)
    if type.qualifiers and not isinstance(bare, Class):
        type = bare
    return Operand(type, flags) if flags else rvalue(type)


UNMODELLED_VALUE: Final = Operand(UNMODELLED, LVALUE | KNOWN | STATIC)
