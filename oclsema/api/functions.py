"""What `oclsema inspect` shows of CUDA, HIP and C++: each function's target, and where and why it is emitted."""

from __future__ import annotations

from dataclasses import dataclass, field

from oclsema.api.analysis import Analysis
from oclsema.cxx.symbols import Routine
from oclsema.cxx.types import in_cxx
from oclsema.model.symbols import NOWHERE, Function
from oclsema.offload.emission import EMITTED
from oclsema.offload.unit import OffloadProgram


@dataclass
class Emission:
    status: str
    reason: str


@dataclass
class FunctionSummary:
    """`id` is its index in the unit's list, and `calls` holds those of its callees, for each side."""

    id: int
    name: str
    parameters: list[str]
    target: str
    file: str
    line: int
    sides: dict[str, Emission] = field(default_factory=dict)
    calls: dict[str, list[int]] = field(default_factory=dict)


def summarize(analyses: list[Analysis]) -> list[FunctionSummary]:
    """The passes have separate symbols, so a function is known across them by its name, parameters and place."""
    found: dict[tuple[object, ...], FunctionSummary] = {}
    for analysis in analyses:
        program = analysis.program
        if not isinstance(program, OffloadProgram):
            continue
        summaries: dict[Function, FunctionSummary] = {}
        for function in program.functions:
            if not isinstance(function, Routine) or function.pos == NOWHERE:
                continue
            place = analysis.stream.locate(function.pos)
            name, parameters = function.qualified_name(), _parameters(function)
            target = function.target.replace(" ", "-") or "unknown"
            key = (name, *parameters, target, place.file, place.line, place.column)
            summary = FunctionSummary(len(found), name, parameters, target, place.file, place.line)
            summary = summaries[function] = found.setdefault(key, summary)
            emission = Emission(program.emission.status(function), program.emission.reason(function))
            if analysis.side not in summary.sides or emission.status == EMITTED:  # On any architecture.
                summary.sides[analysis.side] = emission
        for function, summary in summaries.items():
            callees = {
                summaries[edge.callee].id for edge in program.graph.calls_from(function) if edge.callee in summaries
            }
            summary.calls[analysis.side] = sorted(callees.union(summary.calls.get(analysis.side, ())))
    return list(found.values())


def _parameters(function: Function) -> list[str]:
    signature = function.signature
    return [in_cxx(str(parameter)) for parameter in signature.parameters] + ["..."] * signature.variadic
