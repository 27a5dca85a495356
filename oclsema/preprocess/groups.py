"""Which groups of #if and its kin are read, and which are skipped."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog import preprocessor as rules
from oclsema.preprocess.conditions import Condition, is_defined
from oclsema.preprocess.expander import Expander
from oclsema.preprocess.lexer import Section
from oclsema.preprocess.macros import Malformed, macro_name
from oclsema.preprocess.reader import Reader
from oclsema.preprocess.reporter import Reporter

_OPENERS: Final = frozenset(["if", "ifdef", "ifndef"])
CONDITIONALS: Final = _OPENERS | {"elif", "elifdef", "elifndef", "else", "endif"}


class _Conditional:
    def __init__(self, reader: Reader, opener: Section, within_skipped: bool, guessed: bool) -> None:
        self.reader = reader
        self.opener = opener
        self.group = opener
        self.within_skipped = within_skipped
        self.settled = within_skipped  # No later group can be read.
        self.guessed = guessed  # It, or one around it, asked for a macro that a missing header may define.


class Groups:
    def __init__(self, expander: Expander, reporter: Reporter) -> None:
        self.skipping = False
        self.lacks_headers = False
        self._open: list[_Conditional] = []
        self._expander = expander
        self._reporter = reporter
        self._all_matched = True

    def depth(self) -> int:
        return len(self._open)

    def is_guessed(self) -> bool:
        """Whether a compiler that had the missing headers might not read this group."""
        return bool(self._open) and self._open[-1].guessed

    def close_down_to(self, depth: int) -> None:
        """A file has ended."""
        while len(self._open) > depth:
            conditional = self._open.pop()
            self._mismatch(conditional.reader, conditional.opener, "has no '#endif'")
        self.skipping = False

    def obey(self, reader: Reader, section: Section) -> None:
        name = section.directive
        if name in _OPENERS:
            self._open.append(_Conditional(reader, section, self.skipping, self.is_guessed()))
        elif len(self._open) == reader.outer_conditionals:
            self._mismatch(reader, section, "has no '#if' in this file")
            return
        conditional = self._open[-1]
        if name not in _OPENERS:
            if conditional.group.directive == "else" and name != "endif":
                self._mismatch(reader, section, "comes after '#else'")
            elif conditional.reader is reader and self._all_matched:
                conditional.group.group_end = reader.index - 1
            conditional.group = section
        if name == "endif":
            self.skipping = self._open.pop().within_skipped
            return
        self.skipping = conditional.settled or not (name == "else" or self._holds(reader, section))
        if not self.skipping:
            conditional.settled = True
        elif section.group_end:  # This is what makes a header with a guard cheap to include again.
            reader.index = section.group_end

    def _holds(self, reader: Reader, section: Section) -> bool:
        line = reader.lexed.tokens(section)
        expander = self._expander
        condition: Condition | None = None
        holds = undefined = False
        try:
            if line[1].text.endswith("def"):
                undefined = not is_defined(expander.macros, macro_name(line).text)
                holds = undefined == line[1].text.endswith("ndef")
            else:
                tokens = expander.expand_line(line[2:], condition=True)
                condition = Condition(tokens, line[-1], expander.macros, expander.cxx, self.lacks_headers)
                holds = condition.value() != 0
        except Malformed as error:
            if not self.is_guessed():
                self._reporter.reject(rules.CONDITION, error, line[1])
        if self.lacks_headers and (undefined or (condition is not None and condition.read_undefined)):
            self._open[-1].guessed = True
        return holds

    def _mismatch(self, reader: Reader, section: Section, problem: str) -> None:
        self._all_matched = False
        name = reader.lexed.tokens(section)[1]
        self._reporter.report(rules.UNMATCHED_CONDITIONAL, name, f"this '#{name.text}' {problem}")
