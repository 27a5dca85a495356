"""Findings about a unit as a whole."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, Rule

LIMIT_EXCEEDED: Final = Rule(
    "limit-exceeded",
    ERROR,
    "The unit is past one of oclsema's limits",
    "The message names the limit. Each is far above anything in real code, so the usual cause is a file that includes "
    "itself or a macro that grows without bound. The rest of the unit is not checked, and the exit status is 2.",
    bad="#include __FILE__\n",
    good="#ifndef ONCE\n#define ONCE\n#include __FILE__\n#endif\n",
)
CANNOT_CHECK: Final = Rule(
    "cannot-check",
    ERROR,
    "The unit's file or options cannot be used",
    "A source file or a table of built-ins cannot be read, the unit's options are wrong, or the language is C++ for "
    "OpenCL. The other units are still checked, and the exit status is 2.",
    bad="",
    good="",
)
INTERNAL_ERROR: Final = Rule(
    "internal-error",
    ERROR,
    "oclsema itself failed on this unit",
    "This is a fault in oclsema, not in your code: please report it with the file and its options. The other units are "
    "still checked, and the exit status is 2.",
    bad="",
    good="",
)
UNSUPPORTED_VERSION: Final = Rule(
    "unsupported-version",
    ERROR,
    "The device does not have this version of OpenCL C",
    "Its driver would refuse the -cl-std option. Lower the version for that device, or leave the device out. "
    "`oclsema devices` lists the versions of each.",
    bad="",
    good="",
)
