"""Pragmas: those for the preprocessor are obeyed, those for the parser become tokens, and the rest are dropped."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog import preprocessor as rules
from oclsema.preprocess import tokens as t
from oclsema.preprocess.expander import Expander
from oclsema.preprocess.headers import HeaderSearch
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.macros import POISONED, Macro, Malformed
from oclsema.preprocess.reporter import Reporter
from oclsema.preprocess.stream import TokenStream
from oclsema.preprocess.tokens import Token
from oclsema.source import SourceFile

# Those that the parser gets, with how many tokens at the start are safe from macros, or -1 for all.
_PASSED_ON: Final = {
    "OPENCL": -1,
    "pack": 1,
    "unroll": 1,
    "nounroll": -1,
    "clang loop": 2,
    "clang force_cuda_host_device": -1,
    "nv_exec_check_disable": -1,
    "hd_warning_disable": -1,
    "omp": 1,
}
_MOST_FLAGS: Final = 1000  # More than Clang has.


class Pragmas:
    def __init__(
        self, stream: TokenStream, expander: Expander, search: HeaderSearch, reporter: Reporter, openmp: bool
    ) -> None:
        self._stream = stream
        self._expander = expander
        self._search = search
        self._reporter = reporter
        self._openmp = openmp
        self._saved_severities: list[dict[str, str]] = []
        self._pushed: dict[str, list[Macro | None]] = {}

    def obey_operator(self, operand: list[Token], site: Token) -> list[Token]:
        """`_Pragma("...")`."""
        if len(operand) != 1 or operand[0].kind != t.STRING:
            raise Malformed(site, "'_Pragma' takes one string literal, in parentheses")
        prefix, _, text = operand[0].text[:-1].partition('"')
        if prefix.endswith("R"):
            text = text[text.find("(") + 1 : text.rfind(")")]
        else:
            text = "\\".join([piece.replace('\\"', '"') for piece in text.split("\\\\")])
        words = lex_line(SourceFile("", text.encode()), self._expander.cxx)
        return self.obey([Token(word.kind, word.text, site.file, site.offset, word.spaced) for word in words])

    def obey(self, words: list[Token]) -> list[Token]:
        """The PRAGMA token that these words give, if any."""
        if not words:
            return []
        length = 2 if words[0].text in ("clang", "GCC") else 1
        name = " ".join([word.text for word in words[:length]])
        first, rest = words[0], words[length:]
        if name in _PASSED_ON and (name != "omp" or self._openmp):
            safe = _PASSED_ON[name]
            if safe >= 0:
                words = words[:safe] + self._expander.expand_line(words[safe:])
            return [Token(t.PRAGMA, " ".join([word.text for word in words]), first.file, first.offset, True)]
        if name == "once":
            self._search.read_only_once(self._stream.current_file())
        elif name in ("push_macro", "pop_macro"):
            self._push_or_pop(first, rest)
        elif name in ("GCC poison", "clang poison"):
            for word in rest:
                if word.kind != t.NAME:
                    raise Malformed(word, "only names can be poisoned")
                self._stream.table.set(word.text, Macro(word.text, POISONED, []))
        elif name in ("clang diagnostic", "GCC diagnostic") and rest:
            self._diagnostic(rest[0].text, rest[1].text.strip('"') if len(rest) > 1 else "")
        elif name in ("message", "GCC warning", "GCC error"):
            self._message(name, first, self._expander.expand_line(rest))
        return []

    def _push_or_pop(self, first: Token, rest: list[Token]) -> None:
        if [word.kind for word in rest[:3]] != [t.LPAREN, t.STRING, t.RPAREN]:
            raise Malformed(first, f"'#pragma {first.text}' takes a macro's name as a string, in parentheses")
        name = rest[1].text[1:-1]
        saved = self._pushed.setdefault(name, [])
        if first.text == "push_macro":
            saved.append(self._stream.macros.get(name))
        elif saved:
            self._stream.table.set(name, saved.pop())

    def _diagnostic(self, action: str, flag: str) -> None:
        severities = self._stream.severities_at(len(self._stream.tokens))
        if action == "push":
            self._saved_severities.append(severities)
        elif action == "pop" and self._saved_severities:
            self._stream.set_severities(self._saved_severities.pop())
        elif action in ("ignored", "warning", "error") and len(severities) < _MOST_FLAGS:
            self._stream.set_severities(severities | {flag.removeprefix("-W"): action})

    def _message(self, name: str, first: Token, words: list[Token]) -> None:
        if words and words[0].kind == t.LPAREN and words[-1].kind == t.RPAREN:
            words = words[1:-1]
        if not words or any(word.kind != t.STRING for word in words):
            raise Malformed(first, f"'#pragma {name}' takes a string literal")
        if name != "message":
            rule = rules.ERROR_DIRECTIVE if name == "GCC error" else rules.WARNING_DIRECTIVE
            self._reporter.report(rule, first, "".join([word.text[1:-1] for word in words]))
