"""The overload core: candidates in, a verdict out. It knows no language.

A language ranks each argument's conversion, and may prefer some calls to others, as CUDA does by target.
"""

from __future__ import annotations

from typing import Final

from oclsema.model.symbols import Function

# Conversion ranks, best first.
EXACT: Final = 0
PROMOTION: Final = 1
CONVERSION: Final = 2
WIDENING: Final = 3  # A scalar becomes a vector.
LOSSY: Final = 7  # Only C's laxer assignment allows it.
USER_DEFINED: Final = 9
ELLIPSIS: Final = 10

# Call preferences, worst first.
NEVER: Final = 0
WRONG_SIDE: Final = 1
HOST_DEVICE: Final = 2
SAME_SIDE: Final = 3
NATIVE: Final = 4


class Conversion:
    """How one argument reaches its parameter."""

    def __init__(self, rank: int, dubious: bool = False) -> None:
        self.rank = rank
        self.dubious = dubious  # Tolerated, but not valid: a candidate that needs none beats one that does.

    def tie_break(self, other: Conversion) -> int:
        """Between conversions of one rank: positive if this is the better, negative if `other` is."""
        return 0


class Candidate:
    """`conversions` has one entry for each argument, None where it cannot convert; it is None if the arity is wrong."""

    def __init__(
        self, function: Function, conversions: list[Conversion | None] | None, preference: int = NATIVE
    ) -> None:
        self.function = function
        self.conversions = conversions
        self.preference = preference

    def tie_break(self, other: Candidate) -> int:
        """The language's rules for candidates whose conversions are equally good."""
        return 0

    def mismatches(self) -> list[int]:
        """The arguments that cannot convert."""
        return [index for index, conversion in enumerate(self.conversions or []) if conversion is None]

    def viable(self) -> bool:
        return self.conversions is not None and None not in self.conversions and self.preference != NEVER


class Verdict:
    """One `best` candidate; or several `tied`, so the call is ambiguous; or neither, so nothing matches."""

    def __init__(self, best: Candidate | None, tied: list[Candidate]) -> None:
        self.best = best
        self.tied = tied


def choose(candidates: list[Candidate]) -> Verdict:
    viable = [candidate for candidate in candidates if candidate.viable()]
    if any(candidate.preference == SAME_SIDE for candidate in viable):
        viable = [candidate for candidate in viable if candidate.preference != WRONG_SIDE]
    if not viable:
        return Verdict(None, [])
    best = viable[0]
    for candidate in viable:
        if beats(candidate, best):
            best = candidate
    if all(other is best or beats(best, other) for other in viable):
        return Verdict(best, [])
    unbeaten = [candidate for candidate in viable if not any(beats(other, candidate) for other in viable)]
    return Verdict(None, unbeaten if len(unbeaten) > 1 else viable)


def beats(a: Candidate, b: Candidate) -> bool:
    """Whether `a` is no worse for any argument and better for one; failing that, by tie-break, then preference."""
    better = worse = sounder = False
    for ours, theirs in zip(a.conversions or [], b.conversions or []):
        assert ours is not None and theirs is not None
        if ours.dubious != theirs.dubious:
            if ours.dubious:
                return False
            sounder = True
        margin = theirs.rank - ours.rank or ours.tie_break(theirs)
        better = better or margin > 0
        worse = worse or margin < 0
    return sounder or (not worse and (better or (a.tie_break(b) or a.preference - b.preference) > 0))
