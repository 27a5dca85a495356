"""Checks each source file under cases/ against its own comments.

A first line `// options: ...` gives the build options, with paths relative to the file. A line that must be flagged
has `// error: [code]` or `// warning: [code]`, once for each finding, and may add a part of the message.
Every other line must be silent. `// note: text` asks for a note on its line. Included headers may have markers too.
"""

import re
from pathlib import Path

import pytest

import oclsema

ROOT = Path(__file__).resolve().parent / "cases"
CASES = sorted(path for path in ROOT.rglob("*") if path.suffix in {".cl", ".cu", ".hip", ".cpp"})
MARKER = re.compile(r"(error|warning): \[([\w-]+)\]|(note): ")


def markers(path):
    """Each expected finding of a file, as its place and kind, and a part of its message."""
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if comment := re.search(rf"// *(?:{MARKER.pattern}).*", line.decode(errors="replace")):
            found = list(MARKER.finditer(comment[0]))
            for marker, end in zip(found, [*(later.start() for later in found[1:]), None], strict=True):
                fragment = comment[0][marker.end() : end].strip().removesuffix("//").strip()
                yield (path, number, marker[1] or marker[3], marker[2] or ""), fragment


def strike(findings, key, fragment):
    """Remove a finding that a marker stands for, and say whether there was one."""
    for finding in findings:
        if finding[0] == key and fragment in finding[1]:
            findings.remove(finding)
            return True
    return False


def describe(key, message):
    path, line, severity, code = key
    return f"{path.name}:{line}: {severity}: [{code}] {message}"


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_case(case, monkeypatch, as_keywords):
    monkeypatch.chdir(case.parent)
    options = re.match(rb"// options:(.*)", case.read_bytes())
    report = oclsema.check_file(case.name, **as_keywords(options[1].decode() if options else ""))

    found = [((Path(d.file).resolve(), d.line, d.severity, d.code), d.message) for d in report.diagnostics]
    notes = [((Path(n.file).resolve(), n.line, "note", ""), n.message) for d in report.diagnostics for n in d.notes]
    files = {case} | {path for name in report.files if (path := Path(name).resolve()).is_relative_to(ROOT)}
    expected = [marker for path in files if path.is_file() for marker in markers(path)]
    expected.sort(key=lambda marker: -len(marker[1]))  # The most specific choose first.

    faults = [
        f"missing     {describe(key, fragment)}"
        for key, fragment in expected
        if not strike(found if key[2] != "note" else notes, key, fragment)
    ]
    faults += [f"unexpected  {describe(key, message)}" for key, message in found]
    if faults:
        pytest.fail("\n".join(sorted(faults, key=lambda fault: fault[12:])), pytrace=False)
