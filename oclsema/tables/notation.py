"""Reads the notation of grammars/table.lark, and expands its families. This runs when the indexes are built."""

from __future__ import annotations

import functools
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput

from oclsema import limits
from oclsema.tables import guards
from oclsema.tables.guards import ALWAYS, Guard
from oclsema.tables.table import TableError

COMMENT = re.compile(r"^\s*#.*|\s#(\s.*)?$|(^|\s)//.*")
DIRECTIVE = re.compile(r"\s*#(define|undef|if|ifdef|ifndef|include|pragma)\b")
PLACEHOLDER = re.compile(r"\{(\w+)\}")

Row = tuple[tuple[str, ...], Guard]
Binding = dict[str, str]

both = functools.lru_cache(maxsize=4096)(guards.both)


@dataclass
class Line:
    """An entry as it is written, joined with the lines that continue it."""

    file: str
    number: int
    text: str
    tree: Tree[Token] = field(default_factory=lambda: Tree("unread", []))
    section: str = ""

    def mistake(self, problem: str) -> TableError:
        return TableError(self.file, self.number, problem)

    def clauses(self, kind: str) -> list[Tree[Token]]:
        return [child for child in self.tree.children if isinstance(child, Tree) and child.data == kind]

    def words(self, kind: str, binding: Binding) -> list[str]:
        filled = [fill(str(word).strip('"'), binding) for clause in self.clauses(kind) for word in clause.children]
        return [word for word in filled if word]

    @property
    def head(self) -> str:
        head = self.tree.children[0]
        assert isinstance(head, Tree)
        return self.text[head.meta.start_pos : head.meta.end_pos].replace("`", "")


def fill(template: str, binding: Binding) -> str:
    return PLACEHOLDER.sub(lambda match: binding.get(match[1], match[0]), template) if "{" in template else template


@functools.cache
def parser(grammar_path: str) -> Lark:
    return Lark.open(grammar_path, parser="lalr", start=["entry", "opencl"], propagate_positions=True)


def parse(grammar_path: str, line: Line, text: str, start: str) -> Tree[Token]:
    try:
        return parser(grammar_path).parse(text, start)
    except UnexpectedInput as error:
        token: Any = error.char if isinstance(error, UnexpectedCharacters) else getattr(error, "token", "")
        if not token:
            raise line.mistake(f"the entry is unfinished: '{text}'") from None
        place = f" after '{text[: error.pos_in_stream].strip()[-40:]}'" if error.pos_in_stream else ""
        raise line.mistake(f"unexpected '{token}'{place}") from None


def read_lines(grammar_path: str, file: str, text: str) -> list[Line]:
    """A file's entries, each with its section's clauses added."""
    lines: list[Line] = []
    for number, written in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if DIRECTIVE.match(written):
            raise TableError(file, number, "a table has no directives: write 'macro NAME = text', or an 'if' clause")
        code = COMMENT.sub("", written).rstrip()
        if lines and code[:1].isspace():
            lines[-1].text += " " + code.strip()
        elif code:
            lines.append(Line(file, number, code.strip()))
    title, shared = "", []
    for line in lines:
        line.tree = parse(grammar_path, line, line.text, "entry")
        if line.tree.data == "section":
            title, shared = str(line.tree.children[0])[1:-1], line.tree.children[1:]
        elif line.tree.data in ("macro", "declaration"):
            line.section = title
            line.tree.children[1:1] = shared
    return [line for line in lines if line.tree.data != "section"]


class Vocabulary:
    """The sets and named guards of some files. Each is worked out when first used, so their order is free."""

    def __init__(self, lines: list[Line], sets: dict[str, list[Row]], named: dict[str, Guard]) -> None:
        self.sets = sets
        self.named = named
        self.definitions: dict[tuple[str, str], Line] = {}
        self.open: list[Line] = []
        for line in lines:
            if line.tree.data in ("set", "guard"):
                kind, name = str(line.tree.data), str(line.tree.children[0])
                if self.definitions.setdefault((kind, name), line) is not line:
                    raise line.mistake(f"the {kind} '{name}' is defined twice")
                (sets if kind == "set" else named).pop(name, None)  # A user's own hides ours.
        for kind, name in self.definitions:
            self.settle(kind, name)

    def settle(self, kind: str, name: str) -> None:
        line = self.definitions.get((kind, name))
        if line is None or name in (self.sets if kind == "set" else self.named):
            return
        if line in self.open:
            raise line.mistake(f"the {kind} '{name}' is defined in terms of itself")
        self.open.append(line)
        body = line.tree.children[1]
        if kind == "guard":
            self.named[name] = self.guard(line, body, {})
        else:
            assert isinstance(body, Tree)
            self.sets[name] = [
                (columns, both(outer, inner))
                for binding, outer in self.bindings(line)
                for columns, inner in self.rows(line, body, binding)
            ]
        self.open.pop()

    def rows(self, line: Line, written: Tree[Token], binding: Binding) -> list[Row]:
        rows: list[Row] = []
        for row in written.children:
            assert isinstance(row, Tree)
            words = [word for word in row.children if isinstance(word, Token)]
            guard = self.guard(line, row.children[-1], binding) if len(words) < len(row.children) else ALWAYS
            self.settle("set", words[0])
            if len(words) == 1 and words[0] in self.sets:
                rows += [(columns, both(guard, inner)) for columns, inner in self.sets[words[0]]]
            else:
                rows.append((tuple(fill(word.strip('"'), binding) for word in words), guard))
            if len(rows) > limits.TABLE_FAMILY:
                raise line.mistake(f"this set has more than {limits.TABLE_FAMILY} rows")
        return rows

    def bindings(self, line: Line) -> Iterator[tuple[Binding, Guard]]:
        """Each member of an entry's family, with what its rows require."""
        variables: list[str] = []
        choices: list[list[Row]] = []
        for loop in line.clauses("loop"):
            *names, written = loop.children
            assert isinstance(written, Tree)
            variables += map(str, names)
            choices.append(self.rows(line, written, {}))
            for columns, _ in choices[-1]:
                if len(columns) != len(names):
                    listed = " ".join(map(str, names))
                    raise line.mistake(
                        f"'for {listed}' needs {len(names)} in each row, but one is '{' '.join(columns)}'"
                    )
        if math.prod(map(len, choices)) > limits.TABLE_FAMILY:
            raise line.mistake(f"this family has more than {limits.TABLE_FAMILY} members")
        for rows in itertools.product(*choices):
            values = [value for columns, _ in rows for value in columns]
            yield (
                dict(zip(variables, values, strict=True)),
                functools.reduce(both, [guard for _, guard in rows], ALWAYS),
            )

    def condition(self, line: Line, kind: str, binding: Binding) -> Guard:
        parts = [self.guard(line, clause.children[0], binding) for clause in line.clauses(kind)]
        return functools.reduce(both, parts, ALWAYS)

    def guard(self, line: Line, node: Tree[Token] | Token, binding: Binding) -> Guard:
        if isinstance(node, Token):
            name = fill(str(node), binding)
            if re.fullmatch(r"CL[\d.]+", name) and name not in guards.VERSIONS:
                raise line.mistake(f"unknown version '{name}': use one of {', '.join(guards.VERSIONS)}")
            self.settle("guard", name)
            return self.named.get(name, name)
        operands = [self.guard(line, child, binding) for child in node.children]
        sizes = [len(guards.alternatives(operand)) for operand in operands]
        if node.data == "negation":
            sizes = [len(term) for term in guards.alternatives(operands[0])]
        if (sum(sizes) if node.data == "either" else math.prod(sizes)) > limits.TABLE_ALTERNATIVES:
            raise line.mistake(f"this condition has more than {limits.TABLE_ALTERNATIVES} alternatives")
        if node.data == "negation":
            return guards.negation(operands[0])
        return functools.reduce(both if node.data == "both" else guards.either, operands)
