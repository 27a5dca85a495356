"""Declarations of functions: new ones, repeated ones, friends, specializations and explicit instantiations."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx import nodes as n
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import bodies, building, specials
from oclsema.cxx.nodes import Declared, Specifiers
from oclsema.cxx.parse.cursor import Parser
from oclsema.cxx.symbols import (
    CONSTRUCTOR,
    CONVERSION,
    DESTRUCTOR,
    OF_FUNCTION,
    ORDINARY,
    UNREAD,
    Default,
    Definition,
    Family,
    Header,
    Routine,
    Scope,
    Space,
    Template,
    TemplateParameter,
    Unresolved,
)
from oclsema.cxx.template import arguments, deduction, instances
from oclsema.cxx.types import A_TYPE, Parameter, doubt, doubt_among, in_cxx, key, keys, shown
from oclsema.diagnostics.catalog.cxx import INVALID_TEMPLATE
from oclsema.diagnostics.catalog.names import CONFLICTING_DECLARATION, REDEFINITION
from oclsema.diagnostics.catalog.offload import TARGET_OVERLOAD
from oclsema.model.types import DEPENDENT, Signature, Type, Unknown
from oclsema.preprocess import tokens as t


def invent_parameters(cx: Unit, declared: Declared, own: list[TemplateParameter]) -> list[TemplateParameter]:
    """Give each `auto` parameter a template parameter, in a scope that the caller ends."""
    function = declared.function()
    invented: list[TemplateParameter] = []
    for item in [] if function is None else function.items:
        if item.spec.words == ["auto"]:
            if not own and not invented:
                cx.frame.scope = arguments.open_scope(cx.frame.scope)
            scope = cx.frame.scope
            depth = own[0].parameter.depth if own else invented[0].parameter.depth if invented else scope.depth
            parameter = Parameter("auto", depth, len(own) + len(invented), A_TYPE, item.declared.pack)
            invented.append(TemplateParameter(building.invented_name(item.spec), parameter, None))
            if scope.arguments is not None:
                arguments.bind_one(scope, invented[-1].name, invented[-1], arguments.as_written(invented)[-1])
    return own + invented


def make(
    cx: Unit, spec: Specifiers, declared: Declared, signature: Signature, home: Scope, own: list[TemplateParameter]
) -> Routine:
    """A function as this one declaration describes it."""
    cls, name, flags = home.owner, declared.name, spec.flags
    fresh = Signature(signature.result, signature.parameters, signature.variadic)
    routine = Routine(name, fresh, cx.place(declared.pos), home)
    routine.first = declared.pos
    if cls is not None:
        allocates = name.startswith(("operator new", "operator delete"))
        routine.method = not flags & n.STATIC and not allocates
        if name == "~":
            routine.kind, routine.name = DESTRUCTOR, "~" + cls.identifier
        elif name == "operator":
            routine.kind, routine.name = CONVERSION, in_cxx(f"operator {signature.result}")
        elif not spec.has_type():
            routine.kind = CONSTRUCTOR
    routine.static = cls is None and bool(flags & n.STATIC)
    routine.constexpr = bool(flags & n.CONSTEXPR)
    routine.immediate = bool(flags & n.CONSTEVAL)
    routine.c_linkage = cx.c_linkage and cls is None
    routine.inline = bool(flags & (n.INLINE | n.CONSTEXPR))
    routine.explicit = bool(flags & n.EXPLICIT)
    routine.virtual = bool(flags & n.VIRTUAL)
    routine.instantiated = cx.frame.lazy
    routine.dependent = cx.frame.scope.dependent
    routine.placeholder = signature.result if deduction.has_placeholder(signature.result) else None
    function = declared.function()
    if function is not None:
        routine.qualifiers, routine.reference = function.qualifiers, function.reference
        for index, item in enumerate(function.items):
            if item.declared.initializer is not None:
                routine.defaults[index] = Default(item.declared.initializer.pos, cx.frame.scope)
    if own:
        routine.template = Template(name, routine.pos, OF_FUNCTION, own, lexical_home(cx))
        routine.template.spec, routine.template.declared = spec, declared
    entry = cx.entry_at(declared.pos)
    if entry is not None:
        routine.traits = entry.traits
    return routine


def lexical_home(cx: Unit) -> Scope:
    return cx.frame.scope.home()


def declare(
    cx: Unit,
    p: Parser,
    spec: Specifiers,
    declared: Declared,
    signature: Signature,
    header: Header | None,
    own: list[TemplateParameter],
) -> bool:
    """Declare a function, and take what follows its declarator. Give whether that was a body."""
    lexical = lexical_home(cx)
    friend = bool(spec.flags & n.FRIEND)
    path = declared.path
    qualified = path is not None and path.qualified
    routine = make(cx, spec, declared, signature, lexical.namespace() if friend and not qualified else lexical, own)
    defines = p.kind == t.LBRACE or p.at("try") or (p.kind == t.COLON and routine.kind == CONSTRUCTOR)
    suffix = p.peek_text() if p.kind == t.ASSIGN else ""
    if suffix:
        p.seek(p.pos + 2)
    routine.doubtful = declared.constrained or (header is not None and header.constrained)
    routine.deleted = suffix == "delete"
    routine.defaulted = suffix == "default" and not qualified
    routine.inline = routine.inline or (lexical.owner is not None and not qualified and (defines or bool(suffix)))
    attributes = spec.attributes + declared.attributes
    unknown_class = lexical.owner is not None and lexical.open
    cx.targets.assign(routine, attributes, spec.macro >= 0 or declared.macro >= 0 or unknown_class)
    has_arguments = path is not None and path.arguments is not None and routine.kind == ORDINARY
    if friend and (qualified or has_arguments or lexical.dependent):
        chosen = routine
    elif header is not None and (not header.lists or not header.lists[-1]):
        chosen = specialize(cx, routine, declared, header)
    else:
        chosen = redeclare(cx, routine, qualified, friend, defines)
        if friend and lexical.owner is not None:
            lexical.owner.friends.append(chosen)
    cx.targets.declared_function(chosen, attributes, declared)
    if defines or (suffix == "default" and qualified):
        names = [] if header is None else header.names()
        if own:
            names = [*names[: len(names) - bool(header and header.own(lexical))], [each.name for each in own]]
        define(cx, chosen, Definition(p.pos if defines else -1, declared, lexical, names))
    if defines:
        bodies.skip(p)
    return defines


def siblings(routine: Routine, home: Scope) -> list[Routine]:
    """The functions that it may repeat or overload."""
    cls = home.owner
    if cls is not None and routine.kind != ORDINARY:
        return (
            cls.constructors
            if routine.kind == CONSTRUCTOR
            else cls.destructors
            if routine.kind == DESTRUCTOR
            else cls.conversions
        )
    known = home.names.get(routine.name)
    found = known.routines if isinstance(known, Family) else []
    if isinstance(home, Space):
        found = found + home.friends.get(routine.name, [])
    return found


def same_declaration(new: Routine, old: Routine) -> bool:
    if new.qualifiers != old.qualifiers or new.reference != old.reference or old.opaque:
        return False
    if (
        len(new.signature.parameters) != len(old.signature.parameters)
        or new.signature.variadic != old.signature.variadic
    ):
        return False
    if template_key(new.template) != template_key(old.template):
        return False
    if (new.template is not None or new.kind == CONVERSION) and key(written_result(new)) != key(written_result(old)):
        return False
    return keys(new.signature.parameters) == keys(old.signature.parameters)


def written_result(routine: Routine) -> Type:
    return routine.placeholder or routine.signature.result


def template_key(template: Template | None) -> str:
    parameters = [] if template is None else template.parameters
    return ",".join([f"{each.parameter.kind}{each.parameter.key}{key(each.type)}" for each in parameters])


def is_unsure(routine: Routine) -> bool:
    """Whether it might differ from a declaration that looks the same to us."""
    types = [routine.signature] if routine.template is not None else routine.signature.parameters
    if routine.template is not None:
        types = types + [each.type for each in routine.template.parameters]
    return routine.doubtful or any(mentions_unknown(type) for type in types)


def mentions_unknown(type: Type) -> bool:
    return any(isinstance(each, Unknown) and each is not DEPENDENT for each in deduction.components(type))


def redeclare(cx: Unit, new: Routine, qualified: bool, friend: bool, defines: bool) -> Routine:
    """The function that a declaration is of: an earlier one, or else itself."""
    home = new.home
    others = siblings(new, home)
    other_target: Routine | None = None
    for old in others if new.pos >= 0 else []:
        if not same_declaration(new, old) or old.implicit or (old.home is not home and not new.constexpr):
            continue
        unsure = is_unsure(new) or old.doubtful
        if unsure and ((defines and old.definition is not None) or (new.owner is not None and not qualified)):
            continue
        if (unsure and new.target != old.target) or (not unsure and cx.targets.distinguishes(new, old)):
            other_target = old
        elif old.home is home:
            return merge(cx, new, old, qualified, friend)
    if qualified and new.owner is not None and not home.open:
        if other_target is not None:
            message = f"'{new.name}' is defined with another target than it was declared with"
            cx.report(TARGET_OVERLOAD, new.first, message).note(other_target.pos, "it is declared here")
        near = nearest(new, others)
        if near is not None and other_target is None:
            return merge(cx, new, near, qualified, friend)
        if other_target is None and not new.owner.partial and not is_unsure(new):
            cx.error(CONFLICTING_DECLARATION, new.first, f"'{new.owner.identifier}' declares no such '{new.name}'")
        return new
    if not new.invalid:
        install(cx, new, friend)
    return new


def nearest(new: Routine, others: list[Routine]) -> Routine | None:
    """The member that a definition is of, when dependent or unknown types are spelt differently in the two."""
    best: Routine | None = None
    highest = -1
    for old in others:
        ours, theirs = new.signature.parameters, old.signature.parameters
        alike = (
            len(ours) == len(theirs)
            and new.qualifiers == old.qualifiers
            and (new.template is None) == (old.template is None)
        )
        if not alike or old.definition is not None or old.implicit:
            continue
        differing = [(a, b) for a, b in zip(ours, theirs) if key(a) != key(b)]
        if all(doubt(a) is not None or doubt(b) is not None for a, b in differing):
            score = 2 * (len(ours) - len(differing)) + (new.target == old.target)
            if score > highest:
                best, highest = old, score
    return best


def merge(cx: Unit, new: Routine, old: Routine, qualified: bool, friend: bool) -> Routine:
    if new.owner is not None and not qualified and not new.instantiated:
        cx.error(REDEFINITION, new.first, f"'{new.name}' is already a member").note(old.pos, "it is declared here")
        return new
    results = [written_result(new), written_result(old)]
    if key(results[0].bare) != key(results[1].bare) and doubt_among(results) is None and not is_unsure(new):
        message = f"'{new.name}' was declared to return {shown(results[1])}; overloads must differ in their parameters"
        cx.error(CONFLICTING_DECLARATION, new.first, message).note(old.pos, "it is declared here")
        return new
    old.inline = old.inline or new.inline
    old.deleted = old.deleted or new.deleted
    old.instantiated = old.instantiated or (friend and new.instantiated and new.inline)
    if not new.target:
        old.target = ""
    for index, default in new.defaults.items():
        old.defaults.setdefault(index, default)
    home = old.home
    if not friend and isinstance(home, Space) and old in home.friends.get(old.name, []):
        home.friends[old.name].remove(old)
        add_to_family(home, old, new.pos)
    return old


def install(cx: Unit, routine: Routine, friend: bool) -> None:
    home, cls = routine.home, routine.owner
    if routine.pos >= 0 and not routine.instantiated:
        cx.program.functions.append(routine)
    if cls is None and routine.pos >= 0:
        cx.namesakes[routine.name] = cx.namesakes.get(routine.name, 0) + 1
    if cls is not None:
        routine.special = specials.kind_of(routine, cls)
        cls.polymorphic = cls.polymorphic or routine.virtual
        if routine.template is not None:
            cx.member_templates.add(routine.name)
    if friend and isinstance(home, Space):
        if not routine.inline or not routine.instantiated:
            home.friends.setdefault(routine.name, []).append(routine)
    elif cls is not None and routine.kind != ORDINARY:
        siblings(routine, home).append(routine)
    else:
        add_to_family(home, routine, routine.pos)


def add_to_family(home: Scope, routine: Routine, pos: int) -> None:
    known = home.names.get(routine.name)
    if isinstance(known, Family):
        known.routines.append(routine)
    else:
        family = Family(routine.name, pos, [routine])
        family.open = isinstance(known, Unresolved)
        lookup.declare(home, family)


def specialize(cx: Unit, new: Routine, declared: Declared, header: Header) -> Routine:
    """The instance that `template <>` or an explicit instantiation names."""
    home, path = new.home, declared.path
    others = siblings(new, home)
    if isinstance(home, Space):
        symbol = lookup.in_space(cx, home, new.name, declared.pos)
        others = symbol.routines if isinstance(symbol, Family) else []
    explicit = None if path is None or path.arguments is None else arguments.evaluate(cx, path.arguments)
    best: Routine | None = None
    refused: Routine | None = None
    for old in others:
        if old.qualifiers != new.qualifiers or (old.dependent and home.dependent):
            continue
        if old.template is None:
            found = old if old.instantiated and explicit is None and same_declaration(new, old) else None
        else:
            found = instances.for_signature(cx, old, explicit, new.signature, declared.pos)
            old.template.specialized = old.template.specialized or bool(header.lists)
        if found is None:
            continue
        if (old.template is not None or header.lists) and not cx.targets.specializes(new, old):
            refused = old
        elif best is None or is_closer(cx, new, found, best):
            best = found
    if best is None:
        unmatched(cx, new, others, refused)
        return new
    if not header.lists:
        best.elsewhere = header.extern
        if not header.extern and best.instantiated:
            best.forced = True
            bodies.want(cx, best, declared.pos)
        return best
    mistaken = not has_parameters_of(best, new) or (is_unsure(new) and not best.instantiated)
    if mistaken or doubt_among(best.arguments) is not None:
        return new
    if best.instantiated and best.progress == UNREAD:
        cx.program.functions.append(best)
        best.instantiated, best.definition = False, None
        best.inline, best.constexpr, best.deleted = new.inline, new.constexpr, new.deleted
    return best if not best.instantiated else new


def is_closer(cx: Unit, wanted: Routine, found: Routine, best: Routine) -> bool:
    """An instance that fits only because a type is unknown comes after one that really does."""
    ours, theirs = has_parameters_of(found, wanted), has_parameters_of(best, wanted)
    if ours != theirs:
        return ours
    pattern = found.pattern or found
    return deduction.compare_functions(cx, pattern, best.pattern or best, len(pattern.signature.parameters)) > 0


def has_parameters_of(routine: Routine, other: Routine) -> bool:
    return keys(routine.signature.parameters) == keys(other.signature.parameters)


def unmatched(cx: Unit, new: Routine, others: list[Routine], refused: Routine | None) -> None:
    if refused is not None:
        message = f"'{new.name}' must have the same target as the template that it specializes"
        cx.report(TARGET_OVERLOAD, new.first, message).note(refused.pos, "the template is declared here")
        return
    excused = is_unsure(new) or new.home.dependent or lookup.may_hold(cx, new.home, new.name)
    if not excused and not any(old.pos < 0 for old in others):
        cx.error(INVALID_TEMPLATE, new.first, f"no template '{new.name}' has an instance with this type")


def define(cx: Unit, routine: Routine, definition: Definition) -> None:
    pos = definition.declared.pos
    if routine.definition is not None:
        if not routine.instantiated:
            cx.error(REDEFINITION, pos, f"'{routine.name}' is already defined").note(routine.pos, "it is defined here")
        return
    routine.definition = definition
    routine.pos = cx.place(pos)
    if routine.owner is not None and routine.owner.dependent and pos != routine.first:
        cx.out_of_line[routine.first] = definition
    if routine.instantiated or routine.pos < 0:
        return
    if cx.frame.delayed is not None:
        cx.frame.delayed.append(routine)
    else:
        bodies.read(cx, routine)
