"""Converts between our places, in paths and characters, and the client's, in URIs and the units that it chose."""

from __future__ import annotations

import os
import re
from bisect import bisect_left

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import Workspace

from oclsema.api.results import Note
from oclsema.source import Location


def path_of(uri: str) -> str:
    """A buffer that has no file is taken to be in the current folder."""
    return os.path.abspath(to_fs_path(uri) or uri.replace("/", "_"))


class Places:
    def __init__(self, workspace: Workspace) -> None:
        self._units = workspace.position_codec.client_num_units
        self.documents = {path_of(document.uri): document for document in workspace.text_documents.values()}

    def uri(self, path: str) -> str:
        """As the client spells it, if the file is open."""
        return self.documents[path].uri if path in self.documents else from_fs_path(path) or ""

    def position(self, place: Location | Note, characters: int) -> types.Position:
        """That many characters into the place's line."""
        return types.Position(max(place.line - 1, 0), self._units(place.text[: max(characters, 0)]))

    def range(self, place: Location | Note) -> types.Range:
        start = place.column - 1
        return types.Range(self.position(place, start), self.position(place, start + place.length))

    def link(self, place: Location | Note) -> types.Location | None:
        """None for a place in text of our own making, such as the command line's macros."""
        path = os.path.abspath(place.file)
        exists = path in self.documents or os.path.isfile(path)
        return types.Location(self.uri(path), self.range(place)) if exists else None

    def line_and_column(self, path: str, position: types.Position) -> tuple[int, int]:
        # pygls would also end a line at a form feed or U+2028, which the protocol does not.
        lines = re.split(r"\r\n?|\n", self.documents[path].source.removeprefix("\ufeff"), maxsplit=position.line + 1)
        text = lines[position.line] if position.line < len(lines) else ""
        index = bisect_left(range(len(text)), position.character, key=lambda count: self._units(text[:count]))
        return position.line + 1, index + 1
