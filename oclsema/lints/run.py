"""Runs the lints that a unit calls for. Each module is imported only then, to keep a plain check quick."""

from __future__ import annotations

from collections.abc import Callable

from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Sink
from oclsema.flow import traits
from oclsema.lints import portability
from oclsema.lints.context import Context
from oclsema.model.symbols import Program
from oclsema.model.types import SAMPLER
from oclsema.options.build import Options
from oclsema.options.devices import Device
from oclsema.options.target import Target
from oclsema.preprocess.stream import TokenStream


def run_lints(
    program: Program,
    stream: TokenStream,
    options: Options,
    target: Target | None,
    device: Device | None,
    enabled: Callable[[Rule], bool],
    sink: Sink,
) -> None:
    """CUDA and HIP have no `target`."""
    cx = Context(program, target, device, enabled, sink)
    if target is not None:
        portability.check(cx, target, options)
        if traits.SAMPLED in cx.callers or any(variable.type.bare is SAMPLER for variable in program.variables):
            from oclsema.lints import samplers

            samplers.check(cx, stream)
        if cx.checks_limits():
            from oclsema.lints import resources

            resources.check(cx, target.address_bits // 8)
    elif options.language == "cuda":
        check_for_nvcc(cx, stream, options)
    if any(trait in cx.callers for trait in traits.FOLLOWED) or (
        target is not None and target.generic and traits.ATOMIC in cx.callers
    ):
        from oclsema.lints import behaviour

        behaviour.check(cx)


def check_for_nvcc(cx: Context, stream: TokenStream, options: Options) -> None:
    from oclsema.diagnostics.catalog.nvcc import RULES

    if any(cx.enabled(rule) for rule in RULES):
        from oclsema.lints import nvcc

        nvcc.check(cx, stream, options)
