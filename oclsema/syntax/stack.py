"""The parser's stack, as the functions that build nodes see it, and the functions that only move values on it.

Each such function takes the stack and its rule's first frame, and leaves its result in that frame.
"""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from oclsema import limits
from oclsema.diagnostics.sink import Sink
from oclsema.preprocess.stream import TokenStream
from oclsema.syntax.brackets import Brackets
from oclsema.syntax.nodes import Broken, Expr, Node
from oclsema.syntax.vocabulary import Words

PLACEHOLDER: Final = Broken(-1)  # In a field that a later rule fills.
MOST_FRAMES: Final = 16 * limits.NESTING  # No level of nesting takes more.


class Frame:
    """One symbol. Frames are reused, so that a token allocates nothing; a field holds only what a rule put there."""

    def __init__(self) -> None:
        self.state: i64 = 0
        self.pos: i64 = 0  # Of its first token.
        self.depth: i64 = 0  # How deeply a walk over its nodes recurses.
        self.expr: Expr = PLACEHOLDER  # Apart from other values, to spare the commonest rules a type check.
        self.value: Any = None
        self.above: Frame = self  # The next on the stack, once there is one. It is quicker to reach than by index.


class Stack:
    def __init__(self, stream: TokenStream, sink: Sink, words: Words) -> None:
        self.stream = stream
        self.tokens = stream.tokens
        self.sink = sink
        self.words = words
        self.brackets = Brackets(stream.tokens)
        self.frames = [Frame()]
        self.top: i64 = 0
        self.base: i64 = 0  # Where the rule that is being reduced begins.
        self.ahead: i64 = 0  # The position of the token after that rule.
        self.finished: list[Node] = []  # Declarations at file scope, waiting to be handed over.
        self.interrupted = False  # The token ahead needs a second look.
        self.unended = False  # A ';' is missing before it.
        self.local_labels: list[tuple[int, str]] = []
        self.lost_names: set[str] = set()

    def grow(self, pos: int) -> None:
        if len(self.frames) > MOST_FRAMES:
            raise too_deep(pos)
        frame = self.frames[-1].above = Frame()
        self.frames.append(frame)

    def at(self, index: i64) -> Frame:
        return self.frames[self.base + index]

    def last(self) -> Frame:
        return self.frames[self.top]

    def length(self) -> i64:
        return self.top - self.base + 1

    def text(self, frame: Frame) -> str:
        return self.tokens[frame.pos].text

    def kind(self, frame: Frame) -> int:
        return self.tokens[frame.pos].kind

    def outermost(self) -> int:
        """Where the declaration at file scope begins. The two frames under it hold no tokens of their own."""
        return self.frames[min(self.top, 2)].pos

    def close_scope(self, start: i64) -> None:
        if self.words.close_scope(start):
            self.interrupted = True


def too_deep(pos: int) -> limits.LimitExceeded:
    return limits.LimitExceeded(f"the code nests more than {limits.NESTING} levels deep", pos)


def nest(frame: Frame, depth: i64) -> None:
    """Record that the frame's node stands one level above something of that depth."""
    if depth >= frame.depth:
        frame.depth = depth + 1
        if depth >= limits.NESTING:
            raise too_deep(frame.pos)


def give_expr(frame: Frame, expr: Expr) -> None:
    nest(frame, frame.depth)
    frame.expr = expr


def give(frame: Frame, node: Node) -> None:
    nest(frame, frame.depth)
    frame.value = node


def nothing(stack: Stack, frame: Frame) -> None:
    frame.value = None


def value(stack: Stack, frame: Frame) -> None:
    frame.value = frame.expr


def second(stack: Stack, frame: Frame) -> None:
    frame.value = stack.at(1).value


def text(stack: Stack, frame: Frame) -> None:
    frame.value = stack.text(frame)


def no_text(stack: Stack, frame: Frame) -> None:
    frame.value = ""


def no_items(stack: Stack, frame: Frame) -> None:
    frame.value = []


def first(stack: Stack, frame: Frame) -> None:
    frame.value = [frame.value]


def append(stack: Stack, frame: Frame) -> None:
    items: list[object] = frame.value
    items.append(stack.last().value)


def extend(stack: Stack, frame: Frame) -> None:
    items: list[object] = frame.value
    items.extend(stack.last().value)


def broken(stack: Stack, frame: Frame) -> None:
    frame.value = frame.expr = Broken(frame.pos)
