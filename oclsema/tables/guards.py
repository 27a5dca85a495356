"""Conditions on the version, extensions and features.

A guard is kept as text in disjunctive normal form, which is cheap to store and to memoise on:
"CL2.0 !CL3.0|__opencl_c_pipes" holds in 2.0, and wherever that feature is there.
"""

from __future__ import annotations

from typing import Final

Guard = str

ALWAYS: Final = ""
NEVER: Final = "CL1.0 !CL1.0"
VERSIONS: Final = {"CL1.0": 100, "CL1.1": 110, "CL1.2": 120, "CL2.0": 200, "CL3.0": 300}  # Each means "at least".
PRELUDE: Final = "prelude"  # The flag that -cl-no-stdinc clears.
NARROW: Final = "address_bits_32"


def alternatives(guard: Guard) -> list[list[str]]:
    return [term.split() for term in guard.split("|")]


def literal_holds(literal: str, version: int, flags: frozenset[str]) -> bool:
    name = literal.lstrip("!")
    present = version >= VERSIONS[name] if name in VERSIONS else name in flags
    return present == (name == literal)


def holds(guard: Guard, version: int, flags: frozenset[str]) -> bool:
    return not lacking(guard, version, flags)


def lacking(guard: Guard, version: int, flags: frozenset[str]) -> list[str]:
    """The literals that fail, in the alternative that is nearest to holding."""
    failures = [[word for word in term if not literal_holds(word, version, flags)] for term in alternatives(guard)]
    return min(failures, key=distance)


def distance(failing: list[str]) -> int:
    """Advice to take something away is the last resort."""
    return sum([10 if literal[0] == "!" else 1 for literal in failing])


def advice(failing: list[str]) -> str:
    """What would make the literals hold, to follow the word "needs"."""
    if PRELUDE in failing:
        return "the default header, which -cl-no-stdinc leaves out"
    if "CL2.0" in failing:  # That version brings its features along.
        failing = [literal for literal in failing if not literal.startswith("__opencl_c_")]
    return " and ".join([remedy(literal) for literal in failing])


def remedy(literal: str) -> str:
    if literal in VERSIONS:
        return f"-cl-std={literal}"
    if literal[0] != "!":
        return literal
    return f"a version before {literal[1:]}" if literal[1:] in VERSIONS else f"a target without {literal[1:]}"


def spell(guard: Guard) -> str:
    """The guard in the tables' own notation."""
    terms = [[word.replace("!", "not ") for word in term if word != PRELUDE] for term in alternatives(guard)]
    return " or ".join([" and ".join(term) for term in terms])


def both(a: Guard, b: Guard) -> Guard:
    if a == ALWAYS or b == ALWAYS:
        return a or b
    return simplified([ours + theirs for ours in alternatives(a) for theirs in alternatives(b)])


def either(a: Guard, b: Guard) -> Guard:
    return simplified(alternatives(a) + alternatives(b))


def negation(guard: Guard) -> Guard:
    result = ALWAYS
    for term in alternatives(guard):
        result = both(result, simplified([[word[1:] if word[0] == "!" else "!" + word] for word in term]))
    return result


def simplified(terms: list[list[str]]) -> Guard:
    """Drop what is contradictory, repeated, or implied by something else."""
    kept: list[list[str]] = []
    for term in terms:
        if any(implies(term, [word[1:]]) for word in term if word[0] == "!"):
            continue
        unique = list(dict.fromkeys(term))
        lean = [word for word in unique if not implies([other for other in unique if other != word], [word])]
        if not any(implies(lean, other) for other in kept):
            kept = [other for other in kept if not implies(other, lean)] + [lean]
    return "|".join([" ".join(term) for term in kept]) if kept else NEVER


def implies(term: list[str], other: list[str]) -> bool:
    least = max([VERSIONS.get(word, 0) for word in term], default=0)
    return all(word in term or VERSIONS.get(word, least + 1) <= least for word in other)
