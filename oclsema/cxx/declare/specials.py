"""Special members: which a class has without declaring them, and what the defaulted ones call."""

from __future__ import annotations

from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.express import overloads
from oclsema.cxx.symbols import (
    CONSTRUCTOR,
    COPY_ASSIGN,
    COPY_CONSTRUCT,
    DEFAULT_CONSTRUCT,
    DESTROY,
    DESTRUCTOR,
    MOVE_ASSIGN,
    MOVE_CONSTRUCT,
    NOT_SPECIAL,
    ORDINARY,
    Family,
    Routine,
)
from oclsema.cxx.types import XVALUE, Class, Foreign, Reference, element_of, qualified, reference_to, referent
from oclsema.model.operand import LVALUE, Operand
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import CONST, VOID, Signature, Type


def kind_of(routine: Routine, cls: Class) -> int:
    """Which special member a declaration is."""
    parameters = routine.signature.parameters
    required = len(parameters) - len(routine.defaults)
    if routine.kind == DESTRUCTOR:
        return DESTROY
    if routine.template is not None or required > 1 or (routine.kind != CONSTRUCTOR and routine.name != "operator="):
        return NOT_SPECIAL
    if parameters and referent(parameters[0]).bare is cls:
        first = parameters[0].bare
        moves = isinstance(first, Reference) and first.temporary
        if routine.kind == CONSTRUCTOR:
            return MOVE_CONSTRUCT if moves else COPY_CONSTRUCT
        return MOVE_ASSIGN if moves else COPY_ASSIGN
    return DEFAULT_CONSTRUCT if routine.kind == CONSTRUCTOR and required == 0 else NOT_SPECIAL


def assignments(cls: Class) -> list[Routine]:
    family = cls.scope.names.get("operator=")
    return family.routines if isinstance(family, Family) else []


def parts(cls: Class) -> list[Type]:
    """The types of its bases and members, without arrays."""
    return [*[base.type for base in cls.bases], *[element_of(member.type) for member in cls.data]]


def classify(cls: Class) -> None:
    """Find whether its special members can be ignored, which for most classes they can."""
    inner = [part.bare for part in parts(cls)]
    declared = [*cls.constructors, *cls.destructors, *assignments(cls)]
    cls.plain = all(member.special <= DEFAULT_CONSTRUCT for member in declared) and all(
        part.plain or not part.complete for part in inner if isinstance(part, Class)
    )
    cls.plain_default = (
        not cls.constructors
        and not cls.inherits
        and not cls.polymorphic
        and not any(base.virtual for base in cls.bases)
        and not any(member.default is not None for member in cls.data)
        and not any(isinstance(part, Foreign) for part in inner)
        and all(part.plain_default or not part.complete for part in inner if isinstance(part, Class))
    )


def declare_implicit(cx: Unit, cls: Class) -> None:
    if cls.implicit_members_declared or not cls.complete:
        return
    cls.implicit_members_declared = True
    written = [*cls.constructors, *cls.destructors, *assignments(cls)]
    has = {member.special for member in written if member.owner is cls}
    moves = MOVE_CONSTRUCT in has or MOVE_ASSIGN in has
    made: list[Routine] = []
    if not cls.constructors or (cls.inherits and DEFAULT_CONSTRUCT not in has):
        made.append(implicit(cls, DEFAULT_CONSTRUCT, []))
    for special in (COPY_CONSTRUCT, COPY_ASSIGN):
        if special not in has:
            constant = all(copies_constants(cx, part.bare, special) for part in parts(cls))
            made.append(implicit(cls, special, [reference_to(qualified(cls, CONST if constant else 0))]))
            made[-1].deleted = moves
    if not moves and not has & {COPY_CONSTRUCT, COPY_ASSIGN, DESTROY}:
        made += [implicit(cls, special, [reference_to(cls, True)]) for special in (MOVE_CONSTRUCT, MOVE_ASSIGN)]
    if DESTROY not in has:
        made.append(implicit(cls, DESTROY, []))
    for member in made:
        cx.targets.assign(member, [], False)
    for member in [*made, *[member for member in written if member.defaulted and member.owner is cls]]:
        settle(cx, member, cls)
        if member.deleted and member.special in (MOVE_CONSTRUCT, MOVE_ASSIGN):
            discard(cls, member)
        elif member.implicit:
            install(cls, member)


def copies_constants(cx: Unit, part: Type, special: int) -> bool:
    if not isinstance(part, Class) or part.plain:
        return True
    declare_implicit(cx, part)
    copies = [member for member in (*part.constructors, *assignments(part)) if member.special == special]
    sources = [member.signature.parameters[0] for member in copies]
    return not sources or any(source is referent(source) or referent(source).qualifiers & CONST for source in sources)


def implicit(cls: Class, special: int, parameters: list[Type]) -> Routine:
    assigns = special in (COPY_ASSIGN, MOVE_ASSIGN)
    name = "operator=" if assigns else "~" * (special == DESTROY) + cls.identifier
    member = Routine(name, Signature(reference_to(cls) if assigns else VOID, parameters), cls.pos, cls.scope)
    member.kind = ORDINARY if assigns else DESTRUCTOR if special == DESTROY else CONSTRUCTOR
    member.special = special
    member.method = member.implicit = member.defaulted = member.inline = True
    return member


def install(cls: Class, member: Routine) -> None:
    if member.kind == ORDINARY:
        cls.scope.names["operator="] = Family("operator=", NOWHERE, [*assignments(cls), member])
    else:
        (cls.constructors if member.kind == CONSTRUCTOR else cls.destructors).append(member)


def discard(cls: Class, member: Routine) -> None:
    """A defaulted move that cannot be defined leaves the work to the copy."""
    for members in (cls.constructors, assignments(cls)):
        if member in members:
            members.remove(member)


def settle(cx: Unit, member: Routine, cls: Class) -> None:
    """Find what a defaulted member calls. That decides its target, and whether it is deleted."""
    frame = Frame(cls.scope, cx.frame.origin)
    frame.function = None if member.implicit else member
    frame.quiet = frame.unevaluated = True
    outer = cx.enter(frame)
    special = member.special
    initialized = [False] * len(cls.bases) + [each.default is not None for each in cls.data]
    for part, has_initializer in zip([] if cls.union else parts(cls), initialized):
        bare = part.bare
        if has_initializer and special == DEFAULT_CONSTRUCT:
            continue
        if isinstance(bare, Foreign) and special == DEFAULT_CONSTRUCT:
            member.callees.append(bare.member)
        elif (
            isinstance(bare, Class)
            and bare.complete
            and not (bare.plain_default if special == DEFAULT_CONSTRUCT else bare.plain)
        ):
            callee = counterpart(cx, member, bare)
            if callee is not None:
                member.callees.append(callee)
            member.deleted = member.deleted or (not bare.partial if callee is None else callee.deleted)
    cx.frame = outer
    cx.targets.infer(member, member.callees)


def counterpart(cx: Unit, member: Routine, part: Class) -> Routine | None:
    """The function that does for a base or a member what `member` does for the whole."""
    declare_implicit(cx, part)
    if member.special == DESTROY:
        return destructor(cx, part)
    operands: list[Operand] = []
    for parameter in member.signature.parameters[:1]:
        moves = member.special in (MOVE_CONSTRUCT, MOVE_ASSIGN)
        operands.append(Operand(qualified(part, referent(parameter).qualifiers), XVALUE if moves else LVALUE))
    if member.kind == CONSTRUCTOR:
        options = [overloads.option(cx, each, None, None, operands, member.first) for each in constructors(cx, part)]
    else:
        target = Operand(part, LVALUE)
        options = [overloads.option(cx, each, None, target, operands, member.first) for each in assignments(part)]
    sure = [each for each in options if each.fits() and not each.unsure]
    decision = overloads.decide(sure or options)
    best = decision.best or (decision.tied[0] if decision.tied else None)
    return None if best is None else best.routine


def constructors(cx: Unit, cls: Class) -> list[Routine]:
    """Its own, and those that it inherits."""
    declare_implicit(cx, cls)
    found = cls.constructors
    for base in cls.inherits:
        found = found + [each for each in constructors(cx, base) if each.special <= DEFAULT_CONSTRUCT]
    return found


def destructor(cx: Unit, cls: Class) -> Routine | None:
    declare_implicit(cx, cls)
    return cls.destructors[0] if cls.destructors else None
