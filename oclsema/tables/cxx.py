"""What the C++ front end receives from the tables: text to parse, or a name of which only the target is known."""

from __future__ import annotations

from typing import Final

DECLARATION: Final = 0
OPAQUE_FUNCTION: Final = 1
OPAQUE_TYPE: Final = 2
OPAQUE_TEMPLATE: Final = 3  # A class template.
OPAQUE_VARIABLE: Final = 4


class CxxEntry:
    def __init__(self, kind: int, text: str, on: str, traits: frozenset[str]) -> None:
        self.kind = kind
        self.text = text  # Empty unless it is a DECLARATION.
        self.on = on  # host, device or both: the target of whatever in the text does not state its own.
        self.traits = traits
