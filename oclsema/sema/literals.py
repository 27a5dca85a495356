"""The values and types of literals. A malformed one raises ValueError with the reason."""

from __future__ import annotations

import re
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
from oclsema.sema.folding import convert, fits

INTEGER: Final = r"(0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|\d+)(\w*)"
REAL: Final = (
    r"(0[xX](?:[\da-fA-F]+\.?|[\da-fA-F]*\.[\da-fA-F]+)[pP][-+]?\d+"
    r"|(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d+)?)(.*)"
)
ESCAPE: Final = r"\\(?:([0-7]{1,3})|x\{?([\da-fA-F]*)\}?|(u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))|([^\\]+)"
SIMPLE_ESCAPES: Final = {"a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "e": 27, "E": 27}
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
    real = re.fullmatch(REAL, text)
    if real:
        digits, suffix = real.groups()
        type = REAL_SUFFIXES.get(suffix.lower())
        if type is None:
            raise ValueError(f"invalid suffix '{suffix}' on floating constant")
        return Operand(type, KNOWN, convert(read_real(digits), type))
    whole = re.fullmatch(INTEGER, text)
    if not whole:
        raise ValueError(f"'{text}' is not a number")
    digits, suffix = whole.groups()
    octal = digits[0] == "0" and digits.isdigit()
    if octal and ("8" in digits or "9" in digits):
        raise ValueError(f"'{text}' starts with 0, so it is octal and cannot have the digits 8 or 9")
    if len(digits.lstrip("0")) > 200:
        raise ValueError("integer constant is too large for any type")
    return integer(text, int(digits, 8 if octal else 0), suffix, digits[0] != "0", widest)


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


def read_real(digits: str) -> float:
    try:
        return float.fromhex(digits) if "x" in digits.lower() else float(digits)
    except OverflowError:
        return float("inf")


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
        return element, encode(contents[contents.find("(") + 1 : contents.rfind(")")], element)
    if "\\" not in contents:
        return element, encode(contents, element)
    units: list[int] = []
    for match in re.finditer(ESCAPE, contents):
        octal, hexadecimal, universal, simple, plain = match.groups()
        if hexadecimal == "" or simple in ("u", "U"):
            raise ValueError(f"'{match.group()}' needs hexadecimal digits after it")
        if octal or hexadecimal:
            units.append(int(octal, 8) if octal else int(hexadecimal, 16))
            if units[-1] >> 8 * element.size:
                raise ValueError(f"'{match.group()}' is too large for a character")
        elif universal:
            if int(universal[1:], 16) > 0x10FFFF:
                raise ValueError(f"'{match.group()}' is not a Unicode character")
            units += encode(chr(int(universal[1:], 16)), element)
        else:
            units += [SIMPLE_ESCAPES[simple]] if simple in SIMPLE_ESCAPES else encode(simple or plain, element)
    return element, units


def encode(text: str, element: Scalar) -> list[int]:
    return list(text.encode(errors="replace")) if element.size == 1 else [ord(letter) for letter in text]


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
