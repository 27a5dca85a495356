"""OpenMP's `declare target`."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, WARNING, Rule

_OPTIONS: Final = "-x c++ -fopenmp"

OPENMP_DIRECTIVE: Final = Rule(
    "openmp-directive",
    ERROR,
    "An OpenMP directive is malformed or out of place",
    "A 'declare target' directive stands outside functions. It lists variables and functions, each once, in the "
    "clauses that the selected version has. 'link' takes only variables. Each 'end declare target' "
    "closes a region.",
    bad="void scale();\n#pragma omp declare target link(scale)",
    good="void scale();\n#pragma omp declare target to(scale)",
    options=_OPTIONS,
)
OPENMP_DEVICE_TYPE: Final = Rule(
    "openmp-device-type",
    ERROR,
    "A function is used on a side that its device_type leaves out",
    "A 'nohost' function is not compiled for the host, nor a 'host' one for the device, so nothing that is emitted "
    "there may use it. A target region is compiled for both sides, as it runs on the host when there is no device.",
    bad="void step() {}\n#pragma omp declare target to(step) device_type(nohost)\nvoid run() { step(); }",
    good="void step() {}\n#pragma omp declare target to(step) device_type(any)\nvoid run() { step(); }",
    options=_OPTIONS,
)
OPENMP_VARIABLE: Final = Rule(
    "openmp-variable",
    ERROR,
    "Code for an OpenMP device uses a variable that the device does not have",
    "A threadprivate or thread_local variable belongs to a thread of the host. A global that a lambda uses in a "
    "'declare target' region must itself be declared for the device.",
    bad="thread_local int seed;\n#pragma omp declare target\nint draw() { return seed; }\n"
    "#pragma omp end declare target",
    good="#pragma omp declare target\nint seed;\nint draw() { return seed; }\n#pragma omp end declare target",
    options=_OPTIONS,
)
OPENMP_OPEN_REGION: Final = Rule(
    "openmp-open-region",
    WARNING,
    "A 'declare target' region is never closed",
    "All that follows it in the unit is compiled for the device too. Add '#pragma omp end declare target'.",
    bad="#pragma omp declare target\nint limit;",
    good="#pragma omp declare target\nint limit;\n#pragma omp end declare target",
    options=_OPTIONS,
)
