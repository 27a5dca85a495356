"""Gathers what `oclsema inspect` shows, over all of a unit's configurations."""

from __future__ import annotations

from typing import Any

from oclsema.api.analysis import Analysis
from oclsema.interface.kernels import Describer, Kernel
from oclsema.interface.reach import Reach


def describe(analyses: list[Analysis]) -> dict[str, Any]:
    """A kernel appears once for each form that the configurations give it."""
    kernels: dict[str, list[Kernel]] = {}
    symbols: set[str] = set()
    plain_symbols: set[str] = set()
    for analysis in analyses:
        if analysis.program is None or analysis.library is None:
            continue
        reach = Reach(analysis.program)
        symbols.update(reach.mangled_symbols())
        plain_symbols.update(reach.plain_symbols())
        for kernel in Describer(reach, analysis.library, analysis.stream).kernels():
            forms = kernels.setdefault(kernel.name, [])
            if kernel not in forms:
                forms.append(kernel)
            if analysis.label:
                forms[forms.index(kernel)].configurations.append(analysis.label)
    described: dict[str, Any] = {
        "kernels": [kernel for forms in kernels.values() for kernel in forms],
        "symbols": sorted(symbols),
        "unmangled": sorted(plain_symbols),
    }
    if any(analysis.side for analysis in analyses):
        from oclsema.api.functions import summarize

        described["functions"] = summarize(analyses)
    return described
