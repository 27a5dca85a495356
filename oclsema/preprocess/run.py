"""Reads a unit's files from top to bottom and obeys their directives."""

from __future__ import annotations

import os
from typing import Final

from oclsema import limits
from oclsema.diagnostics.catalog import preprocessor as rules
from oclsema.diagnostics.catalog.portability import VARIADIC_MACRO
from oclsema.diagnostics.sink import Sink
from oclsema.options.build import Options
from oclsema.preprocess import macros as m
from oclsema.preprocess import tokens as t
from oclsema.preprocess.computed import ComputedMacros
from oclsema.preprocess.dialect import Dialect
from oclsema.preprocess.embed import embedded_tokens
from oclsema.preprocess.escapes import code_units
from oclsema.preprocess.expander import Expander, Surroundings
from oclsema.preprocess.files import FileCache
from oclsema.preprocess.groups import CONDITIONALS, Groups
from oclsema.preprocess.headers import HeaderName, HeaderSearch
from oclsema.preprocess.lexer import LexedFile, Section
from oclsema.preprocess.macros import Macro, MacroTable, Malformed
from oclsema.preprocess.pragmas import Pragmas
from oclsema.preprocess.reader import Reader
from oclsema.preprocess.reporter import Reporter
from oclsema.preprocess.stream import Inclusion, Passage, TokenStream
from oclsema.preprocess.tokens import Token
from oclsema.source import SourceFile

_INCLUDES: Final = frozenset(["include", "include_next", "import"])
_NOT_IN_ARGUMENTS: Final = _INCLUDES | {"embed", "pragma"}

# What these cost, in the expander's steps.
_INCLUDE_STEPS: Final = 1000
_SECTION_STEPS: Final = 10


def preprocess(
    stream: TokenStream, sources: list[SourceFile], options: Options, dialect: Dialect, files: FileCache, sink: Sink
) -> None:
    """Fill `stream` from `sources`, which are read as one text. It ends in END even if LimitExceeded is raised."""
    stream.cxx = dialect.cxx
    stream.table = MacroTable(dialect.macros)
    stream.macros = stream.table.current
    sources = [_command_line(options), *sources]
    unit = _Unit(stream, options, dialect, files, sink)
    try:
        unit.read(sources)
    finally:
        # With no cycle left, the stream is freed as soon as its user drops it.
        unit.text_expander.surroundings = unit.line_expander.surroundings = Surroundings()
        stream.finish(sources[-1])


def _command_line(options: Options) -> SourceFile:
    """The options as the directives that they stand for. A blank line keeps a final backslash from joining two."""
    lines = [f"#undef {name}" if text is None else f"#define {name} {text}" for name, text in options.macros]
    lines += [f'#include "{path}"' for path in options.forced_includes]
    return SourceFile("<command line>", b"\n\n".join([os.fsencode(line).splitlines()[0] for line in lines]))


class _Within(Surroundings):
    """The unit, as macros see it from a file's text or from a directive."""

    def __init__(self, unit: _Unit, directive: bool) -> None:
        self._unit = unit
        self._directive = directive

    def more_text(self) -> list[Token] | None:
        if self._directive:
            return None
        text = self._unit.next_text(True)
        if text is None:  # The arguments have swallowed the rest of the file.
            self._unit.stream.stopped = True
        return text

    def compute(self, name: Token, operand: list[Token], site: Token) -> list[Token]:
        unit = self._unit
        try:
            if name.text != "_Pragma":
                return [unit.computed.value(name, operand, site, self._directive)]
            return [] if self._directive else unit.pragmas.obey_operator(operand, site)
        except Malformed as error:
            unit.reporter.report(rules.MACRO_USE, site, error.args[1])
            return [] if name.text == "_Pragma" else [Token(t.NUMBER, "0", name.file, name.offset, False)]

    def misuse(self, site: Token, message: str, macro: Macro | None) -> None:
        finding = self._unit.reporter.report(rules.MACRO_USE, site, message)
        if macro is not None:
            self._unit.reporter.note(finding, macro.token, f"'{macro.name}' is defined here")

    def position(self, token: Token) -> int:
        return self._unit.stream.aside(token)


class _NeedsPlaces(Exception):
    pass


class _Nowhere(Surroundings):
    """For unplaced text. All that a macro may ask of the unit depends on where it is used."""

    def more_text(self) -> list[Token] | None:
        raise _NeedsPlaces

    def compute(self, name: Token, operand: list[Token], site: Token) -> list[Token]:
        raise _NeedsPlaces

    def misuse(self, site: Token, message: str, macro: Macro | None) -> None:
        raise _NeedsPlaces

    def position(self, token: Token) -> int:
        raise _NeedsPlaces


_NOWHERE: Final = _Nowhere()


class _Unit:
    def __init__(self, stream: TokenStream, options: Options, dialect: Dialect, files: FileCache, sink: Sink) -> None:
        self.stream = stream
        self.options = options
        self.dialect = dialect
        self.files = files
        self.readers: list[Reader] = []
        self.reporter = Reporter(stream, sink)
        self.search = HeaderSearch(options, dialect, files)
        self.computed = ComputedMacros(dialect, self.search, self.readers)
        # A directive may stand among a macro's arguments, so the two cannot share an expander.
        self.text_expander = Expander(stream.macros, dialect.cxx, _Within(self, False))
        self.line_expander = Expander(stream.macros, dialect.cxx, _Within(self, True))
        self.groups = Groups(self.line_expander, self.reporter)
        self.pragmas = Pragmas(stream, self.line_expander, self.search, self.reporter, options.openmp != 0)

    def read(self, sources: list[SourceFile]) -> None:
        stream = self.stream
        for source in sources:
            self._enter(source, None, 0)
            while self.readers and not stream.stopped:
                tokens = self.next_text(False)
                if tokens is not None:
                    self.text_expander.expand_text(tokens, stream.tokens, stream.table, stream.expansions)
                elif not stream.stopped:
                    self._leave()
            if stream.stopped:
                return
        self.groups.close_down_to(0)

    def next_text(self, in_arguments: bool) -> list[Token] | None:
        """Obey directives up to the next text. None at the end of a file."""
        while not self.stream.stopped:
            reader = self.readers[-1]
            section = reader.lexed.section(reader.index)
            if section is None:
                break
            reader.index += 1
            self.line_expander.steps += _SECTION_STEPS
            if section.directive in CONDITIONALS:
                self.groups.obey(reader, section)
            elif self.groups.skipping:
                continue
            elif section.directive is None:
                if in_arguments or section.tokens is not None or not self._expand_unplaced(reader.lexed, section):
                    return reader.lexed.tokens(section)
            else:
                line = reader.lexed.tokens(section)
                try:
                    if in_arguments and section.directive in _NOT_IN_ARGUMENTS:
                        raise Malformed(line[1], f"'#{section.directive}' cannot stand among a macro's arguments")
                    text = self._obey(reader, section, line) if len(line) > 1 else None
                    if text is not None:
                        return text
                except Malformed as error:
                    self.reporter.reject(rules.INVALID_DIRECTIVE, error, line[0])
        return None

    def _expand_unplaced(self, lexed: LexedFile, section: Section) -> bool:
        """Add text to the stream in the quick way. If that cannot be done, nothing has changed."""
        stream, expander = self.stream, self.text_expander
        tokens = lexed.unplaced_tokens(section)
        if not tokens:
            return True
        passage = Passage(lexed, section, len(stream.tokens), len(stream.expansions), len(stream.table.changes))
        steps, within = expander.steps, expander.surroundings
        expander.surroundings = _NOWHERE
        try:
            expander.expand_text(tokens, stream.tokens, stream.table, stream.expansions)
        except _NeedsPlaces:
            del stream.tokens[passage.start :], stream.expansions[passage.first_use :]
            expander.abandon(steps)
            return False
        finally:
            expander.surroundings = within
        stream.passages.append(passage)
        return True

    def _enter(self, file: SourceFile, directive: Token | None, next_folder: int) -> None:
        inclusion = Inclusion(file, self.readers[-1].inclusion if self.readers else None, directive)
        self.stream.switch_to(inclusion)
        encoding = file.wide_encoding()
        if encoding:
            message = f"the file is saved as {encoding}, which no compiler or driver reads: save it as UTF-8"
            self.reporter.report(rules.ENCODING, Token(t.STRAY, "", file, 0, False), message)
            self.stream.stopped = True
        else:
            outer = self.groups.depth() if self.readers else 0
            self.readers.append(Reader(self.files.prepare(file, self.dialect.cxx), inclusion, outer, next_folder))

    def _leave(self) -> None:
        reader = self.readers.pop()
        if reader.lexed.open_comment is not None:
            self.reporter.report(rules.UNCLOSED_COMMENT, reader.lexed.open_comment, "this comment has no '*/'")
        if self.readers:
            self.groups.close_down_to(reader.outer_conditionals)
            self.stream.switch_to(self.readers[-1].inclusion)

    def _obey(self, reader: Reader, section: Section, line: list[Token]) -> list[Token] | None:
        """Any directive but a conditional. It may stand for text."""
        name = line[1].text
        if name == "define":
            self._define(reader, section, line)
        elif name == "undef":
            self.stream.table.set(m.macro_name(line).text, None)
        elif name in _INCLUDES:
            self._include(reader, line)
        elif name == "pragma":
            return self.pragmas.obey(line[2:])
        elif name == "embed":
            return self._embed(reader, line)
        elif name == "line" or line[1].kind == t.NUMBER:
            self._renumber(reader, section, line)
        elif name == "error" or name == "warning":
            rule = rules.ERROR_DIRECTIVE if name == "error" else rules.WARNING_DIRECTIVE
            if not self.groups.is_guessed():
                self.reporter.report(rule, line[1], f"#{m.spell(line[1:])}")
        elif name != "ident" and name != "sccs":
            raise Malformed(line[1], _unknown_directive(name))
        elif [token.kind for token in self._operand(line)[:1]] != [t.STRING]:
            raise Malformed(line[1], f"'#{name}' takes a string literal")
        return None

    def _define(self, reader: Reader, section: Section, line: list[Token]) -> None:
        macro = reader.macros.get(section)
        if macro is None:
            m.macro_name(line)
            macro = reader.macros[section] = m.read_definition(line, 2)
        old = self.stream.macros.get(macro.name)
        if old is not None and old is not macro and old.token is not None and old.definition() != macro.definition():
            message = f"'{macro.name}' is defined again, differently"
            self.reporter.note(self.reporter.report(rules.MACRO_REDEFINED, line[2], message), old.token, "it was this")
        if macro.variadic and not self.dialect.cxx and self.options.cl_version < 300:
            self.reporter.report(VARIADIC_MACRO, line[2], "OpenCL C has no variadic macros before version 3.0")
        self.stream.table.set(macro.name, macro)

    def _operand(self, line: list[Token]) -> list[Token]:
        return line[2:] if len(line) > 2 and line[2].kind == t.LESS else self.line_expander.expand_line(line[2:])

    def _find(self, reader: Reader, line: list[Token], header: HeaderName) -> tuple[SourceFile | None, int]:
        self.line_expander.spend(_INCLUDE_STEPS, line[1])
        file, next_folder = self.search.find(header, reader, line[1].text == "include_next")
        if file is None and self.dialect.tolerates_missing_headers():
            self._do_without(line[2], header.name)
        elif file is None:
            message = f"cannot find the header '{header.name}'{self.search.advice(header, reader)}"
            self.reporter.report(rules.MISSING_HEADER, line[2], message).subject = header.name
            self.stream.stopped = True
        return file, next_folder

    def _do_without(self, token: Token, header: str) -> None:
        self.stream.missing_headers.append((self.stream.aside(token), header))
        self.groups.lacks_headers = True

    def _include(self, reader: Reader, line: list[Token]) -> None:
        operand = self._operand(line)
        if self.groups.lacks_headers and operand and operand[0].kind == t.NAME:
            self._do_without(line[2], m.spell(operand))
            return
        file, next_folder = self._find(reader, line, HeaderName(operand, line[1]))
        if file is None or self.search.is_spent(file):
            return
        if line[1].text == "import":
            self.search.read_only_once(file)
        if len(self.readers) >= limits.INCLUDE_DEPTH:
            message = f"#include is nested more than {limits.INCLUDE_DEPTH} deep: does '{file.path}' include itself?"
            raise limits.LimitExceeded(message, self.stream.aside(line[2]))
        self._enter(file, line[2], next_folder)

    def _embed(self, reader: Reader, line: list[Token]) -> list[Token] | None:
        operand = self._operand(line)
        header = HeaderName(operand, line[1])
        file = self._find(reader, line, header)[0]
        return (
            None if file is None else embedded_tokens(file.data, operand[header.length :], line[1], self.line_expander)
        )

    def _renumber(self, reader: Reader, section: Section, line: list[Token]) -> None:
        operand = self.line_expander.expand_line(line[2:] if line[1].kind == t.NAME else line[1:])
        digits = operand[0].text.replace("'", "") if operand else ""
        if not (digits.isascii() and digits.isdigit() and len(digits) < 20 and int(digits) < 1 << 32):
            raise Malformed(operand[0] if operand else line[1], "'#line' needs a line number, in decimal digits")
        last_line = reader.lexed.file.line_of(reader.lexed.file_offset(section.end - 1))
        path = reader.inclusion.presumed(last_line)[1]
        if len(operand) > 1:
            if operand[1].kind != t.STRING or not operand[1].text.startswith('"'):
                raise Malformed(operand[1], "the file name after '#line' must be a string literal")
            try:
                path = bytes(code_units(operand[1].text[1:-1], False)).decode(errors="replace")
            except ValueError as error:
                raise Malformed(operand[1], str(error)) from None
        for flag in operand[2:] if line[1].kind == t.NUMBER else []:
            if flag.text not in ("1", "2", "3", "4"):
                raise Malformed(flag, "a line marker's flags are 1, 2, 3 and 4")
        reader.inclusion.renumber(last_line + 1, int(digits), path)


def _unknown_directive(name: str) -> str:
    import difflib

    known = [*sorted(CONDITIONALS), "define", "undef", "include", "pragma", "line", "error", "warning"]
    close = difflib.get_close_matches(name.lower(), known, 1)
    return f"unknown directive '#{name}'" + (f": did you mean '#{close[0]}'?" if close else "")
