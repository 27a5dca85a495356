"""Barriers and collective calls that only some work-items reach, or reach with different arguments.

The uniformity analysis finds what may differ. A fault is certain if working it out for a few work-items shows it.
"""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.undefined import DIVERGENT_ARGUMENT, DIVERGENT_BARRIER, POSSIBLY_DIVERGENT
from oclsema.flow import graph as g
from oclsema.flow import traits
from oclsema.flow.evaluator import Evaluator, Launch
from oclsema.flow.forms import Form
from oclsema.flow.graph import Block, Graph, Value
from oclsema.flow.uniformity import IN_SUB_GROUP, IN_WORK_GROUP, SUB_GROUP_BITS, Uniformity
from oclsema.flow.unit import Graphs
from oclsema.flow.uses import TRAIL_LENGTH, Site
from oclsema.lints.context import Context, required_sizes
from oclsema.lints.sites import report_at
from oclsema.model.symbols import Function

REACHING: Final = -1
KEPT: Final = 64  # Demands in one function's summary.
USUAL_SIZES: Final = [64, 2, 2]  # To try a condition on, when a kernel requires no size.
LEAST_SIZES: Final = [2, 2, 2]  # To try an early return on, which may be only a guard against too large a launch.


class Demand(Site):
    """A collective call needs something to be uniform: that it is reached, or its argument number `what`."""

    def __init__(self, graph: Graph, step: Value, inner: Demand | None, what: int, scope: int, fact: int) -> None:
        super().__init__(graph, step, inner)
        self.what = what
        self.scope = scope
        self.fact = fact & SUB_GROUP_BITS * scope  # How that varies.


def check(cx: Context, graphs: Graphs) -> None:
    relevant = graphs.reaching([traits.CONVERGENT, traits.FENCE])
    ordered = graphs.callees_first(relevant)
    roots: dict[tuple[int, ...], list[Function]] = {}
    for function in ordered:
        if function.kernel or not cx.calls.calls_to(function):
            roots.setdefault(tuple(required_sizes(function)), []).append(function)
    for sizes, functions in roots.items():
        reached = cx.calls.reached_from(functions)
        checker = Convergence(cx, graphs, list(sizes))
        for function in ordered:
            if function in reached:
                checker.check(function)


class Convergence:
    """Checks the functions that run in work-groups of one shape, callees first."""

    def __init__(self, cx: Context, graphs: Graphs, sizes: list[int]) -> None:
        self.cx = cx
        self.graphs = graphs
        self.sizes = sizes
        self.uniformity = Uniformity(graphs, sizes)
        self.summaries: dict[Function, list[Demand]] = {}
        self._causes: dict[tuple[Graph, int], dict[Block, Block]] = {}
        self._samples: dict[tuple[Graph, tuple[int, ...], int], list[list[Evaluator]]] = {}

    def check(self, function: Function) -> None:
        graph = self.graphs.graph(function)
        if graph is None:
            return
        self.uniformity.include(graph)
        unmet: dict[tuple[int, int, int], Demand] = {}
        for block in graph.blocks:
            for step in block.steps:
                for demand in self.demands(graph, step) if step.kind == g.CALL else []:
                    if demand.fact & demand.scope:
                        self.report(demand)
                    elif (demand.fact or demand.what == REACHING) and len(unmet) < KEPT:
                        unmet.setdefault((demand.what, demand.scope, demand.fact), demand)
        self.summaries[function] = list(unmet.values())

    def demands(self, graph: Graph, call: Value) -> list[Demand]:
        uniformity = self.uniformity
        found: list[Demand] = []
        for inner in self.summaries.get(call.symbol, []) if isinstance(call.symbol, Function) else []:
            fact = uniformity.at_call(inner.fact, inner.graph, call)
            if inner.what == REACHING:
                fact |= uniformity.fact(call.block)
            found.append(Demand(graph, call, inner, inner.what, inner.scope, fact))
        known = call.traits()
        scope = IN_SUB_GROUP if traits.SUB_GROUP in known else IN_WORK_GROUP
        if traits.CONVERGENT in known:
            found.append(Demand(graph, call, None, REACHING, scope, uniformity.fact(call.block)))
        for index in uniform_arguments(known, len(call.inputs)):
            found.append(Demand(graph, call, None, index, scope, uniformity.fact(call.inputs[index])))
        return found

    def report(self, demand: Demand) -> None:
        cx = self.cx
        if demand.innermost(self.uniformity.evaluator(demand.graph)) is None or demand.step.pos in cx.divergent:
            return
        cx.divergent.add(demand.step.pos)
        members = "threads" if cx.target is None else "work-items"
        group = "block" if cx.target is None else "sub-group" if demand.scope == IN_SUB_GROUP else "work-group"
        name = demand.name()
        if demand.what != REACHING:
            sure = self.is_certain(demand, USUAL_SIZES)
            verb = "differs" if sure else "may differ"
            message = f"argument {demand.what + 1} of '{name}' {verb} between the {members} of a {group}"
            report_at(cx, DIVERGENT_ARGUMENT if sure else POSSIBLY_DIVERGENT, demand, message)
            return
        branch = self.cause(demand)
        leaves = branch is not None and any(
            way.return_pos >= 0 and not way.dominates(demand.step.block) for way in branch.successors
        )
        # CUDA does not wait for threads that have exited, so there an early return is no certain fault.
        sure = not (leaves and cx.target is None) and self.is_certain(demand, LEAST_SIZES if leaves else USUAL_SIZES)
        message = f"'{name}' {'is' if sure else 'may be'} reached by only some {members} of a {group}"
        finding = report_at(cx, DIVERGENT_BARRIER if sure else POSSIBLY_DIVERGENT, demand, message)
        if branch is not None and branch.condition is not None:
            effect = ", and some return early" if leaves else ""
            finding.note(branch.condition.pos, f"this condition differs between {members}{effect}")

    def cause(self, demand: Demand) -> Block | None:
        """The nearest branch at which work-items part, here or else in a helper to which an id is passed."""
        bits = demand.scope
        for _ in range(TRAIL_LENGTH):
            branch = self.causes(demand.graph, bits).get(demand.step.block)
            inner = demand.inner
            if branch is not None or not isinstance(inner, Demand):
                return branch
            demand, bits = inner, inner.fact
        return None

    def causes(self, graph: Graph, bits: int) -> dict[Block, Block]:
        causes = self._causes.get((graph, bits))
        if causes is None:
            causes = self._causes[graph, bits] = {}
            controlled: dict[Block, list[Block]] = {}
            for block in graph.blocks:
                for branch in block.controllers:
                    controlled.setdefault(branch, []).append(block)
            queue = [(b, b) for b in controlled if b.condition and self.uniformity.fact(b.condition) & bits]
            for branch, cause in queue:
                for block in controlled.get(branch, []):
                    if block not in causes:
                        causes[block] = cause
                        queue.append((block, cause))
        return causes

    def is_certain(self, demand: Demand, assumed: list[int]) -> bool:
        for group in self.samples(demand.graph, self.sizes or assumed, demand.scope):
            outcomes = [demand.innermost(evaluator) for evaluator in group]
            running = [evaluator for evaluator in outcomes if evaluator is not None]
            if demand.what == REACHING:
                if running and len(running) < len(outcomes):
                    return True
                continue
            given: list[Form] = [evaluator.form(demand.origin.inputs[demand.what]) for evaluator in running]
            if any(form.above(given[0]) for form in given):
                return True
        return False

    def samples(self, graph: Graph, sizes: list[int], scope: int) -> list[list[Evaluator]]:
        """A few work-items of the first group, and of any group."""
        key = (graph, tuple(sizes), scope)
        if key not in self._samples:
            items = [[0, 0, 0], [min(1, sizes[0] - 1), 0, 0]]
            if scope == IN_WORK_GROUP:
                items += [[sizes[0] // 2, 0, 0], [sizes[0] - 1, 0, 0], [0, sizes[1] - 1, 0], [0, 0, sizes[2] - 1]]
            self._samples[key] = [
                [Evaluator(self.graphs, graph, Launch(sizes, item, first)) for item in items] for first in (True, False)
            ]
        return self._samples[key]


def uniform_arguments(known: frozenset[str], count: int) -> list[int]:
    if traits.BROADCAST in known:
        return list(range(1, count))
    if traits.UNIFORM_ARGUMENTS in known or (traits.BARRIER in known and traits.COLLECTIVE not in known):
        return list(range(count))
    return [0] if traits.FENCE in known and count == 1 else []
