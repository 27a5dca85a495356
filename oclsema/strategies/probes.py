"""Programs with one line drawn without regard to the rules. Only a compiler can say whether they are valid."""

from __future__ import annotations

import re
from dataclasses import replace

from oclsema.model import types
from oclsema.strategies.dialects import Dialect, any_type
from oclsema.strategies.expressions import any_overloads, arguments
from oclsema.strategies.program import Choices, Program, assemble
from oclsema.strategies.scope import Scope
from oclsema.strategies.templates import fill, read_templates
from oclsema.strategies.units import write_unit

PRELUDE = [
    "typedef struct { int x; float4 v; int a[2]; } record_t;",
    "typedef union { int x; float f; } union_t;",
    "typedef enum { FIRST, SECOND } enum_t;",
    "constant int limit = 4;",
    "int function(int x);",
]
LITERALS = """0 1 -1 3u 5L 300 4294967296 1.0f 0.0f 1.5 'a' "text" true FIRST limit function sizeof(int) (void*)0"""
CONSTANTS = "1 2 2 4 &limit limit sizeof(record_t) vec_step(int3) M_PI_F INT_MAX (int2)(1,2) (int2)(1,2).y function(1)"
VARIABLES = "bool size_t record_t union_t enum_t event_t"
SPACES = "[[|||global |local |constant |private ]]"
QUALIFIERS = "[[||||const |volatile ]]"
TYPES = "[[$T|$T|$S|$V|void|bool|half|size_t|record_t|union_t|enum_t]]"
HANDLES = "[[image2d_t|write_only image2d_t|read_write image1d_t|sampler_t|event_t|queue_t|pipe int|atomic_int]]"
BINARY = "+ - * / % << >> & | ^ && || < <= == != , = = = += -= *= %= <<= |="
WORDS = {
    "storage": ["", "", "", "", "static", "extern", "typedef"],
    "specifier": ["", "", "kernel", "static", "inline", "extern", "__attribute__((overloadable))"],
    "attribute": [
        *("packed", "aligned", "aligned(8)", "aligned(3)", "unused", "overloadable", "const", "always_inline", "nosvm"),
        *("reqd_work_group_size(1, 1, 1)", "vec_type_hint(int4)", "ext_vector_type(4)", "address_space(1)", "weak"),
    ],
}

# Besides a template's blanks, these have `@value`, `@constant`, `@initializer`, `@type`, a declaration as in
# `@type:name@`, and the kinds of WORDS. A heading says where the line goes, then what the dialect must have.
FRAMES = read_templates("""
== inside
[[if|while|switch]] (@value) ;
return @value;
function(@value);
@storage @type:$a@ = @value;
@type:$a@ = {@value, @value};
@type:$a@; $a = @value;
@type:$a@; @type:$b@; $a [[=|==|<|-]] $b;
(@type)@initializer;
sizeof(@type);
switch (@value) { case @constant: case @constant: ; }
for (@storage @type:$a@; ; ) ;
$S4 $a; $a.[[xy|xx|lo|s0|wzyx|odd.x|rg|xg|hi.hi.hi]] [[=|+=|<<=]] @value;
__typeof__(@value) $a;
printf("[[%d|%v4f|%s|%v2hhd|text]]", @value);
__attribute__((opencl_unroll_hint(@constant))) while (0) ;
== anywhere
@storage @type:$a@;
@storage @type:$a@ = @initializer;
constant [[$T|record_t|union_t]] $a = @initializer;
constant [[$T|record_t|union_t]] $a[2] = @initializer;
@storage @type:$a@; @storage @type:$a@;
@storage @type:$f(void)@;
@storage @type:$a@ __attribute__((@attribute));
constant int $a[@constant] = {0};
enum { $a = @constant, $b };
_Static_assert(@constant, "");
struct $s { int $a; @type:$b@; };
== outside
@specifier void $f(@type:$a@) { }
@specifier void $f(@type); @specifier void $f(@type:$a@) { }
@specifier @specifier [[void|void|int]] $f(void); @specifier [[void|void|int]] $f(void) { }
__attribute__((@attribute)) @specifier void $f(void) { }
kernel __attribute__((reqd_work_group_size(@constant, 1, 1))) void $f(void) { }
struct $s { @type:$b@; }; kernel void $k(struct $s [[$a|global *$a]]) { }
typedef @type:$t@; @specifier void $f([[|read_only|write_only|const|global]] $t $a) { }
== inside blocks
int (^$b)(int) = ^(int $x) { return @value; };
^(@type:$x@) { }(@value);
enqueue_kernel(get_default_queue(), @value, ndrange_1D(1), ^(@type:$x@) { }[[|, 4u|, 1.0f]]);
== inside generic
to_[[global|local|private]](@value);
== inside pipes
[[read_pipe|write_pipe|reserve_read_pipe]](<<[[read_only|write_only]] pipe [[int|float4]]>>, @value);
""")
TOKEN = re.compile(r'"[^"]*"|[\w.]+|[-+*/%<>=!&|^]+|\S')


def probe_program(choose: Choices, dialect: Dialect) -> Program:
    def plant(scope: Scope) -> None:
        choose.pick(FORMS)(scope)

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


def _expression(scope: Scope) -> None:
    scope.write(_typed(scope, _operation(scope, scope.choose.pick([0, 0, 1]))))


def _call(scope: Scope) -> None:
    """A right call with one argument changed."""
    function = scope.choose.pick(any_overloads(scope))
    given = arguments(scope, function, 0)
    if given:
        given[scope.choose.between(0, len(given) - 1)] = _operand(scope, 0)
    scope.write(_typed(scope, f"{function.name}({', '.join(given)})"))


def _constant(choose: Choices, depth: int) -> str:
    form = choose.between(0, 5 if depth else 0)
    if form <= 1:
        return choose.word(f"{LITERALS} {CONSTANTS}")
    if form == 2:
        return f"{choose.word('- ! ~ (int) (char) (float) (bool) (int2) (size_t)')}({_constant(choose, depth - 1)})"
    if form == 3:
        return "({} ? {} : {})".format(*(_constant(choose, depth - 1) for _ in range(3)))
    return (
        f"({_constant(choose, depth - 1)} {choose.word('+ - * / % << & < == && || ,')} {_constant(choose, depth - 1)})"
    )


def _initializer(scope: Scope, depth: int) -> str:
    choose = scope.choose
    if not depth or choose.chance(40):
        return _constant(choose, choose.between(0, 1))
    designators = ["", "", "", "", ".x = ", ".v = ", ".a[1] = ", "[0] = ", "[2] = ", ".f = "]
    items = [choose.pick(designators) + _initializer(scope, depth - 1) for _ in range(choose.between(0, 3))]
    return "{" + ", ".join(items) + "}"


def _from_frame(scope: Scope) -> None:
    choose = scope.choose
    (place, *_), frame = choose.pick([frame for frame in FRAMES if scope.dialect.has(" ".join(frame[0][1:]))])

    def blank(found: re.Match[str]) -> str:
        kind, name = found[1], found[2] or ""
        if kind == "type":
            return _type(scope, name)
        if kind == "value":
            return _operand(scope, choose.between(0, 1))
        if kind == "constant":
            return _constant(choose, 2)
        return _initializer(scope, 2) if kind == "initializer" else choose.pick(WORDS[kind])

    line = fill(scope, re.sub(r"@(\w+)(?::(\S+)@)?", blank, frame))
    outside = place == "outside" or (place == "anywhere" and choose.chance(50))
    (scope.unit.lines.append if outside else scope.write)(line)


FORMS = (_expression, _expression, _call, _from_frame, _from_frame, _from_frame)
