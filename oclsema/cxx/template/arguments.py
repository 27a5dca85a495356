"""Template arguments: their values, and their binding to parameters."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import building
from oclsema.cxx.express import constants
from oclsema.cxx.nodes import Path, Spread, TypeId, ValueArgument
from oclsema.cxx.symbols import (
    OF_UNKNOWN,
    OF_VARIABLE,
    TEMPLATE,
    FunctionValue,
    PackOf,
    Scope,
    Standing,
    Template,
    TemplateParameter,
)
from oclsema.cxx.template import packs
from oclsema.cxx.types import (
    A_TEMPLATE,
    A_TYPE,
    A_VALUE,
    AUTO,
    NULLPTR,
    Class,
    Constant,
    Dependent,
    Expansion,
    Foreign,
    MemberPointer,
    Pack,
    Parameter,
    Reference,
    TemplateName,
    doubt,
    is_vague,
    key,
    result_of,
)
from oclsema.diagnostics.catalog.cxx import INVALID_TEMPLATE
from oclsema.diagnostics.catalog.values import NOT_CONSTANT
from oclsema.model.operand import KNOWN, LVALUE, STATIC, Operand
from oclsema.model.symbols import NOWHERE, Enumerator, Symbol, Typedef
from oclsema.model.types import BOOL, DEPENDENT, ERROR, UNMODELLED, Pointer, Type, Unknown
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import arithmetic
from oclsema.sema.folding import convert
from oclsema.syntax.nodes import Node


def evaluate(cx: Unit, nodes: list[Node]) -> list[Type]:
    given: list[Type] = []
    for node in nodes:
        cx.descend(node.pos)
        if isinstance(node, Spread):
            given += [Expansion(item) if open else item for item, open in packs.expand(cx, node.pattern, argument)]
        else:
            given.append(argument(cx, node))
        cx.depth -= 1
    return given


def argument(cx: Unit, node: Node) -> Type:
    if isinstance(node, ValueArgument):
        return as_argument(cx, constants.evaluate(cx, node.value), node.pos, node.end)
    assert isinstance(node, TypeId)
    base = node.spec.base
    if isinstance(base, Path) and base.arguments is None and not node.declared.derivations and not node.spec.flags:
        symbol = lookup.resolve(cx, base, as_type=True)
        if isinstance(symbol, Template):
            return symbol.type if isinstance(symbol.type, Dependent) else TemplateName(symbol)
        return building.type_of_symbol(cx, symbol, base)
    return building.type_of(cx, node)


def as_argument(cx: Unit, operand: Operand, start: int, end: int) -> Type:
    """The constant that the tokens from `start` to `end` came to."""
    if isinstance(operand, Standing):
        return operand.argument
    if isinstance(operand, FunctionValue):
        return Constant(operand.routine.qualified_name(), str(id(operand.routine)), operand)
    if operand.number is not None:
        return constant(operand.number, operand.value)
    if operand.value is NULLPTR:
        return Constant("nullptr", "0", operand)
    if operand.value is ERROR:
        return ERROR
    if cx.frame.scope.dependent or doubt(operand.type) is DEPENDENT:
        return spelt(cx, start, end)
    if not operand.flags & (KNOWN | STATIC) and arithmetic(operand.value) is not None:
        cx.error(NOT_CONSTANT, start, "a template's argument must be a constant")
        return ERROR
    return UNMODELLED


def constant(number: int | float, type: Type) -> Constant:
    name = ("true" if number else "false") if type is BOOL else str(number)
    return Constant(name, str(number), Operand(type, KNOWN, number))


def spelt(cx: Unit, start: int, end: int) -> Dependent:
    """A dependent expression. Two are the same if they are spelt alike, apart from their parameters' names."""
    words = cx.tokens.texts[start:end]
    neutral = list(words)
    for index, word in enumerate(words):
        if cx.tokens.kinds[start + index] == t.NAME:
            scope: Scope | None = cx.frame.scope
            while scope is not None and (scope.kind != TEMPLATE or word not in scope.names):
                scope = scope.parent
            if scope is not None:
                neutral[index] = key(bound(scope.names[word]))
    return Dependent("".join(words), " ".join(neutral))


def bound(symbol: Symbol) -> Type:
    """The argument that a parameter's name stands for."""
    if isinstance(symbol, PackOf):
        return Pack([bound(item) for item in symbol.items])
    if isinstance(symbol, Template):
        return symbol.type if isinstance(symbol.type, Dependent) else TemplateName(symbol)
    operand = symbol.operand
    if isinstance(operand, FunctionValue):
        return Constant(symbol.name, str(id(operand.routine)), operand)
    return operand.argument if isinstance(operand, Standing) else symbol.type


def symbol_for(name: str, kind: int, value: Type, scope: Scope, declared: Type = DEPENDENT) -> Symbol:
    """What a parameter's name means once it is bound. `declared` is the type of a value that is still unknown."""
    if isinstance(value, Pack):
        items = [item.pattern if isinstance(item, Expansion) else item for item in value.items]
        patterns = [index for index, item in enumerate(value.items) if isinstance(item, Expansion)]
        return PackOf(name, kind, [symbol_for(name, kind, item, scope, declared) for item in items], patterns)
    if isinstance(value, TemplateName):
        return value.template
    if isinstance(value, Constant):
        operand = value.operand
        return Enumerator(name, NOWHERE, operand if isinstance(operand, FunctionValue) else Standing(operand, value))
    if kind == A_VALUE:
        typed = result_of(declared) if doubt(declared) is None else Operand(doubt(value) or UNMODELLED)
        return Enumerator(name, NOWHERE, Standing(typed, value))
    if kind == A_TEMPLATE:
        template = Template(name, NOWHERE, OF_UNKNOWN, [], scope)
        template.type = value
        return template
    return Typedef(name, value, NOWHERE)


def open_scope(parent: Scope) -> Scope:
    scope = Scope(TEMPLATE, parent)
    scope.arguments = []
    scope.parameters = []
    return scope


def bind_one(scope: Scope, name: str, parameter: TemplateParameter, value: Type) -> None:
    assert scope.arguments is not None and scope.parameters is not None and scope.parent is not None
    scope.names[name] = symbol_for(name, parameter.parameter.kind, value, scope, parameter.type)
    scope.arguments.append(value)
    scope.parameters.append(parameter)
    vague = doubt(value)
    scope.doubtful = scope.doubtful or (vague is UNMODELLED and not isinstance(value.bare, Foreign))
    if vague is DEPENDENT:
        scope.dependent = True
        scope.depth = scope.parent.depth + 1


def bind(parent: Scope, parameters: list[TemplateParameter], names: list[str], values: list[Type]) -> Scope:
    """A scope in which a template's parameters, under `names`, stand for `values`."""
    scope = open_scope(parent)
    for parameter, name, value in zip(parameters, names, values):
        bind_one(scope, name, parameter, value)
    return scope


def rename(home: Scope, names: list[list[str]]) -> Scope:
    """A scope within `home` for a member defined outside its class template, which names the parameters anew."""
    bindings: list[Scope] = []
    outer: Scope | None = home
    while outer is not None:
        if outer.arguments:
            bindings.append(outer)
        outer = outer.parent
    scope = home
    for binding, listed in zip(bindings, reversed(names)):
        scope = bind(scope, binding.parameters or [], listed, binding.arguments or [])
        scope.arguments = None
        scope.depth = home.depth
    return scope


def as_written(parameters: list[TemplateParameter]) -> list[Type]:
    """The arguments with which a template is itself."""
    return [Pack([Expansion(each.parameter)]) if each.parameter.pack else each.parameter for each in parameters]


def distribute(parameters: list[TemplateParameter], given: list[Type]) -> list[Type | None] | None:
    """One argument for each parameter, as far as they go; None if there are too many."""
    values: list[Type | None] = []
    used = 0
    for each in parameters:
        if used == len(given):
            values.append(None)
        elif each.parameter.pack:
            values.append(Pack(given[used:]))
            used = len(given)
        else:
            values.append(given[used])
            used += 1
    return values if used == len(given) else None


def complete(cx: Unit, template: Template, values: list[Type | None], pos: int, vague: bool = False) -> Scope | None:
    """Bind arguments, with defaults for those that are missing, or report why not.

    With `vague`, an argument is missing only because it depends on something unknown.
    """
    scope = open_scope(template.scope)
    frame = Frame(scope, cx.frame.origin)
    frame.quiet = cx.frame.quiet
    outer = cx.enter(frame)
    cx.descend(pos)
    for each, value in zip(template.parameters, values):
        if value is None and each.parameter.pack:
            value = Pack([])
        elif value is None and each.default is not None:
            value = argument(cx, each.default)
        elif value is None and vague:
            value = UNMODELLED
        if value is None:
            cx.error(INVALID_TEMPLATE, pos, f"no argument for '{each.name}' of '{template.name}' is given or deduced")
            break
        converted = fit(cx, each, value)
        if converted is None:
            wanted = ("a type", "a value", "a template")[each.parameter.kind]
            cx.error(INVALID_TEMPLATE, pos, f"the argument for '{each.name}' of '{template.name}' must be {wanted}")
        if converted is None or converted is ERROR:
            break
        bind_one(scope, each.name, each, converted)
    cx.depth -= 1
    cx.leave(outer)
    return scope if len(scope.arguments or []) == len(template.parameters) else None


def fit(cx: Unit, each: TemplateParameter, value: Type) -> Type | None:
    """An argument as its parameter takes it, or None if it is of the wrong kind."""
    kind = each.parameter.kind
    if isinstance(value, Pack):
        items = [fit(cx, each, item) for item in value.items]
        return None if None in items else Pack([item for item in items if item is not None])
    bare = value.bare
    if kind == A_TEMPLATE and isinstance(bare, Class) and bare.template is not None:
        return TemplateName(bare.template)
    if isinstance(bare, Parameter) and bare.depth >= 0 and bare.kind != kind:
        return None
    if kind == A_TYPE:
        return None if isinstance(bare, (Constant, TemplateName)) else value
    if kind == A_TEMPLATE:
        named = isinstance(bare, TemplateName) and bare.template.kind != OF_VARIABLE
        return value if named or is_vague(bare) else None
    type = each.type
    if each.type_id is not None and not each.parameter.pack and doubt(type) is not None:
        type = building.type_of(cx, each.type_id)
    if doubt(type) is ERROR:
        return ERROR
    cx.frame.scope.doubtful = cx.frame.scope.doubtful or doubt(type) is UNMODELLED
    if isinstance(bare, Constant):
        return retyped(bare, type)
    return value if isinstance(bare, (Dependent, Unknown)) else None


def retyped(value: Constant, type: Type) -> Constant:
    """A constant as a parameter of this type has it."""
    bare, given = type.bare, value.operand
    scalar, number = arithmetic(bare), given.number
    if number is not None and scalar is not None:
        converted = convert(number, scalar)
        return value if converted is None else constant(converted, bare)
    if number is not None and bare is AUTO:
        return Constant(value.name, f"{number}:{key(given.value)}", given)  # 1 and true are different arguments.
    if isinstance(bare, (Pointer, MemberPointer)) and given.value is NULLPTR:
        return Constant(value.name, value.identity, Operand(bare, KNOWN, 0))
    if isinstance(bare, Reference) and number is not None:
        return Constant(value.name, value.identity, Operand(bare.referent, KNOWN | LVALUE, number))
    return value
