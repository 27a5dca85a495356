"""Bounds on what one unit may ask of us. Each is far above anything in real code."""

from __future__ import annotations

from typing import Final

NESTING: Final = 1000  # Levels of brackets, operators, declarators or macro arguments.
INCLUDE_DEPTH: Final = 200
TOKENS: Final = 20_000_000  # Produced by preprocessing one unit.
FILE_BYTES: Final = 128 << 20
CONFIGURATIONS: Final = 4096  # Devices times matrix values, for one unit.
OPTION_FILE_DEPTH: Final = 16

# Tokens that the preprocessor may handle on the way to a result, however few are left in it.
STEPS_FOR_EACH_USE: Final = 5_000_000
STEPS_FOR_EACH_UNIT: Final = 100_000_000

# A user's table of built-ins.
TABLE_BYTES: Final = 4 << 20
TABLE_FAMILY: Final = 20_000
TABLE_ALTERNATIVES: Final = 256  # Of one condition, once its brackets are multiplied out.

# A string that host code puts together.
STRING_BYTES: Final = 16 << 20
STRING_PIECES: Final = 1 << 18
LIST_ITEMS: Final = 1 << 16
HOST_LOOKS: Final = 100  # At each token of a C or C++ host file, on average.

# A search that nobody asked for gives up here: the folder may be somebody's home.
SEARCH_FILES: Final = 20_000
SEARCH_BYTES: Final = 100 << 20

CXX_NESTING: Final = 5 * NESTING  # Expressions, statements, instantiations and constexpr calls, all within each other.
INSTANTIATION_DEPTH: Final = 1024
INSTANTIATIONS: Final = 500_000  # Substitutions count too.
CONSTEXPR_DEPTH: Final = 512
CONSTEXPR_STEPS: Final = 1 << 20  # Statements run for one constant expression.


class LimitExceeded(Exception):
    """Ends the unit. Its arguments are a message that names the limit, and the position."""
