"""Flattens Lark's LALR tables into the form that `automaton` runs. Only the build imports this.

A lone name climbs through some fifteen rules such as `sum: product`, which build nothing. So each state here is the
merger of all that Lark's parser would pass through that way, and those reductions never happen.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from lark import Lark
from lark.grammar import Rule
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from oclsema.preprocess import tokens
from oclsema.syntax import vocabulary

REDUCE = 0x8000  # Marks a cell that holds a rule's number. Any other holds a state's, or 0 for an error.

# For each terminal with an action: the rule to reduce by, if any, and the state of Lark's to go on from, if any.
Row = frozenset[tuple[str, Rule | None, int | None]]


class _NoLexer(Lexer):
    """The preprocessor makes the tokens."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Any:
        raise NotImplementedError


def compile_grammar(path: str) -> tuple[str, int, list[tuple[int, int, str]]]:
    """The table, a character a cell; its width; and each rule's length, column and function. State 0 is the first."""
    with open(path, encoding="utf-8") as file:
        lark = Lark(file.read(), parser="lalr", strict=True, lexer=_NoLexer)
    return _Flattener(lark).flatten()


class _Flattener:
    def __init__(self, lark: Lark) -> None:
        table = lark.parser.parser._parse_table
        self.states: dict[int, dict[str, tuple[Any, Any]]] = table.states
        self.start: int = table.start_states["start"]
        self.terminals = _terminal_columns(lark)
        self.rules = {rule: number for number, rule in enumerate(r for r in lark.rules if not _is_unit(r))}
        built = sorted({str(rule.origin.name) for rule in self.rules})
        self.nonterminals = {name: vocabulary.TERMINALS + index for index, name in enumerate(built)}
        self.rows: list[Row] = []
        self.numbers: dict[Row, int] = {}
        self.after = cache(self._after)

    def flatten(self) -> tuple[str, int, list[tuple[int, int, str]]]:
        width = vocabulary.TERMINALS + len(self.nonterminals)
        cells: list[int] = []
        self._number(self._row(self.start, self.start))
        for row in self.rows:  # Grows as states are found.
            cells.extend(self._cells(row, width))
        rules = [(len(r.expansion), self.nonterminals[r.origin.name], str(r.alias or "")) for r in self.rules]
        return "".join(map(chr, cells)), width, rules

    def _after(self, under: int, symbol: str) -> Row:
        return self._row(under, self.states[under][symbol][1])

    def _row(self, under: int, state: int) -> Row:
        row: set[tuple[str, Rule | None, int | None]] = set()
        climbing: dict[str, set[str]] = {}
        for terminal, (action, operand) in self.states[state].items():
            if terminal not in self.terminals:
                continue
            if action is Shift:
                row.add((terminal, None, state))
            elif _is_unit(operand):
                climbing.setdefault(operand.origin.name, set()).add(terminal)
            else:
                row.add((terminal, operand, None if operand.expansion else state))
        for symbol, terminals in climbing.items():
            row.update(entry for entry in self.after(under, symbol) if entry[0] in terminals)
        return frozenset(row)

    def _number(self, row: Row) -> int:
        if row not in self.numbers:
            self.numbers[row] = len(self.rows)
            self.rows.append(row)
        return self.numbers[row]

    def _cells(self, row: Row, width: int) -> list[int]:
        cells = [0] * width
        members: set[int] = set()
        for terminal, rule, state in sorted(row, key=lambda entry: entry[0]):
            if rule is not None:
                cells[self.terminals[terminal]] = REDUCE | self.rules[rule]
            elif state is not None:
                cells[self.terminals[terminal]] = self._number(self.after(state, terminal))
            if state is not None:
                members.add(state)
        for symbol, column in self.nonterminals.items():
            targets = {self.after(state, symbol) for state in members if symbol in self.states[state]}
            if len(targets) > 1:
                raise ValueError(f"merged states disagree on what follows '{symbol}'")
            if targets:
                cells[column] = self._number(targets.pop())
        return cells


def _is_unit(rule: Rule) -> bool:
    return len(rule.expansion) == 1 and rule.alias is None


def _terminal_columns(lark: Lark) -> dict[str, int]:
    by_spelling = {text: kind for kind, text in tokens.SPELLING.items()} | vocabulary.KEYWORDS
    columns = {terminal.name: by_spelling[terminal.pattern.value] for terminal in lark.terminals}
    declared = {symbol.name for rule in lark.rules for symbol in rule.expansion if symbol.is_term} - set(columns)
    return columns | {name: getattr(vocabulary, name) for name in declared}
