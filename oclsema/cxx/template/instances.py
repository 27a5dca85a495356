"""Instances of templates: classes, aliases, variables, and the declarations of functions."""

from __future__ import annotations

from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import building, classes, variables
from oclsema.cxx.symbols import (
    CLASS,
    ERROR_NAME,
    OF_ALIAS,
    OF_CLASS,
    OF_UNKNOWN,
    UNMODELLED_NAME,
    Origin,
    Routine,
    Scope,
    Tag,
    Template,
    Unresolved,
)
from oclsema.cxx.template import arguments, deduction
from oclsema.cxx.types import (
    AUTO,
    Applied,
    Class,
    Dependent,
    Expansion,
    TemplateName,
    doubt_among,
    keys,
)
from oclsema.diagnostics.catalog.cxx import INVALID_TEMPLATE
from oclsema.limits import INSTANTIATION_DEPTH, INSTANTIATIONS, LimitExceeded
from oclsema.model.symbols import NOWHERE, Symbol, Typedef
from oclsema.model.types import DEPENDENT, ERROR, UNMODELLED, Signature, Type


def origin(cx: Unit, pos: int, subject: Symbol | Type) -> Origin:
    """Count one more instantiation within the current one."""
    made = Origin(pos, subject, cx.frame.origin)
    cx.instantiations += 1
    if made.depth > INSTANTIATION_DEPTH or cx.instantiations > INSTANTIATIONS:
        deep = made.depth > INSTANTIATION_DEPTH
        limit = f"{INSTANTIATION_DEPTH} levels deep" if deep else f"{INSTANTIATIONS:,} times"
        raise LimitExceeded(f"templates are instantiated more than {limit}", cx.place(pos))
    return made


def apply(cx: Unit, template: Template, given: list[Type], pos: int) -> Symbol:
    """What `template<given>` names."""
    if template.kind == OF_UNKNOWN:
        head = template.type
        return Typedef(template.name, Applied(head, given) if isinstance(head, Dependent) else head, NOWHERE)
    label = keys(given)
    known = template.applications.get(label)
    if known is not None:
        return known
    if doubt_among(given) is ERROR:
        return ERROR_NAME
    values = arguments.distribute(template.parameters, given)
    if values is None or any(isinstance(value, Expansion) for value in values):
        if any(isinstance(value, Expansion) for value in given):
            return Unresolved(Applied(TemplateName(template), given))
        cx.error(INVALID_TEMPLATE, pos, f"too many arguments for the template '{template.name}'")
        return ERROR_NAME
    scope = arguments.complete(cx, template, values, pos)
    if scope is None:
        return ERROR_NAME
    symbol = instance(cx, template, scope, pos)
    if symbol.type is not ERROR and not scope.doubtful and not takes_any_value(template):
        template.applications[label] = symbol
    return symbol


def takes_any_value(template: Template) -> bool:
    """With an `auto` parameter, values that are equal as given may differ in type."""
    return any(each.type is AUTO for each in template.parameters)


def instance(cx: Unit, template: Template, scope: Scope, pos: int) -> Symbol:
    values = scope.arguments or []
    if template.kind == OF_ALIAS:
        if cx.frame.quiet and scope.doubtful:
            return Typedef(template.name, UNMODELLED, NOWHERE)  # It may be a test of whether they are valid.
        assert template.spec is not None and template.declared is not None
        frame = Frame(scope, origin(cx, pos, template))
        frame.quiet = cx.frame.quiet
        outer = cx.enter(frame)
        type = building.derive(cx, building.specified(cx, template.spec), template.declared)
        cx.leave(outer)
        return ERROR_NAME if frame.failure else Typedef(template.name, type, NOWHERE)
    vague = doubt_among(values)
    if vague is UNMODELLED:
        return Typedef(template.name, UNMODELLED, NOWHERE) if template.kind == OF_CLASS else UNMODELLED_NAME
    label = keys(values)
    known = template.instances.get(label)
    if known is not None:
        return known
    if template.kind == OF_CLASS:
        cls = Class(template.name, template.pos, template.head is not None and template.head.union, Scope(CLASS, scope))
        cls.template, cls.arguments = template, values
        return template.instances.setdefault(label, Tag(template.name, cls, NOWHERE))
    if scope.dependent:
        return Unresolved(DEPENDENT)
    template.instances[label] = UNMODELLED_NAME
    chosen = choose_partial(cx, template, values, pos)
    if chosen is not None:
        template.instances[label] = variables.instantiate(cx, chosen[0], chosen[1], pos)
    return template.instances[label]


def choose_partial(cx: Unit, template: Template, values: list[Type], pos: int) -> tuple[Template, Scope] | None:
    """The most special definition that fits, with its parameters bound. None if we cannot tell which that is."""
    best: tuple[Template, Scope] | None = None
    fitting: list[Template] = []
    for partial in template.partials:
        found = deduction.begin(cx, partial, None, True)
        if found is None or not found.unify_all(partial.patterns, values):
            continue
        outer = cx.enter(Frame(partial.scope, origin(cx, pos, partial)))
        cx.frame.quiet = True
        scope = arguments.complete(cx, partial, found.found, pos, found.vague)
        again: list[Type] = []
        if scope is not None:
            cx.frame.scope = scope
            again = arguments.evaluate(cx, partial.written)
            spread = arguments.distribute(template.parameters, again)
            whole = None if spread is None else arguments.complete(cx, template, spread, pos)
            again = [] if whole is None else whole.arguments or []
        failed = bool(cx.frame.failure)
        cx.frame = outer
        if scope is None or failed:
            continue
        if doubt_among(again) is not None or partial.constrained:
            return None
        if keys(again) == keys(values):
            fitting.append(partial)
            if best is None or deduction.compare_partials(cx, partial, best[0]) > 0:
                best = (partial, scope)
    if best is None:
        return template, arguments.bind(template.scope, template.parameters, template.names, values)
    clear = all(other is best[0] or deduction.compare_partials(cx, best[0], other) > 0 for other in fitting)
    return best if clear else None


def instantiate_class(cx: Unit, cls: Class, pos: int) -> None:
    head = cls.pending
    scope = cls.scope.parent
    if cls.template is not None and not cls.specialized:
        chosen = choose_partial(cx, cls.template, cls.arguments, pos)
        if cls.started:
            return
        head = None if chosen is None else chosen[0].head
        # A member template may be defined outside its class, which we do not follow.
        cls.partial = head is None and (chosen is None or not cx.all_read or cls.template.scope.kind == CLASS)
        cls.unknown_base = cls.partial
        scope = None if chosen is None else chosen[1]
    if head is None or scope is None:
        return
    cls.scope.move_into(scope)
    frame = Frame(scope, origin(cx, pos, cls))
    frame.lazy = True
    outer = cx.enter(frame)
    classes.define(cx, cls, head)
    cx.frame = outer


def substitute(cx: Unit, pattern: Routine, found: deduction.Deduction, pos: int) -> Routine | str:
    """The declaration of a function template's instance, or why there is none."""
    template = pattern.template
    assert template is not None and template.spec is not None and template.declared is not None
    label = ",".join(["" if value is None else keys([value]) for value in found.found]) + "?" * found.vague
    known = template.applications.get(label)
    if isinstance(known, Routine):
        return known
    if label in template.failures:
        return template.failures[label]
    template.failures[label] = "its declaration depends on itself"
    frame = Frame(template.scope, origin(cx, pos, pattern))
    frame.quiet = True
    outer = cx.enter(frame)
    scope = arguments.complete(cx, template, found.found, pos, found.vague)
    made: Symbol | None = None
    if scope is not None and not frame.failure:
        frame.scope = scope
        made = template.instances.get(keys(scope.arguments or []))
        if made is None:
            type = building.function_type(cx, template.spec, template.declared)
            if isinstance(type, Signature) and not frame.failure:
                made = declare_instance(pattern, type, scope)
                frame.failure = cx.targets.rejects_instance(made)
    cx.frame = outer
    if not isinstance(made, Routine) or frame.failure:
        template.failures[label] = frame.failure or "substitution fails"
        return template.failures[label]
    del template.failures[label]
    template.instances[keys(made.arguments)] = made
    if not takes_any_value(template):
        template.applications[label] = made
    return made


def declare_instance(pattern: Routine, signature: Signature, scope: Scope) -> Routine:
    made = Routine(pattern.name, signature, pattern.pos, pattern.home)
    made.pattern, made.arguments = pattern, scope.arguments or []
    made.instantiated = True
    made.doubtful = scope.doubtful or signature.result.bare is UNMODELLED or pattern.doubtful
    made.dependent = scope.dependent
    made.first, made.owner, made.kind, made.method = pattern.first, pattern.owner, pattern.kind, pattern.method
    made.qualifiers, made.reference, made.explicit = pattern.qualifiers, pattern.reference, pattern.explicit
    made.constexpr, made.deleted, made.inline = pattern.constexpr, pattern.deleted, pattern.inline
    made.static, made.traits, made.attributes = pattern.static, pattern.traits, pattern.attributes
    made.closure, made.enclosing, made.captured_this = pattern.closure, pattern.enclosing, pattern.captured_this
    made.target, made.written_target, made.kernel = pattern.target, pattern.written_target, pattern.kernel
    made.device_type, made.immediate = pattern.device_type, pattern.immediate
    made.placeholder = signature.result if deduction.has_placeholder(signature.result) else None
    made.defaults = {index: default.within(scope) for index, default in pattern.defaults.items()}
    return made


def for_signature(
    cx: Unit, pattern: Routine, explicit: list[Type] | None, wanted: Signature | None, pos: int
) -> Routine | None:
    """The instance that has a given type, or that the explicit arguments alone determine."""
    found = None if pattern.template is None else deduction.begin(cx, pattern.template, explicit, False)
    if found is None:
        return None
    if wanted is not None:
        if not found.unify_all(pattern.signature.parameters, wanted.parameters):
            return None
        if pattern.placeholder is None and not found.unify(pattern.signature.result, wanted.result):
            return None
    made = substitute(cx, pattern, found, pos)
    if isinstance(made, str):
        return None
    if wanted is None or doubt_among([wanted, made.signature]) is UNMODELLED:
        return made
    results = made.placeholder is not None or keys([made.signature.result]) == keys([wanted.result])
    return made if results and made.signature.same_parameters(wanted) else None
