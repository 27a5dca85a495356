"""Reports findings at tokens that are not in the stream."""

from __future__ import annotations

from oclsema.diagnostics.rule import Rule
from oclsema.diagnostics.sink import Finding, Sink
from oclsema.preprocess.macros import Malformed
from oclsema.preprocess.stream import TokenStream
from oclsema.preprocess.tokens import Token


class Reporter:
    def __init__(self, stream: TokenStream, sink: Sink) -> None:
        self._stream = stream
        self._sink = sink

    def report(self, rule: Rule, token: Token, message: str) -> Finding:
        return self._sink.report(rule, self._stream.aside(token), message)

    def note(self, finding: Finding, token: Token | None, message: str) -> None:
        if token is not None and token.file.path != "<built-in>":
            finding.note(self._stream.aside(token), message)

    def reject(self, rule: Rule, error: Malformed, site: Token) -> None:
        """If the token at fault is not written at `site` or after it, it came from a macro that is used there."""
        token: Token = error.args[0]
        if token.file is site.file and token.offset >= site.offset:
            self.report(rule, token, error.args[1])
        else:
            self.note(self.report(rule, site, error.args[1]), token, "expanded from here")
