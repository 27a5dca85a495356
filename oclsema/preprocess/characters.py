"""Characters beyond ASCII, and what to say about text that is no token."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess.tokens import Token

_SPACES: Final = "\x85\xa0\u1680\u180e\u2028\u2029\u202f\u205f\u3000"
_MATHEMATICAL: Final = "∂∇∞²³¹⁰⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"  # Clang allows them in C++ names.
_CLOSING_QUOTES: Final = {"\u201c": "\u201d", "\u201e": "\u201c", "\u2018": "\u2019"}
_LOOKALIKES: Final = {
    '"': "\u201c\u201d\u201e\u2033",
    "'": "\u2018\u2019\u2032\xb4",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "*": "\xd7\u2217",
    "/": "\u2215\xf7",
    "<=": "\u2264",
    ">=": "\u2265",
    "!=": "\u2260",
}


def character_at(text: bytes, start: int) -> tuple[str, int]:
    """The UTF-8 sequence or universal character name at `start`, and its end. It is empty if there is neither."""
    first = text[start]
    try:
        if first != ord("\\"):
            end = start + (2 if first < 0xE0 else 3 if first < 0xF0 else 4)
            return text[start:end].decode(), end
        if text[start + 1] in b"uU":
            end = start + (6 if text[start + 1] == ord("u") else 10)
            character = text[start:end].decode("unicode_escape")
            if character >= "\xa0" and not 0xD800 <= ord(character) <= 0xDFFF:
                return character, end
    except UnicodeDecodeError:
        pass
    return "", start + 1


def is_space(character: str) -> bool:
    return character != "" and (character in _SPACES or "\u2000" <= character <= "\u200a")


def is_in_name(character: str, first: bool, cxx: bool) -> bool:
    if character == "":
        return False
    return (character if first else "_" + character).isidentifier() or (cxx and character in _MATHEMATICAL)


def stray_end(text: bytes, character: str, end: int) -> int:
    """A literal in typographic quotes is one mistake, so it is one stray token."""
    if character in _CLOSING_QUOTES:
        closing = _CLOSING_QUOTES[character].encode()
        line = text[end : end + 200].splitlines()[0]
        if closing in line:
            return end + line.index(closing) + len(closing)
    return end


def decode_literal(spelling: bytes) -> str:
    """A byte that is not UTF-8 becomes the octal escape that means the same."""
    text = spelling.decode("utf-8", "surrogateescape")
    if text.isascii():
        return text
    return "".join([f"\\{ord(c) - 0xDC00:o}" if 0xDC80 <= ord(c) <= 0xDCFF else c for c in text])


def stray_message(token: Token) -> str:
    """Why a STRAY token is an error."""
    import unicodedata

    text = token.text
    first = text[0]
    if text.startswith("''"):
        return "empty character constant"
    if first.isascii() and first.isalpha():  # A literal's prefix.
        if text.partition('"')[0].endswith("R"):
            return "this raw string is never closed, or its delimiter is not valid"
        first = text.lstrip("LuU8")[0]
    if first in "\"'":
        return f"missing closing {first} on this line"
    if first == "\\":
        return "stray '\\' in the program: it continues a line only as the line's last character"
    if first == "\ufffd":
        return "this byte is not UTF-8: outside comments and strings, source must be ASCII or UTF-8"
    if first.isascii():
        return (
            f"stray '{first}' in the program" if first.isprintable() else f"stray control character {ord(first):#04x}"
        )
    name = f"U+{ord(first):04X} {unicodedata.name(first, '')}".rstrip()
    for plain, lookalikes in _LOOKALIKES.items():
        if first in lookalikes:
            what = "typographic (smart) quote" if plain in "\"'" else "character"
            return f"{what} {first} ({name}) is not allowed here: write a plain {plain}"
    plain = unicodedata.normalize("NFKC", first)
    fix = f": write a plain '{plain}'" if plain.isascii() else ""
    return f"character {name} is not allowed outside comments and strings{fix}"
