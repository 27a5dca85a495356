"""SARIF 2.1.0, for code scanning services."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from oclsema import __version__
from oclsema.api.results import UNCHECKED_CODES, Diagnostic, Note, Report, full_message
from oclsema.diagnostics.catalog import all_rules
from oclsema.diagnostics.rule import DEMOTABLE, ERROR, OPTIONAL, Rule
from oclsema.render.lines import json_text
from oclsema.render.output import Output
from oclsema.render.rules import rule_markdown, rule_text
from oclsema.render.wording import relative_path

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
ROOT = "%SRCROOT%"


class SarifOutput(Output):
    def __init__(self, stream: TextIO, max_errors: int = 0) -> None:
        super().__init__(stream, max_errors)
        self.codes: dict[str, int] = {}
        self.results: list[dict[str, Any]] = []

    def write(self, diagnostic: Diagnostic, report: Report) -> None:
        result: dict[str, Any] = {
            "ruleId": diagnostic.code,
            "ruleIndex": self.codes.setdefault(diagnostic.code, len(self.codes)),
            "level": diagnostic.severity,
            "message": _message(full_message(diagnostic, report)),
            "locations": [{"physicalLocation": _place(diagnostic)}],
        }
        if diagnostic.notes:
            result["relatedLocations"] = [{"id": n, **_location(note)} for n, note in enumerate(diagnostic.notes)]
        if callers := [note for note in diagnostic.notes if note.message.startswith("called by")]:
            result["stacks"] = [{"frames": [{"location": _location(frame)} for frame in [diagnostic, *callers]]}]
        if diagnostic.configurations:
            result["properties"] = {"configurations": diagnostic.configurations}
        self.results.append(result)

    def finish(self) -> None:
        rules = all_rules()
        driver = {"name": "oclsema", "version": __version__, "rules": [_rule(rules[code]) for code in self.codes]}
        run = {
            "tool": {"driver": driver},
            "invocations": [{"executionSuccessful": self.codes.keys().isdisjoint(UNCHECKED_CODES)}],
            "originalUriBaseIds": {ROOT: {"uri": Path.cwd().as_uri().rstrip("/") + "/"}},
            "columnKind": "unicodeCodePoints",
            "results": self.results,
        }
        self.stream.write(json_text({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n")


def _rule(rule: Rule) -> dict[str, Any]:
    level = "error" if rule.level in (ERROR, DEMOTABLE) else "warning"
    return {
        "id": rule.code,
        "shortDescription": {"text": _braces_doubled(rule.summary)},
        "fullDescription": {"text": _braces_doubled(rule.explanation)},
        "help": {"text": rule_text(rule), "markdown": rule_markdown(rule)},
        "defaultConfiguration": {"level": level, "enabled": rule.level != OPTIONAL},
    }


def _location(note: Note) -> dict[str, Any]:
    return {"physicalLocation": _place(note), "message": _message(note.message)}


def _place(note: Note) -> dict[str, Any]:
    path = relative_path(os.path.abspath(note.file))
    if os.path.isabs(path):
        artifact = {"uri": Path(path).as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.replace(os.sep, "/"))), "uriBaseId": ROOT}
    region = {"startLine": max(note.line, 1)}
    if note.column:
        region |= {"startColumn": note.column, "endColumn": note.column + note.length}
    return {"artifactLocation": artifact, "region": region}


def _message(text: str) -> dict[str, str]:
    """In a message, `[text](target)` would be a link and `{0}` a placeholder."""
    return {"text": _braces_doubled(text.replace("](", "] ("))}


def _braces_doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
