"""C++'s candidates for the overload core, and what to say when none is chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oclsema.cxx.context import Unit
from oclsema.cxx.declare import classes
from oclsema.cxx.express import conversions
from oclsema.cxx.symbols import CONSTRUCTOR, Braced, Routine
from oclsema.cxx.template import deduction, instances
from oclsema.cxx.types import CV, Class, Expansion, Reference, doubt, in_cxx, qualified, reference_to, shown
from oclsema.diagnostics.catalog.calls import AMBIGUOUS_CALL, ARGUMENT_COUNT, NO_MATCHING_OVERLOAD
from oclsema.model.operand import LVALUE, Operand
from oclsema.model.types import Type
from oclsema.overload import EXACT, HOST_DEVICE, NEVER, Candidate, Conversion, choose
from oclsema.preprocess import tokens as t
from oclsema.sema.spelling import counted

if TYPE_CHECKING:
    from oclsema.cxx.express.conversions import Route


class Option(Candidate):
    """`routes` are the arguments' conversions. `conversions` has the object's before them, if there is one."""

    def __init__(self, cx: Unit, routine: Routine) -> None:
        super().__init__(routine, None, NEVER)
        self.cx = cx
        self.routine = routine
        self.routes: list[Route] = []
        self.then: Route | None = None  # From a conversion function's result to what is wanted.
        self.unsure = False
        self.reason = ""  # Why substitution failed.

    def fits(self) -> bool:
        return self.conversions is not None and None not in self.conversions

    def tie_break(self, other: Candidate) -> int:
        if not isinstance(other, Option):
            return 0
        ours, theirs = self.routine, other.routine
        if self.then is not None and other.then is not None:
            margin = other.then.rank - self.then.rank or self.then.tie_break(other.then)
            if margin:
                return margin
        if (ours.pattern is None) != (theirs.pattern is None):
            return 1 if ours.pattern is None else -1
        if ours.pattern is not None and theirs.pattern is not None:
            margin = deduction.compare_functions(self.cx, ours.pattern, theirs.pattern, len(self.routes))
            if margin:
                return margin
        if ours.owner is not None and theirs.owner is not None and ours.owner is not theirs.owner:
            return int(theirs.owner in classes.ancestors(ours.owner)) - int(
                ours.owner in classes.ancestors(theirs.owner)
            )
        if (ours.pos < 0) != (theirs.pos < 0) and min(self.preference, other.preference) >= HOST_DEVICE:
            return 1 if theirs.pos < 0 else -1
        if ours.c_linkage and theirs.c_linkage and ours.home is not theirs.home and ours.target == theirs.target:
            return ours.first - theirs.first  # One function, declared in two namespaces.
        return 0


class Decision:
    """With no `best` and none `tied`, either nothing matches or we are `unsure` what does."""

    def __init__(self, best: Option | None, tied: list[Option], unsure: bool) -> None:
        self.best = best
        self.tied = tied
        self.unsure = unsure


def takes(routine: Routine, count: int) -> bool:
    parameters = routine.signature.parameters
    if count == len(parameters):
        return True
    packs = 0 if routine.template is None else sum(isinstance(each, Expansion) for each in parameters)
    if count > len(parameters):
        return routine.signature.variadic or packs > 0
    return count >= len(parameters) - packs - len(routine.defaults)


def option(
    cx: Unit,
    routine: Routine,
    explicit: list[Type] | None,
    subject: Operand | None,
    operands: list[Operand],
    pos: int,
    user: bool = True,
) -> Option:
    """How well a function, or a template's instance, takes these arguments. `subject` is a member's object."""
    made = Option(cx, routine)
    if not takes(routine, len(operands)):
        return made
    if routine.template is not None:
        found = deduction.begin(cx, routine.template, explicit, False)
        if found is None:
            made.reason = "it has fewer template parameters"
            return made
        if not found.unify_call(routine.signature.parameters, operands):
            made.reason = "its template arguments cannot be deduced from these types"
            return made
        if found.vague and found.lacks_pack(routine.template):
            made.routes = [conversions.UNSURE] * len(operands)
            made.conversions = [conversions.UNSURE] * (len(operands) + (subject is not None))
            made.unsure, made.preference = True, cx.targets.preference(routine)
            return made
        instance = instances.substitute(cx, routine, found, pos)
        if isinstance(instance, str):
            made.reason = instance
            return made
        made.function = made.routine = routine = instance
        made.unsure = found.vague
        if not takes(routine, len(operands)):
            return made
    elif explicit is not None:
        made.reason = "it is not a template"
        return made
    listed: list[Conversion | None] = []
    made.conversions = listed
    if subject is not None:
        listed.append(object_route(routine, subject))
    parameters = routine.signature.parameters
    for index, operand in enumerate(operands):
        route = (
            conversions.convert(cx, operand, parameters[index], user) if index < len(parameters) else conversions.DOTS
        )
        listed.append(route)
        if route is None:
            return made
        made.routes.append(route)
        made.unsure = made.unsure or route.unsure
    made.unsure = made.unsure or routine.doubtful
    made.preference = cx.targets.preference(routine)
    return made


def object_route(routine: Routine, subject: Operand) -> Route | None:
    if not routine.method or routine.kind == CONSTRUCTOR:
        return conversions.IDENTITY
    if subject.type.qualifiers & CV & ~routine.qualifiers:
        return None
    named = bool(subject.flags & LVALUE)
    if (routine.reference == t.AND and named) or (routine.reference == t.AMP and not named and not routine.qualifiers):
        return None
    route = conversions.Route(EXACT)
    reference = reference_to(qualified(subject.value, routine.qualifiers), routine.reference == t.AND)
    route.reference = reference if isinstance(reference, Reference) else None
    return route


def decide(options: list[Option]) -> Decision:
    fitting = [each for each in options if each.fits()]
    if not fitting:
        return Decision(None, [], False)
    if len(fitting) == 1 and fitting[0].preference != NEVER:
        return Decision(fitting[0], [], False)
    verdict = choose([*fitting])
    best = verdict.best if isinstance(verdict.best, Option) else None
    if len(fitting) > 1 and any(each.unsure for each in fitting) and not is_clear(best, fitting):
        return Decision(None, [], True)
    return Decision(best, [each for each in verdict.tied if isinstance(each, Option)], False)


def is_clear(best: Option | None, fitting: list[Option]) -> bool:
    """Whether it would win however the doubts about the candidates were settled."""
    if best is None or best.routine.doubtful:
        return False
    if all(each.routine.signature.same_parameters(best.routine.signature) for each in fitting):
        return True
    # A conversion that only might exist is ranked as the worst kind, so it cannot displace one that does.
    return not best.unsure and not any(
        route.unsure and route.rank == EXACT for each in fitting for route in each.routes
    )


def refuse(cx: Unit, pos: int, options: list[Option]) -> bool:
    """Report that the only functions that fit cannot be called from here, if that is so."""
    fitting = [each for each in options if each.fits()]
    if not fitting or any(each.preference != NEVER for each in fitting):
        return False
    for each in fitting:
        each.preference = HOST_DEVICE
    verdict = choose([*fitting])
    nearest = verdict.best or verdict.tied[0]
    assert isinstance(nearest, Option)
    cx.targets.refuse(pos, nearest.routine)
    return True


def is_partial(routine: Routine) -> bool:
    """Whether its table leaves out overloads."""
    owner = routine.owner
    if owner is not None and owner.partial:
        return True
    return routine.pos < 0 and ("partial" in routine.traits or routine.home.namespace().parent is not None)


def report(cx: Unit, pos: int, name: str, options: list[Option], decision: Decision, operands: list[Operand]) -> bool:
    """Report a call that nothing was chosen for. Give False if that may be for lack of knowledge."""
    if decision.unsure or any(is_partial(each.routine) for each in options):
        return False
    listed = ", ".join([in_cxx(str(operand.type)) for operand in operands])
    if decision.tied:
        routines = [each.routine for each in decision.tied]
        if any(each.pos < 0 or doubt(each.signature) is not None for each in routines):
            return False
        if sum(each.pattern is not None for each in routines) > 1 or any(isinstance(each, Braced) for each in operands):
            return False
        finding = cx.error(
            AMBIGUOUS_CALL, pos, f"'{name}' has {len(routines)} overloads that fit ({listed}) equally well"
        )
        for routine in routines[:6]:
            finding.note(routine.pos, "one is declared here")
        return True
    if any(doubt(operand.type) is not None for operand in operands):
        return False
    options = [each for each in options if not each.routine.implicit] or options
    if len(options) == 1 and not takes(options[0].routine, len(operands)):
        finding = cx.error(ARGUMENT_COUNT, pos, f"'{name}' {why_not(options[0], operands)}")
        finding.note(options[0].routine.pos, "it is declared here")
        return True
    message = f"no '{name}' takes ({listed})"
    if len(options) == 1 and options[0].routine.pos < 0:
        message += f": {why_not(options[0], operands)}"
    finding = cx.error(NO_MATCHING_OVERLOAD, pos, message)
    for each in options[:6]:
        finding.note(each.routine.pos, f"not this one: {why_not(each, operands)}")
    return True


def why_not(rejected: Option, operands: list[Operand]) -> str:
    routine = rejected.routine
    parameters = routine.signature.parameters
    if rejected.reason:
        return rejected.reason
    if rejected.conversions is None:
        bound = "at most " if routine.defaults and len(operands) > len(parameters) else ""
        least = len(parameters) - len(routine.defaults)
        if not bound and (routine.defaults or routine.signature.variadic):
            return f"takes at least {counted(least, 'argument')}, not {len(operands)}"
        return f"takes {bound}{counted(len(parameters), 'argument')}, not {len(operands)}"
    index = len(rejected.routes)
    if index >= min(len(operands), len(parameters)):
        return f"it cannot be called on this {'object' if isinstance(routine.owner, Class) else 'side'}"
    return (
        f"argument {index + 1} is {shown(operands[index].type)}, which does not convert to {shown(parameters[index])}"
    )
