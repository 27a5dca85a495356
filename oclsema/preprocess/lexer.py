"""Bytes to tokens. A file is a list of sections, directives and the text between them, each lexed when first needed."""

from __future__ import annotations

import sys
from bisect import bisect_right
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from oclsema import limits
from oclsema.preprocess import tokens as t
from oclsema.preprocess.characters import character_at, decode_literal, is_in_name, is_space, stray_end
from oclsema.preprocess.splices import Spliced
from oclsema.preprocess.tokens import UNPLACED, Token
from oclsema.source import SourceFile

# What a byte can begin. Those up to _DIGIT continue a name.
_LETTER: Final = 0
_DIGIT: Final = 1
_SPACE: Final = 2
_NEWLINE: Final = 3
_ALONE: Final = 4  # A punctuator that begins no longer one.
_OPERATOR: Final = 5
_QUOTE: Final = 6
_EXTENDED: Final = 7  # UTF-8, or a universal character name.
_OTHER: Final = 8

# What a scan makes of each token.
_NOTHING: Final = 0
_UNPLACED: Final = 1
_PLACED: Final = 2

_DIGRAPHS: Final = {b"<:": t.LBRACKET, b":>": t.RBRACKET, b"<%": t.LBRACE, b"%>": t.RBRACE, b"%:": t.HASH}
_WORD_OPERATORS: Final = {
    "and": t.AND,
    "or": t.OR,
    "not": t.BANG,
    "xor": t.CARET,
    "compl": t.TILDE,
    "bitand": t.AMP,
    "bitor": t.PIPE,
    "not_eq": t.NOT_EQUAL,
    "and_eq": t.AMP_ASSIGN,
    "or_eq": t.PIPE_ASSIGN,
    "xor_eq": t.CARET_ASSIGN,
}
_PREFIXES: Final = (b"L", b"u", b"U", b"u8", b"R", b"LR", b"uR", b"UR", b"u8R")


def _classify() -> bytes:
    classes = bytearray([_OTHER]) * 128 + bytearray([_EXTENDED]) * 128
    for group, members in (
        (_LETTER, b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"),
        (_DIGIT, b"0123456789"),
        (_SPACE, b" \t\v\f\0"),
        (_NEWLINE, b"\r\n"),
        (_ALONE, b"()[]{},;?~"),
        (_OPERATOR, b":.*/%+-<>&^|=!#"),
        (_QUOTE, b"\"'"),
        (_EXTENDED, b"\\"),
    ):
        for member in members:
            classes[member] = group
    return bytes(classes)


def _punctuator_steps(last_kind: int) -> bytes:
    """At `kind * 256 + byte`, the kind of the punctuator that is one byte longer, or 0."""
    kinds = {text: kind for kind, text in t.SPELLING.items() if kind <= last_kind and kind != t.ELLIPSIS}
    steps = bytearray(256 * (t.SPACESHIP + 1))
    for text, kind in kinds.items():
        steps[kinds.get(text[:-1], 0) * 256 + ord(text[-1])] = kind
    return bytes(steps)


_CLASSES: Final = _classify()
_C_STEPS: Final = _punctuator_steps(t.HASH_HASH)
_CXX_STEPS: Final = _punctuator_steps(t.SPACESHIP)
_SPELLINGS: Final = [sys.intern(t.SPELLING.get(kind, "")) for kind in range(t.SPACESHIP + 1)]
_PUNCTUATORS: Final = [
    Token(kind, text, UNPLACED, 0, spaced) for kind, text in enumerate(_SPELLINGS) for spaced in (False, True)
]


@final
@mypyc_attr(acyclic=True)
class Word:
    """The spelling of a name or number."""

    def __init__(self, spelling: bytes) -> None:
        self.spelling = spelling
        text = spelling.decode()
        self.text = sys.intern(text.encode("raw_unicode_escape").decode("raw_unicode_escape") if "\\" in text else text)
        self.cxx_kind: i64 = _WORD_OPERATORS.get(text, t.NAME)
        self._spaced: Token | None = None
        self._tight: Token | None = None

    def unplaced(self, kind: i64, spaced: bool) -> Token:
        token = self._spaced if spaced else self._tight
        if token is None:
            token = Token(kind, self.text, UNPLACED, 0, spaced)
            if spaced:
                self._spaced = token
            else:
                self._tight = token
        return token


@final
class Words:
    """Recent spellings by their hash, so that one that recurs is neither sliced nor decoded again."""

    def __init__(self, bits: int) -> None:
        self.slots = [Word(b"")] * (1 << bits)
        self.mask: i64 = (1 << bits) - 1

    def find(self, text: bytes, start: i64, end: i64, digest: i64) -> Word:
        word = self.slots[digest & self.mask]
        spelling = word.spelling
        if len(spelling) == end - start:
            i = start
            while i < end and text[i] == spelling[i - start]:
                i += 1
            if i == end:
                return word
        word = self.slots[digest & self.mask] = Word(text[start:end])
        return word


@final
class Section:
    """One directive, from its '#' to the end of its line, or all the text up to the next."""

    def __init__(self, start: int, directive: str | None) -> None:
        self.start = start
        self.directive = directive  # Its name, which is empty if it has none.
        self.end = -1  # Known once it has been lexed or skipped.
        self.tokens: list[Token] | None = None
        self.unplaced: list[Token] | None = None
        self.group_end = 0  # For #if and its kin: the section that ends their group, once that is known.


@final
class LexedFile:
    def __init__(self, file: SourceFile, cxx: bool, words: Words) -> None:
        self.file = file
        self.cxx = cxx
        self.words = words
        self.spliced = Spliced(file.data, not cxx)
        self.sections = [Section(0, None)]
        self.open_comment: Token | None = None
        self._cut = 0  # The last one passed. The next offset asked for is likely after the same.

    def section(self, index: int) -> Section | None:
        """Sections are asked for in order. One that was passed without a look at its tokens is only scanned."""
        if index < len(self.sections):
            return self.sections[index]
        last = self.sections[-1]
        if last.end < 0:
            self._scan(last, _NOTHING)
        if last.end >= self.spliced.size:
            return None
        text = self.spliced.text
        start = self._past_blanks(last.end, True)
        if text[start] == ord("#") or (text[start] == ord("%") and text[start + 1] == ord(":")):
            name = self._past_blanks(start + (1 if text[start] == ord("#") else 2), False)
            section = Section(start, sys.intern(text[name : self._name_end(name)].decode()))
        else:
            section = Section(last.end, None)
        self.sections.append(section)
        return section

    def tokens(self, section: Section) -> list[Token]:
        tokens = section.tokens
        if tokens is None:
            tokens = section.tokens = self._scan(section, _PLACED)
        return tokens

    def unplaced_tokens(self, section: Section) -> list[Token]:
        """The same, where most share one object with all of their spelling. Right code is seldom asked where it is."""
        tokens = section.unplaced
        if tokens is None:
            tokens = section.unplaced = self._scan(section, _UNPLACED)
        return tokens

    def _scan(self, section: Section, make: i64) -> list[Token]:
        """Find where a section ends, and its tokens if they are wanted."""
        text, classes, punctuators, words, cxx = self.spliced.text, _CLASSES, _PUNCTUATORS, self.words, self.cxx
        steps = _CXX_STEPS if cxx else _C_STEPS
        size: i64 = self.spliced.size
        directive = section.directive is not None
        tokens: list[Token] = []
        i: i64 = section.start
        line_start = spaced = not directive
        while i < size:
            byte: i64 = text[i]
            start = i
            i += 1
            if byte == 32:
                spaced = True
                continue
            group: i64 = classes[byte]
            kind: i64 = t.STRAY
            digest = byte
            if group == _ALONE:
                kind = steps[byte]
            elif group <= _DIGIT:
                following: i64 = text[i]
                while classes[following] <= _DIGIT:
                    digest = (digest * 33 + following) & 0xFFFFFF
                    i += 1
                    following = text[i]
                if group == _DIGIT:
                    kind = t.NUMBER
                    if classes[following] > _ALONE:
                        i = self._number_end(i)
                elif classes[following] == _QUOTE and self._is_prefix(text[start:i], following):
                    kind, i = self._literal(start, i)
                else:
                    kind = t.NAME
                    if classes[following] == _EXTENDED:
                        i = self._name_end(i)
            elif group == _NEWLINE:
                if directive:
                    break
                line_start = spaced = True
                continue
            elif group == _OPERATOR:
                following = text[i]
                if byte == 47 and (following == 47 or following == 42):  # "//" or "/*"
                    i = self._comment_end(start)
                    spaced = True
                    continue
                if line_start and (byte == 35 or (byte == 37 and following == 58)):  # "#" or "%:"
                    i = start
                    break
                kind = steps[byte]
                if byte == 46 and classes[following] == _DIGIT:
                    kind, i = t.NUMBER, self._number_end(i)
                elif byte == 46 and following == 46 and text[i + 1] == 46:
                    kind, i = t.ELLIPSIS, i + 2
                elif classes[following] == _OPERATOR:
                    kind, i = self._long_punctuator(steps, start)
            elif group == _SPACE:
                spaced = True
                continue
            elif group == _QUOTE:
                kind, i = self._literal(start, start)
            elif group == _EXTENDED:
                character, i = character_at(text, start)
                if is_space(character):
                    spaced = True
                    continue
                if is_in_name(character, True, cxx):
                    kind, i = t.NAME, self._name_end(i)
                else:
                    i = stray_end(text, character, i)
            if make != _NOTHING:
                if kind <= t.NUMBER:
                    word = words.find(text, start, i, digest)
                    if cxx and kind == t.NAME and word.cxx_kind != t.NAME:
                        tokens.append(self._placed(word.cxx_kind, word.text, start, spaced))
                    elif make == _PLACED:
                        tokens.append(self._placed(kind, word.text, start, spaced))
                    else:
                        tokens.append(word.unplaced(kind, spaced))
                elif make == _UNPLACED and kind > t.STRAY and (i == start + 1 or ord(_SPELLINGS[kind][0]) == byte):
                    tokens.append(punctuators[2 * kind + i64(spaced)])
                else:
                    tokens.append(self._placed(kind, self._spelling(kind, start, i), start, spaced))
                if len(tokens) > limits.TOKENS:
                    raise limits.LimitExceeded(f"'{self.file.path}' has more than {limits.TOKENS:,} tokens", -1)
            line_start = spaced = False
        section.end = i
        return tokens

    def _placed(self, kind: i64, spelling: str, start: i64, spaced: bool) -> Token:
        return Token(kind, spelling, self.file, self.file_offset(start), spaced)

    def file_offset(self, index: int) -> int:
        cuts = self.spliced.cuts
        if not cuts[self._cut] <= index < cuts[self._cut + 1]:
            self._cut = bisect_right(cuts, index) - 1
        return index + self.spliced.shifts[self._cut]

    def _spelling(self, kind: i64, start: i64, end: i64) -> str:
        text = self.spliced.text
        if kind == t.STRAY:
            return text[start:end].decode(errors="replace")
        if kind < t.STRAY:
            return decode_literal(text[start:end])
        usual = _SPELLINGS[kind]
        return usual if ord(usual[0]) == text[start] else text[start:end].decode()

    def _long_punctuator(self, steps: bytes, start: i64) -> tuple[i64, i64]:
        text = self.spliced.text
        kind: i64 = steps[text[start]]
        end = start + 1
        while steps[kind * 256 + text[end]]:
            kind = steps[kind * 256 + text[end]]
            end += 1
        if end == start + 1 and (kind == t.LESS or kind == t.PERCENT or kind == t.COLON):
            four = text[start : start + 4]
            if four == b"%:%:":
                return t.HASH_HASH, start + 4
            opens_arguments = self.cxx and four[:3] == b"<::" and four[3] not in b":>"
            if four[:2] in _DIGRAPHS and not opens_arguments:
                return _DIGRAPHS[four[:2]], start + 2
        return kind, end

    def _comment_end(self, start: i64) -> i64:
        text = self.spliced.text
        if text[start + 1] == ord("/"):
            return self._line_end(start)
        end = text.find(b"*/", start + 2)
        if end < 0:
            self.open_comment = Token(t.STRAY, "/*", self.file, self.file_offset(start), True)
        return end + 2 if end >= 0 else self.spliced.size

    def _line_end(self, i: i64) -> i64:
        text = self.spliced.text
        while text[i] != 10 and text[i] != 13:
            i += 1
        return i

    def _past_blanks(self, i: i64, lines_too: bool) -> i64:
        text = self.spliced.text
        while i < self.spliced.size:
            group = _CLASSES[text[i]]
            if group == _SPACE or (group == _NEWLINE and lines_too):
                i += 1
            elif text[i] == ord("/") and text[i + 1] == ord("*"):
                i = self._comment_end(i)
            elif group == _EXTENDED and is_space(character_at(text, i)[0]):
                i = character_at(text, i)[1]
            else:
                break
        return i

    def _name_end(self, i: i64) -> i64:
        text = self.spliced.text
        while True:
            while _CLASSES[text[i]] <= _DIGIT:
                i += 1
            if _CLASSES[text[i]] != _EXTENDED:
                return i
            character, end = character_at(text, i)
            if not is_in_name(character, False, self.cxx):
                return i
            i = end

    def _number_end(self, i: i64) -> i64:
        text = self.spliced.text
        while True:
            i = self._name_end(i)
            byte: i64 = text[i]
            before: i64 = text[i - 1] | 32
            signs_exponent = (byte == ord("+") or byte == ord("-")) and (before == ord("e") or before == ord("p"))
            separates = self.cxx and byte == ord("'") and _CLASSES[text[i + 1]] <= _DIGIT
            if not (byte == ord(".") or signs_exponent or separates):
                return i
            i += 1

    def _is_prefix(self, name: bytes, quote: i64) -> bool:
        if not self.cxx:
            return name == b"L"
        return name in _PREFIXES and (quote == ord('"') or not name.endswith(b"R"))

    def _literal(self, start: i64, opening: i64) -> tuple[i64, i64]:
        """One that is not closed is stray, to the end of its line."""
        text = self.spliced.text
        quote = text[opening]
        i = opening + 1
        if opening > start and text[opening - 1] == ord("R"):
            delimiter, parenthesis, _ = text[i : i + 17].partition(b"(")
            closing = text.find(b")" + delimiter + b'"', i) if parenthesis else -1
            if closing < 0:
                return t.STRAY, self.spliced.size if parenthesis else self._line_end(i)
            i = closing + len(delimiter) + 1
        while text[i] != quote:
            if text[i] == 10 or text[i] == 13:
                return t.STRAY, i
            i += 2 if text[i] == ord("\\") and _CLASSES[text[i + 1]] != _NEWLINE else 1
        if quote == ord("'") and i == opening + 1:
            return t.STRAY, i + 1
        i += 1
        # No user's suffix begins with two underscores, and nvcc reads `extern "C"__global__` as three tokens.
        underscore = text[i] == ord("_") and text[i + 1] != ord("_")
        if self.cxx and (underscore or text[i : self._name_end(i)] in (b"s", b"sv")):
            i = self._name_end(i)
        return t.STRING if quote == ord('"') else t.CHARACTER, i


def lex_line(file: SourceFile, cxx: bool) -> list[Token]:
    """The tokens of a made-up line: a macro from the options, the operand of _Pragma, or the result of '##'."""
    return LexedFile(file, cxx, Words(0)).tokens(Section(0, ""))
