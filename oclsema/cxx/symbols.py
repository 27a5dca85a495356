"""What C++ names are declared as, and the scopes that hold them."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.nodes import ClassHead, Declared, Lambda, Specifiers, TypeId
from oclsema.cxx.types import OVERLOADED, Class, Parameter, in_cxx, referent, spell_arguments, unknown_from
from oclsema.model.operand import KNOWN, LVALUE, STATIC, Operand, lvalue
from oclsema.model.symbols import NOWHERE, Function, Symbol, Typedef, Variable
from oclsema.model.types import DEPENDENT, ERROR, UNMODELLED, VOID, Signature, Type
from oclsema.syntax.nodes import Expr, Node

# Kinds of scope.
NAMESPACE: Final = 0
CLASS: Final = 1
ENUM: Final = 2
TEMPLATE: Final = 3
BLOCK: Final = 4

# Kinds of function.
ORDINARY: Final = 0
CONVERSION: Final = 1
DESTRUCTOR: Final = 2
CONSTRUCTOR: Final = 3

# Special members.
NOT_SPECIAL: Final = 0
DEFAULT_CONSTRUCT: Final = 1
COPY_CONSTRUCT: Final = 2
MOVE_CONSTRUCT: Final = 3
COPY_ASSIGN: Final = 4
MOVE_ASSIGN: Final = 5
DESTROY: Final = 6

# How far a function's body has been read.
UNREAD: Final = 0
WANTED: Final = 1
READ: Final = 2

# Kinds of template.
OF_CLASS: Final = 0
OF_ALIAS: Final = 1
OF_VARIABLE: Final = 2
OF_FUNCTION: Final = 3
OF_UNKNOWN: Final = 4  # A template template parameter or a library's opaque class. Its type says which.


class Scope:
    def __init__(self, kind: int, parent: Scope | None, name: str = "") -> None:
        self.kind = kind
        self.parent = parent
        self.names: dict[str, Symbol] = {}
        self.name = name
        self.owner: Class | None = None
        self.dependent: bool = parent is not None and parent.dependent
        self.depth: int = 0 if parent is None else parent.depth  # Unbound lists of template parameters around it.
        self.used: list[Scope] | None = None  # Namespaces that `using namespace` brought in.
        self.tags: dict[str, Symbol] | None = None  # Classes that a function or variable of the same name hides.
        self.arguments: list[Type] | None = None  # What a TEMPLATE scope binds, and to what.
        self.parameters: list[TemplateParameter] | None = None
        self.doubtful = False  # Something that it binds, or the type of that, is unknown.
        self.open = False  # It may hold names that we did not see declared.

    def home(self) -> Scope:
        """Where a declaration made here belongs."""
        scope = self
        while scope.kind == TEMPLATE and scope.parent is not None:
            scope = scope.parent
        return scope

    def namespace(self) -> Space:
        scope = self
        while not isinstance(scope, Space):
            assert scope.parent is not None
            scope = scope.parent
        return scope

    def move_into(self, parent: Scope) -> None:
        self.parent = parent
        self.dependent = parent.dependent
        self.depth = parent.depth


class Space(Scope):
    """The scope of a namespace."""

    def __init__(self, parent: Scope | None, name: str, prefix: str) -> None:
        super().__init__(NAMESPACE, parent, name)
        self.prefix = prefix  # Its qualified name and `::`.
        self.twin: Space | None = None  # The library's namespace of this name. Its text never sees the user's.
        self.asked: set[str] | None = None  # In the library's, the names already sought in the tables.
        self.inline: list[Space] = []
        self.friends: dict[str, list[Routine]] = {}  # Declared only as friends, so far.
        self.anonymous = False


class Namespace(Symbol):
    def __init__(self, name: str, pos: int, space: Space) -> None:
        super().__init__(name, VOID, pos)
        self.space = space


class Tag(Typedef):
    """The name of a class or an enumeration."""


class Unresolved(Symbol):
    """A name with no answer. Its type says why."""

    def __init__(self, type: Type) -> None:
        super().__init__("", type, NOWHERE)
        self.operand = unknown_from(type)


class Concept(Unresolved):
    """Whether a type satisfies it is left unknown."""

    def __init__(self, name: str, pos: int) -> None:
        super().__init__(UNMODELLED)
        self.name = name
        self.pos = pos


class PackOf(Symbol):
    """A pack of template or function parameters. An item in `patterns` stands for any number of its kind."""

    def __init__(self, name: str, kind: int, items: list[Symbol], patterns: list[int]) -> None:
        super().__init__(name, VOID, NOWHERE)
        self.kind = kind
        self.items = items
        self.patterns = patterns


class Default:
    """An initializer that is read where it is used."""

    def __init__(self, pos: int, scope: Scope) -> None:
        self.pos = pos
        self.scope = scope
        self.reading = False  # So that one that uses itself ends.

    def within(self, scope: Scope) -> Default:
        return Default(self.pos, scope)


class Object(Variable):
    """A variable, a parameter or a data member."""

    def __init__(self, name: str, type: Type, pos: int) -> None:
        super().__init__(name, type, pos)
        self.operand = lvalue(referent(type))
        self.owner: Class | None = None
        self.first = pos  # Its name in its first declaration, among the tokens even if it is built in.
        self.function: Routine | None = None  # Whose local it is.
        self.field = False
        self.mutable = False
        self.lasting = False  # It has static or thread storage.
        self.thread_local = False
        self.constexpr = False
        self.defined = False
        self.dynamic = False  # Code must run to initialize it.
        self.default: Default | None = None  # A member's initializer.
        self.pending: Default | None = None  # The initializer of an instance, which waits until it is used.
        self.memory = ""  # Where it lives, as `Targets` says.


class Definition:
    """Where a body is. `names` are the template parameters as it calls them, outermost list first."""

    def __init__(self, start: int, declared: Declared, scope: Scope, names: list[list[str]]) -> None:
        self.start = start
        self.declared = declared
        self.scope = scope
        self.names = names


class Routine(Function):
    """A function, a function template (`template` is set) or one of its instances (`pattern` is set)."""

    def __init__(self, name: str, signature: Signature, pos: int, home: Scope) -> None:
        super().__init__(name, signature, pos)
        self.home = home
        self.first = pos  # Its name in its first declaration, among the tokens even if it is built in.
        self.owner = home.owner
        self.kind = ORDINARY
        self.special = NOT_SPECIAL
        self.method = False  # It has a `this`.
        self.qualifiers = 0
        self.reference = 0
        self.explicit = False
        self.constexpr = False
        self.immediate = False  # It is consteval, so it is never called when the program runs.
        self.c_linkage = False
        self.virtual = False
        self.deleted = False
        self.why_deleted = ""  # If it is for its target.
        self.defaulted = False  # At its first declaration, or by not being declared at all.
        self.implicit = False
        self.opaque = False  # From a table that gives only its name.
        self.dependent = home.dependent
        self.instantiated = False
        self.doubtful = False  # Whether this instance exists depends on something that we do not model.
        self.forced = False  # By an explicit instantiation.
        self.elsewhere = False  # `extern template` leaves it to another unit.
        self.placeholder: Type | None = None  # The return type as written, if it has `auto`.
        self.defaults: dict[int, Default] = {}
        self.definition: Definition | None = None
        self.progress = UNREAD
        self.empty = False  # Its body has no statement, and initializes nothing by arguments.
        self.constant = False  # A constructor that gives every member a constant.
        self.origin: Origin | None = None
        self.template: Template | None = None
        self.pattern: Routine | None = None
        self.arguments: list[Type] = []
        self.callees: list[Routine] = []  # Of a constructor or a defaulted member: those for its bases and members.
        self.closure: Lambda | None = None
        self.enclosing: Routine | None = None  # Of a lambda.
        self.captured_this: Type | None = None
        self.scopes: dict[int, Scope] = {}  # Of each full expression, so that a constexpr body can be run.

        # For `Targets`.
        self.target = ""
        self.written_target = ""
        self.invalid = False  # It clashes with another, so it is left undeclared.
        self.device_type = ""

    def qualified_name(self) -> str:
        if self.closure is not None:
            return "(lambda)" if self.enclosing is None else f"(lambda in {self.enclosing.qualified_name()})"
        name = self.name + (spell_arguments(self.arguments) if self.pattern is not None else "")
        if self.owner is not None:
            return in_cxx(f"{self.owner}::{name}")
        return in_cxx(self.home.prefix + name if isinstance(self.home, Space) else name)


class Family(Symbol):
    """The functions of one name in one scope."""

    def __init__(self, name: str, pos: int, routines: list[Routine]) -> None:
        super().__init__(name, OVERLOADED, pos)
        self.routines = routines
        self.open = False  # A using-declaration adds others that we do not know.


class TemplateParameter:
    def __init__(self, name: str, parameter: Parameter, type_id: TypeId | None) -> None:
        self.name = name
        self.parameter = parameter
        self.type_id = type_id  # Of a value.
        self.type: Type = DEPENDENT
        self.default: Node | None = None
        self.constrained = False


class Template(Symbol):
    """A template or a partial specialization. `scope` is the one around its parameters."""

    def __init__(self, name: str, pos: int, kind: int, parameters: list[TemplateParameter], scope: Scope) -> None:
        super().__init__(name, UNMODELLED, pos)
        self.kind = kind
        self.parameters = parameters
        self.scope = scope
        self.names = [parameter.name for parameter in parameters]  # As its definition calls them.
        self.head: ClassHead | None = None
        self.spec: Specifiers | None = None
        self.declared: Declared | None = None
        self.initializer = -1
        self.instances: dict[str, Symbol] = {}  # By the keys of their arguments.
        self.applications: dict[str, Symbol] = {}  # The same, by the arguments as given, before any defaults.
        self.failures: dict[str, str] = {}
        self.partials: list[Template] = []
        self.written: list[Node] = []  # The arguments of a partial specialization, and what they come to.
        self.patterns: list[Type] = []
        self.constrained = False  # By concepts, which we read but do not evaluate.
        self.specialized = False  # It has an explicit specialization.


class Header:
    """The `template <...>` lists before a declaration. An explicit instantiation has none."""

    def __init__(self) -> None:
        self.lists: list[list[TemplateParameter]] = []
        self.extern = False
        self.constrained = False

    def own(self, home: Scope) -> list[TemplateParameter]:
        """The parameters of what is declared, as against those of the classes around it."""
        last = self.lists[-1] if self.lists else []
        return last if last and last[0].parameter.depth >= home.depth else []

    def names(self) -> list[list[str]]:
        return [[parameter.name for parameter in parameters] for parameters in self.lists if parameters]


class Origin:
    """Why a template is being instantiated."""

    def __init__(self, pos: int, subject: Symbol | Type, outer: Origin | None) -> None:
        self.pos = pos
        self.subject = subject
        self.outer = outer
        self.doubtful: bool = (isinstance(subject, Routine) and subject.doubtful) or (
            outer is not None and outer.doubtful
        )
        self.depth: int = 1 if outer is None else outer.depth + 1

    def describe(self) -> str:
        subject = self.subject
        if isinstance(subject, Routine):
            return subject.qualified_name()
        return subject.name if isinstance(subject, Symbol) else in_cxx(str(subject))


class Overloaded(Operand):
    """The name of several functions, or of a template, which its use must choose among."""

    def __init__(self, node: Expr, routines: list[Routine], explicit: list[Type] | None) -> None:
        super().__init__(OVERLOADED)
        self.node = node
        self.routines = routines
        self.explicit = explicit
        self.name = ""
        self.object: Operand | None = None
        self.by_argument = False  # The namespaces of a call's arguments are searched too.
        self.resolves = False  # Even one function goes through overload resolution, as an operator does.
        self.open = False  # There may be more functions than these.


class FunctionValue(Operand):
    """One function, or its address."""

    def __init__(self, type: Type, routine: Routine) -> None:
        super().__init__(type, KNOWN | STATIC | (LVALUE if type is routine.signature else 0))
        self.routine = routine


class TypeValue(Operand):
    """A type's name in an expression, where it can only be called."""


class Standing(Operand):
    """A template's value parameter. Passed on as an argument, it is again what it stands for."""

    def __init__(self, operand: Operand, argument: Type) -> None:
        super().__init__(operand.type, KNOWN | (LVALUE | STATIC if operand.flags & LVALUE else 0), operand.number)
        self.argument = argument


class Held(Operand):
    """A local variable of a constexpr function that is being run."""

    def __init__(self, variable: Object, number: int | float | None) -> None:
        super().__init__(variable.operand.type, LVALUE | KNOWN, number)
        self.variable = variable


class Constructed(Operand):
    def __init__(self, type: Type, flags: int, constructor: Routine) -> None:
        super().__init__(type, flags)
        self.constructor = constructor


class Braced(Operand):
    """`{...}`. Each item has its designator's name, or "" without one, or "?" for one that is not a plain member."""

    def __init__(self, type: Type, flags: int, items: list[Operand], designators: list[str]) -> None:
        super().__init__(type, flags)
        self.items = items
        self.designators = designators


UNMODELLED_NAME: Final = Unresolved(UNMODELLED)
DEPENDENT_NAME: Final = Unresolved(DEPENDENT)
ERROR_NAME: Final = Unresolved(ERROR)
