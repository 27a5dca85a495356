"""Dominators and control dependence, by the iterative method of Cooper, Harvey and Kennedy."""

from __future__ import annotations

from typing import Final

from oclsema.flow.graph import Block, TooComplex

BUDGET: Final = 1_000_000  # Frontiers and merges can be quadratic in a function's size.


def number_blocks(entry: Block) -> list[Block]:
    """The blocks that can run, in order and with their predecessors and dominators."""
    blocks = _reverse_postorder(entry, None)
    for order, block in enumerate(blocks):
        block.order = order
        for successor in block.successors:
            successor.predecessors.append(block)
    parents = _dominators(_incoming(blocks))
    sizes = [1] * len(blocks)
    for order in range(len(blocks) - 1, 0, -1):
        sizes[parents[order]] += sizes[order]
    for order in range(1, len(blocks)):
        parent = blocks[parents[order]]
        blocks[order].dominator = parent
        blocks[order].first = parent.last + 1
        blocks[order].last = parent.last + 1
        parent.last += sizes[order]
    return blocks


def dominance_frontiers(blocks: list[Block]) -> list[list[int]]:
    parents = [block.dominator.order if block.dominator else 0 for block in blocks]
    return _frontiers(_incoming(blocks), parents)


def find_controllers(blocks: list[Block], exit: Block) -> None:
    """A block depends on the branches in its frontier in the reversed graph."""
    sources = {block: block.predecessors for block in [exit, *blocks]}
    backwards = _reverse_postorder(exit, sources)
    if len(backwards) < len(sources):
        sources[exit] = exit.predecessors + _endless_loops(blocks, set(backwards))
        backwards = _reverse_postorder(exit, sources)
    numbers = {block: number for number, block in enumerate(backwards)}
    incoming: list[list[int]] = [[] for _ in backwards]
    for number, block in enumerate(backwards):
        for earlier in sources[block]:
            incoming[numbers[earlier]].append(number)
    for number, frontier in enumerate(_frontiers(incoming, _dominators(incoming))):
        backwards[number].controllers = [backwards[branch] for branch in frontier]


def _endless_loops(blocks: list[Block], leaving: set[Block]) -> list[Block]:
    """The headers of loops with no way out. They are given an edge to the exit, to join the reversed graph."""
    headers: list[Block] = []
    for block in reversed(blocks):
        for header in block.successors:
            if header.order <= block.order and header not in leaving:
                headers.append(header)
                queue = [header]
                for found in queue:
                    if found not in leaving:
                        leaving.add(found)
                        queue.extend(found.predecessors)
    return headers


def _incoming(blocks: list[Block]) -> list[list[int]]:
    return [[earlier.order for earlier in block.predecessors] for block in blocks]


def _reverse_postorder(start: Block, edges: dict[Block, list[Block]] | None) -> list[Block]:
    """Last edges are followed first, which keeps blocks in the order of the source."""
    finished: list[Block] = []
    seen: set[Block] = set()
    stack = [(start, False)]
    while stack:
        block, entered = stack.pop()
        if entered:
            finished.append(block)
        elif block not in seen:
            seen.add(block)
            stack.append((block, True))
            for following in block.successors if edges is None else edges[block]:
                if following not in seen:
                    stack.append((following, False))
    finished.reverse()
    return finished


def _dominators(incoming: list[list[int]]) -> list[int]:
    """Each node's immediate dominator. Nodes are numbered in reverse postorder, and each list ascends."""
    parents = [0] + [-1] * (len(incoming) - 1)
    changed = True
    while changed:
        changed = False
        for node in range(1, len(incoming)):
            common = -1
            for other in reversed(incoming[node]):  # Deepest first, so that a long else-if is climbed once.
                if parents[other] < 0:
                    continue
                while common >= 0 and other != common:
                    if other > common:
                        other = parents[other]
                    else:
                        common = parents[common]
                common = other
            if parents[node] != common:
                parents[node] = common
                changed = True
    return parents


def _frontiers(incoming: list[list[int]], parents: list[int]) -> list[list[int]]:
    frontiers: list[list[int]] = [[] for _ in incoming]
    budget = BUDGET
    for join, earlier in enumerate(incoming):
        for node in earlier:
            while node != parents[join] and not (frontiers[node] and frontiers[node][-1] == join):
                frontiers[node].append(join)
                node = parents[node]
                budget -= 1
        if budget < 0:
            raise TooComplex
    return frontiers
