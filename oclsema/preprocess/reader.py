"""How far one file has been read."""

from __future__ import annotations

from oclsema.preprocess.files import Prepared
from oclsema.preprocess.stream import Inclusion


class Reader:
    def __init__(self, prepared: Prepared, inclusion: Inclusion, outer_conditionals: int, next_folder: int) -> None:
        self.lexed = prepared.lexed
        self.macros = prepared.macros
        self.inclusion = inclusion
        self.outer_conditionals = outer_conditionals  # Those that were open when it began, which it may not close.
        self.next_folder = next_folder  # Where #include_next goes on.
        self.index = 0  # Of the next section.
