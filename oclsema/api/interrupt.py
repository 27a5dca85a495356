"""Ctrl-C, which compiled code would not notice until it had finished its unit."""

from __future__ import annotations

import sys


def die_of_interrupt() -> None:
    """Leave the signal to the system, unless whoever started us has it ignored."""
    signal = sys.modules["_signal"]  # Python has loaded this already; `signal` itself would bring in `enum`.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
