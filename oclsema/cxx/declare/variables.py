"""Variables and data members, with their initializers."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx import nodes as n
from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.express import expressions, initialization
from oclsema.cxx.nodes import Arguments, Declared, Specifiers
from oclsema.cxx.parse import declarators
from oclsema.cxx.parse import expressions as parse
from oclsema.cxx.parse.cursor import Parser, Unreadable
from oclsema.cxx.symbols import (
    BLOCK,
    NAMESPACE,
    OF_VARIABLE,
    UNMODELLED_NAME,
    Braced,
    Default,
    Definition,
    Header,
    Object,
    Scope,
    Template,
    TemplateParameter,
)
from oclsema.cxx.template import arguments, deduction, headers, instances
from oclsema.cxx.types import DECLTYPE_AUTO, Class, Reference, doubt, element_of, keys, qualified, referent, shown
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, REDEFINITION
from oclsema.diagnostics.catalog.values import INVALID_INITIALIZER, NOT_CONSTANT
from oclsema.model.operand import KNOWN, LVALUE, STATIC, Operand, lvalue
from oclsema.model.symbols import Symbol
from oclsema.model.types import CONST, UNMODELLED, VOID, VOLATILE, Array, Type
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import arithmetic
from oclsema.syntax.nodes import Attribute, Expr


def make(cx: Unit, spec: Specifiers, declared: Declared, type: Type, home: Scope) -> Object:
    flags = spec.flags
    if type.bare is VOID:
        type = building.invalid(cx, declared.pos, f"'{declared.name}' cannot have the type 'void'")
    variable = Object(declared.name, qualified(type, CONST) if flags & n.CONSTEXPR else type, cx.place(declared.pos))
    variable.first = declared.pos
    variable.owner = home.owner
    variable.constexpr = bool(flags & n.CONSTEXPR)
    variable.mutable = bool(flags & n.MUTABLE)
    variable.thread_local = bool(flags & n.THREAD_LOCAL)
    variable.storage = "static" if flags & n.STATIC else "extern" if flags & n.EXTERN else ""
    variable.lasting = home.kind != BLOCK or bool(variable.storage) or variable.thread_local
    if home.kind == BLOCK:
        variable.function, variable.depth = cx.frame.function, 1
    entry = cx.entry_at(declared.pos)
    if entry is not None:
        variable.traits = entry.traits
    retype(variable, variable.type)
    return variable


def retype(variable: Object, type: Type) -> None:
    variable.type = type
    named = referent(type)
    flags = LVALUE | (STATIC if variable.lasting else 0) | (KNOWN if variable.constexpr else 0)
    variable.operand = lvalue(named) if flags == LVALUE else Operand(named, flags)


def declare(cx: Unit, p: Parser, spec: Specifiers, declared: Declared, type: Type, header: Header | None) -> None:
    """Declare a variable, and take its initializer."""
    scope = cx.frame.scope
    home = scope.home()
    path = declared.path
    outside = path is not None and path.qualified
    variable = make(cx, spec, declared, type, home)
    attributes = spec.attributes + declared.attributes
    if home.owner is not None and not outside and not spec.flags & n.STATIC:
        declare_field(cx, p, variable, declared, home.owner, attributes)
        return
    cx.targets.declared_variable(variable, attributes, spec.macro >= 0 or declared.macro >= 0 or home.open)
    if header is not None and (header.own(home) or (path is not None and path.arguments is not None)):
        declare_template(cx, p, spec, declared, variable, header)
    elif not declared.bindings:
        variable = redeclare(cx, variable, home, outside)
        cx.record(declared, variable)
        if header is not None and not header.lists:
            return
        if header is not None and home.dependent:
            cx.static_definitions[variable.first] = Definition(p.pos, declared, home, header.names())
    in_class = home.owner is not None and not outside
    written = p.kind == t.ASSIGN or p.kind == t.LPAREN or p.kind == t.LBRACE
    if outside and not written and (variable.defined or variable.constexpr or variable.pending is not None):
        return  # Its initializer is in the class.
    if in_class and cx.frame.lazy and written:
        variable.pending = Default(p.pos, scope)
        declarators.unparsed(p)
    elif written or not (spec.flags & n.EXTERN or (in_class and not spec.flags & n.INLINE) or is_lone_extern(cx)):
        declared.initializer = define(cx, p, variable)
    if declared.bindings:
        bind_names(cx, declared, variable, home)


def is_lone_extern(cx: Unit) -> bool:
    return cx.lone_extern and cx.frame.scope.kind == NAMESPACE


def declare_field(
    cx: Unit, p: Parser, member: Object, declared: Declared, cls: Class, attributes: list[Attribute]
) -> None:
    member.lasting = False
    retype(member, member.type)
    classes.add_field(cx, cls, member, parse.conditional(p) if p.accept(t.COLON) else None, attributes)
    if isinstance(cls.scope.names.get(member.name), Object):
        cx.error(REDEFINITION, declared.pos, f"'{member.name}' is already a member")
    if member.name:
        lookup.declare(cls.scope, member)
    if p.kind == t.ASSIGN or p.kind == t.LBRACE:
        p.accept(t.ASSIGN)
        member.default = Default(declarators.unparsed(p).pos, cls.scope)


def redeclare(cx: Unit, new: Object, home: Scope, outside: bool) -> Object:
    old = home.names.get(new.name)
    if not isinstance(old, Object):
        lookup.declare(home, new)
        if cx.frame.body is not None:
            cx.frame.body.variables.append(new)
        elif new.pos >= 0 and not home.dependent:
            cx.program.variables.append(new)
        return new
    if old.defined and new.storage != "extern" and not outside and not is_lone_extern(cx):
        cx.error(REDEFINITION, new.first, f"'{new.name}' is already defined").note(old.pos, "it is defined here")
        lookup.declare(home, new)
        return new
    old.memory = old.memory or new.memory
    if isinstance(old.type.bare, Array) and old.type.bare.length < 0:
        retype(old, new.type)
    return old


def declare_template(
    cx: Unit, p: Parser, spec: Specifiers, declared: Declared, variable: Object, header: Header
) -> None:
    home, path = cx.frame.scope.home(), declared.path
    own: list[TemplateParameter] = header.own(home)
    if path is None or path.arguments is None:
        written = headers.declare(cx, declared.name, declared.pos, OF_VARIABLE, own, home)
    else:
        found = headers.specialized(cx, path) if header.lists else None
        if found is None:
            return
        template, binding = found
        if not own:
            template.instances[keys(binding.arguments or [])] = variable
            return
        written = headers.partial_of(template, path, own, binding.arguments or [], home)
        written.constrained = header.constrained
    written.spec, written.declared, written.initializer = spec, declared, p.pos
    written.names = [each.name for each in own]


def instantiate(cx: Unit, template: Template, scope: Scope, pos: int) -> Symbol:
    spec, declared = template.spec, template.declared
    if spec is None or declared is None:
        return UNMODELLED_NAME
    outer = cx.enter(Frame(scope, instances.origin(cx, pos, template)))
    variable = make(cx, spec, declared, building.derive(cx, building.specified(cx, spec), declared), template.scope)
    cx.targets.declared_variable(variable, spec.attributes + declared.attributes, spec.macro >= 0)
    cx.frame = outer
    if not spec.flags & n.EXTERN:
        variable.pending = Default(template.initializer, scope)
    return variable


def settle(cx: Unit, variable: Object, pos: int) -> None:
    """Define a variable template's instance, or a static member of a class template's, now that it is used."""
    pending, cls = variable.pending, variable.owner
    if pending is None and cls is not None and not variable.defined and not cls.dependent:
        outside = cx.static_definitions.get(variable.first)
        pending = None if outside is None else Default(outside.start, arguments.rename(cls.scope, outside.names))
    if pending is None:
        return
    variable.pending = None
    outer = cx.enter(Frame(pending.scope, instances.origin(cx, pos, variable)))
    p = cx.parser(pending.pos)
    try:
        define(cx, p, variable)
    except Unreadable:
        cx.unreadable(p)
    cx.frame = outer


def define(cx: Unit, p: Parser, variable: Object) -> Expr | None:
    """Read the initializer that is here, if any, and initialize the variable."""
    direct = not p.accept(t.ASSIGN)
    node: Expr | None = None
    variable.defined = True
    if not direct or p.kind == t.LBRACE:
        node = parse.initializer(p)
    elif p.kind == t.LPAREN:
        node = parse.arguments(p)
    variable.initializer = node
    local = cx.frame.function is not None
    constant = variable.type.qualifiers & (CONST | VOLATILE) == CONST
    outer = cx.frame
    if constant or not local:
        cx.frame = outer.within(outer.scope)
        cx.frame.variable = None if local else variable
        cx.frame.folding = constant
        cx.frame.constant = outer.constant or variable.constexpr
    if node is not None:
        expressions.note_scope(cx, node)
    result = initialize(cx, variable, node, direct)
    if cx.frame is not outer:
        cx.leave(outer)
    known = bool(result.flags & KNOWN)
    variable.dynamic = node is not None and not known
    if constant and known and (node is not None or variable.constexpr):
        number = result.number if arithmetic(variable.type.bare) is not None else None
        variable.operand = Operand(variable.type, variable.operand.flags | KNOWN, number)
    elif variable.constexpr and not known and arithmetic(variable.type.bare) is not None:
        cx.error(NOT_CONSTANT, variable.first, f"'{variable.name}' is constexpr, so its initializer must be a constant")
    if variable.lasting and not outer.scope.dependent:
        cx.targets.initialized(variable, node is not None, result)
    return node


def initialize(cx: Unit, variable: Object, node: Expr | None, direct: bool) -> Operand:
    pos, type = variable.first, variable.type
    operands = [] if node is None else initialization.operands_of(cx, node)
    if deduction.has_placeholder(type):
        retype(variable, deduced(cx, type, node, operands, direct))
    type = variable.type
    bare = type.bare
    if isinstance(bare, Array) and bare.length < 0 and len(operands) == 1:
        retype(variable, initialization.with_length(cx, bare, operands[0]))
    inner = element_of(type).bare
    if isinstance(inner, Class) and not inner.dependent:
        classes.complete(cx, inner, pos)
        if not inner.started and not inner.partial:
            cx.error(INCOMPLETE_TYPE, pos, f"'{variable.name}' has the type {shown(inner)}, which is not defined")
    if node is None and isinstance(bare, Reference):
        cx.error(INVALID_INITIALIZER, pos, f"the reference '{variable.name}' needs an initializer")
    if node is None:
        result = initialization.by_default(cx, type, pos)
    else:
        result = initialization.from_operands(cx, variable.type, operands, isinstance(node, Arguments), direct, pos)
    destroyed = not variable.lasting or (variable.function is not None and not variable.memory)
    if destroyed and not (operands and initialization.is_temporary_of(operands[0], inner)):
        initialization.destroy(cx, type, pos)
    return result


def deduced(cx: Unit, type: Type, node: Expr | None, operands: list[Operand], direct: bool) -> Type:
    if len(operands) == 1 and isinstance(operands[0], Braced) and direct:
        operands = operands[0].items
    if node is None or len(operands) != 1:
        return UNMODELLED
    if type.bare is DECLTYPE_AUTO:
        return doubt(operands[0].type) or building.declared_type(cx, node, operands[0])
    return deduction.deduce_auto(cx, type, operands[0])


def bind_names(cx: Unit, declared: Declared, whole: Object, home: Scope) -> None:
    """The names of a structured binding. A library's pairs and tuples have their parts as members, or none known."""
    source = referent(whole.type)
    bare = source.bare
    types: list[Type] = [doubt(source) or UNMODELLED] * len(declared.bindings)
    if isinstance(bare, Array):
        types = [bare.element] * len(types)
    elif (
        isinstance(bare, Class)
        and len(bare.data) == len(types)
        and not bare.dependent
        and "get" not in bare.scope.names
    ):
        types = [qualified(member.type, source.qualifiers) for member in bare.data]
    for name, type in zip(declared.bindings, types):
        part = Object(name.name, type, cx.place(name.pos))
        part.function, part.depth = whole.function, whole.depth
        lookup.declare(home, part)
