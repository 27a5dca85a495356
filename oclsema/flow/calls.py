"""The call graph. Every walk is a loop, as chains of calls can be thousands deep."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from oclsema.model.symbols import Function


class Edge:
    """One use of `callee` by `caller`, at `pos`: a call, or anything else that makes it needed."""

    def __init__(self, caller: Function, callee: Function, pos: int) -> None:
        self.caller = caller
        self.callee = callee
        self.pos = pos


class CallGraph:
    """Functions are told apart by identity. Edges keep the order in which they were added."""

    def __init__(self) -> None:
        self._outgoing: dict[Function, list[Edge]] = {}
        self._incoming: dict[Function, list[Edge]] = {}

    def add(self, caller: Function, callee: Function, pos: int) -> Edge:
        edge = Edge(caller, callee, pos)
        self._outgoing.setdefault(caller, []).append(edge)
        self._incoming.setdefault(callee, []).append(edge)
        return edge

    def calls_from(self, caller: Function) -> list[Edge]:
        return self._outgoing.get(caller) or []

    def calls_to(self, callee: Function) -> list[Edge]:
        return self._incoming.get(callee) or []

    def reached_from(
        self, roots: Iterable[Function], follow: Callable[[Edge], bool] | None = None
    ) -> dict[Function, Edge | None]:
        """The roots and all that they call, breadth first, each with the edge that first led to it."""
        reached: dict[Function, Edge | None] = dict.fromkeys(roots)
        queue = list(reached)
        for function in queue:
            for edge in self.calls_from(function):
                if edge.callee not in reached and (follow is None or follow(edge)):
                    reached[edge.callee] = edge
                    queue.append(edge.callee)
        return reached

    def reaching(self, targets: Iterable[Function]) -> set[Function]:
        """The targets and all that call them, directly or not."""
        queue = list(targets)
        found = set(queue)
        for function in queue:
            for edge in self.calls_to(function):
                if edge.caller not in found:
                    found.add(edge.caller)
                    queue.append(edge.caller)
        return found

    def connected(self, start: Function) -> set[Function]:
        """All that calls join to it, in either direction."""
        queue, found = [start], {start}
        for function in queue:
            for edge in self.calls_from(function) + self.calls_to(function):
                other = edge.callee if edge.caller is function else edge.caller
                if other not in found:
                    found.add(other)
                    queue.append(other)
        return found

    def components(self, functions: list[Function]) -> list[list[Function]]:
        """These functions, in groups that call each other, callees first (Tarjan's algorithm)."""
        included = set(functions)
        groups: list[list[Function]] = []
        number: dict[Function, int] = {}
        lowest: dict[Function, int] = {}  # Only for functions that are not yet in a group.
        ungrouped: list[Function] = []
        for root in functions:
            path = [] if root in number else [(root, 0)]
            while path:
                function, visited = path.pop()
                edges = self.calls_from(function)
                if not visited:
                    number[function] = lowest[function] = len(number)
                    ungrouped.append(function)
                while visited < len(edges) and (
                    edges[visited].callee in number or edges[visited].callee not in included
                ):
                    visited += 1
                if visited < len(edges):
                    path.append((function, visited + 1))
                    path.append((edges[visited].callee, 0))
                    continue
                for edge in edges:
                    if edge.callee in lowest:
                        lowest[function] = min(lowest[function], lowest[edge.callee])
                if lowest[function] == number[function]:
                    group: list[Function] = []
                    while function in lowest:
                        group.append(ungrouped.pop())
                        del lowest[group[-1]]
                    groups.append(group)
        return groups
