"""Answers the parser's questions from the current scope."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx.context import Cursor, Unit
from oclsema.cxx.nodes import Path
from oclsema.cxx.parse import cursor
from oclsema.cxx.symbols import (
    CLASS,
    OF_VARIABLE,
    TEMPLATE,
    Concept,
    Family,
    PackOf,
    Routine,
    Scope,
    Template,
    Unresolved,
)
from oclsema.cxx.types import A_TYPE, A_VALUE, Class, doubt
from oclsema.model.symbols import Symbol, Typedef
from oclsema.model.types import DEPENDENT


class ScopeOracle(cursor.Oracle):
    def __init__(self, cx: Unit) -> None:
        self.cx = cx

    def classify_name(self, name: str, pos: int) -> int:
        return kind_of(lookup.find(self.cx, name, pos))

    def classify(self, path: Path) -> int:
        cx = self.cx
        if path.parts[-1].type is not None:
            return cursor.VALUE if path.name == "operator" else cursor.TYPE
        if path.qualified:
            # The dots that expand a pack come later, and any error will be met again when the name is checked.
            outer = cx.enter(cx.frame.within(cx.frame.scope))
            cx.frame.quiet = cx.frame.unevaluated = True
            cx.frame.cursor = Cursor()
            kind = kind_of(lookup.last_step(cx, path))
            cx.frame = outer
        else:
            kind = self.classify_name(path.name, path.pos)
        if path.arguments is None:
            return kind
        return cursor.TYPE if kind == cursor.TYPE_TEMPLATE else cursor.VALUE if kind == cursor.VALUE_TEMPLATE else kind

    def is_member_template(self, name: str) -> bool:
        return name in self.cx.member_templates

    def is_enclosing_class(self, name: str) -> bool:
        cls = self.cx.frame.scope.home().owner
        return cls is not None and cls.identifier == name

    def enter(self, path: Path) -> None:
        cx = self.cx
        current = cx.frame.scope
        holder = lookup.qualifier(cx, path, True)
        if not isinstance(holder, Scope):
            stand_in = Class(path.parts[-2].name if len(path.parts) > 1 else "", path.pos, False, Scope(CLASS, current))
            stand_in.partial = stand_in.scope.open = True
            cx.frame.scope = stand_in.scope
            return
        overlay = Scope(TEMPLATE, holder)
        overlay.dependent = current.dependent or holder.dependent
        overlay.depth = max(current.depth, holder.depth)
        while current.kind == TEMPLATE and current.parent is not None:
            overlay.names = current.names | overlay.names
            current = current.parent
        cx.frame.scope = overlay


def kind_of(symbol: Symbol | None) -> int:
    if symbol is None:
        return cursor.UNKNOWN
    if isinstance(symbol, Typedef):
        return cursor.TYPE
    if isinstance(symbol, Family):
        generic = symbol.open or any(may_be_template(routine) for routine in symbol.routines)
        return cursor.VALUE_TEMPLATE if generic else cursor.VALUE
    if isinstance(symbol, Template):
        return cursor.VALUE_TEMPLATE if symbol.kind == OF_VARIABLE else cursor.TYPE_TEMPLATE
    if isinstance(symbol, PackOf):
        return (
            cursor.TYPE if symbol.kind == A_TYPE else cursor.VALUE if symbol.kind == A_VALUE else cursor.TYPE_TEMPLATE
        )
    if isinstance(symbol, Concept):
        return cursor.VALUE_TEMPLATE
    if isinstance(symbol, Unresolved):
        return cursor.DEPENDENT_NAME if doubt(symbol.type) is DEPENDENT else cursor.UNKNOWN
    return cursor.VALUE


def may_be_template(routine: Routine) -> bool:
    return routine.template is not None or routine.opaque or "partial" in routine.traits
