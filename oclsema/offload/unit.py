"""Checks one side of a CUDA, HIP or OpenMP unit."""

from __future__ import annotations

from oclsema.cxx import unit
from oclsema.cxx.context import CALL_DEPENDENT, CALL_RESOLVED, Unit
from oclsema.cxx.parse.tokens import Tokens
from oclsema.diagnostics.sink import Sink
from oclsema.flow.calls import CallGraph
from oclsema.model.symbols import Program
from oclsema.offload.checker import Checker
from oclsema.offload.emission import Emission
from oclsema.offload.library import library_for
from oclsema.offload.targets import HOST
from oclsema.options.build import Options
from oclsema.preprocess.stream import TokenStream


class OffloadProgram(Program):
    def __init__(self, side: str) -> None:
        super().__init__()
        self.graph = CallGraph()
        self.emission = Emission(self.graph, side)


def check(stream: TokenStream, options: Options, side: str, sink: Sink) -> Program:
    program = OffloadProgram(side)
    standard = options.cxx_standard
    cx = Unit(Tokens(stream.tokens, standard), library_for(options, stream), sink, program, standard)
    cx.all_read = not stream.missing_headers
    checker = cx.targets = Checker(cx, options, program.emission)
    unit.check(cx)
    checker.finish()
    account(cx, program)
    return program


def account(cx: Unit, program: Program) -> None:
    """Count each function and each call once, however many instances it has. Its worst outcome counts."""
    counts = {"functions_checked": len(cx.checked - cx.skipped), "functions_skipped": len(cx.skipped)}
    for outcome in ("resolved", "unresolved", "dependent"):
        counts[f"calls_{outcome}"] = counts[f"device_calls_{outcome}"] = 0
    for pos, result in cx.calls.items():
        outcome = "resolved" if result == CALL_RESOLVED else "dependent" if result == CALL_DEPENDENT else "unresolved"
        counts[f"calls_{outcome}"] += 1
        caller = cx.callers.get(pos)
        while caller is not None and caller.enclosing is not None and not caller.written_target:
            caller = caller.enclosing
        if caller is not None and caller.target != HOST:
            counts[f"device_calls_{outcome}"] += 1
        if result == CALL_DEPENDENT and caller is not None:
            cx.gaps.setdefault(
                caller.pos, "this template is not instantiated, so calls that depend on its arguments are not checked"
            )
    program.coverage = counts
    program.gaps = sorted(cx.gaps.items())
