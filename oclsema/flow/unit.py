"""A unit's call graph, and its functions' graphs, each built when it is first needed."""

from __future__ import annotations

from oclsema.flow import traits
from oclsema.flow.calls import CallGraph
from oclsema.flow.graph import Block, Graph, TooComplex
from oclsema.flow.lowering import build_graph
from oclsema.model.symbols import Function, Program


class Graphs:
    def __init__(self, program: Program, calls: CallGraph, callers: dict[str, list[Function]]) -> None:
        self.program = program
        self.calls = calls
        self.callers = callers  # For each trait, the functions that call such a built-in themselves.
        self._synchronizing = self.reaching([traits.BARRIER])
        self._graphs: dict[Function, Graph | None] = {}
        self._blocks: list[Block] = []

    def dismantle(self) -> None:
        for block in self._blocks:
            block.dismantle()

    def reaching(self, wanted: list[str]) -> set[Function]:
        """The functions that call a built-in with one of these traits, directly or not."""
        return self.calls.reaching([function for trait in wanted for function in self.callers.get(trait, [])])

    def callees_first(self, functions: set[Function]) -> list[Function]:
        groups = self.calls.components([function for function in self.program.functions if function in functions])
        return [function for group in groups for function in group]

    def graph(self, function: Function) -> Graph | None:
        """None if it has no body, has errors, or is too complex."""
        body = function.body
        if body is None or body.failed:
            return None
        if function not in self._graphs:
            try:
                self._graphs[function] = build_graph(function, body, function in self._synchronizing, self._blocks)
            except TooComplex:
                self._graphs[function] = None
                self.program.gaps.append((function.pos, f"'{function.name}' is too complex for the flow warnings"))
        return self._graphs[function]
