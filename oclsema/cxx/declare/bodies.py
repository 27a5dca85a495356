"""Function bodies: when each is read, in what scope, and what constructors and destructors do unasked."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import building, specials, statements
from oclsema.cxx.express import calls, initialization
from oclsema.cxx.nodes import Implied, Path
from oclsema.cxx.parse import expressions, names
from oclsema.cxx.parse.cursor import Parser, Unreadable
from oclsema.cxx.symbols import (
    BLOCK,
    CONSTRUCTOR,
    DEFAULT_CONSTRUCT,
    DESTRUCTOR,
    READ,
    UNREAD,
    WANTED,
    Constructed,
    Definition,
    Object,
    Routine,
    Scope,
)
from oclsema.cxx.template import arguments, instances
from oclsema.cxx.types import Class, Reference, doubt, qualified
from oclsema.diagnostics.sink import Sink
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.symbols import NOWHERE, Body
from oclsema.model.types import DEPENDENT, UNMODELLED, VOID, Type
from oclsema.preprocess import tokens as t
from oclsema.sema.jumps import Jumps
from oclsema.syntax.nodes import Block, Empty


def want(cx: Unit, routine: Routine, pos: int) -> None:
    """Note that an instance or a defaulted member is used, so that it is defined by the end of the unit."""
    if routine.elsewhere and not routine.inline:
        return
    if routine.progress == UNREAD and (routine.instantiated or routine.defaulted) and not routine.dependent:
        routine.progress = WANTED
        routine.origin = instances.origin(cx, pos, routine) if routine.instantiated else cx.frame.origin
        cx.wanted.append(routine)


def need(cx: Unit, routine: Routine, pos: int) -> None:
    """Read a body at once, for its return type or its value."""
    if routine.progress != READ and not routine.dependent:
        want(cx, routine, pos)
        read(cx, routine)


def definition_of(cx: Unit, routine: Routine) -> tuple[Definition, Scope] | None:
    """Its definition, and a scope that binds the template parameters by the names that it uses."""
    source = routine.pattern if routine.pattern is not None and routine.instantiated else routine
    definition = source.definition
    scope = source.home if definition is None else definition.scope
    if definition is None and source.instantiated:
        definition = cx.out_of_line.get(source.first)
    if definition is None:
        return None
    template = source.template
    outer = definition.names if template is None else definition.names[:-1]
    if outer:
        scope = arguments.rename(scope, outer)
    if template is not None and definition.names:
        values = arguments.as_written(template.parameters) if routine is source else routine.arguments
        scope = arguments.bind(scope, template.parameters, definition.names[-1], values)
    return definition, scope


def read(cx: Unit, routine: Routine) -> None:
    if routine.progress == READ:
        return
    found = definition_of(cx, routine)
    if found is None and not routine.defaulted:
        return
    routine.progress = READ
    frame = Frame(Scope(BLOCK, routine.home if found is None else found[1]), routine.origin or cx.frame.origin)
    frame.function = routine
    if routine.closure is not None:
        frame.this = routine.captured_this
        if routine.pattern is None:
            frame.cursor, frame.quiet = cx.frame.cursor, cx.frame.quiet
    elif routine.method and routine.owner is not None:
        frame.this = qualified(routine.owner, routine.qualifiers)
    outer = cx.enter(frame)
    cx.descend(routine.first)
    if found is None or found[0].start < 0:
        define_defaulted(cx, routine)
    else:
        read_definition(cx, routine, found[0])
    cx.depth -= 1
    cx.frame = outer
    if (
        (routine.instantiated or routine.implicit or routine.closure is not None)
        and routine.pos >= 0
        and not frame.quiet
    ):
        cx.program.functions.append(routine)


def read_definition(cx: Unit, routine: Routine, definition: Definition) -> None:
    frame = cx.frame
    p = cx.parser(definition.start)
    routine.pos = cx.place(definition.declared.pos)
    body = frame.body = Body(Empty(p.pos), p.pos, end_of(cx, p.pos))
    frame.jumps = Jumps(cx.sink if cx.all_read and not routine.instantiated and not frame.quiet else Sink())
    function = definition.declared.function()
    parameters: list[Object] = []
    if function is not None:
        building.declare_parameters(cx, function, parameters)
    for parameter in parameters:
        parameter.function = routine
        body.parameters.append(parameter)
    routine.empty = routine.constant = True
    try:
        guarded = p.accept_word("try")
        if routine.kind == CONSTRUCTOR and routine.owner is not None:
            construct_parts(cx, p, routine, routine.owner)
        block = body.block = statements.block(cx, p)
        routine.empty = routine.empty and all(isinstance(item, Empty) for item in block.items)
        if guarded:
            statements.handlers(cx, p, definition.start)
    except Unreadable:
        cx.unreadable(p)
    if routine.kind == DESTRUCTOR and routine.owner is not None:
        destroy_parts(cx, routine, routine.owner)
    if cx.all_read:
        frame.jumps.finish()
    routine.body = body
    if routine.placeholder is not None and routine.signature.result is routine.placeholder:
        vague = DEPENDENT if frame.scope.dependent else UNMODELLED
        routine.signature.result = vague if body.failed else VOID
    if routine.placeholder is not None:
        cx.targets.deduced_result(routine)
    if routine.pos >= 0 and not frame.quiet:
        (cx.skipped if frame.skipped else cx.checked).add(definition.start)


def end_of(cx: Unit, start: int) -> int:
    p = cx.parser(start)
    try:
        skip(p)
    except Unreadable:
        return p.pos
    return p.pos - 1


def skip(p: Parser) -> None:
    """Move past a function's body, with its member initializers and handlers."""
    guarded = p.accept_word("try")
    if p.kind == t.COLON:
        while p.kind != t.LBRACE or p.peek(-1) not in (t.RPAREN, t.RBRACE, t.ELLIPSIS):
            if p.kind == t.END or p.kind == t.SEMICOLON or p.kind == t.RBRACE:
                raise p.expected("the constructor's body")
            p.skip()
    p.skip()
    while guarded and p.accept_word("catch"):
        p.skip()
        p.skip()


def construct_parts(cx: Unit, p: Parser, routine: Routine, cls: Class) -> None:
    """The member initializers, and then whatever they leave out."""
    done: list[Object | Type] = []
    whole = cls.dependent
    more = p.accept(t.COLON)
    while more:
        path = names.path(p, names.TYPE_ONLY)
        initializer = expressions.braced(p) if p.kind == t.LBRACE else expressions.arguments(p)
        if p.accept(t.ELLIPSIS):
            whole = True
            cx.gap(path.pos, "the initializers of a pack of bases are not checked")
        else:
            part = initialized_part(cx, cls, path)
            type = part.type if isinstance(part, Object) else part
            done.append(part if isinstance(part, Object) else type.bare)
            whole = whole or type.bare is cls or (not isinstance(part, Object) and doubt(type) is not None)
            result = initialization.initialize(cx, type, initializer, True, path.pos)
            note_part(routine, result, bool(initializer.items) or not isinstance(type.bare, Class))
        more = p.accept(t.COMMA)
    if not whole:
        construct_rest(cx, routine, cls, done)


def initialized_part(cx: Unit, cls: Class, path: Path) -> Object | Type:
    member = None if path.qualified else cls.scope.names.get(path.name)
    if isinstance(member, Object):
        return member
    return building.type_of_symbol(cx, lookup.resolve(cx, path, True), path)


def note_part(routine: Routine, result: Operand, has_value: bool) -> None:
    """Keep what decides whether a constructor is empty, or gives a constant."""
    if isinstance(result, Constructed):
        routine.callees.append(result.constructor)
    routine.empty = routine.empty and not has_value
    routine.constant = routine.constant and bool(result.flags & KNOWN)


def construct_rest(cx: Unit, routine: Routine, cls: Class, done: list[Object | Type]) -> None:
    pos = routine.first if routine.pos < 0 else routine.pos
    for base in cls.bases:
        if base.type not in done:
            note_part(routine, initialization.by_default(cx, base.type, pos), False)
    for member in cls.data:
        if member in done or (cls.union and done):
            continue
        if member.default is not None:
            note_part(routine, initialization.from_default(cx, member.type, member.default), True)
        elif not cls.union and member.name and not isinstance(member.type.bare, Reference):
            note_part(routine, initialization.by_default(cx, member.type, pos), False)


def destroy_parts(cx: Unit, routine: Routine, cls: Class) -> None:
    for part in [] if cls.union or cls.dependent else specials.parts(cls):
        destructor = initialization.destroy(cx, part, routine.pos)
        if destructor is not None:
            routine.callees.append(destructor)


def define_defaulted(cx: Unit, routine: Routine) -> None:
    cls = routine.owner
    routine.body = cx.frame.body = Body(Block(routine.pos, [], routine.pos), NOWHERE, NOWHERE)
    routine.empty = routine.constant = True
    if cls is None or cls.dependent:
        return
    if not routine.defaulted:
        specials.settle(cx, routine, cls)
    cx.frame.borrowed = True
    if routine.special == DEFAULT_CONSTRUCT:
        routine.callees = []
        construct_rest(cx, routine, cls, [])
    else:
        for callee in routine.callees:
            calls.use(cx, Implied(routine.pos), callee)
