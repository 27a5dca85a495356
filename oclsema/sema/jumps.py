"""Where `break`, `continue`, `case` and `goto` may stand, within one function."""

from __future__ import annotations

from oclsema.diagnostics.catalog.statements import DUPLICATE_LABEL, MISPLACED_JUMP, UNDECLARED_LABEL
from oclsema.diagnostics.sink import Sink
from oclsema.model.types import Scalar
from oclsema.sema.folding import wrap
from oclsema.sema.spelling import suggest


class Cases:
    """The labels of one switch, by value."""

    def __init__(self, type: Scalar | None) -> None:
        self.type = type  # The promoted type of the control, if it has a valid one.
        self.values: dict[int | None, int] = {}  # None is `default`.
        self.ranges: list[tuple[int, int, int]] = []


class Jumps:
    def __init__(self, sink: Sink) -> None:
        self.sink = sink
        self.loops = 0
        self.switches: list[Cases] = []
        self.labels: dict[str, int] = {}
        self.gotos: list[tuple[str, int]] = []
        self.enclosures: list[tuple[int, int]] = []  # Spans that no goto may enter.

    def check_break(self, pos: int) -> None:
        if not self.loops and not self.switches:
            self.sink.report(MISPLACED_JUMP, pos, "'break' is not in a loop or a switch")

    def check_continue(self, pos: int) -> None:
        if not self.loops:
            self.sink.report(MISPLACED_JUMP, pos, "'continue' is not in a loop")

    def in_switch(self, pos: int, word: str) -> bool:
        if not self.switches:
            self.sink.report(MISPLACED_JUMP, pos, f"'{word}' is not in a switch")
        return bool(self.switches)

    def add_default(self, pos: int) -> None:
        first = self.switches[-1].values.setdefault(None, pos)
        if first != pos:
            self.sink.report(DUPLICATE_LABEL, pos, "this switch already has a 'default'").note(first, "it is here")

    def add_case(self, pos: int, low: int, high: int) -> None:
        cases = self.switches[-1]
        if cases.type is None:
            return
        low, high = wrap(low, cases.type), wrap(high, cases.type)
        earlier = [at for start, end, at in cases.ranges if start <= high and low <= end]
        if low < high:
            earlier += [at for value, at in cases.values.items() if value is not None and low <= value <= high]
            cases.ranges.append((low, high, pos))
        elif low == high and cases.values.setdefault(low, pos) != pos:
            earlier.append(cases.values[low])
        if earlier:
            self.sink.report(DUPLICATE_LABEL, pos, f"this switch already has case {low}").note(earlier[0], "it is here")

    def add_label(self, name: str, pos: int) -> None:
        first = self.labels.setdefault(name, pos)
        if first != pos:
            self.sink.report(DUPLICATE_LABEL, pos, f"label '{name}' is already defined").note(first, "it is here")

    def finish(self, lost: set[str] | None = None) -> None:
        """`lost` are names in text that could not be read."""
        for name, pos in self.gotos:
            if lost and name in lost:
                continue
            if name not in self.labels:
                suggest(
                    self.sink.report(UNDECLARED_LABEL, pos, f"this function has no label '{name}'"), name, self.labels
                )
                self.labels[name] = pos
            elif any(start < self.labels[name] < end and not start < pos < end for start, end in self.enclosures):
                self.sink.report(MISPLACED_JUMP, pos, f"cannot jump to '{name}', inside a statement expression")
