"""Each function's summary: the calls of built-ins that it makes, itself or through helpers, in its own terms."""

from __future__ import annotations

from typing import Final

from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.evaluator import ANY_LAUNCH, Evaluator, stored
from oclsema.flow.forms import ONE, ZERO, Form, constant
from oclsema.flow.graph import Block, Graph, Value, source
from oclsema.flow.unit import Graphs
from oclsema.model.symbols import Function
from oclsema.model.types import GLOBAL, LOCAL, Vector
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import is_floating

SUMMARY_LENGTH: Final = 512  # A helper that does more is not seen through.
TRAIL_LENGTH: Final = 32
EVENTS: Final = 16


class Site:
    """A step of some function. If that calls a helper, `inner` is the site within it."""

    def __init__(self, graph: Graph, step: Value, inner: Site | None) -> None:
        self.graph = graph
        self.step = step
        self.inner = inner
        self.origin: Value = inner.origin if inner else step  # The innermost step.

    def name(self) -> str:
        return self.origin.symbol.name if self.origin.symbol else ""

    def innermost(self, evaluator: Evaluator) -> Evaluator | None:
        """What evaluates the origin's function as it is called from here. None if the origin then cannot run."""
        site = self
        for _ in range(TRAIL_LENGTH):
            if not evaluator.may_run(site.step.block):
                return None
            if site.inner is None:
                break
            evaluator = evaluator.inside(site.step, site.inner.graph)
            site = site.inner
        return evaluator


class Use(Site):
    """A call of a built-in, an access to shared memory, or else a call of a function that is not seen through."""

    def __init__(self, graph: Graph, step: Value, inner: Use | None) -> None:
        super().__init__(graph, step, inner)
        self.traits = self.origin.traits()
        self.arguments: list[Form] = []
        self.result = ZERO
        # The coordinates of an image, the index in a reservation, or the events waited for. A loop gives a range.
        self.indices: list[Form] = []
        self.lowest: list[Form] = []
        self.highest: list[Form] = []
        self.certain = True  # It happens whenever the step does.
        self.settled: frozenset[str] = inner.settled if inner else frozenset()  # What callers need not check.

    def settle(self, matter: str) -> None:
        self.settled = self.settled | {matter}

    def is_hidden(self) -> bool:
        return self.origin.kind == g.CALL and not self.traits


class Summary:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.graph = evaluator.graph
        self.uses: list[Use] = []
        self.by_block: list[list[Use]] = [[] for _ in self.graph.blocks]

    def having(self, trait: str) -> list[Use]:
        return [use for use in self.uses if trait in use.traits]


class Summaries:
    """Of the calls that have a `wanted` trait. Ask for callees before their callers."""

    def __init__(self, graphs: Graphs, wanted: list[str], functions: set[Function], memory: bool = False) -> None:
        self.graphs = graphs
        self.wanted = frozenset(wanted)
        self.functions = functions
        self.memory = memory
        self._done: dict[Function, Summary] = {}

    def summarize(self, function: Function) -> Summary | None:
        graph = self.graphs.graph(function)
        if graph is None:
            return None
        summary = Summary(Evaluator(self.graphs, graph, ANY_LAUNCH))
        for block in graph.blocks:
            uses = summary.by_block[block.order]
            for step in block.steps:
                callee = step.symbol
                if step.kind != g.CALL:
                    if self.memory and step.op in (GLOBAL, LOCAL):
                        uses.append(Use(graph, step, None))
                        uses[-1].arguments = [summary.evaluator.form(step.inputs[0])]
                elif not self.wanted.isdisjoint(step.traits()):
                    uses.append(direct(step, summary.evaluator))
                elif isinstance(callee, Function) and callee.pos >= 0:
                    inner = self._done.get(callee)
                    if inner is not None and len(inner.uses) <= SUMMARY_LENGTH:
                        uses.extend([lifted(use, step, summary.evaluator) for use in inner.uses])
                    elif callee in self.functions or callee.body is None or callee.body.failed:
                        uses.append(Use(graph, step, None))
            summary.uses.extend(uses)
        self._done[function] = summary
        return summary


def direct(call: Value, evaluator: Evaluator) -> Use:
    use = Use(evaluator.graph, call, None)
    known = use.traits
    # Texels and other data are of no interest, and working them out could lead far into helpers.
    use.arguments = [
        ZERO if isinstance(argument.type, Vector) or is_floating(argument.type) else evaluator.form(argument)
        for argument in call.inputs
    ]
    use.result = evaluator.opaque(call, "")
    if (traits.IMAGE_READ in known or traits.IMAGE_WRITE in known) and traits.IMAGE_BLOCK not in known:
        position = 2 if traits.SAMPLED in known else 1
        assert isinstance(call.symbol, Function)
        type = call.symbol.signature.parameters[position].bare
        lanes = range(min(type.length, 3) if isinstance(type, Vector) else 1)
        use.indices = [coordinate(call.inputs[position], f"{lane}/", evaluator) for lane in lanes]
    elif (traits.PIPE_READ in known or traits.PIPE_WRITE in known) and len(call.inputs) == 4:
        use.indices = [use.arguments[2]]
    elif traits.WAIT_EVENTS in known:
        count = use.arguments[0].number() or 0
        use.indices = [evaluator.form(call.inputs[1], f"{index}/") for index in range(count if count <= EVENTS else 0)]
    use.lowest = [extreme(index, call.block, evaluator, False) for index in use.indices]
    use.highest = [extreme(index, call.block, evaluator, True) for index in use.indices]
    return use


def lifted(inner: Use, call: Value, evaluator: Evaluator) -> Use:
    use = Use(evaluator.graph, call, inner)
    use.certain = inner.certain and not inner.step.block.controllers
    use.arguments = [evaluator.lifted(form, call) for form in inner.arguments]
    use.result = evaluator.lifted(inner.result, call)
    use.indices = [evaluator.lifted(form, call) for form in inner.indices]
    use.lowest = [extreme(evaluator.lifted(form, call), call.block, evaluator, False) for form in inner.lowest]
    use.highest = [extreme(evaluator.lifted(form, call), call.block, evaluator, True) for form in inner.highest]
    return use


def coordinate(value: Value, lane: str, evaluator: Evaluator) -> Form:
    """A constant fraction counts as the texel that it falls in."""
    given = stored(value, lane)[0]
    if given.kind == g.CONSTANT and abs(given.number) < 1e9:
        return constant(int(given.number // 1))
    return evaluator.form(value, lane)


def extreme(form: Form, block: Block, evaluator: Evaluator, highest: bool) -> Form:
    """The most or least that a form comes to, in the counting loops that run the block in every round."""
    for _ in range(len(form.terms) + 2):
        if len(block.controllers) > 2:
            break
        headers = [branch for branch in block.controllers if branch is not block]
        if len(headers) != 1:
            break
        block = headers[0]
        if block not in block.controllers or not block.merges:
            break
        rounds = forms.Term(forms.ITERATION, block.merges[0])
        factor = form.terms.get(rounds)
        last = last_round(block, rounds, evaluator) if factor else None
        if factor and last is not None:
            form = form.replaced(rounds, last if (factor > 0) == highest else ZERO)
    return form


def last_round(header: Block, rounds: forms.Term, evaluator: Evaluator) -> Form | None:
    test = source(header.condition) if header.condition else None
    if test is None or test.kind != g.OPERATION or not t.LESS <= test.op <= t.GREATER_EQUAL or header.cases:
        return None
    # The loop goes on while `room` is not negative.
    room = evaluator.form(test.inputs[1]).plus(evaluator.form(test.inputs[0]), -1)
    if test.op == t.GREATER or test.op == t.GREATER_EQUAL:
        room = room.times(-1)
    if test.op == t.LESS or test.op == t.GREATER:
        room = room.plus(ONE, -1)
    step = -room.terms.get(rounds, 0)
    room = room.replaced(rounds, ZERO)
    if step <= 0 or header.successors[0].loop_depth < header.loop_depth or (room.terms and step != 1):
        return None
    return room if room.terms else constant(room.constant // step)
