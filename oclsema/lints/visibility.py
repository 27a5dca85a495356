"""Data that passes between work-items across a barrier whose flags leave out its address space."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.undefined import MISSING_FENCE
from oclsema.flow import forms, traits
from oclsema.flow import graph as g
from oclsema.flow.calls import Edge
from oclsema.flow.forms import Form, Term
from oclsema.flow.graph import Block
from oclsema.flow.solver import Forward
from oclsema.flow.unit import Graphs
from oclsema.flow.uses import Summaries, Summary, Use
from oclsema.lints import flags
from oclsema.lints.context import Context
from oclsema.lints.sites import fault
from oclsema.model.types import GLOBAL, LOCAL, Pointer, space_name

COMPARED: Final = 128  # The most stores, and barriers, that are followed in one function.
NEARBY: Final = 256  # Bytes, for each step of the local id, within which another address is a neighbour's.


def check(cx: Context, graphs: Graphs) -> None:
    synchronizing = graphs.reaching([traits.BARRIER])
    functions = set(cx.calls.reached_from(synchronizing, takes_shared_memory))
    summaries = Summaries(graphs, [traits.BARRIER, traits.FENCE], functions, True)
    for function in graphs.callees_first(functions):
        summary = summaries.summarize(function)
        if summary is not None and function in synchronizing:
            Unordered(cx, summary, LOCAL, flags.LOCAL_FENCE).check()
            Unordered(cx, summary, GLOBAL, flags.GLOBAL_FENCE).check()


def takes_shared_memory(edge: Edge) -> bool:
    types = [parameter.bare for parameter in edge.callee.signature.parameters]
    return any(isinstance(type, Pointer) and type.pointee.space in (GLOBAL, LOCAL) for type in types)


def buffer_of(address: Form) -> Term | None:
    for term in address.terms:
        if term.kind == forms.ADDRESS or (term.value is not None and isinstance(term.value.type, Pointer)):
            return term
    return None


def may_pass(store: Use, load: Use, space: int) -> bool:
    """Whether the load seems to be of what another work-item of the group stored."""
    written, read = store.arguments[0], load.arguments[0]
    difference = read.plus(written, -1)
    if difference.number() == 0:
        # One place for the whole group, if nothing in the address can differ. A helper's parameters may.
        given = [term for term in written.terms if term.kind == forms.PARAMETER]
        if given and not store.graph.function.kernel and (len(given) > 1 or not store.step.block.controllers):
            return False
        return all(term.kind not in (forms.LOCAL_ID, forms.OPAQUE) for term in written.terms)
    if not difference.terms:
        stride = max([abs(factor) for term, factor in written.terms.items() if term.kind == forms.LOCAL_ID] or [0])
        return stride > 0 and difference.constant % stride == 0 and abs(difference.constant) <= NEARBY * stride
    if space == LOCAL:
        return any(term.kind in (forms.LOCAL_ID, forms.OPAQUE, forms.PARAMETER) for term in difference.terms)
    # Global memory is mostly each work-item's own, so the two must be in the same group's part of it.
    for term in difference.terms:
        if term.kind not in (forms.LOCAL_ID, forms.LOCAL_SIZE, forms.ITERATION) and not is_from_ids(term):
            return False
    return any(term.kind != forms.ITERATION and term.kind != forms.LOCAL_SIZE for term in difference.terms)


def is_from_ids(term: Term) -> bool:
    """Whether it is worked out from nothing but constants, local ids and the group's size."""
    if term.value is None or term.kind != forms.OPAQUE:
        return False
    values = [term.value]
    for value in values:
        known = value.traits()
        if traits.LOCAL_ID in known or traits.LOCAL_SIZE in known:
            continue
        if value.kind not in (g.CONSTANT, g.READ, g.CONVERT, g.OPERATION, g.MERGE) or len(values) > COMPARED:
            return False
        values.extend([given for given in value.inputs if given not in values])
    return True


class Unordered(Forward):
    """Bits for the stores that no fence has ordered, those of them that a barrier has passed, and the last barrier."""

    def __init__(self, cx: Context, summary: Summary, space: int, flag: int) -> None:
        super().__init__(summary.graph)
        self.cx = cx
        self.summary = summary
        self.space = space
        self.flag = flag
        stores = [use for use in summary.uses if use.origin.kind == g.STORE and use.origin.op == space]
        barriers = [use for use in summary.having(traits.BARRIER) if not self.orders(use)]
        self.stores = {use: index for index, use in enumerate(stores[:COMPARED])}
        self.barriers = {use: index for index, use in enumerate(barriers[:COMPARED])}

    def check(self) -> None:
        if self.stores and self.barriers:
            self.run()

    def orders(self, fence: Use) -> bool:
        fences = fence.arguments[0].number()
        return fences is None or bool(fences & self.flag)

    def transfer(self, block: Block, state: int, final: bool) -> int:
        count = len(self.stores)
        for use in self.summary.by_block[block.order]:
            if use in self.stores:
                state |= 1 << self.stores[use]
            elif use in self.barriers:
                pending = state & (1 << count) - 1
                state = pending | pending << count | (1 << 2 * count + self.barriers[use] if pending else 0)
            elif use.is_hidden() or (use.traits and self.orders(use)):
                state = 0
            elif final and state >> count and use.origin.kind == g.LOAD and use.origin.op == self.space:
                self.check_load(use, state >> count)
        return state

    def check_load(self, load: Use, state: int) -> None:
        buffer = buffer_of(load.arguments[0])
        for store, index in self.stores.items():
            if not state >> index & 1 or buffer is None or buffer != buffer_of(store.arguments[0]):
                continue
            if not may_pass(store, load, self.space):
                continue
            for barrier, number in self.barriers.items():
                if state >> len(self.stores) + number & 1:
                    space = space_name(self.space)
                    message = f"{space} memory is passed across this barrier, which lacks CLK_{space.upper()}_MEM_FENCE"
                    finding = fault(self.cx, self.summary, MISSING_FENCE, barrier, message)
                    finding.note(store.step.pos, "written here").note(load.step.pos, "read here")
            return
