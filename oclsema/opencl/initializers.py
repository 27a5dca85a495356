"""Initializers, compound literals and vector literals."""

from __future__ import annotations

from typing import Final

from oclsema import limits
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.diagnostics.catalog.restrictions import INVALID_ADDRESS_SPACE, OPAQUE_TYPE
from oclsema.diagnostics.catalog.values import EXCESS_INITIALIZER, INVALID_INITIALIZER, NOT_CONSTANT
from oclsema.model.layout import is_complete
from oclsema.model.operand import FOLDED, INVALID, KNOWN, LVALUE, NOT_NULL, STATIC, Operand, is_known, lvalue, rvalue
from oclsema.model.types import (
    ERROR,
    INT,
    PRIVATE,
    SAMPLER,
    Array,
    Atomic,
    Opaque,
    Record,
    Scalar,
    Type,
    Vector,
    unqualified,
)
from oclsema.opencl import casts, conversions, declarators, expressions, vectors
from oclsema.opencl.context import Context
from oclsema.opencl.operators import is_opaque
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, is_floating
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import comma_items, postfix_operand, start_of, unwrapped
from oclsema.tables import ZeroInitialized

UNBOUNDED: Final = 1 << 60


class Outcome:
    """What one whole initializer comes to."""

    def __init__(self, type: Type) -> None:
        self.type = type  # With an array's length, if the initializer gave it.
        self.variable_at = -1  # The first value that is not constant.
        self.last = INVALID  # The last value; for a scalar, the only one.
        self.numbers: list[int | float] = []  # A vector's components, as far as they are known.


class Items:
    """The items of one pair of braces, which the parts of an aggregate take in turn."""

    def __init__(self, cx: Context, nodes: list[n.Expr], outcome: Outcome) -> None:
        self.cx = cx
        self.nodes = nodes
        self.outcome = outcome
        self.index = 0
        self.designated = -1  # The index of the item whose designators have been followed.
        self.checked = -1  # The index of the item whose operand is `outcome.last`.

    def current(self) -> n.Expr:
        node = self.nodes[self.index]
        return node.value if isinstance(node, n.Designated) else node

    def operand(self) -> Operand:
        if self.checked != self.index:
            self.checked = self.index
            node = self.current()
            operand = self.outcome.last = expressions.loaded(self.cx, node)
            if self.outcome.variable_at < 0 and not is_known(operand) and operand.value is not ERROR:
                self.outcome.variable_at = start_of(node)
        return self.outcome.last

    def at_designator(self) -> bool:
        return self.designated != self.index and isinstance(self.nodes[self.index], n.Designated)

    def abandon(self) -> None:
        self.index = len(self.nodes)


def initialize(cx: Context, type: Type, node: n.Expr, name: str, pos: int) -> Outcome:
    outcome = Outcome(type)
    bare = type.bare
    if isinstance(node, n.InitList):
        length = braces(cx, type, node, outcome)
    elif isinstance(bare, Array):
        length = text(cx, bare, node)
        if length < 0:
            if expressions.check(cx, node).value is not ERROR:
                cx.report(INVALID_INITIALIZER, pos, f"'{name}' is an array, so it needs a list in braces")
            outcome.type = ERROR
            return outcome
    else:
        operand = outcome.last = expressions.loaded(cx, node)
        problem = conversions.obstacle(operand, bare)
        if problem:
            conversions.refuse(cx, problem, operand, type, pos, f"'{name}'")
        elif not is_known(operand):
            if operand.value is not ERROR:
                outcome.variable_at = start_of(node)
        elif loses_address(cx, operand, bare):
            outcome.variable_at = start_of(node)
        elif isinstance(bare, Vector):
            outcome.numbers = vectors.numbers_of(operand, bare)
        return outcome
    if isinstance(bare, Array) and bare.length < 0:
        outcome.type = Array(bare.element, length)
    return outcome


def loses_address(cx: Context, operand: Operand, to: Type) -> bool:
    return bool(operand.flags & NOT_NULL) and not casts.holds_address(cx, to)


def constant_value(outcome: Outcome, flags: int) -> Operand:
    """What reading an object gives, if it was initialized with constants and cannot change."""
    type, source = outcome.type, outcome.last
    scalar = arithmetic(type.bare)
    if type.bare is SAMPLER:
        return Operand(type, flags, source.number)
    if scalar is None:
        return vectors.constant(type, flags | KNOWN | FOLDED, outcome.numbers)
    inexact = FOLDED if scalar.floating or is_floating(source.value) else source.flags & FOLDED
    return Operand(
        type, flags | KNOWN | inexact, None if source.number is None else folding.convert(source.number, scalar)
    )


def require_constant(cx: Context, outcome: Outcome, what: str) -> None:
    if outcome.variable_at >= 0:
        cx.report(NOT_CONSTANT, outcome.variable_at, f"{what} must be initialized with values known at compile time")


def text(cx: Context, array: Array, node: n.Expr) -> int:
    """The length that a string literal gives an array of characters, or -1 if they are not those."""
    element = array.element.bare
    if not isinstance(unwrapped(node), n.String) or not isinstance(element, Scalar) or element.floating:
        return -1
    literal = expressions.check(cx, node).type
    if not isinstance(literal, Array):
        return 1
    letter = literal.element.bare
    if not isinstance(letter, Scalar) or letter.rank != element.rank:
        return -1
    if 0 <= array.length < literal.length - 1:
        cx.report(EXCESS_INITIALIZER, node.pos, f"this string is too long for {quoted(array)}")
    return literal.length


def braces(cx: Context, type: Type, node: n.InitList, outcome: Outcome) -> int:
    """Check a list against its type, and return how many of an array's elements it reaches."""
    bare = type.bare
    if isinstance(bare, Array) and len(node.items) == 1:
        length = text(cx, bare, node.items[0])
        if length >= 0:
            return length
    items = Items(cx, node.items, outcome)
    length = 0
    if isinstance(bare, (Array, Record)):
        length = fill(items, bare, 0, True)
    elif bare is ERROR:
        while items.index < len(node.items):
            take(items, bare)
    elif isinstance(bare, (Opaque, Atomic)) and not isinstance(bare, ZeroInitialized):
        cx.report(INVALID_INITIALIZER, node.pos, f"{quoted(type)} cannot be initialized with braces")
        items.abandon()
    elif node.items and any(isinstance(item, n.Designated) for item in node.items):
        cx.report(INVALID_INITIALIZER, node.pos, f"{quoted(type)} has no parts that a designator can name")
        items.abandon()
    elif node.items and isinstance(bare, Vector):
        components(items, bare, node.pos, True)
    elif node.items:
        take(items, type)
    elif bare is outcome.type.bare:
        outcome.last = Operand(INT, KNOWN, 0)
        outcome.numbers = vectors.numbers_of(outcome.last, bare) if isinstance(bare, Vector) else []
    if items.index < len(node.items):
        cx.report(EXCESS_INITIALIZER, start_of(items.current()), f"too many values for {quoted(type)}")
        dropped = Items(cx, node.items[items.index :], Outcome(ERROR))
        while dropped.index < len(dropped.nodes):
            take(dropped, ERROR)
    return length


def part_count(aggregate: Type) -> int:
    if isinstance(aggregate, Array):
        return UNBOUNDED if aggregate.length < 0 else aggregate.length
    assert isinstance(aggregate, Record)
    return min(1, len(aggregate.fields)) if aggregate.union else len(aggregate.fields)


def part_type(aggregate: Type, position: int) -> Type:
    if isinstance(aggregate, Array):
        return aggregate.element
    assert isinstance(aggregate, Record)
    return aggregate.fields[position].type


def fill(items: Items, aggregate: Type, position: int, braced: bool) -> int:
    """Give items to an aggregate's parts from `position` on. Without braces of its own it stops at a designator."""
    cx = items.cx
    cx.depth += 1
    if cx.depth > limits.NESTING:
        raise limits.LimitExceeded(f"an initializer is nested more than {limits.NESTING} deep", items.nodes[0].pos)
    count, reached = part_count(aggregate), 0
    while items.index < len(items.nodes):
        if items.at_designator():
            if not braced:
                break
            position = designate(items, aggregate)
        elif position < count:
            take(items, part_type(aggregate, position))
        else:
            break
        position += 1
        reached = max(reached, position)
    cx.depth -= 1
    return reached


def take(items: Items, type: Type) -> None:
    """Initialize one object from the next item, or from several if its braces are left out."""
    cx, node, bare = items.cx, items.current(), type.bare
    if isinstance(node, n.InitList):
        braces(cx, type, node, items.outcome)
    elif not isinstance(bare, Array) or text(cx, bare, node) < 0:
        operand = items.operand()
        problem = conversions.obstacle(operand, bare)
        if isinstance(bare, (Array, Record)) and (problem or operand.value is ERROR) and part_count(bare):
            fill(items, bare, 0, False)
            return
        if problem and isinstance(bare, Vector) and isinstance(operand.value, Vector):
            components(items, bare, node.pos, False)
            return
        if problem:
            conversions.refuse(cx, problem, operand, type, start_of(node), "this element")
        elif loses_address(cx, operand, bare) and items.outcome.variable_at < 0:
            items.outcome.variable_at = start_of(node)
    items.index += 1


def designate(items: Items, aggregate: Type) -> int:
    """Follow the next item's designators, initialize from there, and return the position in `aggregate`."""
    node = items.nodes[items.index]
    assert isinstance(node, n.Designated)
    items.designated = items.index
    steps: list[tuple[Type, int]] = []
    type = aggregate
    for designator in node.designators:
        if not follow(items.cx, type.bare, designator, steps):
            items.abandon()
            return 0
        type = part_type(steps[-1][0], steps[-1][1])
    take(items, type)
    for inner, position in reversed(steps[1:]):
        fill(items, inner, position + 1, False)
    return steps[0][1]


def follow(cx: Context, type: Type, designator: n.Designator, steps: list[tuple[Type, int]]) -> bool:
    if designator.index is not None and isinstance(type, Array):
        first = expressions.integer_constant(cx, designator.index, "a designator")
        last = first if designator.last is None else expressions.integer_constant(cx, designator.last, "a designator")
        if first is None or last is None:
            return False
        if 0 <= first <= last < part_count(type):
            steps.append((type, last))
            return True
        cx.report(INVALID_INITIALIZER, designator.pos, f"{quoted(type)} has no element {first if first < 0 else last}")
    elif designator.index is None and isinstance(type, Record):
        path = type.members.get(designator.name)
        if path is None:
            expressions.missing_member(cx, type, designator.name, designator.pos)
            return False
        owner: Type = type
        for field in path:
            assert isinstance(owner, Record)
            steps.append((owner, owner.fields.index(field)))
            owner = field.type.bare
        return True
    elif type is not ERROR:
        needed = "a struct or a union" if designator.index is None else "an array"
        cx.report(INVALID_INITIALIZER, designator.pos, f"this designator needs {needed}, not {quoted(type)}")
    return False


def components(items: Items, vector: Vector, pos: int, braced: bool) -> bool:
    """Scalars and shorter vectors make up a vector, and must make up all of it. False if they do not."""
    cx, count, certain = items.cx, 0, True
    numbers: list[int | float] = []
    while items.index < len(items.nodes) and (braced or (count < vector.length and not items.at_designator())):
        node = items.current()
        pos = start_of(node) if count == vector.length else pos  # The first that is too many.
        part = vector.element if isinstance(node, n.InitList) else items.operand().value
        certain = certain and part is not ERROR
        if items.outcome.variable_at < 0 and not isinstance(node, n.InitList):
            if items.operand().flags & NOT_NULL:
                items.outcome.variable_at = start_of(node)
            numbers += vectors.numbers_of(items.operand(), vector)[: part.length if isinstance(part, Vector) else 1]
        if isinstance(part, Vector):
            if part.element is not vector.element:
                message = f"a '{part}' cannot be part of a '{vector}': use convert_{vector.element}{part.length}"
                cx.report(INVALID_INITIALIZER, start_of(node), message)
            count += part.length
            items.index += 1
        else:
            take(items, vector.element)
            count += 1
    items.outcome.numbers = numbers
    if certain and count != vector.length:
        advice = f"; to repeat one value, write ({vector})(value)" if count == 1 else ""
        cx.report(INVALID_INITIALIZER, pos, f"'{vector}' needs {vector.length} components, not {count}{advice}")
        return False
    return True


def compound_literal(cx: Context, node: n.CompoundLiteral) -> Operand:
    type = declarators.type_name(cx, node.type_name)
    if not isinstance(type.bare, Array) and not is_complete(type):
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"cannot make a {quoted(type)}, which is incomplete")
    if is_opaque(type.bare):
        return cx.fail(OPAQUE_TYPE, node.pos, f"cannot make a {quoted(type)}")
    if cx.frame is not None and type.space > PRIVATE:
        return cx.fail(INVALID_ADDRESS_SPACE, node.pos, "a compound literal in a function has no address space")
    outcome = initialize(cx, type, node.initializer, "", node.pos)
    if outcome.type.bare is ERROR:
        return INVALID
    if cx.frame is None:
        require_constant(cx, outcome, "a compound literal at program scope")
    elif outcome.variable_at >= 0:
        return Operand(outcome.type, LVALUE | FOLDED)
    flags = LVALUE | KNOWN | FOLDED | (STATIC if cx.frame is None else 0)
    return vectors.constant(outcome.type, flags, outcome.numbers)


def postfix_root(node: n.Expr) -> n.Expr:
    while (inner := postfix_operand(node)) is not None:
        node = inner
    return node


def vector_literal(cx: Context, node: n.Cast, type: Type) -> Operand | None:
    """Check `(float4)(...)`, or return None if this cast to a vector is not followed by brackets."""
    brackets, vector = node.operand, type.bare
    assert isinstance(vector, Vector)
    if not isinstance(brackets, n.Paren):
        if not isinstance(postfix_root(brackets), n.Paren):
            return None
        # C reads `(float4)(a, b).x` as a cast of `(a, b).x`, but here the `.x` applies to the literal.
        return expressions.check(cx, regrouped(brackets, node))
    nodes = comma_items(brackets.inner)
    if len(nodes) == 1:
        result = casts.cast(cx, expressions.loaded(cx, nodes[0]), type, node.pos, False)
    else:
        type = unqualified(type)
        outcome = Outcome(type)
        if not components(Items(cx, nodes, outcome), vector, node.pos, True):
            return INVALID  # It may be the type that is wrong.
        result = constant_value(outcome, LVALUE) if outcome.variable_at < 0 else lvalue(type)
    cx.operands[brackets.pos] = rvalue(result.type)
    return result


def regrouped(postfix: n.Expr, cast: n.Cast) -> n.Expr:
    """The same postfix operators, applied to the cast of their innermost operand."""
    chain: list[n.Expr] = []
    while (inner := postfix_operand(postfix)) is not None:
        chain.append(postfix)
        postfix = inner
    result: n.Expr = n.Cast(cast.pos, cast.type_name, postfix)
    for link in reversed(chain):
        if isinstance(link, n.Member):
            result = n.Member(link.pos, result, link.name, link.arrow)
        elif isinstance(link, n.Index):
            result = n.Index(link.pos, result, link.index)
        elif isinstance(link, n.Call):
            result = n.Call(link.pos, result, link.arguments, link.end)
        elif isinstance(link, n.Postfix):
            result = n.Postfix(link.pos, link.op, result)
    return result
