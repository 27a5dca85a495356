"""The state of one pass over a unit."""

from __future__ import annotations

from oclsema.api.policy import Policy
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.options.build import Options
from oclsema.preprocess.stream import TokenStream
from oclsema.project.unit import Configuration
from oclsema.source import SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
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
        """Let go of the tokens and the tree."""
        self.stream = TokenStream()
        self.program = None
