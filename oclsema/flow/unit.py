"""The graphs of functions that calls join together, each built when it is first needed."""

from __future__ import annotations

from oclsema.flow import traits
from oclsema.flow.calls import CallGraph
from oclsema.flow.graph import Block, Graph, TooComplex
from oclsema.flow.lowering import build_graph
from oclsema.model.symbols import Function, Program


def apart(program: Program, calls: CallGraph, callers: dict[str, list[Function]]) -> list[Graphs]:
    """Functions that no call joins are analysed one group at a time, so that the next can reuse the memory."""
    groups: list[Graphs] = []
    group_of: dict[Function, Graphs] = {}
    for trait, functions in callers.items():
        for function in functions:
            if function not in group_of:
                groups.append(Graphs(program, calls))
                group_of.update(dict.fromkeys(calls.connected(function), groups[-1]))
            group_of[function].callers.setdefault(trait, []).append(function)
    for function in program.functions:
        if function in group_of:
            group_of[function].functions.append(function)
    return groups


class Graphs:
    def __init__(self, program: Program, calls: CallGraph) -> None:
        self.program = program
        self.calls = calls
        self.functions: list[Function] = []
        self.callers: dict[str, list[Function]] = {}  # For each trait, those that call such a built-in themselves.
        self._synchronizing: set[Function] | None = None
        self._graphs: dict[Function, Graph | None] = {}
        self._blocks: list[Block] = []

    def dismantle(self) -> None:
        for block in self._blocks:
            block.dismantle()
        self._blocks.clear()
        self._graphs.clear()

    def reaching(self, wanted: list[str]) -> set[Function]:
        """The functions that call a built-in with one of these traits, directly or not."""
        return self.calls.reaching([function for trait in wanted for function in self.callers.get(trait, [])])

    def callees_first(self, functions: set[Function]) -> list[Function]:
        groups = self.calls.components([function for function in self.functions if function in functions])
        return [function for group in groups for function in group]

    def graph(self, function: Function) -> Graph | None:
        """None if it has no body, has errors, or is too complex."""
        body = function.body
        if body is None or body.failed:
            return None
        if function not in self._graphs:
            if self._synchronizing is None:
                self._synchronizing = self.reaching([traits.BARRIER])
            try:
                self._graphs[function] = build_graph(function, body, function in self._synchronizing, self._blocks)
            except TooComplex:
                self._graphs[function] = None
                self.program.gaps.append((function.pos, f"'{function.name}' is too complex for the flow warnings"))
        return self._graphs[function]
