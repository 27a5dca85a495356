"""Classes: their names, bases, bodies and layout."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import lookup
from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import bodies, building, declarations, specials
from oclsema.cxx.express import constants
from oclsema.cxx.nodes import ClassHead, Path
from oclsema.cxx.parse import names, specifiers
from oclsema.cxx.parse.cursor import Parser, Unreadable
from oclsema.cxx.symbols import BLOCK, CLASS, NAMESPACE, TEMPLATE, Family, Object, Routine, Scope, Space, Tag
from oclsema.cxx.template import instances, packs
from oclsema.cxx.types import (
    Base,
    Class,
    Enumeration,
    MemberPointer,
    Reference,
    doubt,
    element_of,
    is_vague,
    shown,
)
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, REDEFINITION
from oclsema.model.layout import align_of, lay_out
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import DEPENDENT, UNMODELLED, VOID, Array, Field, Pointer, Type, pointer_to
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Attribute, Expr, Node

POINTER_SIZE: Final = 8


def declare(cx: Unit, head: ClassHead) -> Type:
    """The class that `struct name` refers to, declares or defines."""
    path, scope = head.path, cx.frame.scope
    home = scope.home()
    cls: Type | None = None
    if path is not None and (path.qualified or path.arguments is not None):
        holder = lookup.qualifier(cx, path, True) if path.qualified and head.body >= 0 else None
        symbol = (
            lookup.resolve(cx, path, True, True) if holder is None else lookup.step(cx, holder, path.parts[-1], True)
        )
        cls = symbol.type.bare
        if head.body < 0:
            return cls
        if not isinstance(cls, Class) or cls.started:
            return define_apart(cx, head)
        if scope.kind == TEMPLATE:
            cls.scope.move_into(scope)
    elif path is not None:
        here = head.body >= 0 or head.alone
        known = lookup.in_scope(home, path.name, path.pos, True) if here else lookup.find(cx, path.name, path.pos, True)
        if known is not None and not here:
            return known.type
        if known is None and head.body < 0 and isinstance(home, Space) and not is_defined_later(cx, path):
            known = lookup.in_space(cx, home, path.name, path.pos, True)
            if known is not None:
                return known.type  # The library's, declared ahead to spare an #include.
        cls = None if known is None else known.type.bare
        if not here and cx.frame.in_parameters:
            home = scope = home.namespace()
        while not here and home.kind != NAMESPACE and home.kind != BLOCK and home.parent is not None:
            home = scope = home.parent
    if isinstance(cls, Class) and cls.started and head.body >= 0:
        cx.error(REDEFINITION, head.pos, f"{shown(cls)} is already defined").note(cls.pos, "it is defined here")
        cls = None
    if not isinstance(cls, Class):
        cls = Class("(unnamed)" if path is None else path.name, cx.place(head.pos), head.union, Scope(CLASS, scope))
        # One that is merely mentioned is often defined in a header that we stand in for.
        cls.partial = cls.unknown_base = not cx.all_read or not head.alone or cx.frame.lazy
        if path is not None:
            lookup.declare(home, Tag(path.name, cls, cls.pos))
    if head.body >= 0 and cx.frame.lazy and path is not None:
        cls.pending = head
    elif head.body >= 0:
        define(cx, cls, head)
    return cls


def is_defined_later(cx: Unit, name: Path) -> bool:
    """Whether the user defines a class of this name, where the library has one too."""
    tokens, twin = cx.tokens, cx.frame.scope.namespace().twin
    if twin is None or lookup.in_space(cx, twin, name.name, name.pos, True) is None:
        return False
    named = [pos for pos in range(name.pos, tokens.user_end) if tokens.texts[pos] == name.name]
    return any(tokens.kinds[pos + 1] in (t.LBRACE, t.COLON) and tokens.kinds[pos - 1] != t.NAME for pos in named)


def define_apart(cx: Unit, head: ClassHead) -> Class:
    """Check the definition of a class that nothing can name, as it specializes or completes one that we do not know."""
    cls = Class(
        "" if head.path is None else head.path.name, cx.place(head.pos), head.union, Scope(CLASS, cx.frame.scope)
    )
    if head.body >= 0 and not cx.frame.lazy:
        cls.scope.open = True
        define(cx, cls, head)
    return cls


def complete(cx: Unit, cls: Class, pos: int) -> None:
    """Instantiate it, if it is an instance and is needed for the first time."""
    if not cls.started and not cls.dependent and (cls.template is not None or cls.pending is not None):
        instances.instantiate_class(cx, cls, pos)


def define(cx: Unit, cls: Class, head: ClassHead) -> None:
    cx.descend(head.pos)
    cls.started = True
    cls.unknown_base = False
    cls.partial = cls.scope.open or is_abridged(cx, cls, head)
    cls.scope.names[cls.identifier] = Tag(cls.identifier, cls, NOWHERE)
    outer = cx.frame
    frame = cx.frame = Frame(cls.scope, outer.origin)
    frame.lazy, frame.cursor = outer.lazy, outer.cursor
    nested = outer.delayed is not None and outer.scope.home().kind == CLASS
    delayed = frame.delayed = outer.delayed if nested else []
    if head.bases >= 0:
        p = cx.parser(head.bases)
        try:
            read_bases(cx, cls, p)
        except Unreadable:
            cx.unreadable(p)
            cls.partial = cls.unknown_base = True
    p = cx.parser(head.body + 1)
    while p.kind != t.RBRACE and p.kind != t.END:
        if declarations.read_or_skip(cx, p) is None:
            cls.partial = True
    entry = cx.entry_at(head.pos)
    finish(cx, cls, head.attributes, entry is not None and "sized" in entry.traits)
    cx.frame = outer
    if not nested:
        for routine in delayed or []:
            bodies.read(cx, routine)
    cx.depth -= 1


def is_abridged(cx: Unit, cls: Class, head: ClassHead) -> bool:
    """Whether a table leaves out members. A library's classes all may, but an empty one is so on purpose."""
    entry = cx.entry_at(head.pos)
    if entry is None:
        return False
    in_library = cls.scope.namespace().parent is not None
    return "partial" in entry.traits or (in_library and cx.tokens.kinds[head.body + 1] != t.RBRACE)


def read_bases(cx: Unit, cls: Class, p: Parser) -> None:
    while p.accept(t.COMMA) or p.accept(t.COLON):
        specifiers.attributes(p, [])
        virtual = False
        while p.text in ("virtual", "public", "protected", "private"):
            virtual = p.texts[p.advance()] == "virtual" or virtual
        start = p.pos
        path = names.path(p, names.TYPE_ONLY)
        dependent = mentions_parameter(cls.scope, p.texts[start : p.pos])
        types = (
            [type for type, _ in packs.expand(cx, path, base_type)] if p.accept(t.ELLIPSIS) else [base_type(cx, path)]
        )
        for type in types:
            add_base(cx, cls, type.bare, virtual, dependent, path.pos)
    if p.kind != t.LBRACE:
        raise p.expected("'{'")


def base_type(cx: Unit, path: Node) -> Type:
    assert isinstance(path, Path)
    return building.type_of_symbol(cx, lookup.resolve(cx, path, True, True), path)


def mentions_parameter(scope: Scope | None, words: list[str]) -> bool:
    while scope is not None:
        if scope.kind == TEMPLATE and any(word in scope.names for word in words):
            return True
        scope = scope.parent
    return False


def add_base(cx: Unit, cls: Class, base: Type, virtual: bool, dependent: bool, pos: int) -> None:
    if isinstance(base, Class) and not base.dependent:
        complete(cx, base, pos)
        if base.complete:
            cls.bases.append(Base(base, virtual, dependent))
            cls.partial = cls.partial or base.partial
            cls.unknown_base = cls.unknown_base or base.unknown_base
            cls.polymorphic = cls.polymorphic or base.polymorphic
            return
    if not is_vague(base) and not (isinstance(base, Class) and base.partial):
        cx.error(INCOMPLETE_TYPE, pos, f"{shown(base)} cannot be a base: it is not a class that is defined")
    cls.partial = cls.unknown_base = True


def ancestors(cls: Class, independent_only: bool = False) -> list[Class]:
    """Its bases and theirs, nearest first."""
    found = [base.type for base in cls.bases if not (independent_only and base.dependent)]
    for each in found:
        for base in each.bases:
            if base.type not in found:
                found.append(base.type)
    return found


def distance(cx: Unit, derived: Class, base: Class) -> int:
    """0 for the same class, more for a farther base, -1 if it is no base."""
    if derived is base:
        return 0
    complete(cx, derived, NOWHERE)
    if not derived.bases:
        return -1
    found = ancestors(derived)
    return found.index(base) + 1 if base in found else -1


def add_field(cx: Unit, cls: Class, member: Object, width: Expr | None, attributes: list[Attribute]) -> None:
    member.field, member.owner = True, cls
    field = Field(member.name, member.type, member.pos)
    inner = element_of(member.type).bare
    if isinstance(inner, Class) and not inner.dependent:
        complete(cx, inner, member.first)
        if not inner.complete and not inner.partial:
            cx.error(
                INCOMPLETE_TYPE, member.first, f"'{member.name}' has the type {shown(inner)}, which is not defined"
            )
        if not inner.complete:
            # Or a class could come to hold itself.
            member.type = field.type = UNMODELLED
    if width is not None:
        bits = constants.evaluate(cx, width).number
        field.width = 1 if bits is None else int(bits)
        cls.measured = cls.measured and bits is not None
    field.alignment = alignment(cx, cls, attributes)
    cls.measured = cls.measured and is_measured(cx, member.type)
    cls.fields.append(field)
    if member.name or width is None:
        cls.data.append(member)


def alignment(cx: Unit, cls: Class, attributes: list[Attribute]) -> int:
    largest = 0
    for attribute in attributes:
        if attribute.name in ("packed", "macro", "no_unique_address") or (
            attribute.name == "aligned" and len(attribute.arguments) != 1
        ):
            cls.measured = False
        elif attribute.name == "aligned":
            node = attribute.arguments[0]
            value: int | float | None
            if isinstance(node, Expr):
                value = constants.evaluate(cx, node).number
            else:
                type = building.type_of(cx, node)
                value = align_of(type, POINTER_SIZE) if is_measured(cx, type) else None
            cls.measured = cls.measured and value is not None
            largest = max(largest, int(value or 0))
    return largest


def is_measured(cx: Unit, type: Type) -> bool:
    """Whether we are sure of its size and alignment."""
    if isinstance(type.bare, (Pointer, Reference)):
        return True
    inner = element_of(type).bare
    if isinstance(inner, Class):
        complete(cx, inner, NOWHERE)
        return inner.complete and inner.measured and doubt(type) is None
    if isinstance(inner, Enumeration) and not inner.measured:
        return False
    bounded = not isinstance(type.bare, Array) or type.bare.length >= 0
    return bounded and doubt(type) is None and inner is not VOID and not isinstance(inner, MemberPointer)


def is_empty(cls: Class) -> bool:
    return not cls.data and not cls.polymorphic and all(not base.virtual and is_empty(base.type) for base in cls.bases)


def finish(cx: Unit, cls: Class, attributes: list[Attribute], sized: bool = False) -> None:
    """`sized` is whether a table lists all its data, though it may leave out functions."""
    cls.attributes = [attribute.name for attribute in attributes]
    filled = [base.type for base in cls.bases if not is_empty(base.type)]
    hidden = [Field(base.name + "::", base, NOWHERE) for base in filled]
    if cls.polymorphic and not any(base.polymorphic for base in filled):
        hidden.insert(0, Field("::", pointer_to(VOID), NOWHERE))
    # A member may sit in the padding of a base, by rules that we do not follow.
    simple = len(filled) + bool(cls.fields) < 2 and all(base.type.measured and not base.virtual for base in cls.bases)
    cls.alignment = max([alignment(cx, cls, attributes), 1, *[base.type.alignment for base in cls.bases]])
    cls.measured = cls.measured and simple and (sized or not (cls.partial or cx.packing))
    cls.fields = [field for field in hidden + cls.fields if cls.measured]
    lay_out(cls, POINTER_SIZE)
    cls.size = max(cls.size, cls.alignment)
    specials.classify(cls)


def force(cx: Unit, cls: Type, extern: bool, pos: int) -> None:
    """An explicit instantiation, which defines every member that has a definition."""
    if not isinstance(cls, Class) or doubt(cls) is DEPENDENT:
        return
    complete(cx, cls, pos)
    members: list[Routine] = [*cls.constructors, *cls.destructors, *cls.conversions]
    for symbol in cls.scope.names.values():
        if isinstance(symbol, Family):
            members += symbol.routines
    for member in members:
        if member.owner is cls and member.instantiated and member.template is None and not member.defaulted:
            member.elsewhere = extern
            if not extern and not member.doubtful:
                member.forced = True
                bodies.want(cx, member, pos)
