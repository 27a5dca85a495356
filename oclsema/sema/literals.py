"""The values and types of literals. A malformed one raises ValueError with the reason."""

from __future__ import annotations

from typing import Final

from oclsema.model.operand import KNOWN, Operand
from oclsema.model.types import (
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    LONG,
    LONG_DOUBLE,
    LONG_LONG,
    UINT,
    ULONG,
    ULONG_LONG,
    USHORT,
    Scalar,
)
from oclsema.preprocess import escapes
from oclsema.sema.folding import convert, fits

DIGITS: Final = "0123456789"
BASES: Final = {"0x": 16, "0b": 2, "0o": 8}
REAL_SUFFIXES: Final = {"": DOUBLE, "f": FLOAT, "h": HALF, "f16": HALF, "l": LONG_DOUBLE}
PREFIXES: Final = {"": CHAR, "u8": CHAR, "u": USHORT, "U": UINT, "L": INT}
# The types that a suffix allows, in the order that they are tried.
INTEGER_SUFFIXES: Final = {
    "": [INT, UINT, LONG, ULONG],
    "u": [UINT, ULONG],
    "l": [LONG, ULONG],
    "ul": [ULONG],
    "lu": [ULONG],
    "ll": [LONG_LONG, ULONG_LONG],
    "ull": [ULONG_LONG],
    "llu": [ULONG_LONG],
}


def number(text: str, widest: Scalar | None = None) -> Operand:
    """`widest` takes integers of more than 64 bits, in a language that has such a type."""
    plain = plain_digits(text)
    if plain >= 0:
        return integer(text, plain, "", text[0] != "0", widest)
    text = text.replace("'", "")
    folded = text.lower()
    base = BASES.get(folded[:2], 10)
    start = 0 if base == 10 else 2
    end = len(folded) - len(folded[start:].lstrip(DIGITS + (".abcdef" if base == 16 else ".")))
    if folded.startswith("p" if base == 16 else "e", end):
        exponent = folded[end + 1 + folded.startswith(("+", "-"), end + 1) :]
        return real(text, len(folded) - len(exponent.lstrip(DIGITS)), base)
    if "." in folded[:end]:
        return real(text, end, base)
    octal = base == 10 and text[0] == "0"
    try:
        value = int(text[start:end], 8 if octal else base)
    except ValueError:
        why = "starts with 0, so it is octal and cannot have an 8 or a 9" if octal else "is not a number"
        raise ValueError(f"'{text[:40]}' {why}") from None
    return integer(text, value, text[end:], text[0] != "0", widest)


def real(text: str, end: int, base: int) -> Operand:
    """Its suffix starts at `end`."""
    digits, suffix = text[:end].lower(), text[end:]
    type = REAL_SUFFIXES.get(suffix.lower())
    if type is None:
        raise ValueError(f"invalid suffix '{suffix}' on floating constant")
    if base == 16 and "p" not in digits:
        raise ValueError("a hexadecimal floating constant needs an exponent, such as p0")
    try:
        value = float.fromhex(digits) if base == 16 else float(digits)
    except OverflowError:
        value = float("inf")
    except ValueError:
        raise ValueError(f"'{text}' is not a number") from None
    return Operand(type, KNOWN, convert(value, type))


def plain_digits(text: str) -> int:
    """The value of a short decimal or hexadecimal number with no suffix, or -1. Tables hold thousands of these."""
    hexadecimal = text.startswith("0x")
    if not 2 * hexadecimal < len(text) < 19 or (text[0] == "0" and not hexadecimal):
        return -1
    value = 0
    for index in range(2 * hexadecimal, len(text)):
        code = ord(text[index])
        if 48 <= code <= 57:
            value = value * (16 if hexadecimal else 10) + code - 48
        elif hexadecimal and 97 <= code | 32 <= 102:
            value = value * 16 + (code | 32) - 87
        else:
            return -1
    return value


def integer(text: str, value: int, suffix: str, decimal: bool, widest: Scalar | None) -> Operand:
    types = INTEGER_SUFFIXES.get(suffix.lower() if suffix else suffix)
    if types is None or "lL" in suffix or "Ll" in suffix:
        hint = f": write {text[:-1]}.0{suffix}" if suffix in ("f", "F") else ""
        raise ValueError(f"invalid suffix '{suffix}' on integer constant{hint}")
    for type in types:
        # A decimal constant becomes unsigned only as a last resort.
        if fits(value, type) and (type.signed or not decimal or type is types[0] or type is types[-1]):
            return Operand(type, KNOWN, value)
    if widest is None or not fits(value, widest):
        raise ValueError("integer constant is too large for any type")
    return Operand(widest, KNOWN, value)


def code_units(text: str) -> tuple[Scalar, list[int]]:
    """The element type and the contents of one character or string literal, given with its prefix and quotes."""
    quote = text[max(text.rfind('"'), text.rfind("'"))]
    prefix, _, rest = text.partition(quote)
    contents = rest.rpartition(quote)[0]
    element = PREFIXES.get(prefix.removesuffix("R"), CHAR)
    if prefix.endswith("R"):
        contents = contents[contents.find("(") + 1 : contents.rfind(")")].replace("\\", "\\\\")
    return element, escapes.code_units(contents, element.size > 1)


def character(text: str) -> Operand:
    """With its element type, or int if it holds several characters. C makes every plain one an int."""
    element, units = code_units(text)
    if not units:
        raise ValueError("empty character constant")
    if element.size == 1 and not text.isascii():
        raise ValueError(f"{text} takes more than one byte")
    value = 0
    for unit in units[-4:]:
        value = value << 8 | unit
    type = element if len(units) == 1 else INT
    return Operand(type, KNOWN, convert(value, type))


def string(parts: list[str]) -> tuple[Scalar, list[int]]:
    """The element type and contents of adjacent string literals, less the final zero."""
    widest = CHAR
    contents: list[int] = []
    for part in parts:
        element, units = code_units(part)
        widest = element if element.size > widest.size else widest
        contents += units
    return widest, contents
