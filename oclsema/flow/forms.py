"""Linear forms: a constant plus multiples of terms. Two values with equal forms are equal."""

from __future__ import annotations

from typing import Final

from oclsema.flow.graph import Value
from oclsema.model.symbols import Symbol

# The kinds of term.
OPAQUE: Final = 0  # A part of a value that is not linear in others.
ITERATION: Final = 1  # How often the loop of a merge has gone round.
PARAMETER: Final = 2  # A part of a parameter.
EXTENT: Final = 3  # An image parameter's width, height, depth or number of layers.
ADDRESS: Final = 4
LOCAL_ID: Final = 5
LOCAL_SIZE: Final = 6
GROUP_ID: Final = 7
GROUP_START: Final = 8  # The global id of the group's first work-item.
MULTIPLE: Final = 9  # A value that was rounded to a multiple, over that multiple.


class Term:
    """`via` lists the calls through which a value of another function is seen."""

    def __init__(self, kind: int, value: Value | None, path: str = "", axis: int = 0) -> None:
        self.kind = kind
        self.value = value
        self.path = path
        self.axis = axis
        self.symbol: Symbol | None = None
        self.via = ""

    def seen_through(self, via: str) -> Term:
        term = Term(self.kind, self.value, self.path)
        term.via = via + self.via
        return term

    def __hash__(self) -> int:
        return self.kind + 16 * self.axis + (64 * self.value.pos + hash(self.path) // 2 if self.value else 0)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Term)
            and self.value is other.value
            and self.kind == other.kind
            and self.axis == other.axis
            and self.symbol is other.symbol
            and self.path == other.path
            and self.via == other.via
        )


class Form:
    """Never changed."""

    def __init__(self, constant: int, terms: dict[Term, int]) -> None:
        self.constant = constant
        self.terms = terms

    def number(self) -> int | None:
        return None if self.terms else self.constant

    def term(self) -> Term | None:
        """The term, if the form is just that."""
        if len(self.terms) == 1 and not self.constant:
            for term, factor in self.terms.items():
                return term if factor == 1 else None
        return None

    def plus(self, other: Form, times: int = 1) -> Form:
        terms = self.terms
        if other.terms and times:
            terms = dict(terms)
            for term, factor in other.terms.items():
                total = terms.pop(term, 0) + factor * times
                if total:
                    terms[term] = total
        return Form(self.constant + other.constant * times, terms)

    def times(self, factor: int) -> Form:
        return ZERO.plus(self, factor)

    def above(self, other: Form) -> int | None:
        """By how much it exceeds the other, if that is constant."""
        return self.constant - other.constant if self.terms == other.terms else None

    def replaced(self, term: Term, form: Form) -> Form:
        return self.plus(form.plus(form_of(term), -1), self.terms.get(term, 0))

    def __hash__(self) -> int:
        return hash((self.constant, frozenset(self.terms.items())))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.above(other) == 0


NO_TERMS: Final[dict[Term, int]] = {}
ZERO: Final = Form(0, NO_TERMS)
ONE: Final = Form(1, NO_TERMS)


def constant(number: int) -> Form:
    return Form(number, NO_TERMS)


def form_of(term: Term) -> Form:
    return Form(0, {term: 1})


def along(kind: int, axis: int) -> Form:
    return form_of(Term(kind, None, "", axis))
