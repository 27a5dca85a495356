"""Lowers expressions to values. `&&`, `||` and `?:` become branches."""

from __future__ import annotations

from typing import Final

from oclsema.flow import graph as g
from oclsema.flow import traits
from oclsema.flow.cxx import is_alias, is_wrapper, operands_of
from oclsema.flow.graph import Block, TooComplex, Value
from oclsema.flow.places import Builder, Place
from oclsema.limits import NESTING
from oclsema.model import types
from oclsema.model.symbols import Body, Function, Symbol, Variable
from oclsema.model.types import ERROR, INT, Array, Pointer, Record, Type, Vector
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n
from oclsema.syntax.walk import children

LISTED: Final = 64  # The most items of an initializer that are told apart.


class Expressions(Builder):
    def __init__(self, body: Body, made: list[Block]) -> None:
        super().__init__(made)
        self.body = body
        self.followed: set[Symbol] = set()  # Variables that belong to one work-item.
        self.pointees: dict[Symbol, Place] = {}  # What a pointer points to, so long as it is only dereferenced.
        self.nesting = 0

    def statement(self, node: n.Node) -> None:
        raise NotImplementedError

    def descend(self) -> None:
        self.nesting += 1
        if self.nesting > NESTING:
            raise TooComplex

    def type_of(self, node: n.Expr) -> Type:
        return self.body.operand(node).type

    def value(self, node: n.Expr) -> Value:
        node = bare(node)
        operand = self.body.operand(node)
        if operand.number is not None and not is_comma(node):
            return self.constant(node.pos, operand.value, operand.number)
        self.descend()
        value = self.computed(node, operand.value)
        self.nesting -= 1
        return value

    def computed(self, node: n.Expr, type: Type) -> Value:
        pos = node.pos
        if isinstance(node, n.Call):
            return self.call(node, type)
        if isinstance(self.body.referent(node), Function):  # An overloaded operator.
            return self.opaque(node, type)
        if isinstance(node, (n.Name, n.Member, n.Index)) or (isinstance(node, n.Unary) and node.op == t.STAR):
            place = self.place(node)
            if not isinstance(place.type.bare, Array):
                return self.read(place, pos)
            self.escape(place)
            return self.address(place, pos)
        if isinstance(node, n.Binary):
            return self.truth(node, type) if self.is_logical(node) else self.chain(node)
        if isinstance(node, n.Assign):
            return self.assignment(node)
        if isinstance(node, n.Cast):
            return self.cast(node, type)
        if isinstance(node, (n.Unary, n.Postfix)):
            return self.unary(node, type)
        if isinstance(node, n.Conditional):
            return self.choice(node, type)
        if isinstance(node, n.CompoundLiteral):
            return self.initial(node.initializer, type)
        if isinstance(node, n.StatementExpr) and node.block.items:
            for item in node.block.items[:-1]:
                self.statement(item)
            last = node.block.items[-1]
            if isinstance(last, n.Expr):
                return self.value(last)
            self.statement(last)
            return self.unknown(pos, type)
        if isinstance(node, n.TypeBuiltin) and type is types.RESERVE_ID:  # The null reservation.
            return self.constant(pos, type, -1)
        if isinstance(node, n.TypeBuiltin):
            return self.make(g.MIX, pos, type, [self.value(x) for x in node.arguments if isinstance(x, n.Expr)])
        return self.initial(node, type) if is_wrapper(node, type) else self.opaque(node, type)

    def opaque(self, node: n.Node, type: Type) -> Value:
        """What is not modelled may do anything to the variables that it names."""
        pending = [node]
        while pending:
            inner = pending.pop()
            if isinstance(inner, n.Name):
                self.escape(self.place(inner))
            else:
                pending.extend(operands_of(inner) or children(inner))
        return self.unknown(node.pos, type)

    # Places

    def place(self, node: n.Expr) -> Place:
        node = bare(node)
        type = self.type_of(node)
        if isinstance(node, n.Name):
            return self.named(node, type)
        self.descend()
        if isinstance(node, n.Unary) and node.op == t.STAR and self.points(node.operand):
            place = self.target(node.operand)
        elif isinstance(node, n.Index) and self.points(node.base):
            place = self.element(self.target(node.base), self.value(node.index))
        elif isinstance(node, n.Index) and isinstance(self.type_of(node.base).bare, Vector):
            place = self.indexed(self.place(node.base), type, self.value(node.index))
        elif isinstance(node, n.Member):
            place = self.selected(node, type)
        else:
            place = Place(type, None, None)
            stored = isinstance(node, n.Index) or (isinstance(node, n.Unary) and node.op == t.STAR)
            place.temporary = self.opaque(node, type.bare) if stored else self.value(node)
        self.nesting -= 1
        return place

    def named(self, node: n.Name, type: Type) -> Place:
        symbol = self.body.referent(node)
        if not isinstance(symbol, Variable):
            return Place(type, None, None)
        if symbol in self.pointees:
            self.escape(self.pointees[symbol])
        if symbol in self.followed:
            return Place(type, symbol, None)
        return Place(type, None, self.address_of(symbol, node.pos))

    def selected(self, node: n.Member, type: Type) -> Place:
        symbol = self.body.referent(node.base)
        if isinstance(symbol, Variable) and is_dimensions(symbol) and node.name in ("x", "y", "z"):
            place = Place(type, None, None)
            dimension = self.constant(node.pos, INT, "xyz".index(node.name))
            place.temporary = self.step(g.CALL, node.pos, type.bare, [dimension], symbol)
            return place
        whole = self.target(node.base) if node.arrow else self.place(node.base)
        vector = whole.type.bare
        if not isinstance(vector, Vector):
            return self.member(whole, node.name, type, node.pos)
        lanes = lanes_of(node.name, vector.length)
        if len(lanes) == 1:
            return whole.part(type, f"{lanes[0]}/")
        place = whole.part(type, g.ANYWHERE)
        place.lanes = lanes
        return place

    def points(self, node: n.Expr) -> bool:
        return isinstance(self.body.operand(node).value, Pointer)

    def target(self, node: n.Expr) -> Place:
        """The place that a pointer points to."""
        node = bare(node)
        operand = self.body.operand(node)
        pointee = operand.value.pointee if isinstance(operand.value, Pointer) else ERROR
        symbol = self.body.referent(node) if isinstance(node, n.Name) else None
        if symbol is not None and symbol in self.pointees:
            return self.pointees[symbol]
        if isinstance(node, n.Unary) and node.op == t.AMP:
            return self.place(node.operand)
        if not isinstance(operand.type.bare, Array):
            return Place(pointee, None, self.value(node))
        array = self.place(node)
        return array.part(pointee, g.FIRST) if array.address is None else Place(pointee, None, array.address)

    # Operators

    def is_logical(self, node: n.Binary) -> bool:
        """Whether it may skip its right operand, which it does not for vectors."""
        return (node.op == t.AND or node.op == t.OR) and not isinstance(self.type_of(node).bare, Vector)

    def condition(self, node: n.Expr, yes: Block, no: Block) -> None:
        """End the current block with a test."""
        self.descend()
        rights: list[tuple[Block, n.Expr, Block, Block]] = []
        while True:
            node = bare(node)
            if isinstance(node, n.Unary) and node.op == t.BANG:
                node, yes, no = node.operand, no, yes
            elif isinstance(node, n.Binary) and self.is_logical(node):
                between = self.new_block()
                rights.append((between, node.right, yes, no))
                yes, no = (between, no) if node.op == t.AND else (yes, between)
                node = node.left
            else:
                break
        self.branch(self.value(node), yes, no)
        for between, right, yes, no in reversed(rights):
            self.block = between
            self.condition(right, yes, no)
        self.nesting -= 1

    def temporary(self, pos: int, type: Type) -> Place:
        place = Place(type, Symbol("", type, pos), None)
        self.write(place, pos, self.unknown(pos, type))
        return place

    def truth(self, node: n.Binary, type: Type) -> Value:
        result = self.temporary(node.pos, type)
        no, yes, end = self.new_block(), self.new_block(), self.new_block()
        self.condition(node, yes, no)
        for number, block in enumerate([no, yes]):
            self.block = block
            self.write(result, node.pos, self.constant(node.pos, type, number))
            self.enter(end)
        return self.read(result, node.pos)

    def choice(self, node: n.Conditional, type: Type) -> Value:
        if node.then is None or isinstance(self.type_of(node.condition).bare, Vector):
            operands = [self.value(x) for x in (node.condition, node.then, node.otherwise) if x is not None]
            return self.make(g.MIX, node.pos, type, operands)
        result = self.temporary(node.pos, type)
        yes, no, end = self.new_block(), self.new_block(), self.new_block()
        self.condition(node.condition, yes, no)
        for block, arm in ((yes, node.then), (no, node.otherwise)):
            self.block = block
            self.write(result, node.pos, self.converted(self.value(arm), type))
            self.enter(end)
        return self.read(result, node.pos)

    def chain(self, node: n.Binary) -> Value:
        links = [node]
        left = node.left
        while isinstance(left, n.Binary) and not self.is_logical(left) and self.body.referent(left) is None:
            links.append(left)
            left = left.left
        value = self.value(left)
        for link in reversed(links):
            right = self.value(link.right)
            if link.op == t.COMMA:
                value = self.make(g.OPERATION, link.pos, right.type, [right], t.COMMA)
            else:
                value = self.operation(link.pos, link.op, value, right, self.body.operand(link).value)
        return value

    def operation(self, pos: int, op: int, left: Value, right: Value, type: Type) -> Value:
        if not isinstance(type, Pointer):
            return self.make(g.OPERATION, pos, type, [left, right], op)
        if isinstance(left.type, (types.Scalar, types.Enum)):
            left, right = right, left
        if op == t.MINUS:
            right = self.make(g.OPERATION, pos, types.LONG, [right], op)
        return self.offset(left, right, type.pointee)

    def unary(self, node: n.Unary | n.Postfix, type: Type) -> Value:
        pos = node.pos
        if node.op != t.AMP and node.op != t.INCREMENT and node.op != t.DECREMENT:
            return self.make(g.OPERATION, pos, type, [self.value(node.operand)], node.op)
        place = self.place(node.operand)
        if node.op == t.AMP:
            self.escape(place)
            return self.address(place, pos)
        old = self.read(place, pos)
        new = self.operation(pos, t.PLUS if node.op == t.INCREMENT else t.MINUS, old, self.constant(pos, INT, 1), type)
        self.write(place, pos, new)
        return new if isinstance(node, n.Unary) else old

    def assignment(self, node: n.Assign) -> Value:
        value = self.value(node.right)
        place = self.place(node.left)
        type = place.type.bare
        if node.op != t.ASSIGN:
            value = self.operation(node.pos, t.compounded(node.op), self.read(place, node.pos), value, type)
        value = self.converted(value, type)
        self.write(place, node.pos, value)
        return value

    def cast(self, node: n.Cast, type: Type) -> Value:
        if not isinstance(type, Vector):
            return self.converted(self.value(node.operand), type)
        items: list[n.Expr] = []
        rest = node.operand.inner if isinstance(node.operand, n.Paren) else node.operand
        while isinstance(rest, n.Binary) and rest.op == t.COMMA:
            items.append(rest.right)
            rest = rest.left
        if items:
            return self.vector(node.pos, type, [rest, *reversed(items)])
        value = self.value(rest)
        if isinstance(value.type, Vector):
            return value
        return self.make(g.VECTOR, node.pos, type, [self.converted(value, type.element)] * type.length)

    def vector(self, pos: int, type: Vector, items: list[n.Expr]) -> Value:
        lanes: list[Value] = []
        for item in items:
            value = self.value(item)
            if isinstance(value.type, Vector):
                lanes.extend([self.lane(value, index) for index in range(value.type.length)])
            else:
                lanes.append(self.converted(value, type.element))
        return self.make(g.VECTOR if len(lanes) == type.length else g.MIX, pos, type, lanes)

    def initial(self, node: n.Expr, type: Type) -> Value:
        """The value that an initializer gives. Items that cannot be placed are left unknown."""
        while is_wrapper(node, type):
            node = operands_of(node)[0]
        if not isinstance(node, n.InitList):
            return self.converted(self.value(node), type)
        if isinstance(type, Vector):
            return self.vector(node.pos, type, node.items)
        if isinstance(type, types.Scalar) and len(node.items) == 1 and not isinstance(node.items[0], n.InitList):
            return self.converted(self.value(node.items[0]), type)
        self.descend()
        value = self.unknown(node.pos, type)
        in_order = True
        for index, item in enumerate(node.items):
            name = ""
            if isinstance(item, n.Designated):
                name = item.designators[0].name if len(item.designators) == 1 else ""
                item = item.value
                in_order = False
            key, part = slot(type, name, index if in_order and index < LISTED else -1)
            given = self.initial(item, part)
            if isinstance(part, (Record, Array, Vector)) and not types.same(given.type, part):
                in_order = False  # Its braces are left out.
            elif key:
                value = self.keyed(g.UPDATE, item.pos, type, [value, given], key)
        self.nesting -= 1
        return value

    # Calls

    def call(self, node: n.Call, type: Type) -> Value:
        callee = self.body.referent(node)
        if not isinstance(callee, Function):
            return self.opaque(node, type)
        if not isinstance(node.callee, n.Name):
            self.opaque(node.callee, ERROR)
        parameters = callee.signature.parameters
        arguments: list[Value] = []
        changed: list[tuple[int, Place]] = []
        for index, argument in enumerate(node.arguments):
            parameter = parameters[index].bare if index < len(parameters) else ERROR
            if is_alias(parameter):
                arguments.append(self.opaque(argument, ERROR))
                continue
            if not isinstance(parameter, Pointer) or not self.points(argument):
                arguments.append(self.converted(self.value(argument), parameter))
                continue
            target = self.target(argument)
            pointer = self.address(target, argument.pos)
            if target.variable is not None and (target.key == g.FIRST or target.array() is None):
                pointer = self.view(pointer, target)
                if not parameter.pointee.qualifiers & types.CONST:
                    changed.append((index, target))
            else:
                self.escape(target)
            arguments.append(pointer)
        call = self.step(g.CALL, node.callee.pos, type, arguments, callee)
        for index, target in changed:
            output = self.make(g.OUTPUT, call.pos, ERROR, [call], index)
            array = target.array()
            if array is None:
                output = self.keyed(g.PART, call.pos, target.type.bare, [output], g.FIRST)
            self.write(array or target, call.pos, output)
        return call

    def view(self, pointer: Value, target: Place) -> Value:
        pos = pointer.pos
        array = target.array()
        contents = self.read(array or target, pos)
        if array is None:
            contents = self.keyed(g.UPDATE, pos, ERROR, [self.unknown(pos, ERROR), contents], g.FIRST)
        return self.make(g.VIEW, pos, ERROR, [pointer, contents])


def bare(node: n.Expr) -> n.Expr:
    while isinstance(node, n.Paren):
        node = node.inner
    return node


def is_comma(node: n.Expr) -> bool:
    return isinstance(node, n.Binary) and node.op == t.COMMA


def is_dimensions(variable: Variable) -> bool:
    """Whether it is one of CUDA's ids or sizes."""
    return traits.WORK_ITEM_ID in variable.traits or traits.UNIFORM in variable.traits


def lanes_of(swizzle: str, length: int) -> list[int]:
    half = (length + 1) // 2
    if swizzle in ("lo", "hi"):
        return [lane + half * (swizzle == "hi") for lane in range(half)]
    if swizzle in ("even", "odd"):
        return [2 * lane + (swizzle == "odd") for lane in range(half)]
    if swizzle[0] in "sS":
        return [int(digit, 16) for digit in swizzle[1:]]
    return ["xyzwrgba".find(letter) % 4 for letter in swizzle]


def slot(type: Type, name: str, index: int) -> tuple[str, Type]:
    """The key and type of the part that an initializer's item is for, by its name or else its place."""
    if isinstance(type, Array) and index >= 0:
        return f"{index}/", type.element.bare
    if isinstance(type, Record) and not type.union:
        for number, field in enumerate(type.fields):
            if field.name and (field.name == name or number == index):
                return field.name + "/", field.type.bare
    return "", ERROR
