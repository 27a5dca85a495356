"""A unit's tokens, and where each came from."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.expander import Expander, Expansion, Surroundings
from oclsema.preprocess.lexer import LexedFile, Section
from oclsema.preprocess.macros import Macro, MacroTable
from oclsema.preprocess.tokens import UNPLACED, Token
from oclsema.source import Location, SourceFile

_MACRO_NOTES: Final = 6  # A longer trail keeps its two ends.


class Inclusion:
    """One reading of a file."""

    def __init__(self, file: SourceFile, parent: Inclusion | None, directive: Token | None) -> None:
        self.file = file
        self.parent = parent
        self.directive = directive  # The header's name, in the parent.
        self._renumbered: list[int] = []  # The lines that follow each #line.
        self._numbers: list[tuple[int, str]] = []

    def renumber(self, line: int, number: int, path: str) -> None:
        self._renumbered.append(line)
        self._numbers.append((number, path))

    def presumed(self, line: int) -> tuple[int, str]:
        """The number and file name that #line gives to a line."""
        index = bisect_right(self._renumbered, line) - 1
        if index < 0:
            return line, self.file.path
        number, path = self._numbers[index]
        return number + line - self._renumbered[index], path

    def locate(self, token: Token, after: bool = False) -> Location:
        length = len(token.text.encode())
        offset = token.offset + length if after else token.offset
        location = token.file.locate(offset, 0 if after else length)
        if self._renumbered and token.file is self.file and self.file.obeys_line_directives():
            line = self.file.line_of(offset)
            if line >= self._renumbered[0]:
                location.line, location.file = self.presumed(line)
        return location


class Passage:
    """A section of text that went into the stream as unplaced tokens, from `start` on."""

    def __init__(self, lexed: LexedFile, section: Section, start: int, first_use: int, time: int) -> None:
        self.lexed = lexed
        self.section = section
        self.start = start
        self.first_use = first_use  # Among the stream's expansions.
        self.time = time  # In changes to the macro table.
        self.placed = False


class _Replay(Surroundings):
    """An expansion run again, to learn which macros each of its tokens came through."""

    def __init__(self, use: Expansion, table: MacroTable, cxx: bool) -> None:
        self._computed = list(reversed(use.computed or []))
        self.origins: dict[Token, tuple[Token, Macro]] = {}
        expander = Expander(table.at(use.time), cxx, self)
        expander.origins = self.origins
        self.tokens = expander.expand_line(use.source[use.first : use.last])

    def compute(self, name: Token, operand: list[Token], site: Token) -> list[Token]:
        return self._computed.pop() if self._computed else []


class TokenStream:
    """A position is an index into `tokens`. Those below -1 name tokens outside it, such as a directive's."""

    def __init__(self, tokens: list[Token] | None = None) -> None:
        self.tokens = tokens or []
        self.files: list[SourceFile] = []  # Each that was read, once.
        self.missing_headers: list[tuple[int, str]] = []
        self.stopped = False  # At an error after which nothing can be trusted.
        self.macros: dict[str, Macro] = {}
        self.table = MacroTable({})
        self.cxx = False
        self.expansions: list[Expansion] = []
        self.passages: list[Passage] = []
        self._passage_starts: list[int] = []
        self._inclusions: list[Inclusion] = []  # Each is read from the position in `_switches` on.
        self._switches: list[int] = []
        self._latest: dict[SourceFile, Inclusion] = {}
        self._asides: list[tuple[Token, Inclusion, int]] = []
        self._severities: list[dict[str, str]] = [{}]
        self._severity_starts: list[int] = []
        self._expansion_starts: list[int] = []
        self._replays: dict[Expansion, _Replay] = {}

    def switch_to(self, inclusion: Inclusion) -> None:
        if inclusion.file not in self._latest and not inclusion.file.path.startswith(("<command line>", "<built-in>")):
            self.files += inclusion.file.fragments()
        self._latest[inclusion.file] = inclusion
        self._switches.append(len(self.tokens))
        self._inclusions.append(inclusion)

    def current_file(self) -> SourceFile:
        return self._inclusions[-1].file

    def finish(self, file: SourceFile) -> None:
        self.switch_to(self._reading_of(file))
        self.tokens.append(Token(t.END, "", file, len(file.data.removesuffix(b"\n").removesuffix(b"\r")), True))

    def _reading_of(self, file: SourceFile) -> Inclusion:
        return self._latest.get(file) or Inclusion(file, None, None)

    def aside(self, token: Token) -> int:
        """A position for a token that is not in the stream, such as `Macro.token`."""
        self._asides.append((token, self._reading_of(token.file), len(self.tokens)))
        return -1 - len(self._asides)

    def token(self, pos: int) -> Token:
        """With its file and offset."""
        if pos < 0:
            return self._asides[-2 - pos][0]
        if self.tokens[pos].file is UNPLACED:
            self._place_around(pos)
        return self.tokens[pos]

    def on_one_line(self, first: int, second: int) -> bool:
        a, b = self.token(first), self.token(second)
        return a.file is b.file and a.file.line_of(a.offset) == b.file.line_of(b.offset)

    def place_all(self) -> None:
        """Give every token, and the source of every expansion, its file and offset."""
        for passage in self.passages:
            self._place(passage)

    def _place_around(self, pos: int) -> None:
        self._passage_starts += [passage.start for passage in self.passages[len(self._passage_starts) :]]
        self._place(self.passages[bisect_right(self._passage_starts, pos) - 1])

    def _place(self, passage: Passage) -> None:
        if passage.placed:
            return
        passage.placed = True
        text = passage.lexed.tokens(passage.section)
        tokens: list[Token] = []
        uses: list[Expansion] = []
        Expander(self.table.at(passage.time), self.cxx, Surroundings()).expand_text(text, tokens, self.table, uses)
        self.tokens[passage.start : passage.start + len(tokens)] = tokens
        for use in self.expansions[passage.first_use : passage.first_use + len(uses)]:
            use.source = text

    def index(self, pos: int) -> int:
        """The position itself or, for a token outside the stream, that of the next token in it."""
        return pos if pos >= -1 else self._asides[-2 - pos][2]

    def order(self, pos: int) -> int:
        """A key that sorts positions as the source has them."""
        return 2 * self.index(pos) + (pos >= 0)

    def set_severities(self, severities: dict[str, str]) -> None:
        self._severity_starts.append(len(self.tokens))
        self._severities.append(severities)

    def severities_at(self, pos: int) -> dict[str, str]:
        """What `#pragma clang diagnostic` has made of each warning there: "ignored", "warning" or "error"."""
        return self._severities[bisect_right(self._severity_starts, self.index(pos))]

    def in_macro(self, pos: int) -> bool:
        return self._covering(pos) is not None

    def expansion_at(self, pos: int) -> Expansion | None:
        """The outermost expansion that gave this token. Its source is placed."""
        use = self._covering(pos)
        if use is not None and use.source[use.first].file is UNPLACED:
            self._place_around(pos)
        return use

    def _covering(self, pos: int) -> Expansion | None:
        if len(self._expansion_starts) != len(self.expansions):
            self._expansion_starts = [use.start for use in self.expansions]
        index = bisect_right(self._expansion_starts, pos) - 1
        return self.expansions[index] if index >= 0 and pos < self.expansions[index].end else None

    def locate(self, pos: int, after: bool = False) -> Location:
        """Where a macro's argument is written, or else where the macro is used."""
        if pos == -1 or not self._inclusions:
            return Location(self.files[0].path if self.files else "", 1, 1, 0, "")
        pos = self._visible(pos)
        use = self.expansion_at(pos)
        if after and use is not None and pos == use.end - 1:
            return self._inclusion(pos).locate(use.source[use.last - 1], True)
        token, macros = self._trace(pos)
        return self._inclusion(pos).locate(token, after and not macros)

    def trail(self, pos: int) -> list[tuple[Location, str]]:
        """Notes that lead into the macros that gave a token, and out through the files that included it."""
        if pos == -1 or not self._inclusions:
            return []
        pos = self._visible(pos)
        macros = [(token, macro) for token, macro in reversed(self._trace(pos)[1]) if macro.token is not None]
        if len(macros) > _MACRO_NOTES:
            macros = macros[: _MACRO_NOTES // 2] + macros[-_MACRO_NOTES // 2 :]
        notes = [(self.locate(self.aside(token)), f"expanded from macro '{macro.name}'") for token, macro in macros]
        inclusion = self._inclusion(pos)
        while inclusion.parent is not None and inclusion.directive is not None:
            notes.append((inclusion.parent.locate(inclusion.directive), "included from here"))
            inclusion = inclusion.parent
        return notes

    def text(self) -> str:
        """The unit as source, with a line for each line that gave tokens."""
        self.place_all()
        pieces: list[str] = []
        previous: tuple[SourceFile, int] | None = None
        for pos, token in enumerate(self.tokens[:-1]):
            use = self.expansion_at(pos)
            written = token if use is None else use.source[use.first]
            line = (written.file, written.file.line_of(written.offset))
            if token.kind == t.PRAGMA:
                pieces.append(f"\n#pragma {token.text}")
                previous = None
                continue
            if line != previous:
                indent = written.file.line_text(line[1])
                pieces.append("\n" + indent[: len(indent) - len(indent.lstrip(" \t"))])
            elif (written if use is not None and pos == use.start else token).spaced or _may_join(
                self.tokens[pos - 1], token
            ):
                pieces.append(" ")
            pieces.append(token.text)
            previous = line
        return "".join(pieces)[1:] + "\n" if pieces else ""

    def _visible(self, pos: int) -> int:
        return min(pos, len(self.tokens) - 1)

    def _inclusion(self, pos: int) -> Inclusion:
        return self._inclusions[bisect_right(self._switches, pos) - 1] if pos >= 0 else self._asides[-2 - pos][1]

    def _trace(self, pos: int) -> tuple[Token, list[tuple[Token, Macro]]]:
        """The token in a file's text behind a position, and the steps through macros' bodies, innermost first."""
        use = self.expansion_at(pos)
        if use is None:
            return self.token(pos), []
        if use not in self._replays:
            self._replays[use] = _Replay(use, self.table, self.cxx)
        replay = self._replays[use]
        if len(replay.tokens) != use.end - use.start:  # A macro changed while its own arguments were read.
            return use.source[use.first], []
        token = replay.tokens[pos - use.start]
        steps: list[tuple[Token, Macro]] = []
        while token in replay.origins:
            name, macro = replay.origins[token]
            steps.append((token, macro))
            token = name
        return token, steps


def _may_join(left: Token, right: Token) -> bool:
    """Whether two tokens could read as one with no space between them."""
    if left.file is right.file and left.offset + len(left.text) == right.offset and left.kind > t.STRAY < right.kind:
        return False
    if t.LPAREN <= left.kind <= t.SEMICOLON or t.LPAREN <= right.kind <= t.SEMICOLON:
        return False
    return t.NUMBER in (left.kind, right.kind) or (left.kind <= t.STRAY) == (right.kind <= t.STRAY)
