"""Async copies: each is waited for before its kernel ends."""

from __future__ import annotations

from oclsema.diagnostics.catalog.undefined import ASYNC_COPY, POSSIBLY_UNBALANCED
from oclsema.flow import traits
from oclsema.flow.forms import Form
from oclsema.flow.graph import Block
from oclsema.flow.solver import Forward
from oclsema.flow.uses import Summary, Use
from oclsema.lints.context import Context
from oclsema.lints.sites import fault


def check(cx: Context, summary: Summary) -> None:
    copies = summary.having(traits.ASYNC_COPY)
    for copy in copies:
        if traits.STRIDED in copy.traits and copy.arguments[-2].number() == 0:
            fault(cx, summary, ASYNC_COPY, copy, f"'{copy.name()}' with a stride of 0 is undefined")
    function = summary.graph.function
    if not function.kernel or cx.calls.calls_to(function):
        return
    pending = Pending(summary, copies)
    state = pending.entering(summary.graph.exit)
    for index, copy in enumerate(copies):
        if not state & pending.running(index):
            continue
        if not state & pending.running(index) << 1:
            fault(cx, summary, ASYNC_COPY, copy, f"'{function.name}' ends without waiting for this copy")
            continue
        # A wait that the copy does not dominate, or that is in a later loop, may be under the copy's own condition.
        waits = [wait for wait, bits in pending.waits.items() if bits & pending.running(index)]
        block = copy.step.block
        if len(waits) != 1 or waits[0].step is copy.step or waits[0].step.pos in cx.divergent:
            continue
        wait = waits[0].step
        if block.dominates(wait.block) and wait.block.loop_depth <= block.loop_depth:
            finding = fault(cx, summary, POSSIBLY_UNBALANCED, copy, f"'{function.name}' may end before this copy")
            finding.note(wait.pos, "not every path comes to this wait")


class Pending(Forward):
    """Two bits for each copy: it may be running, and it may have been waited for."""

    def __init__(self, summary: Summary, copies: list[Use]) -> None:
        super().__init__(summary.graph)
        self.summary = summary
        self.indices = {copy: index for index, copy in enumerate(copies)}
        # A copy that is given an event returns that same event.
        events: dict[Form, Form | None] = {}
        by_event: dict[Form | None, int] = {}
        for index, copy in enumerate(copies):
            given = copy.arguments[-1]
            event = events[copy.result] = events.get(given) if given.terms else copy.result
            by_event[event] = by_event.get(event, 0) | self.running(index)
        everything = (4 ** len(copies) - 1) // 3
        self.waits: dict[Use, int] = {}
        for use in summary.uses:
            if traits.WAIT_EVENTS in use.traits or use.is_hidden():
                bits = by_event.get(None, 0) if use.indices else everything
                for form in use.indices:
                    event = events.get(form)
                    bits |= everything if event is None else by_event[event]
                self.waits[use] = bits

    def running(self, index: int) -> int:
        return 1 << 2 * index

    def transfer(self, block: Block, state: int, final: bool) -> int:
        for use in self.summary.by_block[block.order]:
            if use in self.indices:
                state |= self.running(self.indices[use])
            finished = state & self.waits.get(use, 0)
            state = state & ~finished | finished << 1
        return state
