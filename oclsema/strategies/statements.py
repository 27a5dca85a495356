"""Valid statements."""

from __future__ import annotations

from collections.abc import Callable

from oclsema.model import types
from oclsema.model.types import Scalar, Vector
from oclsema.strategies.dialects import INTEGERS, any_type, element_of
from oclsema.strategies.expressions import any_overloads, call, convertible, expression, helper_call
from oclsema.strategies.idioms import IDIOMS
from oclsema.strategies.scope import Place, Scope
from oclsema.strategies.templates import fill

DEEPEST = 4


class Writer:
    """Writes a function's statements. `planted` writes one more, somewhere among them."""

    def __init__(self, scope: Scope, planted: Callable[[Scope], None] | None = None) -> None:
        self.scope = scope
        self.choose = scope.choose
        self.planted = planted
        self.loops = 0

    def body(self, most: int) -> None:
        self.statements(most)
        self._plant()
        if isinstance(self.scope.result, Scalar | Vector):
            self.scope.write(f"return {convertible(self.scope, self.scope.result)};")

    def statements(self, most: int = 2) -> None:
        simple = [self.declaration, self.assignment, self.store, self.builtin, self.builtin, self.idiom, self.helper]
        nested = [self.branch, self.loop, self.switch] if self.scope.indent < DEEPEST else []
        for _ in range(self.choose.between(0, most)):
            self.choose.pick([*simple, self.struct, self.jump, *nested])()
            if self.planted and self.choose.chance(25):
                self._plant()

    def _plant(self) -> None:
        if self.planted:
            self.planted(self.scope)
            self.planted = None

    def _condition(self) -> str:
        return expression(self.scope, self.choose.pick(INTEGERS), 2)

    def declaration(self) -> None:
        scope = self.scope
        type, name = any_type(self.choose, scope.dialect), scope.unit.fresh("v")
        qualifier = self.choose.pick(["", "", "const ", "private ", "volatile "])
        scope.write(f"{qualifier}{type} {name} = {convertible(scope, type)};")
        scope.places.append(Place(name, type, qualifier != "const "))

    def struct(self) -> None:
        scope = self.scope
        if scope.unit.structs:
            spelling, members = self.choose.pick(list(scope.unit.structs.items()))
            name, first = scope.unit.fresh("s"), members[0].type
            assert isinstance(first, Scalar | Vector)
            scope.write(f"{spelling} {name} = {{{expression(scope, first)}}};")
            scope.places += [Place(f"{name}.{member.text}", member.type) for member in members]

    def assignment(self) -> None:
        places = [place for place in self.scope.places if place.writable]
        if not places:
            return self.declaration()
        place = self.choose.pick(places)
        type = place.type.bare
        assert isinstance(type, Scalar | Vector)
        operator = self.choose.word("= += -= *= /=" if element_of(type).floating else "= += *= %= &= |= ^= <<= >>=")
        value = convertible(self.scope, type) if operator == "=" else expression(self.scope, type)
        return self.scope.write(f"{place.text} {operator} {value};")

    def store(self) -> None:
        self.scope.write(fill(self.scope, "<<[[global|local]] $T *>>[[[get_global_id(0)|<<$I>>]]] = <<$T>>;"))

    def builtin(self) -> None:
        scope = self.scope
        function = self.choose.pick(any_overloads(scope))
        result, text, name = function.signature.result, call(scope, function), scope.unit.fresh("r")
        if result.bare is types.VOID or isinstance(result.bare, types.Atomic):
            return scope.write(text + ";")
        if isinstance(result.bare, Scalar | Vector):
            scope.places.append(Place(name, result, result.bare is not types.BOOL))
        return scope.write(f"{result.spell(name)} = {text};")

    def helper(self) -> None:
        if self.scope.unit.helpers:
            self.scope.write(helper_call(self.scope, self.choose.pick(self.scope.unit.helpers)) + ";")

    def idiom(self) -> None:
        usable = [text for needs, text in IDIOMS if self.scope.dialect.has(" ".join(needs))]
        self.scope.write(fill(self.scope, self.choose.pick(usable)))

    def jump(self) -> None:
        jumps = ["break", "continue"] * bool(self.loops) + ["return"] * (self.scope.result is types.VOID)
        if jumps:
            self.scope.write(f"if ({self._condition()}) {self.choose.pick(jumps)};")

    def branch(self) -> None:
        with self.scope.block(f"if ({self._condition()}) {{"):
            self.statements()
        if self.choose.chance(40):
            with self.scope.block(f"else if ({self._condition()}) {{" if self.choose.chance(30) else "else {"):
                self.statements()

    def loop(self) -> None:
        scope, condition = self.scope, self._condition()
        counter = scope.unit.fresh("i")
        counted = f"for (int {counter} = 0; {counter} < {condition}; {counter}++) {{"
        forms = [(counted, "}"), (f"while ({condition}) {{", "}"), ("do {", f"}} while ({condition});")]
        opening, closing = self.choose.pick(forms)
        if self.choose.chance(15):
            scope.write("#pragma unroll")
        self.loops += 1
        with scope.block(opening, closing):
            scope.places += [Place(counter, types.INT)] * (opening == counted)
            self.statements(3)
        self.loops -= 1

    def switch(self) -> None:
        labels = [f"case {value}" for value in range(self.choose.between(0, 2))] + ["default"]
        with self.scope.block(f"switch ({self._condition()}) {{"):
            for label in labels:
                with self.scope.block(f"{label}: {{", self.choose.pick(["} break;", "}"])):
                    self.statements()
