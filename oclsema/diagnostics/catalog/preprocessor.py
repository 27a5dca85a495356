"""Directives, macros and the text of a file."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, WARNING, Rule

INVALID_DIRECTIVE: Final = Rule(
    "invalid-directive",
    ERROR,
    "A preprocessor directive is unknown or malformed.",
    "A line that starts with '#' must be a directive in its proper form. The directive is ignored, "
    "so a macro that it was to define stays undefined.",
    bad="#define SQUARE(x, x) ((x) * (x))\n",
    good="#define SQUARE(x) ((x) * (x))\n",
)

CONDITION: Final = Rule(
    "invalid-condition",
    ERROR,
    "The condition of an #if cannot be evaluated.",
    "A condition is integer arithmetic on what is left after macros are replaced. It cannot hold floating-point "
    "numbers, strings, casts or calls. A macro that is defined as nothing leaves its operator without an operand.",
    bad="#define RADIUS 1.5\n#if RADIUS > 1\n#endif\n",
    good="#define RADIUS_TENTHS 15\n#if RADIUS_TENTHS > 10\n#endif\n",
)

UNMATCHED_CONDITIONAL: Final = Rule(
    "unmatched-conditional",
    ERROR,
    "An #if, #else or #endif lacks its partner.",
    "Each #if, #ifdef and #ifndef ends with an #endif in the same file, and #else is its last group.",
    bad="#ifdef FAST\n#define STEPS 4\n",
    good="#ifdef FAST\n#define STEPS 4\n#endif\n",
)

MACRO_USE: Final = Rule(
    "invalid-macro-use",
    ERROR,
    "A macro is given the wrong arguments, or pastes them into something that is no token.",
    "Each comma outside parentheses separates two arguments, even within braces or angle brackets. "
    "'##' must join its two sides into a single token.",
    bad="#define TWICE(x) (2 * (x))\nconstant int n = TWICE(1, 2);\n",
    good="#define TWICE(x) (2 * (x))\nconstant int n = TWICE(1);\n",
)

MACRO_REDEFINED: Final = Rule(
    "macro-redefined",
    WARNING,
    "A macro is defined again with different text.",
    "The later definition wins, so a value given with -D is lost. Use #ifndef for a default, or #undef it first.",
    bad="#define TILE 8\n#define TILE 16\n",
    good="#define TILE 8\n#undef TILE\n#define TILE 16\n",
)

MISSING_HEADER: Final = Rule(
    "missing-header",
    ERROR,
    "An #include names a file that cannot be found.",
    "A name in quotes is looked for beside the file that includes it, then in each folder given with -I; a name in "
    "angle brackets, only in those folders. The system's folders are never searched, as a driver does not search them. "
    "Checking stops here, since whatever the header declares would be reported as unknown.",
    bad='#include "no_such_header.h"\n',
    good="#include <stddef.h>\n",
)

ERROR_DIRECTIVE: Final = Rule(
    "error-directive",
    ERROR,
    "The source stops its own build with #error.",
    "The conditions around the directive say what it needs, which is usually a macro given with -D.",
    bad="#ifndef TILE\n#error TILE must be defined\n#endif\n",
    good="#define TILE 8\n#ifndef TILE\n#error TILE must be defined\n#endif\n",
)

WARNING_DIRECTIVE: Final = Rule(
    "warning-directive",
    WARNING,
    "The source gives a warning of its own with #warning.",
    "The message is the source's. The conditions around the directive say when it applies.",
    bad="#ifndef TILE\n#warning using the default tile\n#endif\n",
    good="#define TILE 8\n#ifndef TILE\n#warning using the default tile\n#endif\n",
)

UNCLOSED_COMMENT: Final = Rule(
    "unclosed-comment",
    ERROR,
    "A comment runs to the end of its file.",
    "A comment that opens with '/*' must close with '*/' in the same file.",
    bad="/* The tile's width.\n#define TILE 8\n",
    good="/* The tile's width. */\n#define TILE 8\n",
)

ENCODING: Final = Rule(
    "unsupported-encoding",
    ERROR,
    "The file is saved as UTF-16 or UTF-32.",
    "Compilers and drivers read source as bytes, in ASCII or UTF-8. Windows PowerShell's '>' and some editors' "
    "'Unicode' write UTF-16, in which every other byte is zero. Save the file as UTF-8.",
    bad="/\0/\0 \0A\0\n\0",
    good="// A\n",
)
