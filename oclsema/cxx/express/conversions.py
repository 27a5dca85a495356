"""Implicit conversions: whether there is one, how good it is, and what it calls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import classes, specials
from oclsema.cxx.express import calls, initialization, overloads
from oclsema.cxx.nodes import Implied
from oclsema.cxx.symbols import Braced, FunctionValue, Overloaded, Routine
from oclsema.cxx.template import deduction, instances
from oclsema.cxx.types import (
    CHAR32,
    CV,
    NULLPTR,
    XVALUE,
    Class,
    Enumeration,
    Foreign,
    MemberPointer,
    Reference,
    alike,
    doubt,
    is_vague,
    may_be_known,
    referent,
    result_of,
    shown,
    unknown,
)
from oclsema.diagnostics.catalog.values import TYPE_MISMATCH
from oclsema.model.operand import KNOWN, LVALUE, NULL, STATIC, Operand
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import (
    BOOL,
    CONST,
    DOUBLE,
    ERROR,
    FLOAT,
    INT,
    UINT,
    UNMODELLED,
    VOID,
    Array,
    Pointer,
    Scalar,
    Signature,
    Type,
    pointer_to,
    same,
)
from oclsema.overload import CONVERSION, ELLIPSIS, EXACT, NEVER, PROMOTION, USER_DEFINED, WRONG_SIDE, Conversion
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, promote

if TYPE_CHECKING:
    from oclsema.cxx.express.overloads import Option

FARTHEST: Final = 1 << 20  # The distance of a conversion to void* or bool, which any to a base beats.


class Route(Conversion):
    """One implicit conversion sequence."""

    def __init__(self, rank: int, distance: int = 0, unsure: bool = False) -> None:
        super().__init__(rank)
        self.distance = distance  # Less is better: to a nearer base, or with fewer qualifiers added.
        self.unsure = unsure  # It involves something that we do not know, so it may not exist.
        self.reference: Reference | None = None
        self.through: Option | None = None  # The constructor or conversion function.
        self.then: Route | None = None  # What follows a conversion function.

    def goes_with(self, other: Route) -> bool:
        """Whether two user-defined conversions make the same thing in the same way."""
        if self.through is not None and other.through is not None:
            return self.through.routine is other.through.routine
        ours, theirs = self.reference, other.reference
        return ours is not None and theirs is not None and alike(ours.referent, theirs.referent)

    def tie_break(self, other: Conversion) -> int:
        if not isinstance(other, Route):
            return 0
        if self.rank == USER_DEFINED:
            if not self.goes_with(other):
                return 0
            if self.then is not None and other.then is not None and self.then.rank != other.then.rank:
                return other.then.rank - self.then.rank
        if self.distance != other.distance:
            return other.distance - self.distance
        ours, theirs = self.reference, other.reference
        if ours is None or theirs is None:
            return 0
        if ours.temporary != theirs.temporary:
            return 1 if ours.temporary else -1
        if not alike(ours.referent, theirs.referent):
            return 0
        mine, yours = ours.referent.qualifiers & CV, theirs.referent.qualifiers & CV
        return int(not mine & ~yours) - int(not yours & ~mine)


IDENTITY: Final = Route(EXACT)
PROMOTED: Final = Route(PROMOTION)
CONVERTED: Final = Route(CONVERSION)
TO_BOOL: Final = Route(CONVERSION, 2 * FARTHEST)
DOTS: Final = Route(ELLIPSIS)
UNSURE: Final = Route(EXACT, unsure=True)
PERHAPS: Final = Route(USER_DEFINED, unsure=True)  # A class that we know only in part may allow it.


def convert(cx: Unit, source: Operand, target: Type, user: bool = True) -> Route | None:
    bare, value = target.bare, source.value
    if isinstance(bare, Scalar) and isinstance(value, Scalar):
        return IDENTITY if bare is value else PROMOTED if promotes(value, bare) else CONVERTED
    if doubt(target) is not None or doubt(value) is not None:
        wanted = referent(target).bare
        if are_strangers(value, wanted) or are_strangers(wanted, value):
            return PERHAPS if user else None
        return None if plainly_differ(source, wanted) else UNSURE
    if isinstance(bare, Reference):
        return bind(cx, source, bare, user)
    if isinstance(source, Braced):
        return initialization.list_route(cx, source, target, user)
    if isinstance(source, Overloaded):
        return None if select(cx, source, bare) is None else IDENTITY
    if isinstance(bare, Class) and isinstance(value, Class):
        distance = classes.distance(cx, value, bare)
        if distance >= 0:
            return Route(CONVERSION, distance) if distance else IDENTITY
    if isinstance(bare, Class) or isinstance(value, Class):
        return through_user(cx, source, target, False) if user else None
    return standard(cx, source, bare)


def are_strangers(ours: Type, theirs: Type) -> bool:
    """A class of the user's is none of the library's, so only a conversion can lead from one to the other."""
    defined = isinstance(ours, Class) and ours.complete and ours.pos >= 0 and not ours.unknown_base
    return defined and isinstance(theirs, Foreign) and doubt(ours) is None


def plainly_differ(source: Operand, target: Type) -> bool:
    """A number is no pointer, whatever that points to."""
    if isinstance(target, Pointer):
        return isinstance(source.value, Scalar) and not source.flags & NULL
    return isinstance(source.value, Pointer) and isinstance(target, Scalar) and target is not BOOL


def promotes(source: Scalar, target: Scalar) -> bool:
    if source is CHAR32:
        return target is UINT
    return target is DOUBLE if source is FLOAT else target is INT and source.rank < INT.rank


def standard(cx: Unit, source: Operand, target: Type) -> Route | None:
    value = source.value
    if isinstance(value, Signature):
        value = pointer_to(value)
    if same(value, target):
        return IDENTITY
    if isinstance(target, Scalar):
        if isinstance(value, Enumeration) and not value.scoped:
            if value.fixed and target is value.underlying:
                return PROMOTED
            return Route(PROMOTION, 1) if target is promote(value.underlying) else CONVERTED
        return TO_BOOL if target is BOOL and isinstance(value, (Pointer, MemberPointer)) else None
    if isinstance(target, (Pointer, MemberPointer)) or target is NULLPTR:
        if value is NULLPTR or source.flags & NULL:
            return CONVERTED
        if isinstance(value, Pointer) and isinstance(target, Pointer):
            literal = isinstance(source.type, Array) and bool(source.flags & KNOWN)
            return between_pointers(cx, value.pointee, target.pointee, literal)
        if isinstance(value, MemberPointer) and isinstance(target, MemberPointer):
            return CONVERTED
    return None


def between_pointers(cx: Unit, source: Type, target: Type, literal: bool) -> Route | None:
    """The arguments are what they point to. A string `literal` may lose its const."""
    a, b = source.bare, target.bare
    if source.qualifiers & CV & ~target.qualifiers:
        return Route(CONVERSION, 3 * FARTHEST) if literal and (a is b or b is VOID) else None
    added = target.qualifiers & CV & ~source.qualifiers
    if alike(a, b):
        return Route(EXACT, added) if added else IDENTITY
    if b is VOID:
        return None if isinstance(a, Signature) else Route(CONVERSION, FARTHEST + added)
    if isinstance(a, Class) and isinstance(b, Class):
        distance = classes.distance(cx, a, b)
        if distance > 0:
            return Route(CONVERSION, 4 * distance + added)
        # The user and a table may each have mentioned the class behind a handle.
        return (
            PERHAPS
            if a.unknown_base or (a.identifier == b.identifier and min(a.pos, b.pos) < 0 and not b.started)
            else None
        )
    if isinstance(a, Pointer) and isinstance(b, Pointer) and target.qualifiers & CONST:
        inner = between_pointers(cx, a.pointee, b.pointee, False)
        return Route(EXACT, added + inner.distance) if inner is not None and inner.rank == EXACT else None
    if isinstance(a, Array) and isinstance(b, Array) and (a.length == b.length or b.length < 0):
        inner = between_pointers(cx, a.element, b.element, False)
        return Route(EXACT, 1 + inner.distance) if inner is not None and inner.rank == EXACT else None
    return None


def bind(cx: Unit, source: Operand, reference: Reference, user: bool) -> Route | None:
    wanted, given = reference.referent, source.type
    a, b = given.bare, wanted.bare
    takes_temporaries = reference.temporary or wanted.qualifiers & CV == CONST
    distance = 0 if alike(a, b) else classes.distance(cx, a, b) if isinstance(a, Class) and isinstance(b, Class) else -1
    if distance >= 0:
        named = bool(source.flags & LVALUE) and not isinstance(a, Signature)
        if given.qualifiers & CV & ~wanted.qualifiers or (
            reference.temporary if named else not takes_temporaries and not source.flags & LVALUE
        ):
            return None
        route = Route(CONVERSION if distance else EXACT, distance)
    elif isinstance(source, Overloaded):
        return None if select(cx, source, b) is None else IDENTITY
    elif not takes_temporaries:
        if not isinstance(a, Class):
            return None
        return PERHAPS if a.unknown_base else through_user(cx, source, reference, False) if user else None
    else:
        found = convert(cx, source, wanted, user)
        if found is None:
            return None
        route = Route(found.rank, found.distance, found.unsure)
        route.through, route.then = found.through, found.then
    route.reference = reference
    return route


def conversion_functions(cx: Unit, cls: Class) -> list[Routine]:
    classes.complete(cx, cls, NOWHERE)
    found = cls.conversions
    for base in classes.ancestors(cls) if cls.bases else []:
        found = found + [each for each in base.conversions if all(each.name != own.name for own in found)]
    return found


def through_user(cx: Unit, source: Operand, target: Type, explicit: bool) -> Route | None:
    """By a constructor of the target or a conversion function of the source."""
    bare, value = target.bare, source.value
    options: list[Option] = []
    partial = False
    if isinstance(bare, Class):
        classes.complete(cx, bare, NOWHERE)
        partial = bare.partial
        if bare.constructors or bare.inherits:
            for routine in specials.constructors(cx, bare):
                if not routine.explicit:
                    options.append(overloads.option(cx, routine, None, None, [source], NOWHERE, False))
    if isinstance(value, Class):
        for routine in conversion_functions(cx, value):
            if explicit or not routine.explicit:
                options += conversion_option(cx, routine, source, target)
        partial = partial or value.partial
    decision = overloads.decide(options)
    if decision.best is None and not decision.tied:
        return PERHAPS if partial or decision.unsure else None
    route = Route(USER_DEFINED, unsure=decision.best is None)
    route.through = decision.best
    route.then = None if decision.best is None else decision.best.then
    return route


def conversion_option(cx: Unit, routine: Routine, source: Operand, target: Type) -> list[Option]:
    if routine.template is not None:
        found = deduction.begin(cx, routine.template, None, False)
        if found is None or not found.unify(referent(routine.signature.result), referent(target).bare):
            return []
        instance = instances.substitute(cx, routine, found, NOWHERE)
        if isinstance(instance, str):
            return []
        routine = instance
    made = overloads.option(cx, routine, None, source, [], NOWHERE, False)
    made.then = convert(cx, result_of(calls.result_type(cx, routine, NOWHERE)), target, False)
    # Clang chooses a conversion function of any target, and objects only when it is used.
    made.preference = max(made.preference, WRONG_SIDE)
    return [] if made.then is None else [made]


def select(cx: Unit, source: Overloaded, target: Type) -> Routine | None:
    """The function of a set that a pointer or reference of this type takes."""
    wanted = (
        target.pointee.bare
        if isinstance(target, Pointer)
        else target.member.bare
        if isinstance(target, MemberPointer)
        else target
    )
    if not isinstance(wanted, Signature):
        return None
    best: Routine | None = None
    highest = 0
    for each in source.routines:
        routine: Routine | None = each
        if each.template is not None:
            routine = instances.for_signature(cx, each, source.explicit, wanted, source.node.pos)
        elif not each.opaque and (source.explicit is not None or not same(each.signature, wanted)):
            continue
        preference = cx.targets.preference(each)
        score = 4 * preference + 2 * (each.template is None) + (each.pos >= 0)
        if routine is not None and (preference != NEVER or len(source.routines) == 1) and score >= highest:
            best, highest = routine, score
    return best


def follow(cx: Unit, route: Route, source: Operand, target: Type, pos: int) -> Operand:
    """Carry out a conversion, and give its result."""
    bare = target.bare
    if isinstance(bare, Scalar) and route.through is None:
        if source.number is None:
            return result_of(bare, KNOWN if route.unsure or may_be_known(source) else 0)
        return Operand(bare, KNOWN, folding.convert(source.number, bare))
    wanted = referent(target)
    if isinstance(source, Braced):
        return initialization.from_list(cx, wanted, source, False, pos)
    if isinstance(source, Overloaded):
        routine = select(cx, source, wanted.bare)
        if routine is None:
            return unknown(UNMODELLED)
        calls.use(cx, source.node, routine)
        return FunctionValue(wanted, routine)
    if route.through is not None:
        if route.then is None:
            return calls.invoke(cx, Implied(pos), route.through, [source])
        return follow(cx, route.then, calls.invoke(cx, Implied(pos), route.through, [], source), target, pos)
    if route.unsure:
        return unknown(UNMODELLED)
    if isinstance(bare, Class):
        return initialization.copy(cx, bare, source, pos)
    known = may_be_known(source) or (isinstance(bare, Reference) and bool(source.flags & STATIC))
    scalar = arithmetic(wanted.bare)
    number = None if scalar is None or source.number is None else folding.convert(source.number, scalar)
    return Operand(wanted, KNOWN if known else 0, number)


def try_convert(cx: Unit, source: Operand, target: Type, pos: int) -> Operand | None:
    """A conversion that may be explicit, if a class offers one."""
    route = through_user(cx, source, target, True)
    return None if route is None else follow(cx, route, source, target, pos)


def coerce(cx: Unit, source: Operand, target: Type, pos: int) -> Operand:
    """Convert as an initialization with `=` does, or report that it cannot be done."""
    route = convert(cx, source, target)
    if route is not None:
        return follow(cx, route, source, target, pos)
    bare = referent(target).bare
    if isinstance(bare, Class) and bare.complete:
        options = [
            overloads.option(cx, each, None, None, [source], pos, False) for each in specials.constructors(cx, bare)
        ]
        if overloads.refuse(cx, pos, [each for each in options if not each.routine.explicit]):
            return unknown(ERROR)
    if isinstance(source, Overloaded):
        if source.open or any(each.pos < 0 for each in source.routines):
            return unknown(UNMODELLED)
        message = f"no '{source.name}' that can be used here has the type {shown(target)}"
    elif isinstance(target.bare, Reference):
        kind = "" if source.flags & (LVALUE | XVALUE) else "temporary "
        message = f"a reference of type {shown(target)} cannot bind to a {kind}value of type {shown(source.type)}"
    else:
        message = f"cannot convert {shown(source.type)} to {shown(target)}"
    cx.error(TYPE_MISMATCH, pos, message)
    return unknown(ERROR)


def to_bool(cx: Unit, source: Operand, pos: int) -> Operand:
    value = source.value
    if isinstance(value, Class) and not is_vague(value):
        return try_convert(cx, source, BOOL, pos) or coerce(cx, source, BOOL, pos)
    return Operand(BOOL, KNOWN, 0) if value is NULLPTR else coerce(cx, source, BOOL, pos)
