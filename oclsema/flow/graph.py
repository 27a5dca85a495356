"""A function's control-flow graph, whose blocks hold values in static single assignment form.

A part of a struct, array or vector is named by a path: its keys, each ending in a slash, as in "rows/2/0/".
A pointer to private memory is treated as the array that it points to, so `p->x` is the path "0/x/" of `p`.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from oclsema.model.symbols import NO_TRAITS, Function, Symbol
from oclsema.model.types import Type

# The kinds of value, and their inputs.
UNKNOWN: Final = 0
CONSTANT: Final = 1
PARAMETER: Final = 2  # `op` is its index.
READ: Final = 3  # Of the variable `symbol`: the value that reaches it.
WRITE: Final = 4  # To the variable `symbol`: the new value.
MERGE: Final = 5  # One for each predecessor of the block.
OPERATION: Final = 6  # One or two operands; `op` is a token kind. A comma keeps only its last.
CONVERT: Final = 7
MIX: Final = 8  # Computed from its inputs in a way that is not modelled.
VECTOR: Final = 9  # One for each lane.
PART: Final = 10  # An aggregate, then any index that `key` does not give.
UPDATE: Final = 11  # An aggregate, its new part, then any such index.
ADDRESS: Final = 12  # Of the variable `symbol`.
OFFSET: Final = 13  # An address and an index; `op` is the size of an element.
VIEW: Final = 14  # An argument that points to private memory: the pointer, and what it points to.
LOAD: Final = 15  # An address; `op` is its space.
STORE: Final = 16  # Likewise, then the value.
CALL: Final = 17  # The arguments of `symbol`. CUDA's built-in variables are calls too, with the dimension.
OUTPUT: Final = 18  # A call; this is what its argument number `op` points to afterwards.
UNSET: Final = 19  # What a variable holds until it is given a value.

FIRST: Final = "0/"
ANYWHERE: Final = "*/"  # The key of an index that is not constant, and of a union's members.


class TooComplex(Exception):
    """The function is past what can be analysed in reasonable time."""


@mypyc_attr(acyclic=True)
class Point:
    """What the solver can hold a fact about."""


@mypyc_attr(acyclic=True)
class Value(Point):
    """The cycle collector does not see it, so every block must end with `dismantle`."""

    def __init__(self, kind: int, pos: int, type: Type, inputs: list[Value], block: Block) -> None:
        self.kind = kind
        self.pos = pos
        self.type = type  # Bare.
        self.inputs = inputs
        self.block = block
        self.op = 0
        self.key = ""
        self.number: int | float = 0
        self.symbol: Symbol | None = None

    def traits(self) -> frozenset[str]:
        """Those of the built-in that this calls."""
        return self.symbol.traits if self.kind == CALL and self.symbol is not None else NO_TRAITS


class Block(Point):
    """With a condition it has two successors, true first; or one for each of `cases`, then the default."""

    def __init__(self, loop_depth: int) -> None:
        self.merges: list[Value] = []
        self.steps: list[Value] = []  # Loads, stores and calls, in order; until they are linked, reads and writes too.
        self.condition: Value | None = None
        self.cases: list[tuple[int, int]] | None = None
        self.successors: list[Block] = []
        self.predecessors: list[Block] = []
        self.loop_depth = loop_depth
        self.return_pos = -1  # Of the `return` that ends it.

        self.order = -1  # In reverse postorder, so an edge that does not increase it closes a loop.
        self.dominator: Block | None = None
        self.controllers = NO_BLOCKS  # The branches that directly decide whether it runs.
        self.first = 0  # The range of what it dominates, in the preorder of the dominator tree.
        self.last = 0

    def dismantle(self) -> None:
        """Break each cycle that passes through it."""
        for merge in self.merges:
            merge.inputs = NO_VALUES
        self.merges = self.steps = NO_VALUES
        self.successors = self.predecessors = self.controllers = NO_BLOCKS
        self.condition = self.dominator = None

    def dominates(self, other: Block) -> bool:
        return self.first <= other.first <= self.last

    def successor(self, number: int) -> Block:
        """Where it goes when its condition has this value."""
        if self.cases is None:
            return self.successors[0 if number else 1]
        for index, (low, high) in enumerate(self.cases):
            if low <= number <= high:
                return self.successors[index]
        return self.successors[-1]


# Shared, so replace such a list rather than add to it.
NO_VALUES: Final[list[Value]] = []
NO_BLOCKS: Final[list[Block]] = []


class Graph:
    def __init__(self, function: Function, blocks: list[Block], exit: Block, result: Value) -> None:
        self.function = function
        self.blocks = blocks  # Those that can run, by `order`.
        self.exit = exit
        self.result = result
        self.outputs: dict[int, Value] = {}  # What each pointer to private memory points to at the exit.


def source(value: Value) -> Value:
    """The value itself, rather than a read of the variable that holds it."""
    while value.kind == READ:
        value = value.inputs[0]
    return value


def split(path: str) -> tuple[str, str]:
    """The first key of a path, and the rest."""
    end = path.find("/") + 1
    return path[:end], path[end:]
