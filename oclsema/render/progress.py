"""A progress bar, for a run on a terminal that lasts long enough to want one."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

DELAY = 0.5
WIDTH = 30


class Progress:
    def __init__(self, stream: TextIO, total: int) -> None:
        self.stream = stream
        self.total = total
        self.done = 0
        self.wanted = total > 1 and stream.isatty() and os.environ.get("TERM") != "dumb"
        self.start = time.monotonic()
        self.shown = ""

    def advance(self) -> None:
        self.done += 1
        self.draw()

    def draw(self) -> None:
        if self.wanted and self.done < self.total and time.monotonic() - self.start > DELAY:
            self.shown = f"[{'#' * (WIDTH * self.done // self.total):{WIDTH}}] {self.done}/{self.total}"
            self.stream.write(f"\r{self.shown}")
            self.stream.flush()

    def clear(self) -> None:
        if self.shown:
            self.stream.write(f"\r{' ' * len(self.shown)}\r")
            self.stream.flush()
            self.shown = ""
