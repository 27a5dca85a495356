"""Finding the file that an #include names. The system's folders are never searched: a driver has none."""

from __future__ import annotations

import os

from oclsema.options.build import Options
from oclsema.preprocess import tokens as t
from oclsema.preprocess.dialect import Dialect
from oclsema.preprocess.files import FileCache
from oclsema.preprocess.macros import Malformed, spell
from oclsema.preprocess.reader import Reader
from oclsema.preprocess.tokens import Token
from oclsema.resources import builtins_path
from oclsema.source import SourceFile


class HeaderName:
    """`"name"` or `<name>`, at the start of `tokens`."""

    def __init__(self, tokens: list[Token], before: Token) -> None:
        self.token = first = tokens[0] if tokens else before
        self.quoted = first.kind == t.STRING and first.text.startswith('"')
        self.length = 1  # In tokens.
        if self.quoted:
            self.name = first.text[1:-1]
        elif first.kind == t.LESS:
            while self.length < len(tokens) and tokens[self.length].kind != t.GREATER:
                self.length += 1
            if self.length == len(tokens):
                raise Malformed(first, "missing '>' after the header's name")
            self.name = " " * tokens[1].spaced + spell(tokens[1 : self.length])
            self.length += 1
        else:
            raise Malformed(first, 'expected a file name, as "name" or <name>')
        if not self.name:
            raise Malformed(first, "the file name is empty")


class HeaderSearch:
    def __init__(self, options: Options, dialect: Dialect, files: FileCache) -> None:
        self._options = options
        self._dialect = dialect
        self._files = files
        folders = dict.fromkeys([os.path.join(options.directory, path) for path in options.include_paths])
        self._folders = [folder for folder in folders if not dialect.ignores_folder(folder)]
        self._in_memory: dict[str, SourceFile] = {}
        self._once: set[str] = set()
        self._real_paths: dict[str, str] = {}

    def find(self, header: HeaderName, reader: Reader, onward: bool) -> tuple[SourceFile | None, int]:
        """The file, and the folder at which an #include_next within it goes on."""
        name, options = header.name, self._options
        if name in options.stripped_headers or os.path.basename(name) in options.stripped_headers:
            return self._held(f"<built-in>/{name}", b""), 0
        first = reader.next_folder if onward else 0
        if not onward or reader.inclusion.parent is None:
            beside = os.path.join(os.path.dirname(reader.inclusion.file.path), name)
            for key in (os.path.normpath(beside), name) if options.headers else ():
                if key in options.headers:
                    return self._held(key, options.headers[key]), 0
            file = self._read(os.path.join(options.directory, beside), header) if header.quoted else None
            if file is not None:
                return file, 0
        for index in range(first, len(self._folders)):
            file = self._read(os.path.join(self._folders[index], name), header)
            if file is not None:
                return file, index + 1
        text = self._dialect.stand_in(name)
        if text is not None:
            return self._held(f"<built-in>/{name}", text), len(self._folders)
        return self._read(builtins_path("include", name), header), len(self._folders)

    def advice(self, header: HeaderName, reader: Reader) -> str:
        """How to mend an #include that finds nothing, where that is plain."""
        folder = os.path.join(self._options.directory, os.path.dirname(reader.inclusion.file.path))
        if not header.quoted and self._read(os.path.join(folder, header.name), header) is not None:
            return ": it is beside this file, so write its name in quotes"
        return ": write '/' between folders" if "\\" in header.name else ""

    def read_only_once(self, file: SourceFile) -> None:
        self._once.add(self._real_path(file))

    def is_spent(self, file: SourceFile) -> bool:
        return bool(self._once) and self._real_path(file) in self._once

    def _real_path(self, file: SourceFile) -> str:
        if file.path not in self._real_paths:
            self._real_paths[file.path] = os.path.realpath(file.path)
        return self._real_paths[file.path]

    def _held(self, path: str, data: bytes) -> SourceFile:
        return self._in_memory.setdefault(path, SourceFile(path, data))

    def _read(self, path: str, header: HeaderName) -> SourceFile | None:
        if "\0" in path:
            return None
        tidy = os.path.normpath(path)
        if ".." in path and os.path.realpath(tidy) != os.path.realpath(path):  # It climbs out of a symbolic link.
            tidy = path
        try:
            return self._files.read(tidy) if self._files.exists(tidy) else None
        except OSError as error:
            raise Malformed(header.token, f"cannot read '{tidy}': {error.strerror}") from None
