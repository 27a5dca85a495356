"""Escape sequences in string and character literals."""

from __future__ import annotations

from typing import Final

_SIMPLE: Final = {"a": 7, "b": 8, "e": 27, "E": 27, "f": 12, "n": 10, "r": 13, "t": 9, "v": 11}
_OCTAL: Final = "01234567"
_HEXADECIMAL: Final = "0123456789abcdefABCDEF"


def next_units(body: str, i: int, wide: bool) -> tuple[list[int], int]:
    """The code units of the character or escape at `i`, and where it ends. Raises ValueError with a message."""
    character = body[i]
    end = i + 1
    if character == "\\" and end < len(body):
        character = body[end]
        end += 1
        if character in _SIMPLE:
            return [_SIMPLE[character]], end
        if character in _OCTAL or character in "xuU":
            octal = character in _OCTAL
            start = end - octal
            most = 3 if octal else 4 if character == "u" else 8 if character == "U" else len(body)
            while end < min(len(body), start + most) and body[end] in (_OCTAL if octal else _HEXADECIMAL):
                end += 1
            if end == start or (character in "uU" and end < start + most):
                raise ValueError(f"'\\{character}' needs more hexadecimal digits")
            value = int(body[start:end], 8 if octal else 16)
            if character not in "uU":
                if value >> (32 if wide else 8):
                    raise ValueError(f"the escape '{body[i:end]}' is out of range")
                return [value], end
            if value > 0x10FFFF or 0xD800 <= value <= 0xDFFF:
                raise ValueError(f"'{body[i:end]}' names no character")
            character = chr(value)
    return [ord(character)] if wide else list(character.encode()), end


def code_units(body: str, wide: bool) -> list[int]:
    """What stands between the quotes: UTF-8 bytes or, if it is wide, code points."""
    units: list[int] = []
    i = 0
    while i < len(body):
        more, i = next_units(body, i, wide)
        units += more
    return units
