"""Constant expressions. A constexpr function is run by checking its statements again, with values for its variables.

Only numbers are followed. Whatever else a function computes with leaves its result constant but unknown.
"""

from __future__ import annotations

from typing import Final

from oclsema.cxx.context import Frame, Unit
from oclsema.cxx.declare import bodies
from oclsema.cxx.express import conversions, expressions, initialization
from oclsema.cxx.symbols import Held, Object, Routine
from oclsema.cxx.types import Class, Reference, is_vague, referent, result_of
from oclsema.limits import CONSTEXPR_DEPTH, CONSTEXPR_STEPS, LimitExceeded
from oclsema.model.operand import KNOWN, Operand, lvalue
from oclsema.model.symbols import Body
from oclsema.model.types import CONST, LONG, Type
from oclsema.sema.arithmetic import arithmetic
from oclsema.syntax import nodes as c
from oclsema.syntax.nodes import Expr, Node

IDLE_STEPS: Final = 20_000  # For a `const` variable, which need not be a constant at all.

# How a statement ends.
ONWARD: Final = 0
BROKE: Final = 1
CONTINUED: Final = 2
RETURNED: Final = 3  # Or gave up, if the frame has a failure.


def folded(cx: Unit, node: Expr, as_bool: bool) -> Operand:
    outer = cx.enter(cx.frame.within(cx.frame.scope))
    frame = cx.frame
    frame.constant = frame.folding = True
    frame.values = None
    operand = expressions.check(cx, node)
    value = operand.value
    if as_bool:
        operand = conversions.to_bool(cx, operand, node.pos)
    elif isinstance(value, Class) and not is_vague(value):
        operand = conversions.try_convert(cx, operand, LONG, node.pos) or operand
    cx.leave(outer)
    return operand


def evaluate(cx: Unit, node: Expr) -> Operand:
    """Check an expression that must be a constant. It is one if the result is KNOWN, with or without a number."""
    return expressions.check(cx, node) if isinstance(node, c.Number) else folded(cx, node, False)


def condition(cx: Unit, node: Expr) -> Operand:
    return folded(cx, node, True)


def store(cx: Unit, target: Operand, number: int | float | None) -> Operand:
    """The result of an assignment, which takes effect if a function is being run."""
    values = cx.frame.values
    if values is not None and isinstance(target, Held):
        values[target.variable] = number
        return Held(target.variable, number)
    return lvalue(target.type)


def forget_changes(cx: Unit, callee: Routine) -> None:
    """A callee that takes a reference may change a variable behind our back."""
    for parameter in callee.signature.parameters:
        if isinstance(parameter.bare, Reference) and not referent(parameter).qualifiers & CONST:
            cx.frame.failure = "references are not followed"


def run(cx: Unit, routine: Routine, passed: list[Operand], type: Type, pos: int) -> Operand:
    unknown = result_of(type, KNOWN)
    if arithmetic(referent(type).bare) is None or routine.dependent:
        return unknown
    label = f"{id(routine)}{[operand.number for operand in passed]}"
    known = cx.results.get(label)
    if known is not None:
        return known
    bodies.need(cx, routine, pos)
    body = routine.body
    if body is None or body.failed:
        return unknown
    if not cx.evaluations:
        cx.steps, cx.must_finish = 0, cx.frame.constant
    if cx.evaluations >= CONSTEXPR_DEPTH:
        exceed(cx, f"constexpr calls are nested more than {CONSTEXPR_DEPTH} levels deep", pos)
        return unknown
    frame = Frame(routine.home, cx.frame.origin)
    frame.function, frame.this = routine, routine.owner if routine.method else None
    frame.quiet = frame.folding = frame.constant = True
    frame.values = {each: operand.number for each, operand in zip(body.parameters, passed) if isinstance(each, Object)}
    runner = Runner(cx, routine, body, type, pos)
    outer = cx.enter(frame)
    cx.evaluations += 1
    runner.execute(body.block)
    cx.evaluations -= 1
    cx.frame = outer
    result = unknown if frame.failure or runner.result is None else Operand(referent(type), KNOWN, runner.result)
    if cx.steps <= IDLE_STEPS or cx.must_finish:
        cx.results[label] = result
    return result


def exceed(cx: Unit, message: str, pos: int) -> None:
    if cx.must_finish:
        raise LimitExceeded(message, cx.place(pos))
    cx.steps = CONSTEXPR_STEPS
    cx.frame.failure = message


class Runner:
    """One call of a constexpr function."""

    def __init__(self, cx: Unit, routine: Routine, body: Body, type: Type, pos: int) -> None:
        self.cx = cx
        self.routine = routine
        self.body = body
        self.type = type
        self.pos = pos
        self.result: int | float | None = None

    def enter_scope(self, node: Expr) -> bool:
        scope = self.routine.scopes.get(node.pos)
        if scope is None:
            self.give_up()
        else:
            self.cx.frame.scope = scope
        return scope is not None

    def value(self, node: Expr, type: Type) -> int | float | None:
        if not self.enter_scope(node):
            return None
        return initialization.initialize(self.cx, referent(type), node, True, node.pos).number

    def holds(self, node: Expr | None) -> bool:
        if node is None:
            return True
        truth = (
            conversions.to_bool(self.cx, expressions.check(self.cx, node), node.pos).number
            if self.enter_scope(node)
            else None
        )
        if truth is None:
            self.give_up()
        return bool(truth) and not self.cx.frame.failure

    def give_up(self) -> int:
        self.cx.frame.failure = "not followed"
        return RETURNED

    def execute(self, node: Node | None) -> int:
        cx = self.cx
        cx.steps += 1
        if cx.steps > (CONSTEXPR_STEPS if cx.must_finish else IDLE_STEPS):
            exceed(cx, f"a constant expression takes more than {CONSTEXPR_STEPS:,} steps", self.pos)
        if cx.frame.failure:
            return RETURNED
        cx.descend(self.pos)
        ending = self.dispatch(node)
        cx.depth -= 1
        return RETURNED if cx.frame.failure else ending

    def dispatch(self, node: Node | None) -> int:
        while isinstance(node, c.If):
            node = node.then if self.holds(node.condition) else node.otherwise
        if isinstance(node, c.Block):
            return self.sequence(node.items)
        if isinstance(node, c.Return):
            self.result = None if node.value is None else self.value(node.value, self.type)
            return RETURNED
        if isinstance(node, c.Declaration):
            return self.declare(node)
        if isinstance(node, c.For):
            self.execute(node.start)
            return self.loop(node.condition, node.body, node.step, False)
        if isinstance(node, (c.While, c.DoWhile)):
            return self.loop(node.condition, node.body, None, isinstance(node, c.DoWhile))
        if isinstance(node, c.Switch):
            return self.switch(node)
        if isinstance(node, (c.Break, c.Continue)):
            return BROKE if isinstance(node, c.Break) else CONTINUED
        if isinstance(node, Expr):
            if self.enter_scope(node):
                expressions.check(self.cx, node)
            return ONWARD
        return ONWARD if node is None or isinstance(node, c.Empty) else self.give_up()

    def sequence(self, items: list[Node]) -> int:
        for item in items:
            while isinstance(item, c.Case):
                item = item.body
            ending = self.execute(item)
            if ending != ONWARD:
                return ending
        return ONWARD

    def declare(self, node: c.Declaration) -> int:
        values = self.cx.frame.values
        for declarator in node.declarators:
            variable = self.body.referent(declarator)
            if isinstance(variable, Object) and values is not None:
                if isinstance(variable.type.bare, Reference):
                    return self.give_up()
                initializer = declarator.initializer
                values[variable] = None if initializer is None else self.value(initializer, variable.type)
        return ONWARD

    def loop(self, tested: Expr | None, body: Node, step: Expr | None, body_first: bool) -> int:
        while body_first or self.holds(tested):
            body_first = False
            ending = self.execute(body)
            if ending in (BROKE, RETURNED):
                return ONWARD if ending == BROKE else ending
            self.execute(step)
        return ONWARD

    def switch(self, node: c.Switch) -> int:
        control = self.value(node.control, LONG)
        if control is None or not isinstance(node.body, c.Block):
            return self.give_up()
        items = node.body.items
        start = len(items)
        for index, item in enumerate(items):
            while isinstance(item, c.Case):
                number = None if item.value is None or item.last is not None else self.value(item.value, LONG)
                if item.value is not None and number is None:
                    return self.give_up()
                if number == control:
                    ending = self.sequence(items[index:])
                    return ONWARD if ending == BROKE else ending
                start = index if item.value is None else start
                item = item.body
        ending = self.sequence(items[start:])
        return ONWARD if ending == BROKE else ending
