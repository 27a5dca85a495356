"""Links each read of a variable to the value that reaches it, adding merges where paths join."""

from __future__ import annotations

from oclsema.flow.dominance import BUDGET, dominance_frontiers
from oclsema.flow.graph import MERGE, READ, UNKNOWN, WRITE, Block, TooComplex, Value
from oclsema.model.symbols import Symbol


def link_reads(blocks: list[Block], escaped: set[Symbol]) -> None:
    """Nothing is known of an `escaped` variable, as a pointer may change it."""
    _place_merges(blocks, escaped)
    edges: list[list[tuple[Value, int]]] = [[] for _ in blocks]  # The merge inputs that each block supplies.
    for block in blocks:
        for merge in block.merges:
            for index, earlier in enumerate(block.predecessors):
                edges[earlier.order].append((merge, index))

    definitions: dict[Symbol | None, list[tuple[Block, Value]]] = {}
    preorder = blocks[:]
    for block in blocks:
        preorder[block.first] = block
    for block in preorder:
        for merge in block.merges:
            definitions.setdefault(merge.symbol, []).append((block, merge))
        effects: list[Value] = []
        for step in block.steps:
            if step.kind == WRITE:
                if step.symbol not in escaped:
                    definitions.setdefault(step.symbol, []).append((block, step.inputs[0]))
            elif step.kind == READ:
                value = _reaching(definitions.get(step.symbol), block)
                if value is None:
                    step.kind = UNKNOWN
                else:
                    step.inputs = [value]
            else:
                effects.append(step)
        block.steps = effects
        for merge, index in edges[block.order]:
            value = _reaching(definitions.get(merge.symbol), block)
            if value is not None:
                merge.inputs[index] = value


def _reaching(definitions: list[tuple[Block, Value]] | None, block: Block) -> Value | None:
    """Blocks come in preorder, so a definition that does not dominate this one is never needed again."""
    while definitions:
        defining, value = definitions[-1]
        if defining.dominates(block):
            return value
        definitions.pop()
    return None


def _place_merges(blocks: list[Block], escaped: set[Symbol]) -> None:
    writers: dict[Symbol, list[Block]] = {}
    for block in blocks:
        for step in block.steps:
            if step.kind == WRITE and step.symbol is not None:
                writers.setdefault(step.symbol, []).append(block)

    frontiers = dominance_frontiers(blocks)
    budget = BUDGET
    for variable, written in writers.items():
        # The first write is the declaration, unless a jump passes it. Outside its scope no merge is needed.
        declared = written[0]
        if declared is written[-1] or variable in escaped:
            continue
        for block in written:
            if not declared.dominates(block):
                declared = blocks[0]
        joins: set[int] = set()
        for block in written:
            for order in frontiers[block.order]:
                join = blocks[order]
                if order in joins or join is declared or not declared.dominates(join):
                    continue
                joins.add(order)
                written.append(join)
                type = variable.type.bare
                unset = Value(UNKNOWN, variable.pos, type, [], join)
                merge = Value(MERGE, variable.pos, type, [unset] * len(join.predecessors), join)
                merge.symbol = variable
                join.merges.append(merge)
                budget -= len(join.predecessors)
        if budget < 0:
            raise TooComplex
