"""The nodes of C, which C++ reuses. Nothing changes a node once it is parsed.

`pos` is the index of a token in the unit's stream: the node's first, unless its class says otherwise.
No two expressions share one, so it also serves as the key to what checking learns about them.

An `acyclic` node is smaller and quicker to make and free, but is freed by plain recursion. So the four kinds that
form chains of any length are not.
"""

from __future__ import annotations

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Node:
    pos: int


# Expressions


@mypyc_attr(acyclic=True)
class Expr(Node):
    """An expression. It also stands for itself as a statement."""


@mypyc_attr(acyclic=True)
class Name(Expr):
    def __init__(self, pos: int, name: str) -> None:
        self.pos = pos
        self.name = name


@mypyc_attr(acyclic=True)
class Number(Expr):
    def __init__(self, pos: int, text: str) -> None:
        self.pos = pos
        self.text = text


@mypyc_attr(acyclic=True)
class Character(Expr):
    def __init__(self, pos: int, text: str) -> None:
        self.pos = pos
        self.text = text


@mypyc_attr(acyclic=True)
class String(Expr):
    """Adjacent string literals, each with its quotes."""

    def __init__(self, pos: int, parts: list[str]) -> None:
        self.pos = pos
        self.parts = parts


@mypyc_attr(acyclic=True)
class Paren(Expr):
    def __init__(self, pos: int, inner: Expr) -> None:
        self.pos = pos
        self.inner = inner


@mypyc_attr(acyclic=True)
class Unary(Expr):
    """A prefix operator; `op` is a token kind."""

    def __init__(self, pos: int, op: int, operand: Expr) -> None:
        self.pos = pos
        self.op = op
        self.operand = operand


@mypyc_attr(acyclic=True)
class Postfix(Expr):
    def __init__(self, pos: int, op: int, operand: Expr) -> None:
        self.pos = pos
        self.op = op
        self.operand = operand


class Binary(Expr):
    """At the operator; also `&&`, `||` and the comma."""

    def __init__(self, pos: int, op: int, left: Expr, right: Expr) -> None:
        self.pos = pos
        self.op = op
        self.left = left
        self.right = right


@mypyc_attr(acyclic=True)
class Assign(Expr):
    """At the operator: ASSIGN, PLUS_ASSIGN and so on."""

    def __init__(self, pos: int, op: int, left: Expr, right: Expr) -> None:
        self.pos = pos
        self.op = op
        self.left = left
        self.right = right


@mypyc_attr(acyclic=True)
class Conditional(Expr):
    """At the `?`. `a ?: b` has no `then`."""

    def __init__(self, pos: int, condition: Expr, then: Expr | None, otherwise: Expr) -> None:
        self.pos = pos
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@mypyc_attr(acyclic=True)
class Cast(Expr):
    """At the `(`. A vector literal is a cast of a `Paren`."""

    def __init__(self, pos: int, type_name: TypeName, operand: Expr) -> None:
        self.pos = pos
        self.type_name = type_name
        self.operand = operand


@mypyc_attr(acyclic=True)
class Call(Expr):
    """At the `(`; `end` is the `)`."""

    def __init__(self, pos: int, callee: Expr, arguments: list[Expr], end: int) -> None:
        self.pos = pos
        self.callee = callee
        self.arguments = arguments
        self.end = end


@mypyc_attr(acyclic=True)
class Index(Expr):
    """At the `[`."""

    def __init__(self, pos: int, base: Expr, index: Expr) -> None:
        self.pos = pos
        self.base = base
        self.index = index


@mypyc_attr(acyclic=True)
class Member(Expr):
    """At the member's name; the `.` or `->` is just before it."""

    def __init__(self, pos: int, base: Expr, name: str, arrow: bool) -> None:
        self.pos = pos
        self.base = base
        self.name = name
        self.arrow = arrow


@mypyc_attr(acyclic=True)
class Measure(Expr):
    """`word` is sizeof, alignof or vec_step, however it was spelt."""

    def __init__(self, pos: int, word: str, operand: Expr | TypeName) -> None:
        self.pos = pos
        self.word = word
        self.operand = operand


@mypyc_attr(acyclic=True)
class CompoundLiteral(Expr):
    """At the `(`."""

    def __init__(self, pos: int, type_name: TypeName, initializer: InitList) -> None:
        self.pos = pos
        self.type_name = type_name
        self.initializer = initializer


@mypyc_attr(acyclic=True)
class InitList(Expr):
    """At the `{`."""

    def __init__(self, pos: int, items: list[Expr]) -> None:
        self.pos = pos
        self.items = items


@mypyc_attr(acyclic=True)
class Designated(Expr):
    """An item of an `InitList`."""

    def __init__(self, pos: int, designators: list[Designator], value: Expr) -> None:
        self.pos = pos
        self.designators = designators
        self.value = value


@mypyc_attr(acyclic=True)
class Designator(Node):
    """`.name` (at the name), `[index]` or `[index ... last]`."""

    def __init__(self, pos: int, name: str, index: Expr | None, last: Expr | None) -> None:
        self.pos = pos
        self.name = name
        self.index = index
        self.last = last


@mypyc_attr(acyclic=True)
class StatementExpr(Expr):
    """`({ ... })`, at the `(`."""

    def __init__(self, pos: int, block: Block) -> None:
        self.pos = pos
        self.block = block


@mypyc_attr(acyclic=True)
class BlockLiteral(Expr):
    """`^ result (parameters) { ... }`. The signature's specifiers are empty if it names no result."""

    def __init__(self, pos: int, signature: TypeName | None, body: Block) -> None:
        self.pos = pos
        self.signature = signature
        self.body = body


@mypyc_attr(acyclic=True)
class Generic(Expr):
    """`_Generic`; the default choice has no type."""

    def __init__(self, pos: int, control: Expr, choices: list[tuple[TypeName | None, Expr]]) -> None:
        self.pos = pos
        self.control = control
        self.choices = choices


@mypyc_attr(acyclic=True)
class TypeBuiltin(Expr):
    """A `__builtin_*` that takes types. For offsetof the type is followed by `Designator`s."""

    def __init__(self, pos: int, name: str, arguments: list[Node]) -> None:
        self.pos = pos
        self.name = name
        self.arguments = arguments


@mypyc_attr(acyclic=True)
class Broken(Expr):
    """An expression or statement that the parser has reported and skipped."""

    def __init__(self, pos: int) -> None:
        self.pos = pos


# Statements


@mypyc_attr(acyclic=True)
class Block(Node):
    """`end` is the `}`."""

    def __init__(self, pos: int, items: list[Node], end: int) -> None:
        self.pos = pos
        self.items = items
        self.end = end


@mypyc_attr(acyclic=True)
class Empty(Node):
    def __init__(self, pos: int) -> None:
        self.pos = pos


class If(Node):
    def __init__(self, pos: int, condition: Expr, then: Node, otherwise: Node | None) -> None:
        self.pos = pos
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@mypyc_attr(acyclic=True)
class While(Node):
    def __init__(self, pos: int, condition: Expr, body: Node) -> None:
        self.pos = pos
        self.condition = condition
        self.body = body


@mypyc_attr(acyclic=True)
class DoWhile(Node):
    def __init__(self, pos: int, body: Node, condition: Expr) -> None:
        self.pos = pos
        self.body = body
        self.condition = condition


@mypyc_attr(acyclic=True)
class For(Node):
    def __init__(self, pos: int, start: Node | None, condition: Expr | None, step: Expr | None, body: Node) -> None:
        self.pos = pos
        self.start = start
        self.condition = condition
        self.step = step
        self.body = body


@mypyc_attr(acyclic=True)
class Switch(Node):
    def __init__(self, pos: int, control: Expr, body: Node) -> None:
        self.pos = pos
        self.control = control
        self.body = body


class Case(Node):
    """`default` has no value; `last` ends a GNU range."""

    def __init__(self, pos: int, value: Expr | None, last: Expr | None, body: Node) -> None:
        self.pos = pos
        self.value = value
        self.last = last
        self.body = body


class Label(Node):
    def __init__(self, pos: int, name: str, body: Node) -> None:
        self.pos = pos
        self.name = name
        self.body = body


@mypyc_attr(acyclic=True)
class Goto(Node):
    """At `goto`; the label's name is the next token."""

    def __init__(self, pos: int, name: str) -> None:
        self.pos = pos
        self.name = name


@mypyc_attr(acyclic=True)
class Break(Node):
    def __init__(self, pos: int) -> None:
        self.pos = pos


@mypyc_attr(acyclic=True)
class Continue(Node):
    def __init__(self, pos: int) -> None:
        self.pos = pos


@mypyc_attr(acyclic=True)
class Return(Node):
    def __init__(self, pos: int, value: Expr | None) -> None:
        self.pos = pos
        self.value = value


@mypyc_attr(acyclic=True)
class Asm(Node):
    def __init__(self, pos: int, outputs: list[Expr], inputs: list[Expr]) -> None:
        self.pos = pos
        self.outputs = outputs
        self.inputs = inputs


@mypyc_attr(acyclic=True)
class Attributed(Node):
    def __init__(self, pos: int, attributes: list[Attribute], body: Node) -> None:
        self.pos = pos
        self.attributes = attributes
        self.body = body


@mypyc_attr(acyclic=True)
class Pragma(Node):
    """As a PRAGMA token spells it."""

    def __init__(self, pos: int, text: str) -> None:
        self.pos = pos
        self.text = text


# Declarations


@mypyc_attr(acyclic=True)
class Declaration(Node):
    """Specifiers are `Keyword`, `TypedefName`, `RecordSpecifier`, `EnumSpecifier`, `TypeOf` and `Attribute`."""

    def __init__(self, pos: int, specifiers: list[Node], declarators: list[Declarator]) -> None:
        self.pos = pos
        self.specifiers = specifiers
        self.declarators = declarators


@mypyc_attr(acyclic=True)
class FunctionDefinition(Node):
    def __init__(self, pos: int, specifiers: list[Node], declarator: Declarator, body: Block) -> None:
        self.pos = pos
        self.specifiers = specifiers
        self.declarator = declarator
        self.body = body


@mypyc_attr(acyclic=True)
class StaticAssert(Node):
    def __init__(self, pos: int, condition: Expr, message: str) -> None:
        self.pos = pos
        self.condition = condition
        self.message = message


@mypyc_attr(acyclic=True)
class TypeName(Node):
    """A type in a cast or the like, or a parameter: only there may the declarator have a name."""

    def __init__(self, pos: int, specifiers: list[Node], declarator: Declarator) -> None:
        self.pos = pos
        self.specifiers = specifiers
        self.declarator = declarator


@mypyc_attr(acyclic=True)
class Declarator(Node):
    """At the name, or where it would be. `derivations` read from the name outward: `*a[2]` is array, pointer."""

    def __init__(
        self,
        pos: int,
        name: str,
        derivations: list[Node],
        attributes: list[Attribute],
        initializer: Expr | None,
        width: Expr | None,
    ) -> None:
        self.pos = pos
        self.name = name
        self.derivations = derivations
        self.attributes = attributes
        self.initializer = initializer
        self.width = width


@mypyc_attr(acyclic=True)
class PointerTo(Node):
    """`*`, or a block's `^`. Qualifiers are `Keyword`s and `Attribute`s."""

    def __init__(self, pos: int, qualifiers: list[Node], block: bool) -> None:
        self.pos = pos
        self.qualifiers = qualifiers
        self.block = block


@mypyc_attr(acyclic=True)
class ArrayOf(Node):
    def __init__(self, pos: int, length: Expr | None, qualifiers: list[Node]) -> None:
        self.pos = pos
        self.length = length
        self.qualifiers = qualifiers


@mypyc_attr(acyclic=True)
class FunctionOf(Node):
    def __init__(self, pos: int, parameters: list[TypeName], variadic: bool) -> None:
        self.pos = pos
        self.parameters = parameters
        self.variadic = variadic


@mypyc_attr(acyclic=True)
class Keyword(Node):
    """`word` is the plain spelling: global for `__global`, inline for `__inline__`."""

    def __init__(self, pos: int, word: str) -> None:
        self.pos = pos
        self.word = word


@mypyc_attr(acyclic=True)
class TypedefName(Node):
    """A name in a type's place, declared or not."""

    def __init__(self, pos: int, name: str) -> None:
        self.pos = pos
        self.name = name


@mypyc_attr(acyclic=True)
class TypeOf(Node):
    """`word` is typeof, or _Atomic or _Alignas with brackets."""

    def __init__(self, pos: int, word: str, operand: Expr | TypeName) -> None:
        self.pos = pos
        self.word = word
        self.operand = operand


@mypyc_attr(acyclic=True)
class Attribute(Node):
    """At its name, given without the underscores around it."""

    def __init__(self, pos: int, name: str, arguments: list[Expr | TypeName]) -> None:
        self.pos = pos
        self.name = name
        self.arguments = arguments


@mypyc_attr(acyclic=True)
class RecordSpecifier(Node):
    """At the tag, or at the keyword if it has none. Members are `Declaration`s and `StaticAssert`s."""

    def __init__(
        self, pos: int, union: bool, name: str, attributes: list[Attribute], members: list[Node] | None
    ) -> None:
        self.pos = pos
        self.union = union
        self.name = name
        self.attributes = attributes
        self.members = members


@mypyc_attr(acyclic=True)
class EnumSpecifier(Node):
    """Placed like a record. Each enumerator is a declarator whose initializer is its value."""

    def __init__(
        self,
        pos: int,
        name: str,
        attributes: list[Attribute],
        base: TypeName | None,
        enumerators: list[Declarator] | None,
    ) -> None:
        self.pos = pos
        self.name = name
        self.attributes = attributes
        self.base = base
        self.enumerators = enumerators
