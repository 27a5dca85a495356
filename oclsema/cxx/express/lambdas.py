"""Lambdas: a class with one call operator."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import bodies, building, classes, functions
from oclsema.cxx.express import expressions, initialization
from oclsema.cxx.nodes import Capture, Lambda, TypeId
from oclsema.cxx.parse.cursor import Unreadable
from oclsema.cxx.parse.expressions import lambda_signature
from oclsema.cxx.symbols import CLASS, CONVERSION, Definition, Family, Object, Routine, Scope, TemplateParameter
from oclsema.cxx.template import deduction, headers
from oclsema.cxx.types import AUTO, Class, reference_to, unknown
from oclsema.model.operand import KNOWN, Operand
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import CONST, UNMODELLED, Signature, pointer_to


def check(cx: Unit, node: Lambda) -> Operand:
    frame = cx.frame
    if frame.values is not None:
        return unknown(UNMODELLED)
    outer = cx.open_block()
    captured = [capture(cx, each) for each in node.captures if each.initializer is not None]
    for each in node.captures:
        if each.initializer is None and not each.by_reference:
            copy_captured(cx, each)
    inner = frame.scope
    for variable in captured:
        lookup.declare(inner, variable)
    written: list[TemplateParameter] = []
    type_id = node.signature if node.header < 0 else read_header(cx, node, written)
    if type_id is None:
        frame.scope = outer
        return unknown(UNMODELLED)
    spec, declared = type_id.spec, type_id.declared
    own = functions.invent_parameters(cx, declared, written)
    signature = building.type_of(cx, type_id)
    assert isinstance(signature, Signature)
    cls = Class("(lambda)", cx.place(node.pos), False, Scope(CLASS, inner))
    routine = functions.make(cx, spec, declared, signature, cls.scope, own)
    frame.scope = outer
    routine.closure, routine.enclosing, routine.captured_this = node, frame.function, frame.this
    routine.inline, routine.instantiated, routine.constexpr = True, False, cx.standard >= 17
    routine.doubtful = declared.constrained or any(each.constrained for each in own)
    routine.definition = Definition(node.body, declared, inner, [[each.name for each in own]] if own else [])
    cx.targets.assign(routine, declared.attributes, spec.macro >= 0)
    cx.targets.declared_function(routine, declared.attributes, declared)
    cls.call_operator = routine
    cls.scope.names[routine.name] = Family(routine.name, NOWHERE, [routine])
    cls.started, cls.measured = True, False
    classes.finish(cx, cls, [])
    bodies.read(cx, routine)
    if cx.tokens.partners[node.pos] == node.pos + 1:  # Not even a default capture.
        convert_to_pointer(cx, cls, routine)
    return Operand(cls, KNOWN)


def read_header(cx: Unit, node: Lambda, parameters: list[TemplateParameter]) -> TypeId | None:
    """Read its template parameters into `parameters` and a new scope, and give the signature that follows them."""
    p, frame, depth = cx.parser(node.header), cx.frame, cx.depth
    try:
        parameters.extend(headers.read_parameters(cx, p))
        signature = lambda_signature(p, node.pos)
        if p.pos != node.body:
            raise p.not_modelled("braces in the head of a lambda")
    except Unreadable:
        cx.frame, cx.depth = frame, depth
        cx.unreadable(p)
        return None
    return signature


def capture(cx: Unit, node: Capture) -> Object:
    assert node.initializer is not None
    operand = expressions.check(cx, node.initializer)
    type = deduction.deduce_auto(cx, reference_to(AUTO) if node.by_reference else AUTO, operand)
    return Object(node.name, type, cx.place(node.pos))


def copy_captured(cx: Unit, node: Capture) -> None:
    variable = lookup.find(cx, node.name, node.pos)
    if isinstance(variable, Object):
        cls = variable.operand.value
        if isinstance(cls, Class) and not cls.dependent:
            initialization.construct(cx, cls, [variable.operand], True, node.pos)


def convert_to_pointer(cx: Unit, cls: Class, call: Routine) -> None:
    if call.template is not None:
        cls.partial = True
        return
    conversion = Routine("operator", Signature(pointer_to(call.signature), []), NOWHERE, cls.scope)
    conversion.kind, conversion.qualifiers = CONVERSION, CONST
    conversion.method = conversion.constexpr = conversion.implicit = True
    cx.targets.assign(conversion, [], False)
    cls.conversions.append(conversion)
