"""The formats that programs read a line at a time: concise, github and json."""

from __future__ import annotations

import os

from oclsema.api.results import Diagnostic, Report, full_message
from oclsema.diagnostics.escape import defuse, printable
from oclsema.render.output import Output, place_of
from oclsema.render.wording import relative_path


class ConciseOutput(Output):
    """As GCC prints them, so that editors and problem matchers can read them."""

    def write(self, diagnostic: Diagnostic, report: Report) -> None:
        message = printable(full_message(diagnostic, report))
        self.stream.write(f"{place_of(diagnostic)}: {diagnostic.severity}: {message} [{diagnostic.code}]\n")


class GithubOutput(Output):
    """Workflow commands, which GitHub Actions turns into annotations."""

    def write(self, diagnostic: Diagnostic, report: Report) -> None:
        workspace = os.environ.get("GITHUB_WORKSPACE", os.getcwd())
        file = relative_path(os.path.abspath(diagnostic.file).removeprefix(workspace.rstrip(os.sep) + os.sep))
        properties: dict[str, object] = {"file": file.replace(os.sep, "/")}
        if diagnostic.line:
            properties["line"] = diagnostic.line
        if diagnostic.column:
            properties |= {"col": diagnostic.column, "endColumn": diagnostic.column + max(diagnostic.length, 1) - 1}
        properties["title"] = f"oclsema ({diagnostic.code})"
        listed = ",".join(f"{key}={_property(printable(str(value)))}" for key, value in properties.items())
        lines = [full_message(diagnostic, report), *(f"{place_of(note)}: {note.message}" for note in diagnostic.notes)]
        message = "%0A".join(printable(line).replace("%", "%25") for line in lines)
        self.stream.write(f"::{diagnostic.severity} {listed}::{message}\n")


class JsonOutput(Output):
    """One line for each unit, with every diagnostic."""

    def show(self, report: Report) -> None:
        self.stream.write(json_text(report.to_json()) + "\n")


def json_text(value: object, indent: int | None = None) -> str:
    import json

    return defuse(json.dumps(value, indent=indent), "\\u005b")


def _property(text: str) -> str:
    return text.replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
