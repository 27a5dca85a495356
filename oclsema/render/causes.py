"""Groups the failures of a run by cause, each with its likely fix."""

from __future__ import annotations

import os
import re
import shlex
from collections import Counter
from functools import cache

from oclsema.api.results import Diagnostic, Report
from oclsema.diagnostics.escape import printable
from oclsema.project.roots import ancestors, is_within, project_root
from oclsema.project.search import Search, include_guards
from oclsema.render.wording import counted, relative_path

MOST_CAUSES = 12
MOST_NAMES = 3
MISSING_HEADER = "missing-header"


class Cause:
    """`wording` follows the names, and has `{is}` and `{it}` where their number shows."""

    def __init__(self, wording: str) -> None:
        self.wording = wording
        self.names: Counter[str] = Counter()
        self.units = 0

    def __str__(self) -> str:
        names = [name for name, _ in self.names.most_common(MOST_NAMES)]
        if len(self.names) > MOST_NAMES:
            names.append(f"{len(self.names) - MOST_NAMES:,} more")
        listed = " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
        verb, pronoun = ("is", "it") if len(self.names) == 1 else ("are", "them")
        return f"{listed} {self.wording.replace('{is}', verb).replace('{it}', pronoun)}".strip()


def causes(failed: list[Report], folders: list[str], all_kinds: bool) -> list[str]:
    """`folders` are those that were asked for. With `all_kinds`, errors that name nothing missing are counted too."""
    advisor = Advisor(
        _search_roots(failed, folders), {error.subject for each in failed for error in each.errors} - {""}
    )
    found: dict[str, Cause] = {}
    for report in failed:
        missing = {error.subject: error for error in report.errors if error.subject}
        read = set(map(os.path.abspath, report.files))
        own: dict[str, list[str]] = {}
        if macro := advisor.guard_not_defined(list(missing.values()), read):
            own[f"{{is}} in files included under #ifdef {macro}: pass -D{macro}"] = list(missing)
        elif missing:
            for name, error in missing.items():
                own.setdefault(advisor.advise(error, read), []).append(name)
        elif all_kinds:  # A unit that lacks its context has other errors for that reason alone.
            own = {cause: [] for cause in _kinds(report.errors)}
        for wording, names in own.items():
            if wording:
                cause = found.setdefault(wording, Cause(wording))
                cause.names.update(names)
                cause.units += 1
    ranked = sorted(found.values(), key=lambda cause: -cause.units)
    if not ranked:
        return []
    width = len(counted(ranked[0].units, "unit"))
    lines = [f"  {counted(cause.units, 'unit'):>{width}}  {printable(str(cause))}" for cause in ranked[:MOST_CAUSES]]
    if len(ranked) > MOST_CAUSES:
        lines.append(f"  and {counted(len(ranked) - MOST_CAUSES, 'rarer cause')}")
    return ["Likely causes:", *lines]


class Advisor:
    def __init__(self, folders: list[str], names: set[str]) -> None:
        self.search = Search(folders, names)
        self.guards = cache(include_guards)

    def guard_not_defined(self, errors: list[Diagnostic], read: set[str]) -> str:
        """A macro without which a unit does not include the files that have what it lacks."""
        for error in errors:
            guards = self.guards(error.file)
            for path in self.search.files_defining(error.subject) if guards else []:
                if os.path.basename(path) in guards and path not in read:
                    return guards[os.path.basename(path)]
        return ""

    def advise(self, error: Diagnostic, read: set[str]) -> str:
        """Nothing if the message has said all that we know."""
        if error.code == MISSING_HEADER:
            return self._header(error)
        name = error.subject
        looks_like_macro = name.lstrip("_")[:2].isupper()
        files = self.search.files_defining(name)
        unread = [path for path in files if path not in read]
        # What many files define for themselves is a parameter, and in none of them is it meant for this one.
        if unread and len(unread) == len(files) <= 3:
            return f"{{is}} in {relative_path(_nearest(unread, error.file))}: #include that file, or use a [[program]]"
        if error.replacement is not None and not looks_like_macro:
            return ""
        if files:
            return "{is} not defined with these options: pass -D"
        return "{is} defined nowhere: " + ("pass -D" if looks_like_macro else "declare {it}, or pass -D")

    def _header(self, error: Diagnostic) -> str:
        folders = self.search.folders_with(error.subject)
        if not folders:
            return "{is} not in the project: pass -I, or set strip-headers if the host removes {it}"
        folder = os.path.relpath(_nearest(folders, error.file))
        option = f"-I{folder}" if os.name == "nt" else shlex.quote(f"-I{folder}")
        return f"{{is}} in {folder if folder.startswith('.') else './' + folder}: pass {option}"


def _kinds(errors: list[Diagnostic]) -> list[str]:
    versions = [version for error in errors for version in re.findall(r"needs (-cl-std=CL[\d.]*\d)", error.message)]
    if versions:
        return [f"written for a later OpenCL C: pass {max(versions)}"]
    return [f"{error.code}: see `oclsema explain {error.code}`" for error in errors]


def _nearest(paths: list[str], to: str) -> str:
    above = set(ancestors(to))
    return max(paths, key=lambda path: len(above.intersection(ancestors(path))))


def _search_roots(failed: list[Report], folders: list[str]) -> list[str]:
    asked = [os.path.abspath(folder) for folder in folders]
    roots = set()
    for folder in {os.path.dirname(os.path.abspath(report.errors[0].file)) for report in failed}:
        roots.add(project_root(folder, asked))
    return [root for root in sorted(roots) if not any(other != root and is_within(root, other) for other in roots)]
