"""The data-flow solver. A fact is a set of bits, which only grows."""

from __future__ import annotations

from oclsema.flow.graph import Block, Graph, Point


class Unknown:
    def __init__(self, point: Point, path: str) -> None:
        self.point = point
        self.path = path
        self.fact = 0
        self.readers: dict[Unknown, None] = {}
        self.queued = True


class Solver:
    """Finds the least solution of a subclass's equations, visiting only what a question depends on."""

    def __init__(self) -> None:
        self._unknowns: dict[tuple[Point, str], Unknown] = {}
        self._queue: list[Unknown] = []
        self._reader: Unknown | None = None

    def equation(self, point: Point, path: str) -> int:
        """The fact about a point, from those that `fact` gives about others."""
        raise NotImplementedError

    def fact(self, point: Point, path: str = "") -> int:
        """Within an equation, what is known so far; the equation is tried again when that grows."""
        unknown = self._unknowns.get((point, path))
        if unknown is None:
            unknown = self._unknowns[point, path] = Unknown(point, path)
            self._queue.append(unknown)
        if self._reader is None:
            self._solve()
        else:
            unknown.readers[self._reader] = None
        return unknown.fact

    def _solve(self) -> None:
        queue = self._queue
        while queue:
            depth = len(queue)
            unknown = self._reader = queue[-1]
            fact = unknown.fact | self.equation(unknown.point, unknown.path)
            if len(queue) > depth:
                continue  # It asked about new points, which come first.
            queue.pop()
            unknown.queued = False
            if fact != unknown.fact:
                unknown.fact = fact
                for reader in unknown.readers:
                    if not reader.queued:
                        reader.queued = True
                        queue.append(reader)
        self._reader = None


class Forward(Solver):
    """A state that flows along a graph's edges."""

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph = graph

    def transfer(self, block: Block, state: int, final: bool) -> int:
        """The state after a block. Once the states are `final`, this may report what it finds."""
        raise NotImplementedError

    def along(self, start: Block, end: Block, state: int) -> int:
        """What of the state passes along an edge."""
        return state

    def entering(self, block: Block) -> int:
        state = 0
        for earlier in block.predecessors:
            state |= self.along(earlier, block, self.fact(earlier))
        return state

    def equation(self, point: Point, path: str) -> int:
        assert isinstance(point, Block)
        return self.transfer(point, self.entering(point), False)

    def run(self) -> None:
        for block in self.graph.blocks:
            self.transfer(block, self.entering(block), True)
