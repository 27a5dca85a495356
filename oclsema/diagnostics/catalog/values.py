"""Expressions, conversions and initializers."""

from typing import Final

from oclsema.diagnostics.rule import DEMOTABLE, ERROR, OPTIONAL, WARNING, Rule

INVALID_LITERAL: Final = Rule(
    "invalid-literal",
    ERROR,
    "A number, character or string is malformed.",
    "A floating constant needs a point or an exponent before its suffix, and a leading 0 makes an integer octal.",
    bad="kernel void k(global int *p) { *p = 2f; }",
    good="kernel void k(global int *p) { *p = 2.0f; }",
)

INVALID_OPERANDS: Final = Rule(
    "invalid-operands",
    ERROR,
    "An operator or a condition does not take values of this type.",
    "Vectors in one operation must have the same type, and a scalar beside a vector may not outrank its elements:"
    " a float4 can be multiplied by 0.5f but not by 0.5.",
    bad="kernel void k(global float4 *v) { *v = *v * 0.5; }",
    good="kernel void k(global float4 *v) { *v = *v * 0.5f; }",
)

TYPE_MISMATCH: Final = Rule(
    "type-mismatch",
    ERROR,
    "A value cannot be converted to the type that is needed.",
    "Vectors never convert implicitly: use a `convert_` function. Structs, images and pipes must match exactly.",
    bad="kernel void k(global float4 *f, global int4 *i) { *f = *i; }",
    good="kernel void k(global float4 *f, global int4 *i) { *f = convert_float4(*i); }",
)

INCOMPATIBLE_POINTER: Final = Rule(
    "incompatible-pointer",
    DEMOTABLE,
    "A pointer is converted to a pointer to another type, with no cast.",
    "Reading an object through the wrong type gives wrong values. Add a cast if that is what you mean.",
    bad="kernel void k(global int *p) { global float *f = p; *f = 1; }",
    good="kernel void k(global int *p) { global float *f = (global float *)p; *f = 1; }",
)

INT_CONVERSION: Final = Rule(
    "int-conversion",
    DEMOTABLE,
    "A pointer is used as an integer, or an integer as a pointer, with no cast.",
    "Usually a `*`, an index or a `&` is missing.",
    bad="kernel void k(global int *p) { p[1] = p; }",
    good="kernel void k(global int *p) { p[1] = *p; }",
)

DISCARDED_QUALIFIER: Final = Rule(
    "discarded-qualifier",
    OPTIONAL,
    "A pointer conversion drops const or volatile.",
    "C forbids this without a cast. Clang only warns, but other compilers need not accept it.",
    bad="kernel void k(global const int *p) { global int *q = p; *q = 1; }",
    good="kernel void k(global int *p) { global int *q = p; *q = 1; }",
)

INVALID_CAST: Final = Rule(
    "invalid-cast",
    ERROR,
    "No cast exists between these types.",
    "Vectors are converted with `convert_` functions and reinterpreted with `as_` ones, which need types of one size.",
    bad="kernel void k(global float4 *f, global int4 *i) { *f = (float4)*i; }",
    good="kernel void k(global float4 *f, global int4 *i) { *f = convert_float4(*i); }",
)

NOT_ASSIGNABLE: Final = Rule(
    "not-assignable",
    ERROR,
    "Something is changed, or its address taken, that does not allow it.",
    "Constants, arrays, results of operations and objects in the constant address space cannot be assigned to. A "
    "vector's components have no address.",
    bad="kernel void k(constant int *p) { *p = 1; }",
    good="kernel void k(global int *p) { *p = 1; }",
)

NO_SUCH_MEMBER: Final = Rule(
    "no-such-member",
    ERROR,
    "A member is named that the type does not have.",
    "Use `.` on a struct or a vector, and `->` on a pointer to one.",
    bad="struct s { int x; };\nkernel void k(global struct s *p) { p->y = 1; }",
    good="struct s { int x; };\nkernel void k(global struct s *p) { p->x = 1; }",
)

NOT_CONSTANT: Final = Rule(
    "not-constant",
    ERROR,
    "A value is needed at compile time that is only known at run time.",
    "Case labels, enumerators and the initializers of program-scope and constant variables must be constant. "
    "Calls of built-in functions are not.",
    bad="constant float root = sqrt(2.0f);",
    good="constant float root = 1.41421356f;",
)

INVALID_INITIALIZER: Final = Rule(
    "invalid-initializer",
    ERROR,
    "An initializer does not fit what it initializes.",
    "An array takes a list in braces, and a designator must name one of its elements or members.",
    bad="kernel void k(global int *p) { int a[2] = 0; *p = a[0]; }",
    good="kernel void k(global int *p) { int a[2] = {0}; *p = a[0]; }",
)

EXCESS_INITIALIZER: Final = Rule(
    "excess-initializer",
    WARNING,
    "An initializer has more values than there is room for.",
    "C forbids this. Clang drops the extra values.",
    bad="constant int a[2] = {1, 2, 3};",
    good="constant int a[3] = {1, 2, 3};",
)

CHAINED_COMPARISON: Final = Rule(
    "chained-comparison",
    DEMOTABLE,
    "The result of one comparison is compared again.",
    "`a < b < c` compares c with 0 or 1. Write `a < b && b < c`.",
    bad="kernel void k(global int *p) { p[0] = 0 < p[1] < 9; }",
    good="kernel void k(global int *p) { p[0] = 0 < p[1] && p[1] < 9; }",
)
