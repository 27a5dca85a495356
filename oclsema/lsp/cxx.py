"""What the editor needs of C++ that C's symbols do not have: scopes, members, and their spelling."""

from __future__ import annotations

from oclsema.cxx.symbols import Family, Namespace, Routine, Scope, Template
from oclsema.cxx.types import Class
from oclsema.model.symbols import Program, Symbol


def scoped_symbols(program: Program) -> list[Symbol]:
    """Those of each class and namespace that holds a function. They include the types, which `program` lacks."""
    scopes: dict[Scope, None] = {}
    for function in program.functions:
        scope = function.home if isinstance(function, Routine) else None
        while scope is not None and scope not in scopes:
            scopes[scope] = None
            scope = scope.parent
    return [symbol for scope in scopes for symbol in _symbols_of(scope)]


def members_of(type: Class) -> list[Symbol]:
    """Its own, then those of its bases."""
    members, classes = [], [type]
    for each in classes:
        members += _symbols_of(each.scope)
        classes += [bare for base in each.bases if isinstance(bare := base.type.bare, Class) and bare not in classes]
    return members


def heading_of(symbol: Symbol) -> str:
    """For a symbol that has no type to show."""
    if isinstance(symbol, Template):
        return f"template <{', '.join(symbol.names)}> {symbol.name}"
    return f"namespace {symbol.name}" if isinstance(symbol, Namespace) else ""


def _symbols_of(scope: Scope) -> list[Symbol]:
    return [
        each
        for symbol in scope.names.values()
        for each in (symbol.routines if isinstance(symbol, Family) else [symbol])
    ]
