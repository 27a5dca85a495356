"""Parses OpenCL C, one declaration at a time."""

from __future__ import annotations

from mypy_extensions import i64

from oclsema.diagnostics.sink import Sink
from oclsema.options.target import Target
from oclsema.preprocess.stream import TokenStream
from oclsema.preprocess.tokens import NAME
from oclsema.syntax.automaton import advance
from oclsema.syntax.context import classify_unknown, read_in_context
from oclsema.syntax.nodes import Node
from oclsema.syntax.recovery import Recovery
from oclsema.syntax.stack import Stack
from oclsema.syntax.vocabulary import Words


class Parser:
    """`type_names` are the typedefs in scope at the start.

    `lost_names` gathers the names in text that was skipped after an error. That text may have declared them.
    """

    def __init__(
        self, stream: TokenStream, sink: Sink, target: Target, type_names: frozenset[str], start: int = 0
    ) -> None:
        self._stack = Stack(stream, sink, Words(type_names, target.version))
        self._recovery = Recovery(self._stack)
        self._pos: i64 = start
        self.lost_names = self._stack.lost_names

    def next_declaration(self) -> Node | None:
        """A `Declaration`, `FunctionDefinition`, `StaticAssert`, `Pragma`, `Asm` or `Broken`; None at the end."""
        stack = self._stack
        tokens, terminals, finished = stack.tokens, stack.words.terminals, stack.finished
        pos = self._pos
        while not finished and pos < len(tokens):
            token = tokens[pos]
            terminal: i64 = token.kind
            if terminal == NAME:
                known = terminals.get(token.text)
                terminal = classify_unknown(stack, pos) if known is None else known
            pos = advance(stack, terminal, pos, len(tokens))
            if pos < 0:
                pos = self._second_look(-1 - pos)
        self._pos = pos
        return finished.pop(0) if finished else None

    def _second_look(self, pos: int) -> int:
        """Deal with a token that was not taken, and say where to go on."""
        stack = self._stack
        if stack.interrupted:
            stack.interrupted = False
            if stack.unended:
                stack.unended = False
                self._recovery.end_definition(pos)
            return pos
        resume = read_in_context(stack, pos)
        return resume if resume >= 0 else self._recovery.recover(pos)
