"""Wording that messages share."""

from __future__ import annotations

from collections.abc import Iterable

from oclsema.diagnostics.sink import Finding
from oclsema.model.types import Alias, Named, Record, Type, unqualified


def suggest(finding: Finding, name: str, known: Iterable[str]) -> None:
    """Add "did you mean" to a finding about `name`, if a known name is close to it."""
    import difflib

    folded = name.lower()
    # Few names share a typo's length and one of its ends, which keeps the slow comparison short.
    near = {
        other.lower(): other
        for other in known
        if abs(len(other) - len(name)) < 3
        and other != name
        and (other[:2].lower() == folded[:2] or other[-2:].lower() == folded[-2:])
    }
    for match in difflib.get_close_matches(folded, list(near), n=1, cutoff=0.75):
        finding.message += f"; did you mean '{near[match]}'?"
        finding.replacement = near[match]


def quoted(type: Type) -> str:
    """The type of a value, and what a typedef stands for where that helps."""
    plain = unqualified(type)
    bare = plain.bare
    if (
        isinstance(plain, Alias)
        and not isinstance(bare, Record)
        and not (isinstance(bare, Named) and bare.name == plain.name)
    ):
        return f"'{plain}' ({bare})"
    return f"'{plain}'"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def alternatives(items: list[str]) -> str:
    """As in "a, b or c", cut short so that no message becomes a list."""
    if len(items) > 6:
        return f"{', '.join(items[:5])} or {len(items) - 5} others"
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} or {items[-1]}"
