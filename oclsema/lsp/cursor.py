"""A place in a checked file: the tokens written around it, and what checking learnt about them."""

from __future__ import annotations

import copy
import os
import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from oclsema.api.analysis import Analysis
from oclsema.api.pipeline import analyse
from oclsema.lsp.cxx import scoped_symbols
from oclsema.model.operand import INVALID, Operand
from oclsema.model.symbols import Body, Enumerator, Function, Program, Symbol
from oclsema.preprocess import tokens as t
from oclsema.preprocess.files import FileCache
from oclsema.preprocess.macros import INERT, Macro
from oclsema.preprocess.tokens import Token
from oclsema.project.unit import Unit
from oclsema.source import SourceFile
from oclsema.syntax.nodes import Empty

OPENERS = (t.LPAREN, t.LBRACKET, t.LBRACE)
CLOSERS = (t.RPAREN, t.RBRACKET, t.RBRACE)


def offset_of(file: SourceFile, line: int, column: int) -> int | None:
    """The inverse of `file.locate`, which for a kernel in host code gives places in the host file."""

    def place(offset: int) -> tuple[int, int]:
        while offset < len(file.data) and file.data[offset] & 0xC0 == 0x80:  # Inside a character of UTF-8.
            offset += 1
        location = file.locate(offset, 0)
        return location.line, location.column

    offset = bisect_right(range(len(file.data) + 1), (line, column), key=place) - 1
    return offset if offset >= 0 and place(offset)[0] == line else None


def end_of(token: Token) -> int:
    return token.offset + len(token.text.encode())


def opener_of(tokens: list[Token], closer: int) -> int:
    """The index of the bracket that the one at `closer` closes, or 0."""
    depth = 0
    for index in range(closer, -1, -1):
        depth += (tokens[index].kind in CLOSERS) - (tokens[index].kind in OPENERS)
        if depth == 0:
            return index
    return 0


class Cursor:
    """`analysis` answers questions. `analyses` are all the unit's, one for each configuration and side."""

    def __init__(
        self, unit: Unit, analysis: Analysis, analyses: list[Analysis], files: FileCache, file: SourceFile, offset: int
    ) -> None:
        self.unit = unit
        self.analysis = analysis
        self.analyses = analyses
        self.stream = analysis.stream
        self.stream.place_all()
        self.program = analysis.program or Program()
        self.files = files
        self.file = file
        self.offset = offset

    @cached_property
    def written(self) -> list[Token]:
        """The file's own tokens that start at or before the cursor. A directive's stand alone, or not at all."""
        lexed = self.files.prepare(self.file, bool(self.analysis.side)).lexed
        text: list[Token] = []
        index = 0
        while section := lexed.section(index):
            tokens = lexed.tokens(section)
            if section.directive is None:
                text += tokens
            if self.offset < lexed.file_offset(section.end) or not lexed.section(index + 1):
                text = text if section.directive is None else tokens
                break
            index += 1
        return text[: bisect_right(text, self.offset, key=lambda token: token.offset)]

    @cached_property
    def before(self) -> list[Token]:
        return [token for token in self.written if token.offset < self.offset]

    @property
    def token(self) -> Token | None:
        """The one under the cursor, or a name that ends at it."""
        touching = [token for token in self.written[-2:] if self.offset < end_of(token) + (token.kind == t.NAME)]
        return min(touching, key=lambda token: token.kind != t.NAME, default=None)

    def in_comment_or_literal(self) -> bool:
        last = self.before[-1] if self.before else None
        if last and last.kind in (t.STRING, t.CHARACTER, t.NUMBER, t.STRAY) and self.offset <= end_of(last):
            return last.kind != t.STRING or self.offset < end_of(last)
        gap = self.file.data[end_of(last) if last else 0 : self.offset]
        return bool(re.search(rb"/[*/]", re.sub(rb"(?s)//[^\r\n]*[\r\n]|/\*.*?\*/", b"", gap)))

    def position_of(self, token: Token) -> int | None:
        """A written token's position in the stream, if preprocessing passed it on."""
        for pos, each in enumerate(self.stream.tokens):
            if each.offset == token.offset and each.file is token.file and each.kind != t.END:
                return pos
        return None

    @cached_property
    def position(self) -> int:
        """That of the first token in the stream that comes after the cursor."""
        tokens = self.stream.tokens
        if not self.before:
            return next((pos for pos, token in enumerate(tokens) if token.file is self.file), 0)
        ends = [use.end for use in self.stream.expansions if self._precedes(use.source[use.last - 1])]
        written = (pos for pos in range(len(tokens) - 2, -1, -1) if self._precedes(tokens[pos]))
        # A macro's body is before the cursor however late it is used, but its arguments are written in place.
        start = next((pos + 1 for pos in written if self._is_in_place(pos)), 0)
        return max([start, *ends])

    def _precedes(self, token: Token) -> bool:
        return token.file is self.file and token.offset < self.offset

    def _is_in_place(self, pos: int) -> bool:
        use = self.stream.expansion_at(pos)
        return use is None or self._precedes(use.source[use.first])

    def macro(self, name: str) -> Macro | None:
        """As it is defined at the cursor, or else at the end of the unit."""
        uses = self.stream.expansions
        index = bisect_left(uses, self.position, key=lambda use: use.end)
        here = self.stream.table.at(uses[index].time) if index < len(uses) else {}
        macro = here.get(name) or self.stream.macros.get(name)
        return None if macro and macro.form == INERT else macro

    def operand(self, pos: int) -> Operand:
        return _operand(self.program, pos)

    def referent(self, pos: int) -> Symbol | None:
        return next(filter(None, (body.referent(Empty(pos)) for body in bodies_of(self.program))), None)

    @cached_property
    def declared(self) -> list[Symbol]:
        """Everything that the unit declares, in source order."""
        local = [variable for body in bodies_of(self.program) for variable in body.parameters + body.variables]
        program = self.program
        found = {*program.functions, *program.variables, *program.types, *local, *scoped_symbols(program)}
        return sorted((each for each in found if 0 <= each.pos < len(self.stream.tokens)), key=lambda each: each.pos)

    @cached_property
    def visible(self) -> dict[str, Symbol]:
        """The unit's names that are in scope. Brackets decide, as half-typed code has lost parts of its tree."""
        tokens, hidden = self.stream.tokens, set[int]()
        depth, past_statement = 0, False
        for pos in range(min(self.position, len(tokens)) - 1, -1, -1):
            kind = tokens[pos].kind
            # A parameter or a loop's variable reaches into the statement after its brackets, and no further.
            if kind == t.RBRACE or (kind == t.RPAREN and (depth or past_statement)):
                depth += 1
                past_statement = True
            elif kind in (t.LBRACE, t.LPAREN) and depth:
                depth -= 1
            elif depth:
                hidden.add(pos)
            elif kind in (t.LBRACE, t.SEMICOLON):
                past_statement = kind == t.SEMICOLON
        return {
            symbol.name: symbol
            for symbol in self.declared
            if symbol.name.isidentifier()
            and (isinstance(symbol, Function) or symbol.pos < self.position)
            and (isinstance(symbol, Enumerator) or symbol.pos not in hidden)
        }

    def evaluate(self, expression: bytes, offset: int) -> Operand:
        """Check an expression as a statement of its own at `offset`, where the one that holds it may not parse."""
        data = self.file.data
        patched = b"%b(%b);%b" % (data[:offset], expression, data[offset:])
        unit = copy.copy(self.unit)
        unit.sources = [SourceFile(self.file.path, patched) if each is self.file else each for each in unit.sources]
        unit.configurations = [each for each in unit.configurations if each.label == self.analysis.label]
        files = FileCache(self.files.overlay | {os.path.abspath(self.file.path): patched})
        for analysis in analyse(unit, files):
            if analysis.program and analysis.side == self.analysis.side:
                analysis.stream.place_all()
                for pos, token in enumerate(analysis.stream.tokens):
                    if token.offset == offset and token.kind == t.LPAREN and token.file.data == patched:
                        return _operand(analysis.program, pos)
        return INVALID


def bodies_of(program: Program) -> list[Body]:
    return [body for body in [program.file_scope, *(function.body for function in program.functions)] if body]


def _operand(program: Program, pos: int) -> Operand:
    return next((found for body in bodies_of(program) if (found := body.operand(Empty(pos))) is not INVALID), INVALID)
