"""Calls and launches, and what it means to use a function."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from oclsema.cxx import lookup
from oclsema.cxx.context import CALL_DEPENDENT, CALL_RESOLVED, CALL_UNRESOLVED, Unit
from oclsema.cxx.declare import bodies, classes
from oclsema.cxx.express import constants, conversions, expressions, initialization, members, overloads
from oclsema.cxx.nodes import Implied, Launch
from oclsema.cxx.symbols import (
    CONSTRUCTOR,
    UNMODELLED_NAME,
    UNREAD,
    Constructed,
    Family,
    FunctionValue,
    Overloaded,
    Routine,
    TypeValue,
)
from oclsema.cxx.types import (
    Class,
    Foreign,
    MemberPointer,
    Reference,
    doubt,
    doubt_among,
    is_vague,
    referent,
    result_of,
    shown,
    unknown,
)
from oclsema.diagnostics.catalog.calls import ARGUMENT_COUNT
from oclsema.diagnostics.catalog.cxx import DELETED_FUNCTION
from oclsema.diagnostics.catalog.offload import KERNEL_LAUNCH
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS
from oclsema.model.operand import KNOWN, Operand, lvalue
from oclsema.model.symbols import CallSite
from oclsema.model.types import DEPENDENT, ERROR, UNMODELLED, VOID, Pointer, Signature, Type
from oclsema.overload import HOST_DEVICE, NEVER
from oclsema.sema.spelling import counted
from oclsema.syntax.nodes import Call, Expr

if TYPE_CHECKING:
    from oclsema.cxx.express.overloads import Option

CONFIGURING: Final = (
    "__cudaPushCallConfiguration",
    "__hipPushCallConfiguration",
    "cudaConfigureCall",
    "hipConfigureCall",
)


def use(cx: Unit, node: Expr, routine: Routine) -> None:
    """A function is called, or its address is taken."""
    frame = cx.frame
    if routine.deleted and (routine.pos >= 0 or frame.quiet):
        why = routine.why_deleted or (
            "one of its bases or members has none that it can use" if routine.defaulted else ""
        )
        message = f"'{routine.qualified_name()}' is deleted" + (f": {why}" if why else "")
        (cx.report if routine.why_deleted else cx.error)(DELETED_FUNCTION, node.pos, message).note(
            routine.pos, "it is declared here"
        )
        return
    if frame.unevaluated or frame.values is not None:
        return
    if not frame.scope.dependent:
        bodies.want(cx, routine, node.pos)
    if frame.body is not None:
        frame.body.calls.append(CallSite(node, routine))
    if not frame.constant and not frame.quiet and not routine.immediate:
        cx.targets.used_function(node.pos if not isinstance(node, Call) else place_of(node), routine)


def place_of(node: Call) -> int:
    return node.callee.pos


def result_type(cx: Unit, routine: Routine, pos: int) -> Type:
    if routine.signature.result is routine.placeholder:
        bodies.need(cx, routine, pos)
    result = routine.signature.result
    if result is routine.placeholder:
        return DEPENDENT if routine.dependent else UNMODELLED
    return result


def invoke(cx: Unit, node: Expr, chosen: Option, operands: list[Operand], subject: Operand | None = None) -> Operand:
    """Pass the arguments to the function that was chosen, and give its result."""
    routine = chosen.routine
    pos = place_of(node) if isinstance(node, Call) else node.pos
    parameters = routine.signature.parameters
    passed: list[Operand] = []
    for index, route in enumerate(chosen.routes):
        operand = operands[index]
        passed.append(
            conversions.follow(cx, route, operand, parameters[index], pos) if index < len(parameters) else operand
        )
    for index in range(len(passed), len(parameters)):
        default = routine.defaults.get(index)
        if default is not None:
            passed.append(initialization.from_default(cx, parameters[index], default))
    use(cx, node, routine)
    if not isinstance(node, Implied):
        cx.record(node, routine)
    constant = routine.constexpr or routine.defaulted or routine.name.startswith("__builtin")
    known = constant and all(each.flags & KNOWN for each in passed)
    if routine.kind == CONSTRUCTOR and routine.owner is not None:
        return Constructed(routine.owner, KNOWN if known else 0, routine)
    known = known and (subject is None or not routine.method or bool(subject.flags & KNOWN) or is_stateless(subject))
    type = result_type(cx, routine, pos)
    if isinstance(type.bare, Class):
        initialization.destroy(cx, type, pos)
    if cx.frame.values is not None:
        constants.forget_changes(cx, routine)
    if routine.constexpr and cx.frame.folding and all(may_be_constant(*pair) for pair in zip(passed, parameters)):
        result = constants.run(cx, routine, passed, type, pos)
        if known or result.number is not None or cx.frame.constant:
            return result
    return result_of(type, KNOWN if known else 0)


def implied(cx: Unit, routines: list[Routine], subject: Operand | None, operands: list[Operand], pos: int) -> Operand:
    """Make a call that nobody wrote. If no function is chosen, only a wrong target is an error."""
    options = [overloads.option(cx, each, None, subject, operands, pos) for each in routines if not each.opaque]
    best = overloads.decide(options).best
    if best is not None:
        return invoke(cx, Implied(pos), best, operands, subject)
    return unknown(ERROR if overloads.refuse(cx, pos, options) else UNMODELLED)


def may_be_constant(argument: Operand, parameter: Type) -> bool:
    """A reference to a variable does no harm unless it is read."""
    return bool(argument.flags & KNOWN) or isinstance(parameter.bare, Reference)


def is_stateless(subject: Operand) -> bool:
    return not isinstance(subject.value, Class) or classes.is_empty(subject.value)


def check(cx: Unit, node: Call) -> Operand:
    callee = expressions.designate(cx, node.callee, True)
    if isinstance(callee, Overloaded) and not callee.routines and callee.name.isupper():
        operands = macro_arguments(cx, node)
    else:
        operands = expressions.check_all(cx, node.arguments)
    if isinstance(node, Launch):
        configure(cx, node)
    if isinstance(callee, TypeValue):
        return initialization.temporary(cx, callee.type, operands, True, node.callee.pos)
    if isinstance(callee, Overloaded):
        return call_overloaded(cx, node, callee, operands)
    if isinstance(callee, FunctionValue):
        only = Overloaded(node.callee, [callee.routine], None)
        only.name = callee.routine.name
        return call_overloaded(cx, node, only, operands)
    value = callee.value
    if isinstance(value, Foreign):
        return call_opaque(cx, node, value.member)
    if is_vague(value):
        return unresolved(cx, node, doubt(value) or UNMODELLED, "what is called here has an unknown type")
    if isinstance(value, Class):
        functor = members.call_operator(cx, callee, value, node)
        if functor is not None:
            return call_overloaded(cx, node, functor, operands)
        if value.partial or conversions.conversion_functions(cx, value):
            return unresolved(cx, node, UNMODELLED, f"how {shown(value)} is called is not known")
    return call_pointer(cx, node, callee, operands)


def macro_arguments(cx: Unit, node: Call) -> list[Operand]:
    """An undeclared name in capitals may be a macro that drops its arguments, so nothing in them is an error."""
    frame = cx.frame
    outer = cx.enter(frame.within(frame.scope))
    cx.frame.quiet = True
    operands = expressions.check_all(cx, node.arguments)
    cx.frame = outer
    return operands


def unresolved(cx: Unit, node: Call, vague: Type, reason: str) -> Operand:
    if vague is not ERROR or not cx.all_read:
        cx.count_call(place_of(node), CALL_DEPENDENT if vague is DEPENDENT else CALL_UNRESOLVED, reason)
    if cx.frame.values is not None:
        cx.frame.failure = reason
    return unknown(vague)


def call_opaque(cx: Unit, node: Call, routine: Routine) -> Operand:
    resolves = "intrinsic" not in routine.traits and not cx.frame.borrowed and not cx.frame.unevaluated
    if resolves and cx.targets.preference(routine) == NEVER:
        cx.targets.refuse(place_of(node), routine)
    else:
        use(cx, node, routine)
    cx.record(node, routine)
    cx.count_call(place_of(node), CALL_RESOLVED)
    return unknown(UNMODELLED)


def call_pointer(cx: Unit, node: Call, callee: Operand, operands: list[Operand]) -> Operand:
    value = callee.value
    signature = (
        value.pointee.bare
        if isinstance(value, Pointer)
        else value.member.bare
        if isinstance(value, MemberPointer)
        else value
    )
    if is_vague(signature):
        return unresolved(cx, node, doubt(signature) or UNMODELLED, "what is called here has an unknown type")
    if not isinstance(signature, Signature):
        cx.error(INVALID_OPERANDS, place_of(node), f"a value of type {shown(callee.type)} cannot be called")
        return unknown(ERROR)
    if isinstance(node, Launch) and signature.result.bare is not VOID and doubt(signature.result) is None:
        cx.report(
            KERNEL_LAUNCH, place_of(node), f"this returns {shown(signature.result)}, so it is no kernel to launch"
        )
    parameters = signature.parameters
    if doubt_among([signature, *[operand.type for operand in operands]]) is not DEPENDENT:
        if len(operands) < len(parameters) or (len(operands) > len(parameters) and not signature.variadic):
            cx.error(
                ARGUMENT_COUNT,
                place_of(node),
                f"this takes {counted(len(parameters), 'argument')}, not {len(operands)}",
            )
        for operand, parameter in zip(operands, parameters):
            conversions.coerce(cx, operand, parameter, place_of(node))
    cx.count_call(place_of(node), CALL_RESOLVED)
    return result_of(signature.result)


def call_overloaded(cx: Unit, node: Call, callee: Overloaded, operands: list[Operand]) -> Operand:
    name, pos = callee.name, place_of(node)
    vague = doubt_among([*[operand.value for operand in operands], *(callee.explicit or [])])
    if vague is DEPENDENT or vague is ERROR:
        return unresolved(cx, node, vague, f"the arguments of '{name}' could not be checked")
    routines = lookup.by_arguments(cx, name, operands, callee.routines) if callee.by_argument else callee.routines
    if not routines:
        excused = vague is not None or any(is_partial_class(operand) for operand in operands)
        symbol = UNMODELLED_NAME if excused else lookup.undeclared(cx, name, pos)
        return unresolved(cx, node, symbol.type, f"'{name}' is not declared in anything that was read")
    if cx.frame.scope.dependent and any(each.dependent and is_dependent(each) for each in routines):
        return unresolved(cx, node, DEPENDENT, "")
    if callee.object is None and cx.frame.this is not None and any(each.method for each in routines):
        callee.object = lvalue(cx.frame.this)
    listed = [each for each in routines if not each.opaque]
    options = [overloads.option(cx, each, callee.explicit, callee.object, operands, pos) for each in listed]
    if len(routines) == len(options) == 1 and not (callee.by_argument or callee.resolves or routines[0].template):
        # With nothing to choose among, Clang objects to the target only where the caller is emitted.
        options[0].preference = max(options[0].preference, HOST_DEVICE)
    opaque = [each for each in routines if each.opaque]
    return conclude(cx, node, callee, options, max(opaque, key=cx.targets.preference) if opaque else None, operands)


def conclude(
    cx: Unit, node: Call, callee: Overloaded, options: list[Option], opaque: Routine | None, operands: list[Operand]
) -> Operand:
    """Make the call or report it. Its target is an error only if no function that we missed could be meant."""
    name, pos = callee.name, place_of(node)
    fitting = [each for each in options if each.fits()]
    if all(each.preference == NEVER and cx.frame.only_folds(each.routine) for each in fitting):
        for each in fitting:
            each.preference = HOST_DEVICE
    decision = overloads.decide(options)
    best = decision.best
    all_seen = not callee.open and name not in cx.skipped_names
    if all_seen and callee.by_argument and not all(is_declared_for(each, operands) for each in fitting):
        all_seen = has_no_namesake(cx, name, options, operands)
    if best is not None and (best.preference >= HOST_DEVICE or (all_seen and opaque is None)):
        return finish(cx, node, best, operands, callee.object, all_seen and opaque is None)
    if opaque is not None and all_seen:
        elsewhere = callee.by_argument and any(doubt(operand.value) is not None for operand in operands)
        if cx.targets.preference(opaque) >= HOST_DEVICE or not (decision.unsure or decision.tied or elsewhere):
            return call_opaque(cx, node, opaque)
    elif best is None and all_seen:
        if overloads.refuse(cx, pos, options):
            cx.count_call(pos, CALL_RESOLVED)
            return unknown(ERROR)
        if overloads.report(cx, pos, name, options, decision, operands):
            return unresolved(cx, node, ERROR, f"no '{name}' fits")
    if fitting and all(each.routine.pos < 0 and each.preference >= HOST_DEVICE for each in fitting):
        cx.count_call(pos, CALL_RESOLVED)  # Whichever built-in it is, it may be called from here.
        return unknown(UNMODELLED)
    return unresolved(cx, node, UNMODELLED, f"which '{name}' is called depends on types that are not known")


def is_dependent(routine: Routine) -> bool:
    """Whether what it means must wait for the instantiation of the template that it is in."""
    return routine.home.dependent or routine.template is None


def is_partial_class(operand: Operand) -> bool:
    return isinstance(operand.value, Class) and operand.value.partial


def is_declared_for(fit: Option, operands: list[Operand]) -> bool:
    """Whether it was written for the unknown types that it is given. If not, their namespace may have a better one."""
    routine = fit.routine
    if not fit.unsure or routine.kernel or routine.name.startswith("__"):
        return True
    written = (routine.pattern or routine).signature.parameters
    for route, operand, parameter in zip(fit.routes, operands, written):
        wanted = doubt(parameter)
        guessed = route.unsure and (doubt(operand.value) is not None or is_partial_class(operand))
        takes_anything = routine.pos >= 0 and not isinstance(referent(parameter).bare, Class)
        if guessed and (wanted is None or (wanted is DEPENDENT and not takes_anything)):
            return False
    return True


def has_no_namesake(cx: Unit, name: str, options: list[Option], operands: list[Operand]) -> bool:
    """Whether no namespace has another function of this name, whichever the unknown types belong to."""
    if not cx.all_read or any(is_partial_class(operand) for operand in operands):
        return False
    written = sum(each.routine.pos >= 0 for each in options)
    return written == len(options) == cx.namesakes.get(name) and not cx.library.declarations("std::" + name)


def presume(cx: Unit, routine: Routine, pos: int) -> None:
    """Check an instance that is only likely to be called, or all the kernels behind it would go unchecked."""
    frame = cx.frame
    if frame.unevaluated or frame.quiet or frame.scope.dependent or routine.progress != UNREAD:
        return
    if routine.pattern is not None and doubt_among(routine.arguments) is None:
        bodies.want(cx, routine, pos)
        if routine.origin is not None:
            routine.origin.doubtful = True


def finish(
    cx: Unit, node: Call, best: Option, operands: list[Operand], subject: Operand | None, certain: bool
) -> Operand:
    routine, pos = best.routine, place_of(node)
    template = None if routine.pattern is None else routine.pattern.template
    if template is not None and template.specialized and doubt_among(routine.arguments) is not None:
        certain = False
    if not cx.frame.unevaluated and not cx.frame.only_folds(routine):
        cx.targets.called(pos, routine, isinstance(node, Launch))
    if not certain and best.unsure and routine.pos >= 0:
        presume(cx, routine, pos)
        return unresolved(cx, node, UNMODELLED, f"which '{routine.name}' is called depends on types that are not known")
    cx.count_call(pos, CALL_RESOLVED)
    result = invoke(cx, node, best, operands, subject)
    return result if certain or not best.unsure else unknown(UNMODELLED)


def configure(cx: Unit, node: Launch) -> None:
    """A launch's configuration is the arguments of a function of the runtime."""
    operands = expressions.check_all(cx, node.configuration)
    cx.targets.launched(node)
    if doubt_among([operand.value for operand in operands]) is DEPENDENT:
        return
    if not 2 <= len(operands) <= 4:
        message = "a launch takes a grid and a block, and then perhaps a size of shared memory and a stream"
        cx.report(KERNEL_LAUNCH, node.opening, message)
        return
    for name in CONFIGURING:
        family = lookup.in_space(cx, cx.globals, name, node.opening)
        if isinstance(family, Family):
            for operand, parameter in zip(operands, family.routines[0].signature.parameters):
                conversions.coerce(cx, operand, parameter, node.opening)
            return
