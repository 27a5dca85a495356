"""The targets of functions, and how much a caller prefers each."""

from __future__ import annotations

from typing import Final

from oclsema.overload import HOST_DEVICE, NATIVE, NEVER, SAME_SIDE, WRONG_SIDE

HOST: Final = "host"
DEVICE: Final = "device"
GLOBAL: Final = "global"
BOTH: Final = "host device"
UNKNOWN: Final = ""  # A macro that we could not expand may say.


def preference(caller: str, callee: str, on_device: bool) -> int:
    if callee in (BOTH, UNKNOWN) or caller == UNKNOWN:
        return HOST_DEVICE
    if caller == BOTH:
        return SAME_SIDE if callee == GLOBAL or (callee == DEVICE) == on_device else WRONG_SIDE
    return NATIVE if callee == GLOBAL or (callee == HOST) == (caller == HOST) else NEVER


def spelt(target: str) -> str:
    return " ".join([f"__{word}__" for word in target.split()])
