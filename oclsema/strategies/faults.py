"""Programs with exactly one fault. Its code and line come from how it was planted, never from the checker."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from oclsema.model import types
from oclsema.model.types import Image, Pipe
from oclsema.strategies.dialects import Dialect
from oclsema.strategies.expressions import any_overloads, argument, arguments, parameter_types
from oclsema.strategies.program import MARK, Choices, Program, assemble
from oclsema.strategies.scope import Scope
from oclsema.strategies.templates import fill, read_templates
from oclsema.strategies.units import write_unit

# A heading gives the code, then what the dialect must have.
IN_FUNCTIONS = read_templates("""
== undeclared-name
$T $a = $b;
$f(<<$T>>);
{ $T $a = <<$T>>; } $a = <<$T>>;
== unknown-type
$t $a = <<$T>>;
== redefinition
$T $a; $S $a;
== invalid-type
unsigned float $a;
== incomplete-type
struct $s $a;
== implicit-int
const $a = 1;
== static-assert
_Static_assert(sizeof($S3) == 3 * sizeof($S), "three");
== forbidden-construct
int $n = <<int>>; $T $a[$n];
struct { $I $a : 3; } $b;
void (*$f)(void);
== address-space-mismatch
[[local|constant|private]] $T *$p = <<global $T *>>;
global $T *$p = (global $T *)<<[[local|constant]] $T *>>;
== address-space-mismatch !generic
$T *$p = <<[[global|local]] $T *>>;
== address-space-mismatch generic
$T *$p = <<constant $T *>>;
$T *$p = <<global $T *>>; global $T *$q = $p;
== invalid-address-space
global $T $a;
{ local $T $a[4]; }
== storage-class
[[register|auto]] $T $a;
== opaque-type images
image2d_t $a;
== half-precision !fp16
half $a;
== invalid-block blocks
void (^$b)(void);
== duplicate-label
switch (<<$I>>) { case 1: case 1: ; }
$l: ; $l: ;
== undeclared-label
goto $l;
== invalid-literal
$S $a = [[2f|09|1.0u|0x]];
== invalid-operands
<<$F>> [[%|&|^]] <<$F>>;
<<$S2>> [[+|*|==]] <<$S4>>;
<<float$N>> + <<int$N>>;
if (<<$V>>) ;
== type-mismatch
$S4 $a = <<$S[[2|8]]>>;
$S $a = <<$V>>;
float$N $a = <<int$N>>;
== incompatible-pointer
global float *$p = <<global $I *>>;
== int-conversion
$I $a = <<global $T *>>;
== invalid-cast
(float$N)<<int$N>>;
== not-assignable
const $T $a = <<$T>>; $a = <<$T>>;
<<constant $T *>>[0] = <<$T>>;
$S4 $a; $a.xx = <<$S2>>;
== no-such-member
<<$S2>>.[[z|w|s2|q]];
struct { $T $a; } $s; $s.$b;
== not-constant
int $n = <<int>>; switch (<<$I>>) { case $n: ; }
== invalid-initializer
$T $a[2] = <<$S>>;
== chained-comparison
<<$S>> < <<$S>> < <<$S>>;
== ambiguous-call
max(<<int>>, <<uint>>);
== ambiguous-call fp64
sqrt(<<int>>);
== no-matching-overload
dot(<<float4>>, <<float2>>);
== unavailable !200
work_group_reduce_add(<<int>>);
== unavailable !fp64
double $a;
== missing-semicolon
$T $a = <<$T>> $T $b;
== unmatched-bracket
$T $a = (<<$T>>;
== syntax
$T $a = <<$T>> * ;
== keyword-as-name
$T [[local|global|constant|kernel]] = <<$T>>;
""")

AT_FILE_SCOPE = read_templates("""
== invalid-kernel
kernel $T $k(void) { return 0; }
== kernel-parameter
kernel void $k([[bool|event_t|$T *|private $T *]] $a) { }
== kernel-parameter !200
kernel void $k(global $T *global *$a) { }
== access-qualifier
void $f([[read_only|write_only]] $T $a) { }
== invalid-address-space !global_variables
[[global|]] $T $a = 1;
== invalid-address-space
local $T $a;
== conflicting-declaration
int $f($T); float $f($T);
== invalid-attribute
__attribute__((reqd_work_group_size([[8, 8|0, 1, 1]]))) kernel void $k(void) { }
== return-mismatch
void $f(void) { return 1; }
$T $f(void) { return; }
== misplaced-jump
void $f(void) { [[break|continue]]; }
== opaque-type images
struct $s { [[image2d_t|sampler_t|event_t]] $a; };
== forbidden-construct
void $f(int $a, ...);
""")


def _wrong_count(scope: Scope) -> str:
    overloads = any_overloads(scope)
    longest = max(overloads, key=lambda one: len(one.signature.parameters))
    extra = ["1"] * 6  # More than any overload takes, in any dialect.
    return f"{longest.name}({', '.join(arguments(scope, longest) + extra)});"


def _wrong_access(names: str, scope: Scope) -> str:
    """Calls a function that reads with something write_only, or the other way round."""
    opposite = {types.READ_ONLY: types.WRITE_ONLY, types.WRITE_ONLY: types.READ_ONLY}
    overloads = scope.dialect.overloads(scope.choose.word(names))
    while True:
        function = overloads.pop(scope.choose.between(0, len(overloads) - 1))
        first, *rest = parameter_types(scope, function)
        bare = first.bare
        if isinstance(bare, Pipe):
            first = Pipe(bare.packet, opposite[bare.access])
        elif (
            isinstance(bare, Image) and bare.access in opposite and bare.kind != "image3d"
        ):  # Writing that is optional.
            first = types.IMAGES[bare.kind, opposite[bare.access]]
        else:
            continue
        return f"{function.name}({', '.join(argument(scope, type) for type in [first, *rest])});"


# The code, what the dialect must have, whether it goes at file scope, and what writes the line.
FAULTS: list[tuple[str, str, bool, Callable[[Scope], str]]] = [
    *((code, " ".join(needs), False, partial(fill, template=text)) for (code, *needs), text in IN_FUNCTIONS),
    *((code, " ".join(needs), True, partial(fill, template=text)) for (code, *needs), text in AT_FILE_SCOPE),
    ("argument-count", "", False, _wrong_count),
    ("image-access", "images", False, partial(_wrong_access, "read_imagef read_imagei write_imagef write_imageui")),
    ("pipe-access", "pipes", False, partial(_wrong_access, "read_pipe write_pipe reserve_read_pipe commit_write_pipe")),
]
CODES = tuple(sorted({fault[0] for fault in FAULTS}))


def codes_for(dialect: Dialect, codes: Collection[str]) -> list[str]:
    """Those of the codes that can be planted in this dialect."""
    return sorted({code for code, needs, _, _ in FAULTS if code in codes and dialect.has(needs)})


def faulty_program(choose: Choices, dialect: Dialect, codes: Collection[str] = CODES) -> Program:
    code = choose.pick(codes_for(dialect, codes))
    _, _, outside, write = choose.pick([fault for fault in FAULTS if fault[0] == code and dialect.has(fault[1])])

    def plant(scope: Scope) -> None:
        (scope.unit.lines.append if outside else scope.write)(write(scope) + MARK)

    return assemble(write_unit(choose, dialect, plant), dialect.options, code)
