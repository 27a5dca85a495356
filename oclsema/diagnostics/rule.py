"""What is declared once for each diagnostic code."""

from __future__ import annotations

from typing import Final

ERROR: Final = "error"
DEMOTABLE: Final = "demotable error"  # Older compilers only warn, so -Wno-error=CODE applies.
WARNING: Final = "warning"
OPTIONAL: Final = "optional warning"  # Off until -Wall or -WCODE.


class Rule:
    """`explain`, the reference page and a test of both examples all come from this.

    The examples are whole units, checked with `options` and -Wall: `bad` gives this code, `good` gives nothing.
    """

    def __init__(
        self, code: str, level: str, summary: str, explanation: str, *, bad: str, good: str, options: str = ""
    ) -> None:
        self.code = code
        self.level = level
        self.summary = summary
        self.explanation = explanation
        self.bad = bad
        self.good = good
        self.options = options
