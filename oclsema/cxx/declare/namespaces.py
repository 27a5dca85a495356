"""Namespaces, linkage blocks, and the `using` that reaches into them."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import declarations, specials
from oclsema.cxx.nodes import Path
from oclsema.cxx.parse import names, specifiers
from oclsema.cxx.parse.cursor import Parser
from oclsema.cxx.symbols import UNMODELLED_NAME, Family, Namespace, Scope, Space, Unresolved
from oclsema.cxx.template import packs
from oclsema.cxx.types import Enumeration
from oclsema.model.symbols import NOWHERE, Symbol, Typedef
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Node


def read_members(cx: Unit, p: Parser) -> None:
    cx.descend(p.pos)
    p.descend()
    p.expect(t.LBRACE)
    while p.kind != t.RBRACE and p.kind != t.END:
        declarations.read_or_skip(cx, p)
    p.expect(t.RBRACE)
    p.depth -= 1
    cx.depth -= 1


def read_linkage(cx: Unit, p: Parser) -> None:
    outer, cx.c_linkage = cx.c_linkage, p.peek_text() == '"C"'
    p.seek(p.pos + 2)
    if p.kind == t.LBRACE:
        read_members(cx, p)
    else:
        p.descend()
        cx.lone_extern = True
        declarations.read(cx, p)
        cx.lone_extern = False
        p.depth -= 1
    cx.c_linkage = outer


def read_namespace(cx: Unit, p: Parser) -> None:
    inline = p.accept_word("inline")
    p.advance()
    specifiers.attributes(p, [])
    outer = cx.frame.scope
    if p.kind == t.NAME and p.peek() == t.ASSIGN:
        name, pos = p.text, p.pos
        p.seek(pos + 2)
        target = lookup.resolve(cx, names.path(p), True)
        outer.names[name] = (
            Namespace(name, cx.place(pos), target.space) if isinstance(target, Namespace) else UNMODELLED_NAME
        )
        p.expect(t.SEMICOLON)
        return
    if not isinstance(outer, Space):
        raise p.fail("a namespace cannot be defined here: is a '}' missing above?")
    space = outer if p.kind == t.NAME else open_namespace(cx, outer, "", p.pos, True)
    while p.kind == t.NAME and (space is outer or p.peek(-1) != t.NAME):
        space = open_namespace(cx, space, p.text, p.advance(), inline)
        if p.accept(t.SCOPE):
            inline = p.accept_word("inline")
    specifiers.attributes(p, [])
    if p.kind == t.NAME:
        lookup.undeclared(cx, p.text, specifiers.skip_macro(p))
    cx.frame.scope = space
    read_members(cx, p)
    cx.frame.scope = outer


def open_namespace(cx: Unit, outer: Space, name: str, pos: int, inline: bool) -> Space:
    """An unnamed namespace is looked into as an inline one is."""
    for holder in (outer, *outer.inline):
        known = holder.names.get(name)
        if isinstance(known, Namespace) and (name or holder is outer):
            return known.space
    space = Space(outer, name, f"{outer.prefix}{name}::" if name and not inline else outer.prefix)
    space.anonymous = outer.anonymous or not name
    library = None if outer.twin is None or not name else lookup.in_space(cx, outer.twin, name, pos)
    if isinstance(library, Namespace):
        space.twin = library.space
    if inline:
        outer.inline.append(space)
    outer.names[name] = Namespace(name, cx.place(pos), space)
    return space


def read_using(cx: Unit, p: Parser) -> None:
    """What follows `using`, unless it is an alias."""
    scope = cx.frame.scope
    if p.accept_word("namespace"):
        target = lookup.resolve(cx, names.path(p), True)
        if isinstance(target, Namespace):
            scope.used = [*(scope.used or []), target.space]
        else:
            scope.open = True
    elif p.accept_word("enum"):
        enum = lookup.resolve(cx, names.path(p), True).type.bare
        if isinstance(enum, Enumeration):
            scope.names.update(enum.scope.names)
        else:
            scope.open = True
    else:
        while True:
            typed = p.accept_word("typename")
            path = names.path(p, names.TYPE_ONLY)
            found = [each for each, _ in packs.expand(cx, path, used)] if p.accept(t.ELLIPSIS) else [used(cx, path)]
            for symbol in found:
                if symbol is not None:
                    bring(scope, path.name, Typedef(path.name, symbol.type, NOWHERE) if typed else symbol)
            if not p.accept(t.COMMA):
                break
    p.expect(t.SEMICOLON)


def used(cx: Unit, path: Node) -> Symbol | None:
    """What a using-declaration names, or None if it is constructors, which the class then inherits."""
    assert isinstance(path, Path)
    cls = cx.frame.scope.home().owner
    if cls is None or not path.qualified or len(path.parts) < 2:
        return lookup.resolve(cx, path)
    holder = lookup.qualifier(cx, path)
    base = holder.owner if isinstance(holder, Scope) else None
    if path.name == path.parts[-2].name or (base is not None and path.name == base.identifier):
        if base is not None:
            cls.inherits.append(base)
        return None
    if base is not None and path.name == "operator=":
        specials.declare_implicit(cx, base)
    return None if path.name == "operator" else lookup.step(cx, holder, path.parts[-1], False)


def bring(scope: Scope, name: str, symbol: Symbol) -> None:
    known = scope.names.get(name)
    if isinstance(symbol, Family):
        family = known if isinstance(known, Family) else Family(name, NOWHERE, [])
        family.routines += [each for each in symbol.routines if each not in family.routines]
        family.open = family.open or symbol.open or isinstance(known, Unresolved)
        scope.names[name] = family
    elif isinstance(known, Family) and isinstance(symbol, Unresolved):
        known.open = True
    else:
        scope.names[name] = symbol
