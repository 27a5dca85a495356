"""Lines of code with blanks, for the idioms and faults that are easier to show than to derive.

`$I`, `$F`, `$S`, `$V` and `$T` are an integer, a floating, a scalar, a vector and any of these types; `$N` is a
vector's length, and `$a` to `$z` are new names. Each is drawn once for the line. `<<type>>` is an expression of that
type, and `[[a|b]]` is one of the alternatives.
"""

from __future__ import annotations

import re
from functools import cache

from oclsema.strategies.dialects import INTEGERS, LENGTHS, any_type
from oclsema.strategies.expressions import argument
from oclsema.strategies.scope import Scope


def fill(scope: Scope, template: str) -> str:
    choose, dialect = scope.choose, scope.dialect
    drawn = {"I": INTEGERS, "F": dialect.floats, "S": dialect.scalars, "V": dialect.vectors, "N": LENGTHS}

    @cache
    def blank(letter: str) -> str:
        if letter.islower():
            return scope.unit.fresh(letter)
        return str(any_type(choose, dialect) if letter == "T" else choose.pick(drawn[letter]))

    text = re.sub(r"\[\[([^[]*?)\]\]", lambda found: choose.pick(found[1].split("|")), template)
    text = re.sub(r"\$([a-zA-Z])", lambda found: blank(found[1]), text)
    return re.sub(r"<<(\w[\w *]*)>>", lambda found: argument(scope, dialect.library.type_named(found[1])), text)


def read_templates(text: str) -> list[tuple[list[str], str]]:
    """Each line's template, after the words of the last heading such as `== code 120 !fp64`."""
    heading: list[str] = []
    found = []
    for line in filter(None, text.splitlines()):
        if line.startswith("=="):
            heading = line.split()[1:]
        else:
            found.append((heading, line))
    return found
