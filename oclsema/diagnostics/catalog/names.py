"""Names and their declarations."""

from typing import Final

from oclsema.diagnostics.rule import DEMOTABLE, ERROR, Rule

UNDECLARED_NAME: Final = Rule(
    "undeclared-name",
    ERROR,
    "A name is used that nothing declares.",
    "Declare it before its first use. If the host program supplies it when it builds the kernel, pass the same -D"
    " or -include here.",
    bad="kernel void k(global int *p) { *p = WIDTH; }",
    good="#define WIDTH 4\nkernel void k(global int *p) { *p = WIDTH; }",
)

UNKNOWN_TYPE: Final = Rule(
    "unknown-type",
    ERROR,
    "A name stands where a type must, and is not one.",
    "Declare the type first, or pass the -D that the host program uses for it. A struct's tag needs the word "
    "`struct` unless a typedef names it.",
    bad="kernel void k(global int *p) { flaot x = 1; *p = x; }",
    good="kernel void k(global int *p) { float x = 1; *p = x; }",
)

REDEFINITION: Final = Rule(
    "redefinition",
    ERROR,
    "A name is defined twice in one scope.",
    "Rename one of them. A header that is included twice needs a guard, and functions that share a name need "
    "`__attribute__((overloadable))`.",
    bad="kernel void k(global int *p) { int n = 1; int n = 2; *p = n; }",
    good="kernel void k(global int *p) { int n = 1; n = 2; *p = n; }",
)

CONFLICTING_DECLARATION: Final = Rule(
    "conflicting-declaration",
    ERROR,
    "Two declarations of one name disagree.",
    "Every declaration of a function or variable must give the same type and linkage. Address spaces and image "
    "access are part of the type.",
    bad="int f(int x);\nint f(float x) { return x; }",
    good="int f(float x);\nint f(float x) { return x; }",
)

INVALID_TYPE: Final = Rule(
    "invalid-type",
    ERROR,
    "The words of a declaration form no valid type.",
    "Examples are two types at once, an array of functions, a negative length and a vector of structs.",
    bad="kernel void k(global int *p) { unsigned float x = 1; *p = x; }",
    good="kernel void k(global int *p) { unsigned int x = 1; *p = x; }",
)

INCOMPLETE_TYPE: Final = Rule(
    "incomplete-type",
    ERROR,
    "A type is used whose size is not known.",
    "A struct must be defined before an object of it is declared or its members are used. No object has type void.",
    bad="struct point;\nkernel void k(global int *p) { struct point a; }",
    good="struct point { int x; };\nkernel void k(global int *p) { struct point a = {1}; *p = a.x; }",
)

IMPLICIT_INT: Final = Rule(
    "implicit-int",
    DEMOTABLE,
    "A declaration names no type.",
    "C89 took this to mean int. OpenCL C is based on C99, which does not.",
    bad="kernel void k(global int *p) { const n = 1; *p = n; }",
    good="kernel void k(global int *p) { const int n = 1; *p = n; }",
)

INVALID_ATTRIBUTE: Final = Rule(
    "invalid-attribute",
    ERROR,
    "A known attribute has wrong arguments or stands in the wrong place.",
    "Attributes that oclsema does not know are ignored, as compilers ignore them.",
    bad="__attribute__((reqd_work_group_size(8, 8)))\nkernel void k(global int *p) {  }",
    good="__attribute__((reqd_work_group_size(8, 8, 1)))\nkernel void k(global int *p) {  }",
)

STATIC_ASSERT: Final = Rule(
    "static-assert",
    ERROR,
    "A static assertion is false.",
    "The condition is evaluated for the device that the unit is checked against.",
    bad='_Static_assert(sizeof(float3) == 12, "packed");',
    good='_Static_assert(sizeof(float3) == 16, "padded");',
)
