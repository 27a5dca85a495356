"""Bounds on what one unit may ask of us. Each is far above anything in real code."""

from __future__ import annotations

from typing import Final

NESTING: Final = 1000  # Levels of brackets, operators, declarators or macro arguments.
INCLUDE_DEPTH: Final = 200
TOKENS: Final = 20_000_000  # Produced by preprocessing one unit.
FILE_BYTES: Final = 128 << 20
CONFIGURATIONS: Final = 4096  # Devices times matrix values, for one unit.


class LimitExceeded(Exception):
    """Ends the unit. Its arguments are a message that names the limit, and the position."""
