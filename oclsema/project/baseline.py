"""A record of known findings, so that only new ones fail a run."""

from __future__ import annotations

import json
import os

from oclsema.options.build import UsageError
from oclsema.options.parse import read_text

FORMAT = 1

# A finding is known by its file, its code and the text of its line. Lines move, and messages get reworded.
Key = tuple[str, str, str]


class Baseline:
    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(os.path.abspath(path))
        self.counts: dict[Key, int] = {}
        self._places: dict[Key, set[object]] = {}

    def read(self) -> None:
        try:
            document = json.loads(read_text(self.path))
            if document["oclsema-baseline"] > FORMAT:
                raise UsageError(f"{self.path} was written by a later release of oclsema")
            for entry in document["findings"]:
                self.counts[str(entry["file"]), str(entry["code"]), str(entry["text"])] = int(entry["count"])
        except UsageError:
            raise
        except json.JSONDecodeError as error:
            if "\n<<<<<<< " in "\n" + error.doc:
                raise UsageError(f"{self.path} has a merge conflict: resolve it, then use --write-baseline") from None
            raise UsageError(f"{self.path} is not valid JSON: {error}") from None
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise UsageError(f"{self.path} is not a baseline") from None

    def covers(self, file: str, code: str, text: str, place: object, recording: bool) -> bool:
        """Whether a finding is known. One `place` counts once, however many units report it."""
        key = self._name(file), code, " ".join(text.split())
        places = self._places.setdefault(key, set())
        if recording or len(places) < self.counts.get(key, 0):
            places.add(place)
        return place in places

    def write(self, checked: set[str]) -> int:
        """Replace what is recorded for the files that were checked in full, add to the rest, and return the total."""
        names = set(map(self._name, checked))
        counts = {
            key: count
            for key, count in self.counts.items()
            if key[0] not in names and os.path.exists(os.path.join(self.folder, key[0]))
        }
        counts |= {key: max(len(places), counts.get(key, 0)) for key, places in self._places.items()}
        entries = [{"file": key[0], "code": key[1], "text": key[2], "count": counts[key]} for key in sorted(counts)]
        lines = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)  # One line each, to merge well.
        target = os.path.realpath(self.path)
        partial = f"{target}.{os.getpid()}.tmp"
        try:
            with open(partial, "w", encoding="utf-8", newline="\n") as file:
                file.write(f'{{"oclsema-baseline": {FORMAT}, "findings": [\n{lines}\n]}}\n')
            os.replace(partial, target)
        except OSError as error:
            raise UsageError(f"cannot write '{self.path}': {error.strerror}") from None
        return sum(counts.values())

    def _name(self, file: str) -> str:
        return file if file.startswith("<") else os.path.relpath(file, self.folder).replace(os.sep, "/")
