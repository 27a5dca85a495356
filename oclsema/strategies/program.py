"""What the generators make, and how they choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")

MARK = "\0"  # On the line of a planted fault, until the text is assembled.


@dataclass(frozen=True)
class Fault:
    """The one error in a program, known from how the program was built."""

    code: str
    line: int


@dataclass(frozen=True)
class Program:
    """`valid` is None where the generator does not know, and only a compiler can say."""

    source: str
    options: tuple[str, ...]
    valid: bool | None = True
    fault: Fault | None = None
    suffix: str = ".cl"

    def __str__(self) -> str:
        return f"// options: {' '.join(self.options)}\n{self.source}"


def assemble(lines: Sequence[str], options: Sequence[str], code: str = "", suffix: str = ".cl") -> Program:
    """A valid program or, given a `code`, one with that fault on the line that holds MARK."""
    source = "".join(line + "\n" for line in lines)
    fault = Fault(code, source.count("\n", 0, source.index(MARK)) + 1) if code else None
    return Program(source.replace(MARK, ""), tuple(options), not code, fault, suffix)


class Choices:
    """Hypothesis shrinks every draw towards zero, so the first or smallest choice should be the simplest."""

    def __init__(self, between: Callable[[int, int], int]) -> None:
        self.between = between  # Both ends are included, as in `Random.randint`.

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def word(self, words: str) -> str:
        return self.pick(words.split())

    def chance(self, percent: int) -> bool:
        return self.between(0, 99) >= 100 - percent
