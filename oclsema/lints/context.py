"""What the lints of one unit share."""

from __future__ import annotations

from collections.abc import Callable

from oclsema.diagnostics.catalog.portability import DEVICE_LIMIT, MINIMUM_LIMIT
from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.flow.calls import CallGraph
from oclsema.model.symbols import Body, Function, Program
from oclsema.options import devices
from oclsema.options.devices import Device
from oclsema.options.target import Target


class Context:
    def __init__(
        self,
        program: Program,
        target: Target | None,
        device: Device | None,
        enabled: Callable[[Rule], bool],
        sink: Sink,
    ) -> None:
        self.program = program
        self.target = target  # None for CUDA and HIP.
        self.device = device
        self.enabled = enabled
        self.sink = sink
        self.bodies: dict[Function, Body] = {}  # Of the functions that have no errors.
        self.callers: dict[str, list[Function]] = {}  # For each trait, the functions that call such a built-in.
        self.calls = CallGraph()
        self.calls_forward = False  # Whether any function calls itself or a later one, as recursion must.
        self.divergent: set[int] = set()  # The positions of calls that were reported as such.
        self._reported: set[tuple[Rule, int, str]] = set()
        for function in program.functions:
            if function.body is not None and not function.body.failed:
                self._survey(function, function.body)

    def _survey(self, function: Function, body: Body) -> None:
        seen: set[Function] = set()  # Unrolled code makes the same call thousands of times; the first will do.
        previous = None
        for call in body.calls:
            callee = call.callee
            if callee is previous or callee in seen:
                continue
            seen.add(callee)
            previous = callee
            if callee.body is not None:
                self.calls.add(function, callee, call.pos)
                self.calls_forward = self.calls_forward or callee not in self.bodies
            elif callee.traits:
                for trait in callee.traits:
                    callers = self.callers.setdefault(trait, [])
                    if not callers or callers[-1] is not function:
                        callers.append(function)
        self.bodies[function] = body

    def report(self, rule: Rule, pos: int, message: str) -> Finding:
        """Once, however many kernels or instantiations lead there."""
        if (rule, pos, message) in self._reported or not self.enabled(rule):
            return Finding(rule, pos, message)
        self._reported.add((rule, pos, message))
        return self.sink.report(rule, pos, message)

    def checks_limits(self) -> bool:
        return self.target is not None and self.enabled(DEVICE_LIMIT if self.device else MINIMUM_LIMIT)

    def limit(self, key: str) -> int | None:
        if self.target is None or not self.checks_limits():
            return None
        return (self.device or devices.minimum(self.target.version)).limits.get(key)

    def check_limit(self, key: str, used: int, pos: int, need: str) -> Finding | None:
        limit = self.limit(key)
        if limit is None or used <= limit or self.target is None:
            return None
        if self.device is not None:
            return self.report(DEVICE_LIMIT, pos, f"{need}, but {self.device.name} allows {limit} ({key})")
        version = devices.spell_version(self.target.version)
        return self.report(MINIMUM_LIMIT, pos, f"{need}, but OpenCL {version} guarantees only {limit} ({key})")


def required_sizes(function: Function) -> list[int]:
    """The shape of a kernel's work-groups, if it requires one."""
    sizes = [size for size in function.attributes.get("reqd_work_group_size", []) if isinstance(size, int) and size > 0]
    return sizes if len(sizes) == 3 else []
