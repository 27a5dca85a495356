"""Nested scopes of C: one dictionary that always holds the innermost meaning of each name."""

from __future__ import annotations

from oclsema.model.symbols import Symbol


class Binding:
    def __init__(self, symbol: Symbol, level: int, shadowed: Binding | None) -> None:
        self.symbol = symbol
        self.level = level
        self.shadowed = shadowed


class Scopes:
    def __init__(self) -> None:
        self.bindings: dict[str, Binding] = {}
        self.level = 0
        self._declared: list[str] = []  # The names bound in inner scopes, to unbind on leaving.
        self._marks: list[int] = []

    def enter(self) -> None:
        self.level += 1
        self._marks.append(len(self._declared))

    def leave(self) -> None:
        self.level -= 1
        for _ in range(len(self._declared) - self._marks.pop()):
            name = self._declared.pop()
            shadowed = self.bindings[name].shadowed
            if shadowed is None:
                del self.bindings[name]
            else:
                self.bindings[name] = shadowed

    def bind(self, name: str, symbol: Symbol) -> None:
        self.bindings[name] = Binding(symbol, self.level, self.bindings.get(name))
        if self.level:
            self._declared.append(name)

    def find(self, name: str) -> Symbol | None:
        binding = self.bindings.get(name)
        return None if binding is None else binding.symbol

    def find_here(self, name: str) -> Symbol | None:
        binding = self.bindings.get(name)
        return binding.symbol if binding is not None and binding.level == self.level else None
