"""The macros that have no definition: __LINE__, __has_include and their kin."""

from __future__ import annotations

import os
from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.preprocess.dialect import Dialect
from oclsema.preprocess.expander import escape
from oclsema.preprocess.headers import HeaderName, HeaderSearch
from oclsema.preprocess.macros import Malformed
from oclsema.preprocess.reader import Reader
from oclsema.preprocess.tokens import Token

# A verdict must not depend on the clock.
_CLOCK: Final = {"__DATE__": "Jan  1 1970", "__TIME__": "00:00:00", "__TIMESTAMP__": "Thu Jan  1 00:00:00 1970"}


class ComputedMacros:
    def __init__(self, dialect: Dialect, search: HeaderSearch, readers: list[Reader]) -> None:
        self._dialect = dialect
        self._search = search
        self._readers = readers
        self._counter = -1

    def value(self, name: Token, operand: list[Token], site: Token, in_directive: bool) -> Token:
        """Raises Malformed."""
        text = self._text(name.text, site)
        if text is not None:
            return Token(t.STRING, f'"{escape(text)}"', name.file, name.offset, False)
        return Token(t.NUMBER, str(self._number(name, operand, site, in_directive)), name.file, name.offset, False)

    def _text(self, name: str, site: Token) -> str | None:
        if name == "__BASE_FILE__":
            path = self._readers[0].inclusion.file.path
        elif name == "__FILE__" or name == "__FILE_NAME__":
            path = self._presumed(site)[1]
        else:
            return _CLOCK.get(name)
        return os.fsencode(os.path.basename(path) if name == "__FILE_NAME__" else path).decode(errors="replace")

    def _presumed(self, site: Token) -> tuple[int, str]:
        return self._readers[-1].inclusion.presumed(site.file.line_of(site.offset))

    def _number(self, name: Token, operand: list[Token], site: Token, in_directive: bool) -> int:
        query = name.text
        if query == "__LINE__":
            return self._presumed(site)[0]
        if query == "__COUNTER__":
            self._counter += 1
            return self._counter
        if query == "__INCLUDE_LEVEL__":
            return len(self._readers) - 1
        if query.startswith(("__has_include", "__has_embed")):
            if not in_directive:
                raise Malformed(name, f"'{query}' can be used only in a directive")
            header = HeaderName(operand, name)
            if header.length < len(operand) and query != "__has_embed":
                raise Malformed(name, f"'{query}' takes one file name")
            file = self._search.find(header, self._readers[-1], query.endswith("_next"))[0]
            return 0 if file is None else 2 if query == "__has_embed" and not file.data else 1
        if query == "__has_warning":
            if not operand or any(token.kind != t.STRING for token in operand):
                raise Malformed(name, f"'{query}' takes a string literal, in parentheses")
            return self._dialect.has(query, "".join([token.text[1:-1] for token in operand]))
        subject = "".join([token.text for token in operand])
        if query == "__is_identifier" and len(operand) == 1 and operand[0].kind != t.NAME:
            return 0
        scoped = query in ("__has_c_attribute", "__has_cpp_attribute") and subject.count("::") == 1
        if not operand or operand[0].kind != t.NAME or (len(operand) > 1 and not scoped):
            raise Malformed(name, f"'{query}' takes one name, in parentheses")
        return self._dialect.has(query, subject)
