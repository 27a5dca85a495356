"""Types as OpenCL tables spell them: "const global float4 *", "read_only pipe $P"."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from oclsema.model import types
from oclsema.model.types import IMAGES, NO_SPACE, READ_ONLY, Pipe, Type, pointer_to, qualify
from oclsema.tables import PACKET

QUALIFIERS: Final = {"const": types.CONST, "volatile": types.VOLATILE, "restrict": types.RESTRICT}
SPACES: Final = {name or "any": space for space, name in enumerate(types.SPACE_NAMES)}
ACCESS: Final = (READ_ONLY, types.WRITE_ONLY, types.READ_WRITE)
INTEGER_WORDS: Final = ("signed", "unsigned", "char", "short", "int", "long")
KEYWORDS: Final[dict[str, Type]] = {
    "$P": PACKET,
    "void": types.VOID,
    "bool": types.BOOL,
    "char": types.CHAR,
    "signed char": types.SCHAR,
    "unsigned char": types.UCHAR,
    "short": types.SHORT,
    "unsigned short": types.USHORT,
    "int": types.INT,
    "unsigned": types.UINT,
    "unsigned int": types.UINT,
    "long": types.LONG,
    "unsigned long": types.ULONG,
    "long long": types.LONG_LONG,
    "unsigned long long": types.ULONG_LONG,
    "half": types.HALF,
    "float": types.FLOAT,
    "double": types.DOUBLE,
}


class BadType(ValueError):
    pass


def read_type(text: str, declared: Callable[[str], Type | None], default_space: int) -> Type:
    """`declared` finds the tables' own types. A parameter's name may end the text, and is ignored."""
    levels = [level.split() for level in text.split("*")]
    qualifiers, space, access, pipe = 0, default_space, READ_ONLY, False
    names: list[str] = []
    for word in levels[0]:
        plain = word.removeprefix("__")
        if plain in QUALIFIERS:
            qualifiers |= QUALIFIERS[plain]
        elif plain in SPACES:
            space = SPACES[plain]
        elif plain in ACCESS:
            access = plain
        elif word == "pipe":
            pipe = True
        elif names and word in INTEGER_WORDS:
            names[-1] += " " + word
        else:
            names.append(word)
    if not names:
        raise BadType(f"'{text}' names no type")
    base = KEYWORDS.get(names[0]) or IMAGES.get((names[0].removesuffix("_t"), access)) or declared(names[0])
    if base is None:
        raise BadType(f"unknown type '{names[0]}'")
    if len(names) > (2 if len(levels) == 1 else 1):
        raise BadType(f"unexpected '{names[1]}' in the type '{text}'")
    for _ in levels[1:]:
        base = pointer_to(qualify(base, qualifiers, space))
        qualifiers, space = 0, default_space if space != NO_SPACE else NO_SPACE
    return Pipe(base, access) if pipe else base
