"""Errors that count only if the function that holds them is emitted."""

from __future__ import annotations

from oclsema.cxx.context import Unit
from oclsema.cxx.symbols import Routine
from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding
from oclsema.offload.emission import Emission
from oclsema.offload.targets import BOTH


class Deferred:
    def __init__(self, cx: Unit) -> None:
        self.cx = cx
        self.held: dict[Routine, dict[int, Finding]] = {}  # One for each place in each function.

    def hold(self, function: Routine, rule: Rule, pos: int, message: str) -> Finding:
        finding = Finding(rule, pos, message)
        if 0 <= pos < self.cx.tokens.user_end:
            self.held.setdefault(function, {}).setdefault(pos, finding)
        return finding

    def release(self, emission: Emission) -> None:
        """Report those of emitted functions. A function's last error carries the calls that lead to it."""
        for function, held in self.held.items():
            if function not in emission.reached:
                continue
            findings = [held[pos] for pos in sorted(held)]
            for finding in findings:
                self.cx.explain_origin(finding, function.origin)
                self.cx.sink.findings.append(finding)
            stack = emission.stack(function)
            for edge in stack:
                if isinstance(edge.caller, Routine):
                    findings[-1].note(self.cx.place(edge.pos), f"called by '{edge.caller.qualified_name()}'")
            root = stack[-1].caller if stack else function if function.target == BOTH else None
            if isinstance(root, Routine):
                findings[-1].note(root.pos, f"'{root.qualified_name()}' is emitted because {emission.reason(root)}")
