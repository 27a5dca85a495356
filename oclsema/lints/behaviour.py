"""Runs the lints that need a function's flow, on just the functions that reach a built-in of interest."""

from __future__ import annotations

from oclsema.diagnostics.catalog.undefined import MISSING_FENCE
from oclsema.flow import traits
from oclsema.flow.unit import Graphs, apart
from oclsema.flow.uses import Summaries, Summary
from oclsema.lints.context import Context


def check(cx: Context) -> None:
    for graphs in apart(cx.program, cx.calls, cx.callers):
        try:
            check_graphs(cx, graphs)
        finally:
            graphs.dismantle()


def check_graphs(cx: Context, graphs: Graphs) -> None:
    if traits.CONVERGENT in graphs.callers or traits.FENCE in graphs.callers:
        from oclsema.lints import convergence

        convergence.check(cx, graphs)
    if cx.target is None:
        return

    wanted = [traits.IMAGE_READ, traits.IMAGE_WRITE, traits.IMAGE_CHANNEL_TYPE, traits.BARRIER, traits.FENCE]
    wanted += [traits.BROADCAST, traits.ASYNC_COPY, traits.WAIT_EVENTS]
    wanted += [traits.PIPE_READ, traits.PIPE_WRITE, traits.PIPE_RESERVE, traits.PIPE_COMMIT, traits.RESERVATION_CHECK]
    if cx.target.generic:
        wanted.append(traits.ATOMIC)
    summaries = Summaries(graphs, wanted, graphs.reaching(wanted))
    for function in graphs.callees_first(summaries.functions):
        summary = summaries.summarize(function)
        if summary is not None:
            check_uses(cx, summary)

    if traits.BARRIER in graphs.callers and cx.enabled(MISSING_FENCE):
        from oclsema.lints import visibility

        visibility.check(cx, graphs)


def check_uses(cx: Context, summary: Summary) -> None:
    present: set[str] = set()
    for use in summary.uses:
        present.update(use.traits)
    if traits.IMAGE_READ in present or traits.IMAGE_WRITE in present:
        from oclsema.lints import images

        images.check(cx, summary)
    if not present.isdisjoint([traits.BARRIER, traits.FENCE, traits.ATOMIC, traits.BROADCAST]):
        from oclsema.lints import synchronization

        synchronization.check(cx, summary)
    if traits.ASYNC_COPY in present:
        from oclsema.lints import copies

        copies.check(cx, summary)
    if not present.isdisjoint([traits.PIPE_READ, traits.PIPE_WRITE, traits.PIPE_RESERVE, traits.PIPE_COMMIT]):
        from oclsema.lints import pipes

        pipes.check(cx, summary)
