"""The state of one pass over a unit."""

from __future__ import annotations

import os

from oclsema.api.policy import Policy
from oclsema.api.stack import run_deep
from oclsema.diagnostics.catalog.driver import CANNOT_CHECK, INTERNAL_ERROR, LIMIT_EXCEEDED
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.limits import LimitExceeded
from oclsema.options.build import Options, UsageError
from oclsema.preprocess.stream import TokenStream
from oclsema.project.unit import Configuration
from oclsema.source import SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oclsema.model.symbols import Program
    from oclsema.opencl.library import Library
    from oclsema.options.target import Target


class Analysis:
    """One configuration and one side. What a phase did not get as far as making is None."""

    def __init__(self, options: Options, configuration: Configuration, side: str = "") -> None:
        self.options = options
        self.label = configuration.label
        self.device = configuration.device
        self.side = side  # Empty for OpenCL.
        self.policy = Policy(options.warning_flags)
        self.sink = Sink()
        self.sources: list[SourceFile] = []
        self.stream = TokenStream()
        self.target: Target | None = None
        self.library: Library | None = None
        self.program: Program | None = None

    @property
    def findings(self) -> list[Finding]:
        return self.sink.findings

    def release(self) -> None:
        """Let go of the tokens and the tree.

        Symbols and scopes form cycles, which would keep every tree until a collection. Cut loose, a tree is freed
        by its reference counts, several times sooner.
        """
        if self.program is not None:
            for function in self.program.functions:
                if function.body is not None:
                    function.body.clear()
                function.body = None
            for variable in self.program.variables:
                variable.initializer = None
        self.stream = TokenStream()
        self.program = None

    def attempt(self, work: Callable[[], object]) -> bool:
        """Whatever goes wrong becomes a finding, so that one unit never stops the others."""
        failures: list[Exception] = []

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                failures.append(error)

        run_deep(guarded, shallow_frames=not self.side)
        if failures:
            self.fail(failures.pop())
            return False
        return True

    def fail(self, error: Exception) -> None:
        """Record why the pass could not go on."""
        report = self.sink.report
        if isinstance(error, LimitExceeded):
            report(LIMIT_EXCEEDED, error.args[1], error.args[0])
        elif isinstance(error, MemoryError):
            report(LIMIT_EXCEEDED, -1, "there is not enough memory to check this unit")
        elif isinstance(error, UsageError):
            report(CANNOT_CHECK, -1, str(error))
        elif isinstance(error, OSError):
            report(CANNOT_CHECK, -1, f"cannot read '{error.filename}': {error.strerror}")
        else:
            report(INTERNAL_ERROR, -1, describe_fault(error))


def describe_fault(error: Exception) -> str:
    import traceback

    if os.environ.get("OCLSEMA_TRACEBACK"):
        traceback.print_exception(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"oclsema failed at {os.path.basename(frame.filename)}:{frame.lineno}: {type(error).__name__}: {error}"
