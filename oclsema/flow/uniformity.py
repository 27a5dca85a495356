"""Which values, and which blocks' execution, differ between the work-items of a group.

Only what can be traced to a work-item's identity counts as differing. Whatever is unknown is taken to be uniform.
"""

from __future__ import annotations

from math import gcd
from typing import Final

from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.evaluator import Evaluator, Launch, stored
from oclsema.flow.forms import Form, Term
from oclsema.flow.graph import Block, Graph, Point, Value, split
from oclsema.flow.solver import Solver
from oclsema.flow.unit import Graphs
from oclsema.model.symbols import Function
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import is_integer

# A fact is pairs of bits. The first pair is below; each other says "as this part of a parameter does".
IN_SUB_GROUP: Final = 1
IN_WORK_GROUP: Final = 2
EVERYWHERE: Final = 3
PARTS: Final = 28  # Of parameters, for one function.
SUB_GROUP_BITS: Final = (4 ** (PARTS + 1) - 1) // 3
WORK_GROUP_BITS: Final = SUB_GROUP_BITS << 1

ARRIVAL: Final = "arrival"  # Asks of a block how it is come to, rather than whether it is run.

# For a group of unknown size. Nothing divides a prime, so only what holds of every size holds of these.
GENERIC_SIZES: Final = [1021, 1019, 61]
# Code that splits a group at a multiple of this is taken to know where its sub-groups end.
SUB_GROUP_SIZES: Final = [8, 1, 1]


class Uniformity(Solver):
    """For work-groups of one shape. A function's facts about its result and outputs are its summary."""

    def __init__(self, graphs: Graphs, sizes: list[int]) -> None:
        super().__init__()
        self.graphs = graphs
        self.launch = Launch(sizes or GENERIC_SIZES, [])
        self._evaluators: dict[Block, Evaluator] = {}
        self._parts: dict[Graph, list[tuple[int, str]]] = {}

    def include(self, graph: Graph) -> None:
        """Needed before any question about a function."""
        if graph not in self._parts:
            self._parts[graph] = []
            evaluator = Evaluator(self.graphs, graph, self.launch)
            for block in graph.blocks:
                self._evaluators[block] = evaluator

    def evaluator(self, graph: Graph) -> Evaluator:
        return self._evaluators[graph.blocks[0]]

    def at_call(self, fact: int, callee: Graph, call: Value) -> int:
        """A fact of the callee's, in the caller's terms."""
        total = fact & EVERYWHERE
        for index, path in self._parts[callee][:]:
            fact >>= 2
            if fact & EVERYWHERE and index < len(call.inputs):
                total |= self.fact(call.inputs[index], path) & SUB_GROUP_BITS * (fact & EVERYWHERE)
        return total

    def equation(self, point: Point, path: str) -> int:
        if isinstance(point, Block):
            if path == ARRIVAL:
                return self._arriving(point)
            fact = 0
            for branch in point.controllers:
                fact |= self.fact(branch) | (self.fact(branch.condition) if branch.condition else 0)
            return fact
        assert isinstance(point, Value)
        evaluator = self._evaluators.get(point.block)
        if evaluator is None:
            return 0
        value, inner = stored(point, path)
        if value.kind == g.UNKNOWN:
            return 0
        if value is not point:
            return self.fact(value, inner)
        # The form shows what cancels out, as in a global id less the local one.
        form = evaluator.form(value, inner)
        term = form.term()
        if (term is None or term.value is not value or term.kind != forms.OPAQUE) and is_local(form):
            return self._of_form(form, evaluator.graph, EVERYWHERE)
        return self._of_inputs(value, inner, evaluator)

    def _of_form(self, form: Form, graph: Graph, local_ids: int) -> int:
        fact = 0
        for term in form.terms:
            if term.kind == forms.LOCAL_ID:
                fact |= local_ids & (IN_WORK_GROUP if term.axis else EVERYWHERE)
            else:
                fact |= self._of_term(term, graph)
        return fact

    def _of_term(self, term: Term, graph: Graph) -> int:
        value = term.value
        if value is None or term.kind == forms.EXTENT:
            return 0
        if term.kind == forms.OPAQUE:
            return self.fact(value, term.path)
        if term.kind == forms.ITERATION:
            return self.fact(value.block, ARRIVAL)
        if term.kind == forms.MULTIPLE:
            return self._of_inputs(value, "", self.evaluator(graph))
        parts = self._parts[graph]
        part = (value.op, term.path)
        if part not in parts and len(parts) < PARTS:
            parts.append(part)
        return EVERYWHERE << 2 * parts.index(part) + 2 if part in parts else 0

    def _arriving(self, join: Block) -> int:
        """Whether work-items differ in the way by which they come to a block from its dominator."""
        first = join.dominator.order if join.dominator else 0
        last = join.predecessors[-1].order
        fact = 0
        blocks = list(join.predecessors)
        seen = set(blocks)
        for block in blocks:
            if block.condition is not None:
                fact |= self.fact(block.condition)
            for branch in block.controllers:
                if first <= branch.order <= last and branch not in seen:
                    seen.add(branch)
                    blocks.append(branch)
        return fact

    def _of_inputs(self, value: Value, path: str, evaluator: Evaluator) -> int:
        kind, inputs = value.kind, value.inputs
        if kind == g.CALL or kind == g.OUTPUT:
            return self._of_call(value, path)
        if kind == g.PART:
            return self.fact(inputs[0], value.key + path) | self._of_all(inputs[1:], "")
        if kind == g.UPDATE:
            return self.fact(inputs[0], path) | self.fact(inputs[1], split(path)[1]) | self._of_all(inputs[2:], "")
        if kind == g.MERGE:
            given = evaluator.incoming(value)
            sources = {stored(each, path) for each in given} - {(value, path)}
            return self._of_all(given, path) | (self.fact(value.block, ARRIVAL) if len(sources) > 1 else 0)
        if kind != g.OPERATION:
            return self._of_all(inputs, "")
        if len(inputs) == 2 and is_integer(inputs[0].type) and is_integer(inputs[1].type):
            left, right = evaluator.form(inputs[0]), evaluator.form(inputs[1])
            if is_local(left) and is_local(right):
                varying = EVERYWHERE
                if is_level(value.op, left, right, self.launch.sizes):
                    varying = 0
                elif is_level(value.op, left, right, SUB_GROUP_SIZES) or counts_sub_groups(value.op, right):
                    varying = IN_WORK_GROUP
                return self._of_form(left, evaluator.graph, varying) | self._of_form(right, evaluator.graph, varying)
        return self._of_all(inputs, path)

    def _of_all(self, values: list[Value], path: str) -> int:
        fact = 0
        for value in values:
            fact |= self.fact(value, path)
        return fact

    def _of_call(self, value: Value, path: str) -> int:
        call = value if value.kind == g.CALL else value.inputs[0]
        callee = call.symbol
        known = call.traits()
        if isinstance(callee, Function) and callee.pos >= 0 and not known:
            graph = self.graphs.graph(callee)
            if graph is None:
                return 0
            self.include(graph)
            summary = graph.result if value is call else graph.outputs.get(value.op)
            return self.at_call(self.fact(summary, path), graph, call) if summary else 0
        if traits.WAIT_EVENTS in known or traits.ASYNC_COPY in known:
            return 0
        if traits.UNIFORM_RESULT in known and traits.SUB_GROUP not in known:
            return 0
        if traits.SUB_GROUP_ID in known or (traits.PIPE_RESERVE in known and traits.UNIFORM_RESULT in known):
            return IN_WORK_GROUP
        if is_per_item(known):
            return EVERYWHERE
        fact = self._of_all(call.inputs, "")
        fact |= self._of_all([argument for argument in call.inputs if argument.kind == g.VIEW], g.ANYWHERE)
        return fact & WORK_GROUP_BITS if traits.UNIFORM_RESULT in known or traits.NON_UNIFORM in known else fact


def is_per_item(known: frozenset[str]) -> bool:
    """Whether a built-in's result differs, whatever its arguments."""
    if traits.ATOMIC in known:
        return traits.ATOMIC_LOAD not in known
    if traits.COLLECTIVE in known or traits.PIPE_RESERVE in known:
        return traits.UNIFORM_RESULT not in known and traits.NON_UNIFORM not in known
    return traits.WORK_ITEM_ID in known or traits.PIPE_READ in known or traits.PIPE_WRITE in known


def is_local(form: Form) -> bool:
    return not any(term.via for term in form.terms)


def is_level(op: int, left: Form, right: Form, sizes: list[int]) -> bool:
    """Whether an operation gives the same result for every local id in an aligned block of these sizes."""
    if t.LESS <= op <= t.NOT_EQUAL:
        low, high, stride = spread(left.plus(right, -1), sizes)
        if op == t.LESS_EQUAL or op == t.GREATER:
            low, high = low - 1, high - 1
        elif op >= t.EQUAL and low != high:
            low -= 1  # It must stay on one side of both -1/2 and 1/2.
        return low // stride == high // stride if stride else (low < 0) == (high < 0)
    divisor = right.number()
    if not divisor or op not in (t.SLASH, t.SHR, t.AMP):
        return False
    if op != t.SLASH:
        divisor = 1 << (divisor & 63) if op == t.SHR else divisor & -divisor
    low, high, stride = spread(left, sizes)
    stride = gcd(stride, divisor)
    return low // stride == high // stride


def counts_sub_groups(op: int, right: Form) -> bool:
    """Whether an id is divided by, or compared with, what may be the size of a sub-group."""
    if op == t.SLASH:
        return bool(right.terms)
    term = right.term()
    sized = term is not None and term.value is not None and traits.SUB_GROUP_SIZE in term.value.traits()
    return sized and op in (t.LESS, t.GREATER_EQUAL)


def spread(form: Form, sizes: list[int]) -> tuple[int, int, int]:
    """The range of the form within a block of work-items, and what divides all that the block shares."""
    low = high = form.constant
    stride = 0
    for term, factor in form.terms.items():
        if term.kind == forms.LOCAL_ID:
            reach = factor * (sizes[term.axis] - 1)
            low, high = low + min(reach, 0), high + max(reach, 0)
            factor = factor * sizes[term.axis] if sizes is SUB_GROUP_SIZES else 0
        stride = gcd(stride, factor)
    return low, high, stride
