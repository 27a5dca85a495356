"""Brings a table's entries into the library's namespaces, when their name is first looked up."""

from __future__ import annotations

from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import declarations
from oclsema.cxx.symbols import (
    OF_UNKNOWN,
    UNMODELLED_NAME,
    Family,
    Namespace,
    Object,
    Routine,
    Space,
    Tag,
    Template,
)
from oclsema.cxx.types import Foreign
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import UNMODELLED, Signature
from oclsema.preprocess import tokens as t
from oclsema.preprocess.lexer import lex_line
from oclsema.source import SourceFile
from oclsema.tables import cxx
from oclsema.tables.cxx import CxxEntry


def load(cx: Unit, space: Space, name: str) -> None:
    qualified = space.prefix + name
    if cx.library.is_namespace(qualified):
        inner = Space(space, name, qualified + "::")
        inner.asked = set()
        space.names[name] = Namespace(name, NOWHERE, inner)
    for entry in cx.library.declarations(qualified):
        if entry.kind != cxx.DECLARATION:
            declare_opaque(cx, space, name, entry)
        elif entry not in cx.loaded:
            cx.loaded.add(entry)
            parse(cx, space, name, entry)


def enlist(cx: Unit, entry: CxxEntry) -> int:
    """Give an entry its positions, by which its target and traits are found."""
    start = cx.tokens.add(lex_line(SourceFile("", entry.text.encode()), True) if entry.text else [])
    cx.entries.append(entry)
    cx.entry_starts.append(start)
    return start


def parse(cx: Unit, space: Space, name: str, entry: CxxEntry) -> None:
    parser = cx.parser(enlist(cx, entry))
    outer = cx.enter(Frame(space, None))
    while parser.kind != t.END:
        if declarations.read_or_skip(cx, parser) is None:
            space.names.setdefault(name, UNMODELLED_NAME)
    cx.frame = outer


def declare_opaque(cx: Unit, space: Space, name: str, entry: CxxEntry) -> None:
    routine = Routine(name, Signature(UNMODELLED, [], True), NOWHERE, space)
    routine.first = enlist(cx, entry)
    routine.opaque = True
    routine.traits = entry.traits
    cx.targets.assign(routine, [], False)
    known = space.names.get(name)
    if entry.kind == cxx.OPAQUE_FUNCTION:
        if isinstance(known, Family):
            known.routines.append(routine)
        else:
            space.names[name] = Family(name, NOWHERE, [routine])
    elif entry.kind == cxx.OPAQUE_TYPE:
        space.names.setdefault(name, Tag(name, Foreign(space.prefix + name, routine), NOWHERE))
    elif entry.kind == cxx.OPAQUE_TEMPLATE:
        template = Template(name, NOWHERE, OF_UNKNOWN, [], space)
        template.type = Foreign(space.prefix + name, routine)
        space.names[name] = template
    elif entry.on == "both":
        space.names[name] = UNMODELLED_NAME
    else:
        variable = space.names[name] = Object(space.prefix + name, UNMODELLED, NOWHERE)
        variable.lasting = variable.dynamic = True
        variable.first = routine.first
        variable.traits = entry.traits
        cx.targets.declared_variable(variable, [], False)
