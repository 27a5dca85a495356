"""Runs the tables that `compiler` made from the grammar."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from oclsema import limits, resources
from oclsema.syntax import declarations, declarators, expressions, stack, statements
from oclsema.syntax.stack import Frame, Stack, append, too_deep
from oclsema.syntax.vocabulary import NUMBER, TYPE_WORD

REDUCE: Final = 0x8000
MOST_FRAMES: Final = 16 * limits.NESTING  # No level of nesting takes more.

# The rules that make up most of any unit, in the order of the tests in `_reduce`.
COMMON: Final = (
    "name number index binary next_expression paren assign expression_statement first_expression member call append"
)


class Production:
    def __init__(self, length: int, column: int, action: str) -> None:
        self.length: i64 = length
        self.column: i64 = column
        self.common: i64 = _COMMON.get(action, -1)
        self.action: Callable[[Stack, Frame], None] | None = None
        for module in (expressions, declarations, declarators, statements, stack):
            self.action = self.action or getattr(module, action, None)


_COMMON: Final = {action: index for index, action in enumerate(COMMON.split())}
_LOADED: Final = resources.load(resources.PARSER)
TABLE: Final[bytes] = _LOADED[0]
WIDTH: Final[i64] = _LOADED[1]
PRODUCTIONS: Final = [Production(length, column, action) for length, column, action in _LOADED[2]]


def _cell(state: i64, column: i64) -> i64:
    at = (state * WIDTH + column) * 2
    return i64(TABLE[at]) | i64(TABLE[at + 1]) << 8


def feed(stack: Stack, terminal: i64, pos: i64) -> bool:
    """Reduce what the terminal completes, then shift it. False if it does not fit, or a rule interrupts."""
    top = stack.last()
    while True:
        cell = _cell(top.state, terminal)
        if cell < REDUCE:
            if cell == 0:
                return False
            _push(stack, top, pos).state = cell
            return True
        stack.ahead = pos
        top = _reduce(stack, PRODUCTIONS[cell - REDUCE])
        if stack.interrupted:
            return False


def force(stack: Stack, terminal: int, pos: int) -> None:
    """Feed a terminal that is known to fit."""
    while not feed(stack, terminal, pos) and stack.interrupted:
        stack.interrupted = stack.unended = False


def _push(stack: Stack, top: Frame, pos: i64) -> Frame:
    stack.top += 1
    if top.above is top:
        if stack.top > MOST_FRAMES:
            raise too_deep(pos)
        stack.grow()
    frame = top.above
    frame.pos = pos
    frame.depth = 0
    return frame


def _reduce(stack: Stack, production: Production) -> Frame:
    base = stack.base = stack.top - production.length + 1
    below = stack.frames[base - 1]
    frame = below.above if production.length else _push(stack, below, stack.ahead)
    common = production.common
    if common == 0:
        expressions.name(stack, frame)
    elif common == 1:
        expressions.number(stack, frame)
    elif common == 2:
        expressions.index(stack, frame)
    elif common == 3:
        expressions.binary(stack, frame)
    elif common == 4:
        expressions.next_expression(stack, frame)
    elif common == 5:
        expressions.paren(stack, frame)
    elif common == 6:
        expressions.assign(stack, frame)
    elif common == 7:
        expressions.expression_statement(stack, frame)
    elif common == 8:
        expressions.first_expression(stack, frame)
    elif common == 9:
        expressions.member(stack, frame)
    else:
        part = frame
        for _ in range(production.length - 1):
            part = part.above
            frame.depth = max(frame.depth, part.depth)
        if common == 10:
            expressions.call(stack, frame)
        elif common == 11:
            append(stack, frame)
        elif production.action is not None:
            production.action(stack, frame)
    stack.top = base
    frame.state = _cell(below.state, production.column)
    return frame


class Trial:
    """Follows terminals through the states without building anything, from the stack cut down to `top`."""

    def __init__(self, stack: Stack, top: int) -> None:
        self.frames = stack.frames
        self.top = top
        self.pushed: list[int] = []

    def take(self, terminal: int) -> bool:
        """After a refusal, the trial is as it was."""
        top, pushed = self.top, self.pushed.copy()
        while True:
            cell = _cell(pushed[-1] if pushed else self.frames[top].state, terminal)
            if cell < REDUCE:
                break
            production = PRODUCTIONS[cell - REDUCE]
            popped = min(int(production.length), len(pushed))
            del pushed[len(pushed) - popped :]
            top -= production.length - popped
            pushed.append(_cell(pushed[-1] if pushed else self.frames[top].state, production.column))
        if cell != 0:
            pushed.append(cell)
            self.top, self.pushed = top, pushed
        return cell != 0

    def in_brackets(self) -> bool:
        """After a `;`, whether that only ended a part of a `for`."""
        return self._allows(NUMBER) and not self._allows(TYPE_WORD)

    def _allows(self, terminal: int) -> bool:
        top, pushed = self.top, self.pushed
        allowed = self.take(terminal)
        self.top, self.pushed = top, pushed
        return allowed

    def take_all(self, terminals: list[int]) -> bool:
        return all(self.take(terminal) for terminal in terminals)


def fits(stack: Stack, terminal: int) -> bool:
    """Whether the terminal may come next."""
    return _cell(stack.last().state, terminal) != 0 and Trial(stack, stack.top).take(terminal)
