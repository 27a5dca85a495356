"""What a name refers to.

A template is read again long after it was written, so a name is seen only from positions after its declaration.
"""

from __future__ import annotations

from oclsema.cxx import library
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes
from oclsema.cxx.nodes import Decltype, Part, Path
from oclsema.cxx.symbols import (
    CLASS,
    ERROR_NAME,
    TEMPLATE,
    UNMODELLED_NAME,
    Family,
    Namespace,
    PackOf,
    Routine,
    Scope,
    Space,
    Tag,
    Template,
    Unresolved,
)
from oclsema.cxx.template import arguments, instances, packs
from oclsema.cxx.types import (
    Class,
    Dependent,
    Enumeration,
    Pack,
    Reference,
    TemplateName,
    doubt,
    key,
    keys,
    shown,
)
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, UNDECLARED_NAME, UNKNOWN_TYPE
from oclsema.diagnostics.catalog.values import NO_SUCH_MEMBER
from oclsema.model.operand import Operand
from oclsema.model.symbols import NOWHERE, Enumerator, Symbol, Typedef
from oclsema.model.types import DEPENDENT, ERROR, UNMODELLED, Array, Pointer, Type
from oclsema.overload import WRONG_SIDE
from oclsema.sema.spelling import suggest


def find(cx: Unit, name: str, pos: int, types_only: bool = False) -> Symbol | None:
    """Unqualified lookup."""
    scope: Scope | None = cx.frame.scope
    used: list[Scope] | None = None
    hidden = False
    while scope is not None:
        if scope.used is not None:
            used = scope.used if used is None else used + scope.used
        if isinstance(scope, Space):
            symbol = in_space(cx, scope, name, pos, types_only)
            if used is not None:
                for other in nominated(used):
                    if other is not scope and encloses(scope, other):
                        symbol = merge(symbol, in_space(cx, other, name, pos, types_only))
        elif scope.kind == CLASS and scope.owner is not None:
            symbol = in_class(cx, scope.owner, name, True, types_only)
            hidden = hidden or scope.owner.partial
        elif scope.kind == TEMPLATE:
            symbol = scope.names.get(name)
            if types_only and isinstance(symbol, Enumerator):
                symbol = None
        else:
            symbol = in_scope(scope, name, pos, types_only)
        if symbol is not None:
            return UNMODELLED_NAME if hidden and is_out_of_reach(cx, symbol) else symbol
        scope = scope.parent
    return None


def in_scope_chain(cx: Unit, name: str) -> Symbol | None:
    """Lookup of a name that we made up, which no base class or library can have."""
    scope: Scope | None = cx.frame.scope
    while scope is not None and name not in scope.names:
        scope = scope.parent
    return None if scope is None else scope.names[name]


def is_out_of_reach(cx: Unit, symbol: Symbol) -> bool:
    """Functions that cannot be called from here. In a class with unknown members, one of those is likelier meant."""
    if not isinstance(symbol, Family):
        return False
    return all(routine.owner is None and cx.targets.preference(routine) <= WRONG_SIDE for routine in symbol.routines)


def in_scope(scope: Scope, name: str, pos: int, types_only: bool) -> Symbol | None:
    symbol = scope.names.get(name)
    if symbol is None:
        return None
    if symbol.pos > pos or (types_only and not isinstance(symbol, (Typedef, Namespace, Template, PackOf, Unresolved))):
        symbol = None if scope.tags is None else scope.tags.get(name)
    return symbol


def in_space(cx: Unit, space: Space, name: str, pos: int, types_only: bool = False) -> Symbol | None:
    """The user's declaration hides the library's, unless both are functions."""
    if space.asked is not None and name not in space.asked:
        space.asked.add(name)
        library.load(cx, space, name)
    symbol = in_scope(space, name, pos, types_only)
    for inner in space.inline:
        symbol = merge(symbol, in_space(cx, inner, name, pos, types_only))
    if space.twin is not None and (symbol is None or isinstance(symbol, Family)):
        return merge(symbol, in_space(cx, space.twin, name, pos, types_only))
    return symbol


def merge(first: Symbol | None, second: Symbol | None) -> Symbol | None:
    if first is None or second is None or first is second:
        return first or second
    if isinstance(first, Family) and isinstance(second, Family):
        both = Family(first.name, first.pos, first.routines + [r for r in second.routines if r not in first.routines])
        both.open = first.open or second.open
        return both
    return second if first.pos == NOWHERE and second.pos != NOWHERE else first


def nominated(used: list[Scope]) -> list[Space]:
    """The namespaces of using-directives, and of the directives in those."""
    spaces: list[Space] = []
    queue = list(used)
    for scope in queue:
        if isinstance(scope, Space) and scope not in spaces:
            spaces.append(scope)
            queue += scope.used or []
    return spaces


def encloses(outer: Space, inner: Space) -> bool:
    scope: Scope | None = inner
    while scope is not None and scope is not outer and scope is not outer.twin:
        scope = scope.parent
    return scope is not None


def in_class(cx: Unit, cls: Class, name: str, unqualified: bool = False, types_only: bool = False) -> Symbol | None:
    symbol = in_scope(cls.scope, name, 1 << 40, types_only)
    if symbol is not None or not cls.bases:
        return symbol
    for base in classes.ancestors(cls, unqualified):
        symbol = in_scope(base.scope, name, 1 << 40, types_only)
        if symbol is not None:
            return symbol
    return None


def inside(cx: Unit, scope: Scope, name: str, pos: int, types_only: bool = False) -> Symbol | None:
    """Qualified lookup."""
    if isinstance(scope, Space):
        symbol = in_space(cx, scope, name, pos, types_only)
        if symbol is None:
            for other in nominated(scope.used or []):
                symbol = merge(symbol, in_space(cx, other, name, pos, types_only))
        return symbol
    return scope.names.get(name) if scope.owner is None else in_class(cx, scope.owner, name, False, types_only)


def may_hold(cx: Unit, scope: Scope, name: str) -> bool:
    """Whether the scope may declare a name that we did not find in it."""
    if scope.open or (scope.owner is not None and scope.owner.partial):
        return True
    spaces = nominated([scope, *(scope.used or [])])
    return any(space.open or cx.library.may_declare(space.prefix + name) for space in spaces)


def undeclared(cx: Unit, name: str, pos: int, as_type: bool = False) -> Symbol:
    """Report a name that unqualified lookup did not find, unless something that we did not read may declare it."""
    scope: Scope | None = cx.frame.scope
    known: list[str] = []
    excused = not cx.all_read
    while scope is not None and not excused:
        excused = may_hold(cx, scope, name)
        known += scope.names
        scope = scope.parent
    if excused:
        return UNMODELLED_NAME
    if as_type:
        finding = cx.error(UNKNOWN_TYPE, pos, f"unknown type name '{name}'")
    else:
        finding = cx.error(UNDECLARED_NAME, pos, f"'{name}' is not declared")
    finding.subject = name
    if not cx.frame.quiet:
        suggest(finding, name, known)
    return ERROR_NAME


def no_member(cx: Unit, scope: Scope, name: str, pos: int) -> Symbol:
    cls = scope.owner
    if may_hold(cx, scope, name) or (cls is None and not cx.all_read):
        return UNMODELLED_NAME
    if cls is not None and not cls.started:
        cx.error(INCOMPLETE_TYPE, pos, f"{shown(cls)} is not defined, so it has no member '{name}'")
    else:
        owner = shown(cls) if cls is not None else f"'{scope.name}'" if scope.name else "the global namespace"
        finding = cx.error(NO_SUCH_MEMBER, pos, f"{owner} has no member '{name}'")
        if not cx.frame.quiet:
            suggest(finding, name, scope.names)
    return ERROR_NAME


def qualifier(cx: Unit, path: Path, declaring: bool = False) -> Scope | Type:
    """The scope that holds the last part of a qualified name, or else a type that says why there is none.

    When `declaring`, a template with its own parameters as arguments means the class as it was written.
    """
    holder: Scope | Type | None = None
    if path.rooted:
        holder = cx.globals if path.pos < cx.tokens.user_end else cx.globals.twin
    for index in range(len(path.parts) - 1):
        part = path.parts[index]
        symbol = with_arguments(cx, step(cx, holder, part, True), part)
        bare = symbol.type.bare
        if isinstance(symbol, Namespace):
            holder = symbol.space
        elif cx.frame.quiet and cx.frame.failure and cx.frame.body is None:
            holder = ERROR  # Substitution stops at its first failure, so what comes after may rely on it.
        elif isinstance(bare, Class) and (not bare.dependent or (declaring and bare.started)):
            classes.complete(cx, bare, part.pos)
            holder = bare.scope
        elif isinstance(bare, Enumeration):
            holder = bare.scope
        elif doubt(bare) is not None:
            holder = bare
        else:
            cx.error(NO_SUCH_MEMBER, part.pos, f"{shown(symbol.type)} is not a class or a namespace")
            holder = ERROR
    assert holder is not None
    return holder


def step(cx: Unit, holder: Scope | Type | None, part: Part, types_only: bool, as_type: bool = False) -> Symbol:
    """What one part of a name means, without its arguments."""
    name = part.name
    if isinstance(part.type, Decltype):
        return Typedef("", building.decltype(cx, part.type), NOWHERE)
    if isinstance(holder, Type):
        vague = doubt(holder) or UNMODELLED
        return Unresolved(Dependent(f"{holder}::{name}", f"{key(holder)}::{name}") if vague is DEPENDENT else vague)
    if holder is None:
        symbol = find(cx, name, part.pos, types_only) or undeclared(cx, name, part.pos, as_type)
    else:
        symbol = inside(cx, holder, name, part.pos, types_only) or no_member(cx, holder, name, part.pos)
    return packs.element(cx, symbol, part.pos) if isinstance(symbol, PackOf) else symbol


def last_step(cx: Unit, path: Path, types_only: bool = False, as_type: bool = False) -> Symbol:
    return step(cx, qualifier(cx, path) if path.qualified else None, path.parts[-1], types_only, as_type)


def resolve(cx: Unit, path: Path, types_only: bool = False, as_type: bool = False) -> Symbol:
    """What a whole name means. The arguments of a function template are left to its use."""
    return with_arguments(cx, last_step(cx, path, types_only, as_type), path.parts[-1])


def template_of(symbol: Symbol) -> Template | None:
    """Inside a class template, its name also means the template."""
    if isinstance(symbol, Tag) and isinstance(symbol.type, Class):
        return symbol.type.template
    return symbol if isinstance(symbol, Template) else None


def with_arguments(cx: Unit, symbol: Symbol, part: Part) -> Symbol:
    if part.arguments is None or isinstance(symbol, Family):
        return symbol
    given = arguments.evaluate(cx, part.arguments)
    template = template_of(symbol)
    if template is not None:
        return instances.apply(cx, template, given, part.pos)
    if isinstance(symbol.type, Dependent):
        return Unresolved(Dependent(symbol.type.name + "<...>", f"{symbol.type.key}<{keys(given)}>"))
    return symbol if isinstance(symbol, Unresolved) else UNMODELLED_NAME


def by_arguments(cx: Unit, name: str, operands: list[Operand], found: list[Routine]) -> list[Routine]:
    """`found`, with the functions in the namespaces of the operands' types and the friends of their classes."""
    queue = [operand.value for operand in operands]
    seen: list[Type | Space] = []
    more: list[Routine] = []
    for type in queue:
        bare = type.bare
        if isinstance(bare, Pointer):
            queue.append(bare.pointee)
        elif isinstance(bare, Array):
            queue.append(bare.element)
        elif isinstance(bare, Reference):
            queue.append(bare.referent)
        elif isinstance(bare, Pack):
            queue += bare.items
        elif isinstance(bare, (Class, Enumeration)) and bare not in seen:
            seen.append(bare)
            if isinstance(bare, Class):
                if any(operand.value is bare for operand in operands):
                    classes.complete(cx, bare, NOWHERE)
                queue += [base.type for base in bare.bases]
                queue += [argument for argument in bare.arguments if not isinstance(argument, TemplateName)]
                more += [friend for friend in bare.friends if friend.name == name]
            outer = bare.scope.parent.home().owner if bare.scope.parent is not None else None
            if outer is not None:
                more += [friend for friend in outer.friends if friend.name == name]
            space = bare.scope.namespace()
            while isinstance(space.parent, Space) and space in space.parent.inline:
                space = space.parent
            if space is cx.globals.twin:
                space = cx.globals
            if space not in seen:
                seen.append(space)
                symbol = in_space(cx, space, name, 1 << 40)
                if isinstance(symbol, Family):
                    more += symbol.routines
    return list(dict.fromkeys(found + more)) if more else found


def declare(scope: Scope, symbol: Symbol) -> None:
    """Bind a name. A class that it hides can still be named with `struct`."""
    known = scope.names.get(symbol.name)
    hides = isinstance(known, Tag) and not isinstance(symbol, Typedef)
    hidden = isinstance(symbol, Tag) and known is not None and not isinstance(known, (Typedef, Template, Unresolved))
    if known is not None and (hides or hidden):
        if scope.tags is None:
            scope.tags = {}
        scope.tags[symbol.name] = known if hides else symbol
    if not hidden:
        scope.names[symbol.name] = symbol
