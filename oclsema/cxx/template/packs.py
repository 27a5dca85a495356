"""Pack expansion: a pattern is read once to find the length of its packs, then once for each element."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oclsema.cxx.context import Cursor, Unit
from oclsema.cxx.symbols import BLOCK, DEPENDENT_NAME, ERROR_NAME, PackOf, Scope
from oclsema.diagnostics.catalog.cxx import INVALID_TEMPLATE
from oclsema.model.symbols import Symbol
from oclsema.syntax.nodes import Node


def element(cx: Unit, pack: PackOf, pos: int) -> Symbol:
    cursor = cx.frame.cursor
    if cursor is None:
        cx.error(INVALID_TEMPLATE, pos, f"'{pack.name}' is a pack: expand it with '...'")
        return ERROR_NAME
    if cursor.index < 0:
        cursor.length = max(cursor.length, len(pack.items))
        return DEPENDENT_NAME
    if cursor.index >= len(pack.items) or len(pack.items) < cursor.length:
        if pack.patterns or cx.frame.scope.dependent:
            cursor.open = True
            return DEPENDENT_NAME
        cx.error(INVALID_TEMPLATE, pos, f"'{pack.name}' is expanded along with a longer pack")
        return ERROR_NAME
    cursor.open = cursor.open or cursor.index in pack.patterns
    return pack.items[cursor.index]


def length(cx: Unit, pattern: Node, read: Callable[[Unit, Node], object]) -> int:
    """The length of the packs in a pattern, or -1 if it names none that we know."""
    outer = cx.enter(cx.frame.within(Scope(BLOCK, cx.frame.scope)))
    cursor = cx.frame.cursor = Cursor()
    cx.frame.scope.dependent = cx.frame.quiet = cx.frame.unevaluated = True
    read(cx, pattern)
    cx.frame = outer
    return cursor.length


def expand(cx: Unit, pattern: Node, read: Callable[[Unit, Node], object]) -> list[tuple[Any, bool]]:
    """Each element, and whether it is still a pattern for any number of them."""
    count = length(cx, pattern, read)
    frame = cx.frame
    outer = frame.cursor
    cursor = frame.cursor = Cursor()
    cursor.length = count
    elements: list[tuple[Any, bool]] = []
    for index in range(abs(count)):
        cursor.index, cursor.open = index, count < 0
        result = read(cx, pattern)
        elements.append((result, cursor.open))
    frame.cursor = outer
    return elements
