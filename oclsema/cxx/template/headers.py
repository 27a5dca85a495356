"""`template <...>`, and the declarations of class, alias and variable templates that follow it."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.nodes import ClassHead, Path, TypeId
from oclsema.cxx.parse import declarators, names, specifiers
from oclsema.cxx.parse.cursor import PARAMETER, UNKNOWN, VALUE, VALUE_TEMPLATE, Parser
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.cxx.symbols import CLASS, OF_CLASS, OF_UNKNOWN, Header, Scope, Template, TemplateParameter
from oclsema.cxx.template import arguments, instances
from oclsema.cxx.types import A_TEMPLATE, A_TYPE, A_VALUE, Class, Parameter, decayed, keys
from oclsema.model.types import Array, Signature, Type
from oclsema.preprocess import tokens as t


def read(cx: Unit, p: Parser) -> Header:
    """Read each list of parameters into a scope of its own, which the caller ends."""
    header = Header()
    header.extern = p.accept_word("extern")
    while p.accept_word("template") and p.kind == t.LESS:
        header.lists.append(read_parameters(cx, p))
        header.constrained = declarators.skip_constraints(p) or any(each.constrained for each in header.lists[-1])
    return header


def read_parameters(cx: Unit, p: Parser) -> list[TemplateParameter]:
    p.descend()
    p.expect(t.LESS)
    depth = cx.frame.scope.depth
    scope = cx.frame.scope = arguments.open_scope(cx.frame.scope)
    parameters: list[TemplateParameter] = []
    outer = p.in_angles
    p.in_angles = True
    while not p.at_closing_angle():
        each = read_parameter(cx, p, depth, len(parameters))
        if p.accept(t.ASSIGN):
            each.default = names.template_argument(p)
        parameters.append(each)
        arguments.bind_one(scope, each.name, each, arguments.as_written([each])[0])
        if not p.accept(t.COMMA):
            break
    p.close_angle()
    p.in_angles = outer
    p.depth -= 1
    return parameters


def read_parameter(cx: Unit, p: Parser, depth: int, index: int) -> TemplateParameter:
    kind = A_TYPE
    if p.accept_word("template"):
        kind, scope = A_TEMPLATE, cx.frame.scope
        read_parameters(cx, p)
        cx.frame.scope = scope
    after = p.peek(2) if p.peek() == t.NAME else p.peek()
    if (p.at("class") or p.at("typename")) and after not in (t.SCOPE, t.LESS, t.NAME, t.STAR, KEYWORD):
        p.advance()
        return named_parameter(p, depth, index, kind)
    if cx.standard >= 20 and (p.kind == t.NAME or p.kind == t.SCOPE):
        mark = p.mark()
        if names.classify(p, names.path(p)) in (UNKNOWN, VALUE, VALUE_TEMPLATE) and not p.at("auto"):
            each = named_parameter(p, depth, index, kind)
            each.constrained = True
            return each
        p.restore(mark)
    type_id = TypeId(specifiers.read_typed(p, PARAMETER), declarators.declarator(p, PARAMETER))
    name, pack = type_id.declared.name, type_id.declared.pack
    each = TemplateParameter(name, Parameter(name, depth, index, A_VALUE, pack), type_id)
    if not pack or type_id.spec.words:
        type = building.type_of(cx, type_id)
        each.type = decayed(type) if isinstance(type.bare, (Array, Signature)) else type
    return each


def named_parameter(p: Parser, depth: int, index: int, kind: int) -> TemplateParameter:
    pack = p.accept(t.ELLIPSIS)
    name = p.texts[p.advance()] if p.kind == t.NAME else ""
    return TemplateParameter(name, Parameter(name, depth, index, kind, pack), None)


def declare(cx: Unit, name: str, pos: int, kind: int, parameters: list[TemplateParameter], home: Scope) -> Template:
    """The template of this name in `home`, which an earlier declaration may have made."""
    known = home.names.get(name)
    if isinstance(known, Template) and known.kind == kind and len(known.parameters) == len(parameters):
        if any(each.default is not None for each in parameters):
            for old, new in zip(known.parameters, parameters):
                new.default = new.default or old.default
            known.parameters = parameters
        return known
    template = Template(name, cx.place(pos), kind, parameters, home)
    lookup.declare(home, template)
    if home.kind == CLASS:
        cx.member_templates.add(name)
    return template


def specialized(cx: Unit, path: Path) -> tuple[Template, Scope] | None:
    """The template that a specialization names, and its arguments with any defaults."""
    template = lookup.template_of(lookup.last_step(cx, path, as_type=True))
    if template is None or template.kind == OF_UNKNOWN:
        return None
    values = arguments.distribute(template.parameters, arguments.evaluate(cx, path.arguments or []))
    scope = None if values is None else arguments.complete(cx, template, values, path.pos)
    return None if scope is None else (template, scope)


def partial_of(
    template: Template, path: Path, own: list[TemplateParameter], patterns: list[Type], home: Scope
) -> Template:
    for known in template.partials:
        if keys(known.patterns) == keys(patterns) and known.head is None and known.declared is None:
            template.partials.remove(known)
            break
    partial = Template(template.name, template.pos, template.kind, own, home)
    partial.written, partial.patterns = path.arguments or [], patterns
    template.partials.append(partial)
    return partial


def declare_class(cx: Unit, head: ClassHead, header: Header) -> None:
    """A class template, a specialization of one, or an explicit instantiation."""
    path = head.path
    if path is None:
        return
    if not header.lists:
        classes.force(cx, lookup.resolve(cx, path, True).type.bare, header.extern, path.pos)
        return
    if path.qualified:
        cx.oracle.enter(path)
    scope = cx.frame.scope
    home = scope.home()
    own = header.own(home)
    if path.qualified and own:
        scope = arguments.bind(home, own, [each.name for each in own], arguments.as_written(own))
    if path.arguments is None and not own:
        classes.declare(cx, head)
        return
    if path.arguments is None:
        template = written = declare(cx, path.name, path.pos, OF_CLASS, own, home)
        binding = scope
    else:
        found = specialized(cx, path)
        if found is None:
            classes.define_apart(cx, head)
            return
        template, binding = found
        template.specialized = True
        written = partial_of(template, path, own, binding.arguments or [], home) if own else template
        written.constrained = header.constrained and bool(own)
    cls = instances.instance(cx, template, binding, path.pos).type
    if not isinstance(cls, Class) or cls.started:
        if own and head.body >= 0:
            written.head, written.names = head, [each.name for each in own]
        classes.define_apart(cx, head)
        return
    cls.specialized = not own
    if head.body < 0:
        return
    cls.scope.move_into(scope)
    cls.union = head.union
    if own:
        written.head, written.names = head, [each.name for each in own]
    if own and (cx.frame.lazy or head.pos >= cx.tokens.user_end):
        return  # It was checked as part of the template around it, or is built in.
    classes.define(cx, cls, head)
