"""What an `asm` statement may ask of each side's processor."""

from __future__ import annotations

from typing import Final

COMMON: Final = "=+&%,*?!#0123456789rmoV<>gXinEFp"
PTX: Final = COMMON + "chlfdqC"
PTX_ONLY: Final = "h"  # To x86, the other letters mean registers of its own.


def objection(text: str, clobber: bool, processor: str) -> str:
    """Why `processor`, which is "ptx" or "host", rejects a constraint or a clobbered register, if it does."""
    if clobber:
        known = processor != "ptx" or text in ("", "memory", "cc", "unwind") or text.lstrip("%#") in ("r0", "0")
        return "" if known else f"the device has no register '{text}'"
    if "[" in text or "{" in text or "@" in text:
        return ""
    if processor == "ptx":
        return "" if all(letter in PTX for letter in text) else f"the device has no asm constraint '{text}'"
    floating_output = text.startswith(("=", "+")) and "f" in text
    return f"the host has no asm constraint '{text}'" if PTX_ONLY in text or floating_output else ""
