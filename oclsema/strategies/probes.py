"""Programs with one line drawn without regard to the rules. Only a compiler can say whether they are valid."""

from __future__ import annotations

import re
from dataclasses import replace

from oclsema.model import types
from oclsema.strategies.dialects import Dialect, any_type
from oclsema.strategies.expressions import any_overloads, arguments
from oclsema.strategies.program import Choices, Program, assemble
from oclsema.strategies.scope import Scope
from oclsema.strategies.templates import fill
from oclsema.strategies.units import write_unit

PRELUDE = [
    "typedef struct { int x; float4 v; int a[2]; } record_t;",
    "typedef union { int x; float f; } union_t;",
    "typedef enum { FIRST, SECOND } enum_t;",
    "constant int limit = 4;",
    "int function(int x);",
]
LITERALS = """0 1 -1 3u 5L 300 4294967296 1.0f 0.0f 1.5 'a' "text" true FIRST limit function sizeof(int) (void*)0"""
VARIABLES = "bool size_t record_t union_t enum_t event_t"
SPACES = "[[|||global |local |constant |private ]]"
QUALIFIERS = "[[||||const |volatile ]]"
TYPES = "[[$T|$T|$S|$V|void|bool|half|size_t|record_t|union_t|enum_t]]"
HANDLES = "[[image2d_t|write_only image2d_t|read_write image1d_t|sampler_t|event_t|queue_t|pipe int|atomic_int]]"
BINARY = "+ - * / % << >> & | ^ && || < <= == != , = = = += -= *= %= <<= |="
TOKEN = re.compile(r'"[^"]*"|[\w.]+|[-+*/%<>=!&|^]+|\S')


def probe_program(choose: Choices, dialect: Dialect) -> Program:
    def plant(scope: Scope) -> None:
        choose.pick([_statement, _statement, _call, _call, _declaration, _declaration])(scope)

    if choose.chance(15):
        lines = _slip(choose, write_unit(choose, dialect, size=4))
    else:
        lines = PRELUDE + write_unit(choose, dialect, plant, size=1)
    return replace(assemble(lines, dialect.options), valid=None)


def _slip(choose: Choices, lines: list[str]) -> list[str]:
    """Drop a token, or write another in its place or before it."""
    index = choose.pick([index for index, line in enumerate(lines) if "#" not in line])
    line = lines[index]
    token, other = choose.pick(list(TOKEN.finditer(line))), choose.pick(TOKEN.findall(choose.pick(lines).strip("# ")))
    changed = line[: token.start()] + choose.pick([" ", f" {other} ", f" {other} {token[0]}"]) + line[token.end() :]
    return [*lines[:index], changed, *lines[index + 1 :]]


def _operand(scope: Scope, depth: int) -> str:
    choose = scope.choose
    form = choose.between(0, 13 if depth else 6)
    if form <= 1:
        return scope.variable(any_type(choose, scope.dialect))
    if form == 2:
        return choose.word(LITERALS)
    if form == 3:
        return scope.variable(types.Opaque(choose.word(VARIABLES)))
    if form == 4:
        return fill(scope, f"<<{QUALIFIERS}[[global|local|constant|private]] [[int|int|$T|void]] *>>")
    if form == 5:
        return fill(scope, "<<[[int|float|int4]]>>")
    if form == 6:
        return fill(
            scope, "<<[[float4|float4|read_only image2d_t|sampler_t]]>>" if scope.dialect.has("images") else "0"
        )
    return _operation(scope, depth - 1)


def _operation(scope: Scope, depth: int) -> str:
    choose = scope.choose

    def operand() -> str:
        return _operand(scope, depth)

    form = choose.between(0, 8)
    if form <= 2:
        return f"({operand()} {choose.word(BINARY)} {operand()})"
    if form == 3:
        return f"({choose.word('- ~ ! * & ++ sizeof vec_step')}({operand()}))"
    if form == 4:
        return f"({operand()} ? {operand()} : {operand()})"
    if form == 5:
        return f"(({_type(scope, '')})({operand()}))"
    if form == 6:
        return f"({operand()}){choose.word('.x .xy .w .s7 .lo .xx .rgb .v .a ->x ++ [0] [1.0f] (1)')}"
    if form == 7:
        return f"(({choose.pick(scope.dialect.vectors)})({', '.join(operand() for _ in range(choose.between(1, 4)))}))"
    return f"as_{any_type(choose, scope.dialect)}({operand()})"


def _type(scope: Scope, name: str) -> str:
    shapes = ["@", "@", "@", "*@", "*@", "*const @", "*restrict @", "@[2]", "**@", "*global *@", "(*@)[2]", "@[]"]
    base = HANDLES if scope.choose.chance(15) else TYPES
    return fill(scope, f"{QUALIFIERS}{SPACES}{base} ") + scope.choose.pick(shapes).replace("@", name)


def _typed(scope: Scope, text: str) -> str:
    """A statement that is valid for about half of the types that the expression could have."""
    choose, dialect = scope.choose, scope.dialect
    if not choose.chance(40):
        return text + ";"
    half = choose.between(0, 1)
    listed = [*dialect.scalars, *dialect.vectors][half::2]
    return f"_Generic({text}, {', '.join(f'{type}: 0' for type in listed)});"


def _statement(scope: Scope) -> None:
    forms = ["if (@) ;", "switch (@) { }", "for (; @; ) ;", "return @;", "function(@);"]
    if scope.choose.chance(20):
        scope.write(scope.choose.pick(forms).replace("@", _operand(scope, 1)))
    else:
        scope.write(_typed(scope, _operation(scope, scope.choose.pick([0, 0, 1]))))


def _call(scope: Scope) -> None:
    """A right call with one argument changed."""
    function = scope.choose.pick(any_overloads(scope))
    given = arguments(scope, function, 0)
    if given:
        given[scope.choose.between(0, len(given) - 1)] = _operand(scope, 0)
    scope.write(_typed(scope, f"{function.name}({', '.join(given)})"))


def _declaration(scope: Scope) -> None:
    choose, name = scope.choose, scope.unit.fresh("probe")
    storage = choose.pick(["", "", "", "", "static ", "extern ", "typedef "])
    place = choose.between(0, 6)
    if place <= 1:
        value = choose.pick(["", f" = {_operand(scope, 0)}", f" = {{{_operand(scope, 0)}, {_operand(scope, 0)}}}"])
        scope.write(f"{storage}{_type(scope, name)}{value};")
    elif place == 2:
        value = choose.pick(["", f" = {choose.word(LITERALS)}", " = {0}", " = &limit", " = limit + 1"])
        scope.unit.lines.append(f"{storage}{_type(scope, name)}{value};")
    elif place == 3:
        scope.unit.lines.append(f"{storage}{_type(scope, name + '(void)')};")
    elif place == 4:
        scope.unit.lines.append(f"struct {name} {{ int first; {_type(scope, 'member')}; }};")
        scope.unit.lines += [f"kernel void {name}_user(struct {name} value) {{ }}"] * choose.between(0, 1)
    else:
        scope.unit.lines.append(f"{'kernel ' * (place - 5)}void {name}({_type(scope, 'parameter')}) {{ }}")
