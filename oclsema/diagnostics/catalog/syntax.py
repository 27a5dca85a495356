"""Text that is not OpenCL C's grammar."""

from typing import Final

from oclsema.diagnostics.rule import DEMOTABLE, ERROR, Rule

SYNTAX: Final = Rule(
    "syntax",
    ERROR,
    "The code does not follow the grammar.",
    "The message says what could have come next. If the line looks right, look at the end of the one before it, and"
    " at what its macros expand to (-E).",
    bad="kernel void k(global int *p) { *p = 1 + ; }",
    good="kernel void k(global int *p) { *p = 1 + 2; }",
)

MISSING_SEMICOLON: Final = Rule(
    "missing-semicolon",
    ERROR,
    "A statement or declaration does not end in ';'.",
    "Add it. The closing brace of a struct, union or enum needs one too.",
    bad="kernel void k(global int *p) { *p = 1 }",
    good="kernel void k(global int *p) { *p = 1; }",
)

UNMATCHED_BRACKET: Final = Rule(
    "unmatched-bracket",
    ERROR,
    "A bracket is never closed, or closes nothing.",
    "The error is where the code stops making sense, and the note is at the bracket left open. For a brace, that is"
    " a guess from the indentation.",
    bad="kernel void k(global int *p) { *p = (1 + 2; }",
    good="kernel void k(global int *p) { *p = (1 + 2); }",
)

KEYWORD_AS_NAME: Final = Rule(
    "keyword-as-name",
    ERROR,
    "A keyword is used as a name.",
    "OpenCL C reserves words that C does not, such as `local`, `global`, `constant`, `kernel` and `half`. Choose"
    " another name.",
    bad="kernel void k(global int *p) { int half = *p / 2; *p = half; }",
    good="kernel void k(global int *p) { int middle = *p / 2; *p = middle; }",
)

STRAY_CHARACTER: Final = Rule(
    "stray-character",
    ERROR,
    "A character belongs to no token, or a quote is never closed.",
    "Code pasted from a document or a web page often has typographic quotes and dashes. Type them again.",
    bad="kernel void k(global int *p) { *p = 2 @ 1; }",
    good="kernel void k(global int *p) { *p = 2 - 1; }",
)

MISPLACED_PRAGMA: Final = Rule(
    "misplaced-pragma",
    ERROR,
    "A pragma stands where it cannot apply.",
    "`#pragma unroll` goes just before a loop. `#pragma OPENCL` goes between declarations or statements.",
    bad="kernel void k(global int *p) {\n#pragma unroll\n  int i;\n  for (i = 0; i < 4; i++) p[i] = 0;\n}",
    good="kernel void k(global int *p) {\n  int i;\n#pragma unroll\n  for (i = 0; i < 4; i++) p[i] = 0;\n}",
)

GNU_KEYWORD: Final = Rule(
    "gnu-keyword",
    DEMOTABLE,
    "`asm` or `typeof` is spelt without its underscores.",
    "They are keywords in GNU C, but not in OpenCL C. `__asm__` and `__typeof__` are their portable spellings.",
    bad="kernel void k(global int *p) { typeof(1) x = 1; *p = x; }",
    good="kernel void k(global int *p) { __typeof__(1) x = 1; *p = x; }",
)
