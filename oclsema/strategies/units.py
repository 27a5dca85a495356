"""Whole programs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from oclsema.model import types
from oclsema.model.symbols import Function
from oclsema.strategies.dialects import Dialect, any_type
from oclsema.strategies.expressions import any_overloads, call, literal
from oclsema.strategies.program import Choices, Program, assemble
from oclsema.strategies.scope import Place, Scope, Unit
from oclsema.strategies.statements import Writer


@dataclass(frozen=True)
class Call:
    """A call that picks the overload `function`. It is written in `program`, which declares its arguments."""

    function: Function
    text: str
    program: Program


def valid_program(choose: Choices, dialect: Dialect) -> Program:
    return assemble(write_unit(choose, dialect), dialect.options)


def builtin_call(choose: Choices, dialect: Dialect, name: str = "") -> Call:
    scope = Scope(Unit(choose, dialect), "test", types.VOID, kernel=True)
    function = choose.pick(dialect.overloads(name) if name else any_overloads(scope))
    text = call(scope, function, depth=0)
    scope.write(text + ";")
    return Call(function, text, assemble([*dialect.pragmas(), *scope.definition()], dialect.options))


def write_unit(
    choose: Choices, dialect: Dialect, planted: Callable[[Scope], None] | None = None, size: int = 6
) -> list[str]:
    """Valid declarations, helpers and kernels. `planted` adds to one function, or to the lines before it."""
    unit = Unit(choose, dialect, dialect.pragmas())
    for _ in range(choose.between(0, size // 2)):
        choose.pick([_constant, _struct])(unit)
    helpers, kernels = choose.between(0, size // 3), choose.between(1, 1 + size // 6)
    chosen = choose.between(0, helpers + kernels - 1)
    for index in range(helpers + kernels):
        scope = _helper(unit) if index < helpers else Scope(unit, unit.fresh("test"), types.VOID, kernel=True)
        for _ in range(choose.between(0, 2)):
            type = any_type(choose, dialect)
            scope.places.append(Place(scope.parameter(type), type))
        if scope.kernel and choose.chance(30):
            type, name = any_type(choose, dialect), unit.fresh("shared")
            scope.write(f"local {type} {name}[8];")
            scope.places.append(Place(f"{name}[1]", type))
        Writer(scope, planted if index == chosen else None).body(size)
        unit.lines += scope.definition(_prefix(scope))
        unit.helpers += [scope] * (not scope.kernel)
    return unit.lines


def _helper(unit: Unit) -> Scope:
    result = any_type(unit.choose, unit.dialect) if unit.choose.chance(80) else types.VOID
    return Scope(unit, unit.fresh("helper"), result, kernel=False)


def _prefix(scope: Scope) -> str:
    if scope.kernel:
        hints = ["reqd_work_group_size(8, 1, 1)", "work_group_size_hint(4, 4, 1)", "vec_type_hint(float4)"]
        return f"__attribute__(({scope.choose.pick(hints)})) " if scope.choose.chance(20) else ""
    linkage = ["static ", "static inline "] if scope.dialect.has("120") else []
    return scope.choose.pick(["", "__attribute__((overloadable)) ", *linkage])


def _constant(unit: Unit) -> None:
    type, name = any_type(unit.choose, unit.dialect), unit.fresh("table")
    scope = Scope(unit, "", types.VOID, kernel=False)
    writable = unit.dialect.has("global_variables") and unit.choose.chance(40)
    values = ", ".join(literal(scope, type) for _ in range(unit.choose.between(1, 3)))
    unit.lines.append(f"{'global' if writable else 'constant'} {type} {name}[] = {{{values}}};")
    unit.constants.append(Place(f"{name}[0]", type, writable))


def _struct(unit: Unit) -> None:
    choose, name = unit.choose, unit.fresh("record")
    members = [Place(unit.fresh("m"), any_type(choose, unit.dialect)) for _ in range(choose.between(1, 3))]
    body = " ".join(f"{member.type} {member.text};" for member in members)
    keyword = choose.word("struct union")
    if choose.chance(50):
        unit.lines.append(f"typedef {keyword} {{ {body} }} {name};")
    else:
        name = f"{keyword} {name}"
        unit.lines.append(f"{name} {{ {body} }}{choose.pick(['', ' __attribute__((packed))'])};")
    unit.structs[name] = members
