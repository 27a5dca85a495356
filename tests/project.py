"""A project in a scratch folder, and the command run in it."""

import json
from collections import namedtuple

from oclsema.cli.main import run

GOOD = "kernel void good(global int *p) { *p = 1; }\n"
BAD = "kernel void bad(global int *p) { *p = SIZE; }\n"

Result = namedtuple("Result", ["status", "out", "err"])


class Project:
    def __init__(self, folder, capsys):
        self.folder = folder
        self.capsys = capsys

    def write(self, files):
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode() if isinstance(text, str) else text)

    def run(self, *arguments):
        return Result(run(list(arguments)), *self.capsys.readouterr())

    def check(self, *arguments):
        return self.run("check", *arguments)

    def reports(self, *arguments):
        return [json.loads(line) for line in self.check("--format", "json", *arguments).out.splitlines()]

    def verdicts(self, *arguments):
        """Each unit's name, and the codes of its findings."""
        prefix = f"{self.folder}/"
        reports = self.reports(*arguments)
        return [(r["file"].removeprefix(prefix), [found["code"] for found in r["diagnostics"]]) for r in reports]
