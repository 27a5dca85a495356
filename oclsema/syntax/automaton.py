"""Runs the tables that `compiler` made from the grammar."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from oclsema import resources
from oclsema.syntax import declarations, declarators, expressions, stack, statements
from oclsema.syntax.stack import Frame, Stack, append
from oclsema.syntax.vocabulary import NAME, NUMBER, TYPE_WORD

REDUCE: Final = 0x8000

# The rules that make up most of any unit, in the order of the tests in `advance`.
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
TABLE: Final[str] = _LOADED[0]
WIDTH: Final[i64] = _LOADED[1]
PRODUCTIONS: Final = [Production(length, column, action) for length, column, action in _LOADED[2]]


def _cell(state: i64, column: i64) -> i64:
    return ord(TABLE[state * WIDTH + column])


def advance(stack: Stack, terminal: i64, pos: i64, end: i64) -> i64:
    """Take this terminal, then the tokens before `end` up to an unknown word or a finished declaration.

    Gives the next position, or its complement if that token does not fit or a rule interrupts.
    Every token of every unit passes through this loop, so it keeps what it needs in locals.
    """
    table, width, productions = TABLE, WIDTH, PRODUCTIONS
    tokens, terminals, frames, finished = stack.tokens, stack.words.terminals, stack.frames, stack.finished
    height = stack.top
    top = frames[height]
    state = top.state
    while True:
        cell: i64 = ord(table[state * width + terminal])
        if cell >= REDUCE:
            production = productions[cell - REDUCE]
            base = height - production.length + 1
            below = frames[base - 1]
            if production.length == 0:
                height += 1
                _open_above(stack, below, pos)
            top = below.above
            common = production.common
            if common == 0:
                expressions.name(stack, top)
            elif common == 1:
                expressions.number(stack, top)
            elif common == 2:
                expressions.index(stack, top)
            elif common == 3:
                expressions.binary(stack, top)
            elif common == 4:
                expressions.next_expression(stack, top)
            elif common == 5:
                expressions.paren(stack, top)
            elif common == 6:
                expressions.assign(stack, top)
            elif common == 7:
                expressions.expression_statement(stack, top)
            elif common == 8:
                expressions.first_expression(stack, top)
            elif common == 9:
                expressions.member(stack, top)
            else:
                stack.base, stack.top, stack.ahead = base, height, pos
                _build(stack, top, production)
            height = base
            state = top.state = ord(table[below.state * width + production.column])
            if stack.interrupted:
                break
        elif cell == 0:
            break
        else:
            height += 1
            _open_above(stack, top, pos)
            top = top.above
            state = top.state = cell
            pos += 1
            if pos < end and not finished:
                token = tokens[pos]
                terminal = token.kind
                if terminal != NAME:
                    continue
                known = terminals.get(token.text)
                if known is not None:
                    terminal = known
                    continue
            stack.top = height
            return pos
    stack.top = height
    return -1 - pos


def feed(stack: Stack, terminal: i64, pos: i64) -> bool:
    """Reduce what the terminal completes, then shift it. False if it does not fit, or a rule interrupts."""
    return advance(stack, terminal, pos, 0) >= 0


def force(stack: Stack, terminal: int, pos: int) -> None:
    """Feed a terminal that is known to fit."""
    while not feed(stack, terminal, pos) and stack.interrupted:
        stack.interrupted = stack.unended = False


def _open_above(stack: Stack, top: Frame, pos: i64) -> None:
    if top.above is top:
        stack.grow(pos)
    top.above.pos = pos
    top.above.depth = 0


def _build(stack: Stack, frame: Frame, production: Production) -> None:
    part = frame
    for _ in range(production.length - 1):
        part = part.above
        frame.depth = max(frame.depth, part.depth)
    if production.common == 10:
        expressions.call(stack, frame)
    elif production.common == 11:
        append(stack, frame)
    elif production.action is not None:
        production.action(stack, frame)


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
