"""Builds a function's graph from its statements."""

from __future__ import annotations

from oclsema.flow import graph as g
from oclsema.flow import traits
from oclsema.flow.cxx import is_alias
from oclsema.flow.dominance import find_controllers, number_blocks
from oclsema.flow.expressions import Expressions
from oclsema.flow.graph import Block, Graph, Value
from oclsema.flow.places import Place
from oclsema.flow.ssa import link_reads
from oclsema.model.symbols import Body, Function, Symbol, Variable
from oclsema.model.types import ERROR, GENERIC, NO_SPACE, PRIVATE, Array, Pointer
from oclsema.syntax import nodes as n


def build_graph(function: Function, body: Body, synchronizes: bool, made: list[Block]) -> Graph:
    """Its blocks are added to `made`, even if it raises TooComplex.

    If the function `synchronizes`, others may change what its generic pointers point to.
    """
    lowering = Lowering(function, body, made)
    pointees = lowering.receive_parameters(
        (PRIVATE,) if synchronizes or function.kernel else (PRIVATE, GENERIC, NO_SPACE)
    )
    lowering.statement(body.block)
    lowering.enter(lowering.exit)
    result = lowering.read(lowering.result, function.pos)
    outputs = {index: lowering.read(place, function.pos) for index, place in pointees.items()}
    graph = Graph(function, number_blocks(lowering.entry), lowering.exit, result)
    if lowering.exit.order >= 0:
        graph.outputs = outputs
    else:
        result.kind = g.UNKNOWN
    find_controllers(graph.blocks, graph.exit)
    link_reads(graph.blocks, lowering.escaped)
    return graph


class Lowering(Expressions):
    def __init__(self, function: Function, body: Body, made: list[Block]) -> None:
        super().__init__(body, made)
        self.exit = self.new_block()
        self.result = self.temporary(function.pos, function.signature.result.bare)
        self.labels: dict[str, Block] = {}
        self.breaks: list[Block] = []
        self.continues: list[Block] = []
        self.switches: list[Block] = []

    def receive_parameters(self, private_spaces: tuple[int, ...]) -> dict[int, Place]:
        """Returns the arrays that stand for what pointer parameters point to."""
        arrays: dict[int, Place] = {}
        for index, parameter in enumerate(self.body.parameters):
            type = parameter.type.bare
            value = self.make(g.PARAMETER, parameter.pos, type, [], index)
            value.symbol = parameter
            if not is_alias(type):
                self.define(parameter, value)
            if isinstance(type, Pointer) and type.pointee.space in private_spaces:
                stand_in = Symbol(parameter.name, Array(type.pointee, -1), parameter.pos)
                array = arrays[index] = Place(stand_in.type, stand_in, None)
                self.write(array, parameter.pos, value)
                self.pointers[stand_in] = value
                self.pointees[parameter] = array.part(type.pointee, g.FIRST)
        return arrays

    def define(self, variable: Variable, value: Value) -> None:
        self.followed.add(variable)
        self.write(Place(variable.type, variable, None), variable.pos, value)

    def declare(self, declarator: n.Declarator) -> None:
        variable = self.body.referent(declarator)
        if not isinstance(variable, Variable) or not is_private(variable):
            return
        type = variable.type.bare
        initializer = declarator.initializer
        if is_alias(type):
            self.opaque(declarator, type)
            return
        if initializer is None:
            value = self.make(g.UNSET, variable.pos, type, [])
        elif isinstance(type, Pointer) and self.points(initializer):
            target = self.target(initializer)
            if target.variable is not None:
                self.pointees[variable] = target
            value = self.address(target, variable.pos)
        else:
            value = self.initial(initializer, type)
        self.define(variable, value)

    def statement(self, node: n.Node) -> None:
        self.descend()
        while isinstance(node, (n.Case, n.Label, n.Attributed)):
            if isinstance(node, n.Case):
                self.case(node)
            elif isinstance(node, n.Label):
                self.enter(self.label(node.name))
                self.enter(self.new_block())  # An endless loop's header must have no condition of its own.
            node = node.body
        if isinstance(node, n.Expr):
            self.value(node)
        elif isinstance(node, n.Declaration):
            for declarator in node.declarators:
                self.declare(declarator)
        elif isinstance(node, n.Block):
            for item in node.items:
                self.statement(item)
        elif isinstance(node, n.If):
            self.alternatives(node)
        elif isinstance(node, n.For):
            if node.start is not None:
                self.statement(node.start)
            self.loop(node.condition, node.body, node.step, None)
        elif isinstance(node, n.While):
            self.loop(node.condition, node.body, None, None)
        elif isinstance(node, n.DoWhile):
            self.loop(None, node.body, None, node.condition)
        elif isinstance(node, n.Switch):
            self.switch(node)
        elif isinstance(node, n.Return):
            if node.value is not None:
                self.write(self.result, node.pos, self.initial(node.value, self.result.type))
            self.block.return_pos = node.pos
            self.jump(self.exit)
        elif isinstance(node, n.Goto):
            self.jump(self.label(node.name))
        elif isinstance(node, n.Break) and self.breaks:
            self.jump(self.breaks[-1])
        elif isinstance(node, n.Continue) and self.continues:
            self.jump(self.continues[-1])
        elif not isinstance(node, (n.Empty, n.Pragma)):
            self.opaque(node, ERROR)
        self.nesting -= 1

    def label(self, name: str) -> Block:
        return self.labels.setdefault(name, self.new_block())

    def alternatives(self, first: n.If) -> None:
        end = self.new_block()
        node: n.Node | None = first
        while isinstance(node, n.If):
            yes, no = self.new_block(), self.new_block()
            self.condition(node.condition, yes, no)
            self.block = yes
            self.statement(node.then)
            self.enter(end)
            self.block = no
            node = node.otherwise
        if node is not None:
            self.statement(node)
        self.enter(end)

    def loop(self, before: n.Expr | None, body: n.Node, step: n.Expr | None, after: n.Expr | None) -> None:
        end = self.new_block()
        self.loop_depth += 1
        header, start, again = self.new_block(), self.new_block(), self.new_block()
        self.enter(header)
        if before is None:
            self.enter(start)
        else:
            self.condition(before, start, end)
            self.block = start
        self.breaks.append(end)
        self.continues.append(again)
        self.statement(body)
        self.breaks.pop()
        self.continues.pop()
        self.enter(again)
        if step is not None:
            self.value(step)
        if after is None:
            self.enter(header)
        else:
            self.condition(after, header, end)
        self.loop_depth -= 1
        self.block = end

    def switch(self, node: n.Switch) -> None:
        control = self.value(node.control)
        head, end = self.block, self.new_block()
        head.condition = control
        head.cases = []
        head.successors.append(end)  # The default stays last.
        self.block = self.new_block()
        self.switches.append(head)
        self.breaks.append(end)
        self.statement(node.body)
        self.breaks.pop()
        self.switches.pop()
        self.enter(end)

    def case(self, node: n.Case) -> None:
        head = self.switches[-1] if self.switches else None
        if head is None or head.cases is None:
            return
        self.enter(self.new_block())
        if node.value is None:
            head.successors[-1] = self.block
            return
        low = int(self.body.operand(node.value).number or 0)
        head.cases.append((low, int(self.body.operand(node.last or node.value).number or 0)))
        head.successors.insert(len(head.successors) - 1, self.block)


def is_private(variable: Variable) -> bool:
    return not variable.storage and variable.type.space in (NO_SPACE, PRIVATE) and traits.SHARED not in variable.traits
