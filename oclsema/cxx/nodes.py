"""The nodes that C++ adds to those of C.

What cannot be parsed until more is declared (a class, a function's body, a default argument) is kept as a position.
"""

from __future__ import annotations

from typing import Final

from oclsema.syntax.nodes import (
    Attribute,
    Call,
    Cast,
    Declarator,
    Expr,
    FunctionOf,
    Member,
    Name,
    Node,
    TypeName,
)

# The words among a declaration's specifiers. The first two are the qualifiers of `model.types`.
CONST: Final = 1
VOLATILE: Final = 2
STATIC: Final = 8
EXTERN: Final = 16
INLINE: Final = 32
TYPEDEF: Final = 64
CONSTEXPR: Final = 128
FRIEND: Final = 256
VIRTUAL: Final = 512
EXPLICIT: Final = 1024
MUTABLE: Final = 2048
THREAD_LOCAL: Final = 4096
CONSTEVAL: Final = 8192

# Names


class Part(Node):
    """One step of a `Path`. Special names are spelt `~`, `operator+`, `operator new[]` and `operator` (conversion)."""

    def __init__(self, pos: int, name: str) -> None:
        self.pos = pos
        self.name = name
        self.arguments: list[Node] | None = None  # Each a `TypeId`, a `ValueArgument` or a `Spread`.
        self.type: Node | None = None  # The `Decltype` that stands for a name, or a conversion's `TypeId`.


class Path(Name):
    """A name that may be qualified or have template arguments, placed at its last part."""

    def __init__(self, parts: list[Part], rooted: bool) -> None:
        super().__init__(parts[-1].pos, parts[-1].name)
        self.parts = parts
        self.rooted = rooted
        self.qualified = rooted or len(parts) > 1
        self.arguments = parts[-1].arguments


class ValueArgument(Node):
    def __init__(self, pos: int, end: int, value: Expr) -> None:
        self.pos = pos
        self.end = end
        self.value = value


# Types and declarators


class Specifiers(Node):
    """The type is `words` (built in), or `base`: a `Path`, `Decltype`, `ClassHead` or `EnumHead`."""

    def __init__(self, pos: int) -> None:
        self.pos = pos
        self.flags = 0
        self.words: list[str] = []
        self.base: Node | None = None
        self.attributes: list[Attribute] = []
        self.macro = -1  # An undeclared name that can only be a macro.

    def has_type(self) -> bool:
        return self.base is not None or len(self.words) > 0


class Decltype(Node):
    """`word` is decltype, typeof or __underlying_type. `decltype(auto)` has no operand."""

    def __init__(self, pos: int, word: str, operand: Node | None) -> None:
        self.pos = pos
        self.word = word
        self.operand = operand


class ClassHead(Node):
    """`bases` and `body` are the positions of the `:` and the `{`, or -1."""

    def __init__(self, pos: int, union: bool, path: Path | None, attributes: list[Attribute]) -> None:
        self.pos = pos
        self.union = union
        self.path = path
        self.attributes = attributes
        self.bases = -1
        self.body = -1
        self.alone = False  # A `;` follows, so it declares the name here.


class EnumHead(Node):
    def __init__(self, pos: int, scoped: bool, path: Path | None, underlying: Specifiers | None, body: int) -> None:
        self.pos = pos
        self.scoped = scoped
        self.path = path
        self.underlying = underlying
        self.body = body


class Declared(Declarator):
    def __init__(self, pos: int) -> None:
        super().__init__(pos, "", [], [], None, None)
        self.path: Path | None = None
        self.pack = False
        self.constrained = False
        self.macro = -1
        self.bindings: list[Name] = []  # The names of a structured binding.

    def function(self) -> Parameters | None:
        first = self.derivations[0] if self.derivations else None
        return first if isinstance(first, Parameters) else None


class TypeId(TypeName):
    def __init__(self, spec: Specifiers, declared: Declared) -> None:
        super().__init__(spec.pos, [], declared)
        self.spec = spec
        self.declared = declared


class Indirection(Node):
    """`*`, `&` or `&&` by token kind; `owner` makes it a pointer to a member."""

    def __init__(self, pos: int, kind: int, qualifiers: int, owner: Path | None) -> None:
        self.pos = pos
        self.kind = kind
        self.qualifiers = qualifiers
        self.owner = owner


class Parameters(FunctionOf):
    def __init__(self, pos: int, items: list[TypeId], variadic: bool) -> None:
        super().__init__(pos, [], variadic)
        self.items = items
        self.qualifiers = 0
        self.reference = 0  # AMP or AND, for a member that takes only lvalues or only rvalues.
        self.result: TypeId | None = None


# Expressions


class Extension(Expr):
    """An expression that C lacks."""

    def children(self) -> list[Node]:
        """What is evaluated along with it."""
        return []


class Unparsed(Extension):
    """A default argument or default member initializer, read where it is used."""

    def __init__(self, pos: int) -> None:
        self.pos = pos


class Implied(Extension):
    """Stands for a call that nobody wrote: of a constructor, a destructor or a conversion."""

    def __init__(self, pos: int) -> None:
        self.pos = pos


class Word(Extension):
    """this, nullptr or __null."""

    def __init__(self, pos: int, word: str) -> None:
        self.pos = pos
        self.word = word


class Arguments(Extension):
    """A bracketed initializer, at its `(`."""

    def __init__(self, pos: int, items: list[Expr]) -> None:
        self.pos = pos
        self.items = items

    def children(self) -> list[Node]:
        return [*self.items]


class Construct(Extension):
    """`T{...}`, or `T(...)` with a built-in type. With a type's name that is a `Call`."""

    def __init__(self, pos: int, spec: Specifiers, initializer: Expr) -> None:
        self.pos = pos
        self.spec = spec
        self.initializer = initializer

    def children(self) -> list[Node]:
        return [self.initializer]


class Spread(Extension):
    """`pattern...`, at the dots."""

    def __init__(self, pos: int, pattern: Node) -> None:
        self.pos = pos
        self.pattern = pattern

    def children(self) -> list[Node]:
        return [self.pattern]


class Fold(Extension):
    """At the dots."""

    def __init__(self, pos: int, op: int, left: Expr | None, right: Expr | None) -> None:
        self.pos = pos
        self.op = op
        self.left = left
        self.right = right

    def children(self) -> list[Node]:
        return [side for side in (self.left, self.right) if side is not None]


class Query(Extension):
    """An operator that is a word: noexcept, typeid, `sizeof...`, a type trait or a built-in that takes types."""

    def __init__(self, pos: int, word: str, operands: list[Node]) -> None:
        self.pos = pos
        self.word = word
        self.operands = operands


class New(Extension):
    def __init__(self, pos: int, rooted: bool, placement: list[Expr], type_id: TypeId) -> None:
        self.pos = pos
        self.rooted = rooted
        self.placement = placement
        self.type_id = type_id
        self.array = False
        self.count: Expr | None = None
        self.initializer: Expr | None = None

    def children(self) -> list[Node]:
        return [node for node in (*self.placement, self.count, self.initializer) if node is not None]


class Delete(Extension):
    def __init__(self, pos: int, rooted: bool, array: bool, operand: Expr) -> None:
        self.pos = pos
        self.rooted = rooted
        self.array = array
        self.operand = operand

    def children(self) -> list[Node]:
        return [self.operand]


class Throw(Extension):
    def __init__(self, pos: int, operand: Expr | None) -> None:
        self.pos = pos
        self.operand = operand

    def children(self) -> list[Node]:
        return [] if self.operand is None else [self.operand]


class More(Extension):
    """The condition of a range-based `for`: whether `range` has more elements."""

    def __init__(self, pos: int, range: Expr) -> None:
        self.pos = pos
        self.range = range

    def children(self) -> list[Node]:
        return [self.range]


class Compound(Extension):
    """`({ ... })`, at the `(`."""

    def __init__(self, pos: int) -> None:
        self.pos = pos


class Capture(Node):
    def __init__(self, pos: int, name: str, by_reference: bool, initializer: Expr | None) -> None:
        self.pos = pos
        self.name = name
        self.by_reference = by_reference
        self.initializer = initializer


class Lambda(Extension):
    def __init__(self, pos: int, by_reference: bool, captures: list[Capture], signature: TypeId, body: int) -> None:
        self.pos = pos
        self.by_reference = by_reference  # The default capture is `&`.
        self.captures = captures
        self.signature = signature
        self.body = body
        self.header = -1  # The `<` of its template parameters. The signature needs them, so it is not yet read.

    def children(self) -> list[Node]:
        return [capture.initializer for capture in self.captures if capture.initializer is not None]


class Launch(Call):
    """`callee<<<configuration>>>(arguments)`; `opening` is the `<<<`."""

    def __init__(self, call: Call, opening: int, configuration: list[Expr]) -> None:
        super().__init__(call.pos, call.callee, call.arguments, call.end)
        self.opening = opening
        self.configuration = configuration


class Access(Member):
    def __init__(self, base: Expr, path: Path, arrow: bool) -> None:
        super().__init__(path.pos, base, path.name, arrow)
        self.path = path


class Conversion(Cast):
    """`word` is static_cast or one of its kin, or empty for the cast of C."""

    def __init__(self, pos: int, word: str, type_id: TypeId, operand: Expr) -> None:
        super().__init__(pos, type_id, operand)
        self.word = word
        self.type_id = type_id
