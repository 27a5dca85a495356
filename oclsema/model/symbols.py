"""What names are declared as, and what checking records about each function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from oclsema.model.operand import INVALID, Operand, lvalue
from oclsema.model.types import Signature, Type
from oclsema.syntax.nodes import Block, Call, Empty, Expr, Node
from oclsema.syntax.walk import descendants

NOWHERE: Final = -1  # The position of a built-in.
NO_TRAITS: Final[frozenset[str]] = frozenset()


class Symbol:
    """One entity, shared by all of its declarations. `pos` is its name in the definition, or else the first."""

    def __init__(self, name: str, type: Type, pos: int) -> None:
        self.name = name
        self.type = type
        self.pos = pos
        self.operand = INVALID  # What its name means in an expression.
        self.traits = NO_TRAITS  # From a built-in's `is` clause.
        self.needs = ""  # For a built-in that this dialect lacks, what would supply it: "-cl-std=CL2.0".
        self.unportable = ""  # Likewise, where Clang supplies it but the specification does not.


class Typedef(Symbol):
    """Its type is an `Alias`."""


class Enumerator(Symbol):
    def __init__(self, name: str, pos: int, operand: Operand) -> None:
        super().__init__(name, operand.type, pos)
        self.operand = operand


class Variable(Symbol):
    """A variable or parameter. In OpenCL C its type always has an address space."""

    def __init__(self, name: str, type: Type, pos: int) -> None:
        super().__init__(name, type, pos)
        self.operand = lvalue(type)
        self.storage = ""  # static, extern, or nothing.
        self.parameter = False
        self.depth = 0  # 0 at program scope, 1 for a parameter or in a function's outermost block.
        self.initializer: Expr | None = None  # OpenCL C keeps it only for samplers and lasting variables.


class Function(Symbol):
    """A function of the user's, or one overload of a built-in."""

    def __init__(self, name: str, signature: Signature, pos: int, traits: frozenset[str] = NO_TRAITS) -> None:
        super().__init__(name, signature, pos)
        self.signature = signature
        self.traits = traits
        self.kernel = False
        self.overloadable = False
        self.static = False
        self.inline = False  # In C, every declaration says `inline` and none says `extern`.
        self.attributes: dict[str, list[int | Type]] = {}  # By name, with the arguments that are constants or types.
        self.body: Body | None = None


class Overloads(Symbol):
    """The functions that share a name."""

    def __init__(self, functions: list[Function]) -> None:
        super().__init__(functions[0].name, functions[0].type, functions[0].pos)
        self.functions = functions
        self.available = [function for function in functions if not function.needs]
        self.resolved: dict[tuple[object, ...], Function] = {}  # The winners so far, by their arguments.

    def add(self, function: Function) -> None:
        self.functions.append(function)
        self.available.append(function)
        self.resolved.clear()


class CallSite:
    def __init__(self, node: Expr, callee: Function) -> None:
        self.pos = node.pos
        self.callee = callee
        self.held: Expr | None = node  # Ask `Body.node_of`.


def span_of(block: Node) -> tuple[int, int]:
    return block.pos, block.end if isinstance(block, Block) else block.pos


class Body:
    """A checked function definition. Results are kept beside the tree, by each node's position."""

    def __init__(self, block: Node, start: int, end: int) -> None:
        self.span = span_of(block)
        self._block = block
        self._reread: Callable[[], Node] | None = None
        self.parameters: list[Variable] = []
        self.variables: list[Variable] = []  # Its locals, at any depth.
        self.calls: list[CallSite] = []
        self.failed = False  # It has an error, so its results are partial.
        self.start = start
        self.operands: list[Operand | None] = [None] * (end - start + 1)
        self.referents: list[Symbol | None] = [None] * (end - start + 1)

    def shelve(self, reread: Callable[[], Node]) -> None:
        """Let go of the tree. If it is asked for, `reread` makes it again."""
        self._block, self._reread = Empty(self.span[0]), reread
        for call in self.calls:
            call.held = None

    @property
    def block(self) -> Node:
        if self._reread is not None:
            self._block, self._reread = self._reread(), None
            nodes = {node.pos: node for node in descendants(self._block) if isinstance(node, Call)}
            for call in self.calls:
                call.held = nodes.get(call.pos)
        return self._block

    @block.setter
    def block(self, block: Node) -> None:
        self._block, self.span = block, span_of(block)

    def node_of(self, call: CallSite) -> Node:
        block = self.block
        return call.held or block

    def clear(self) -> None:
        """Forget everything, for whatever cycle may still lead here."""
        self._block, self._reread = Empty(self.span[0]), None
        for results in (self.calls, self.variables, self.operands, self.referents):
            results.clear()

    def inner(self, block: Node) -> Body:
        """The record of a function within this one's positions. It shares the results."""
        body = Body(block, self.start, self.start - 1)
        body.operands = self.operands
        body.referents = self.referents
        return body

    def operand(self, node: Node) -> Operand:
        """An expression's type and constant value, before any implicit conversion."""
        index = node.pos - self.start
        return (self.operands[index] if 0 <= index < len(self.operands) else None) or INVALID

    def referent(self, node: Node) -> Symbol | None:
        """What a `Name` refers to, a `Call` resolved to, or a `Declarator` declared."""
        index = node.pos - self.start
        return self.referents[index] if 0 <= index < len(self.referents) else None


class Program:
    """A checked unit, in one configuration."""

    def __init__(self) -> None:
        self.functions: list[Function] = []  # The user's, defined or not, in order.
        self.variables: list[Variable] = []  # At program scope.
        self.types: list[Symbol] = []  # Typedefs, enumerators and tags, at any scope.
        self.file_scope: Body | None = None  # Results for expressions outside functions.
        self.extension_pragmas: list[tuple[int, str, bool]] = []  # Position, name, and whether it enables.
        self.coverage: dict[str, int] = {}
        self.gaps: list[tuple[int, str]] = []  # What went unchecked, and why.
