"""The unit and the function that are being written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from oclsema.model.types import Type, same
from oclsema.strategies.dialects import Dialect
from oclsema.strategies.program import Choices


@dataclass(frozen=True)
class Place:
    """An object that the code can name: a variable, or a part of one such as `s.x` or `p[0]`."""

    text: str
    type: Type
    writable: bool = True


@dataclass
class Unit:
    choose: Choices
    dialect: Dialect
    lines: list[str] = field(default_factory=list)
    constants: list[Place] = field(default_factory=list)
    structs: dict[str, list[Place]] = field(default_factory=dict)  # The members of each, by its spelling.
    helpers: list[Scope] = field(default_factory=list)
    names: int = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}_{self.names}"


class Scope:
    """A function. It gains a parameter or a variable whenever its code needs one that it lacks."""

    def __init__(self, unit: Unit, name: str, result: Type, kernel: bool) -> None:
        self.unit = unit
        self.choose = unit.choose
        self.dialect = unit.dialect
        self.name = name
        self.result = result
        self.kernel = kernel
        self.parameters: list[Place] = []
        self.outermost: list[Place] = []  # Declared first in the body, with no initializer.
        self.places = list(unit.constants)
        self.body: list[str] = []
        self.indent = 1

    def write(self, line: str) -> None:
        self.body.append("  " * self.indent + line)

    @contextmanager
    def block(self, opening: str, closing: str = "}") -> Iterator[None]:
        self.write(opening)
        visible = len(self.places)
        self.indent += 1
        yield
        self.indent -= 1
        del self.places[visible:]
        self.write(closing)

    def parameter(self, type: Type) -> str:
        return self._find(self.parameters, type, "arg")

    def variable(self, type: Type) -> str:
        return self._find(self.outermost, type, "tmp")

    def _find(self, places: list[Place], type: Type, stem: str) -> str:
        for place in places:
            if same(place.type, type):
                return place.text
        places.append(Place(self.unit.fresh(stem), type))
        return places[-1].text

    def head(self) -> str:
        listed = ", ".join(place.type.spell(place.text) for place in self.parameters)
        return f"{'kernel ' * self.kernel}{self.result} {self.name}({listed or 'void'})"

    def definition(self, prefix: str = "") -> list[str]:
        variables = [f"  {place.type.spell(place.text)};" for place in self.outermost]
        return [prefix + self.head(), "{", *variables, *self.body, "}"]
