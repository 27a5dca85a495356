"""The lowest layer of lowering: blocks, values, and the places that values are read from and written to."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from oclsema.flow import graph as g
from oclsema.flow.graph import NO_VALUES, Block, Value
from oclsema.model.layout import size_of
from oclsema.model.symbols import Symbol
from oclsema.model.types import ERROR, INT, Array, Record, Scalar, Type, Vector


@mypyc_attr(acyclic=True)
class Place:
    """A variable that is followed as a value, memory at an address, a temporary, or a part of any of them."""

    def __init__(self, type: Type, variable: Symbol | None, address: Value | None) -> None:
        self.type = type
        self.variable = variable  # For a part too, its root.
        self.address = address
        self.temporary: Value | None = None
        self.whole: Place | None = None
        self.key = ""
        self.indices = NO_VALUES
        self.lanes: list[int] | None = None  # For a swizzle of several.

    def part(self, type: Type, key: str) -> Place:
        place = Place(type, self.variable, None)
        place.whole = self
        place.key = key
        return place

    def array(self) -> Place | None:
        """The array that this is an element of."""
        return self.whole if self.whole is not None and isinstance(self.whole.type.bare, Array) else None


class Builder:
    def __init__(self, made: list[Block]) -> None:
        self.made = made  # Every block, even one that cannot run.
        self.loop_depth = 0
        self.entry = self.block = self.new_block()
        self.escaped: set[Symbol] = set()
        self.pointers: dict[Symbol, Value] = {}  # For the stand-in of what a parameter points to, the parameter.

    def new_block(self) -> Block:
        block = Block(self.loop_depth)
        self.made.append(block)
        return block

    def jump(self, target: Block) -> None:
        """End the current block. What follows is unreachable until `block` is set."""
        self.block.successors.append(target)
        self.block = self.new_block()

    def enter(self, target: Block) -> None:
        self.block.successors.append(target)
        self.block = target

    def branch(self, condition: Value, yes: Block, no: Block) -> None:
        if condition.kind == g.CONSTANT:
            self.block.successors.append(yes if condition.number else no)
        else:
            self.block.condition = condition
            self.block.successors = [yes, no]

    def make(self, kind: int, pos: int, type: Type, inputs: list[Value], op: int = 0) -> Value:
        value = Value(kind, pos, type, inputs, self.block)
        value.op = op
        return value

    def step(self, kind: int, pos: int, type: Type, inputs: list[Value], symbol: Symbol | None) -> Value:
        value = Value(kind, pos, type, inputs, self.block)
        value.symbol = symbol
        self.block.steps.append(value)
        return value

    def unknown(self, pos: int, type: Type) -> Value:
        return Value(g.UNKNOWN, pos, type, NO_VALUES, self.block)

    def constant(self, pos: int, type: Type, number: int | float) -> Value:
        value = Value(g.CONSTANT, pos, type, NO_VALUES, self.block)
        value.number = number
        return value

    def keyed(self, kind: int, pos: int, type: Type, inputs: list[Value], key: str) -> Value:
        value = Value(kind, pos, type, inputs, self.block)
        value.key = key
        return value

    def lane(self, vector: Value, index: int) -> Value:
        if not isinstance(vector.type, Vector):
            return vector
        return self.keyed(g.PART, vector.pos, vector.type.element, [vector], f"{index}/")

    def converted(self, value: Value, type: Type) -> Value:
        if value.type is type or not isinstance(type, Scalar):
            return value
        return Value(g.CONVERT, value.pos, type, [value], self.block)

    def offset(self, address: Value, index: Value, element: Type | None) -> Value:
        size = 1 if element is None else size_of(element, 8)
        return self.make(g.OFFSET, index.pos, address.type, [address, index], size)

    def read(self, place: Place, pos: int) -> Value:
        type = place.type.bare
        if place.whole is not None:
            whole = self.read(place.whole, pos)
            if place.lanes is not None:
                return self.make(g.VECTOR, pos, type, [self.lane(whole, lane) for lane in place.lanes])
            return self.keyed(g.PART, pos, type, [whole, *place.indices], place.key)
        if place.variable is not None:
            return self.step(g.READ, pos, type, NO_VALUES, place.variable)
        if place.address is None:
            return place.temporary or self.unknown(pos, type)
        load = self.step(g.LOAD, pos, type, [place.address], None)
        load.op = place.type.space
        return load

    def write(self, place: Place, pos: int, value: Value) -> None:
        if place.variable is None:
            while place.whole is not None:
                place = place.whole
            if place.address is not None:
                self.step(g.STORE, pos, place.type.bare, [place.address, value], None).op = place.type.space
            return
        while place.whole is not None:
            whole = self.read(place.whole, pos)
            if place.lanes is None:
                whole = self.keyed(g.UPDATE, pos, whole.type, [whole, value, *place.indices], place.key)
            for index, lane in enumerate(place.lanes or []):
                whole = self.keyed(g.UPDATE, pos, whole.type, [whole, self.lane(value, index)], f"{lane}/")
            value, place = whole, place.whole
        self.step(g.WRITE, pos, value.type, [value], place.variable)

    def address(self, place: Place, pos: int) -> Value:
        """Where a place is. Whoever keeps this may change the place unseen, and must `escape` it."""
        if place.whole is not None:
            address = self.address(place.whole, pos)
            for index in place.indices:
                address = self.offset(address, index, None)
            return address
        if place.variable is None:
            return place.address or self.unknown(pos, ERROR)
        return self.pointers.get(place.variable) or self.address_of(place.variable, pos)

    def address_of(self, variable: Symbol, pos: int) -> Value:
        address = self.make(g.ADDRESS, pos, ERROR, NO_VALUES)
        address.symbol = variable
        return address

    def escape(self, place: Place) -> None:
        if place.variable is not None:
            self.escaped.add(place.variable)

    def member(self, place: Place, name: str, type: Type, pos: int) -> Place:
        record = place.type.bare
        fields = record.members.get(name) if isinstance(record, Record) else None
        if place.address is not None and fields:
            offset = self.constant(pos, INT, sum([field.offset for field in fields]))
            return Place(type, None, self.offset(place.address, offset, None))
        overlaps = not fields or len(fields) > 1 or (isinstance(record, Record) and record.union)
        return place.part(type, g.ANYWHERE if overlaps else name + "/")

    def element(self, first: Place, index: Value) -> Place:
        """The place that is `index` elements after the first."""
        array = first.array()
        if array is not None and first.key == g.FIRST:
            return self.indexed(array, first.type, index)
        if index.kind == g.CONSTANT and not index.number:
            return first
        self.escape(first)
        return Place(first.type, None, self.offset(self.address(first, index.pos), index, first.type))

    def indexed(self, whole: Place, type: Type, index: Value) -> Place:
        if index.kind == g.CONSTANT:
            return whole.part(type, f"{index.number}/")
        place = whole.part(type, g.ANYWHERE)
        place.indices = [index]
        return place
