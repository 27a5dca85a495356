"""Statements and jumps."""

from typing import Final

from oclsema.diagnostics.rule import DEMOTABLE, ERROR, Rule

MISPLACED_JUMP: Final = Rule(
    "misplaced-jump",
    ERROR,
    "A jump or a case label has no statement to belong to.",
    "`break` needs a loop or a switch, `continue` a loop, and `case` a switch. A misplaced brace is the usual cause.",
    bad="kernel void k(global int *p) { if (*p) break; *p = 1; }",
    good="kernel void k(global int *p) { if (*p) return; *p = 1; }",
)

DUPLICATE_LABEL: Final = Rule(
    "duplicate-label",
    ERROR,
    "A label or a case value appears twice.",
    "Case values are compared after conversion to the type of the switch.",
    bad="kernel void k(global int *p) { switch (*p) { case 1: case 1: *p = 0; } }",
    good="kernel void k(global int *p) { switch (*p) { case 1: case 2: *p = 0; } }",
)

UNDECLARED_LABEL: Final = Rule(
    "undeclared-label",
    ERROR,
    "A goto names a label that its function lacks.",
    "Labels are visible only in the function or block literal that defines them.",
    bad="kernel void k(global int *p) { goto end; }",
    good="kernel void k(global int *p) { goto end; end: *p = 1; }",
)

RETURN_MISMATCH: Final = Rule(
    "return-mismatch",
    DEMOTABLE,
    "A return has a value where none is wanted, or lacks one.",
    "Kernels return void: write results through a pointer.",
    bad="kernel void k(global int *p) { return *p; }",
    good="kernel void k(global int *p) { *p = 1; return; }",
)
