"""Findings as the protocol has them: diagnostics with their related places, and quick fixes."""

from __future__ import annotations

import os

from lsprotocol import types

from oclsema.api.results import UNCHECKED_CODES, Diagnostic, Note
from oclsema.diagnostics.catalog.preprocessor import MISSING_HEADER
from oclsema.lsp.places import Places
from oclsema.project.unit import HOST_SUFFIXES, suffix_of

MOST_DIAGNOSTICS = 200  # More than anybody reads, and each is sent again with every keystroke.


def to_protocol(findings: list[Diagnostic], path: str, places: Places) -> list[types.Diagnostic]:
    """Those that concern the file, once each. Errors have the first claim."""
    shown: dict[tuple[object, ...], types.Diagnostic] = {}
    for finding in sorted(findings, key=lambda each: each.severity != "error"):
        key = (os.path.abspath(finding.file), finding.line, finding.column, finding.code, finding.message)
        if len(shown) < MOST_DIAGNOSTICS and key not in shown and (anchor := _anchor(finding, path)):
            shown[key] = _diagnostic(finding, anchor, path, places)
    return list(shown.values())


def _anchor(finding: Diagnostic, path: str) -> Note | None:
    """A finding in a header is shown at its #include. One that ends the check, or is in a prelude, goes at the top."""
    here = [note for note in [finding, *finding.notes] if os.path.abspath(note.file) == path]
    ends_check = finding.line == 0 or finding.code in (*UNCHECKED_CODES, MISSING_HEADER.code)
    return here[0] if here else finding if ends_check or finding.file.startswith("<") else None


def _diagnostic(finding: Diagnostic, anchor: Note, path: str, places: Places) -> types.Diagnostic:
    is_here = os.path.abspath(finding.file) == path
    message = finding.message if is_here else f"{_short_name(finding.file)}:{finding.line}: {finding.message}"
    related = [note for note in [*([] if is_here else [finding]), *finding.notes] if note is not anchor or not is_here]
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    return types.Diagnostic(
        range=places.range(anchor) if os.path.abspath(anchor.file) == path else top,
        message=message,
        severity=types.DiagnosticSeverity[finding.severity.title()],
        code=finding.code,
        source="oclsema",
        related_information=[
            types.DiagnosticRelatedInformation(place, note.message) for note in related if (place := places.link(note))
        ],
    )


def _short_name(file: str) -> str:
    return file if file.startswith("<") else os.path.basename(file)


def quick_fixes(findings: list[Diagnostic], path: str, lines: range, places: Places) -> list[types.CodeAction]:
    """For the findings on those lines of the file, counted from 0."""
    actions: dict[tuple[str, int, int], types.CodeAction] = {}
    for finding in findings:
        if finding.line - 1 in lines and os.path.abspath(finding.file) == path:
            for title, edit, mends in _edits(finding, path, places):
                actions[title, finding.line, finding.column] = types.CodeAction(
                    title,
                    types.CodeActionKind.QuickFix,
                    diagnostics=[_diagnostic(finding, finding, path, places)],
                    is_preferred=mends,
                    edit=types.WorkspaceEdit({places.uri(path): [edit]}),
                )
    return list(actions.values())


def _edits(finding: Diagnostic, path: str, places: Places) -> list[tuple[str, types.TextEdit, bool]]:
    edits = []
    marked = places.range(finding)
    old, new = finding.text[finding.column - 1 :][: finding.length], finding.replacement
    if new is not None and (finding.after or not old):
        edits.append((f"Insert '{new}'", types.TextEdit(types.Range(marked.start, marked.start), new), True))
    elif new is not None:
        edits.append((f"Change '{old}' to '{new}'" if new else f"Remove '{old}'", types.TextEdit(marked, new), True))
    # At the end of a line of host code or of a continued one, a comment would do harm.
    if finding.severity == "warning" and suffix_of(path) not in HOST_SUFFIXES and not finding.text.endswith("\\"):
        end = places.position(finding, len(finding.text))
        comment = types.TextEdit(types.Range(end, end), f"  // oclsema: ignore[{finding.code}]")
        edits.append((f"Ignore {finding.code} on this line", comment, False))
    return edits
