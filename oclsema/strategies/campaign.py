"""Runs a compiler beside oclsema on generated programs, and finds where they differ."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from random import Random

from oclsema.api.checking import check_source
from oclsema.api.results import UNCHECKED_CODES
from oclsema.options.build import UsageError
from oclsema.strategies import cuda
from oclsema.strategies.compiler import ACCEPTS, CRASHES, HANGS, REJECTS, Compiler, Verdict
from oclsema.strategies.dialects import VERSIONS, Dialect, any_options, dialect_of
from oclsema.strategies.faults import faulty_program
from oclsema.strategies.probes import probe_program
from oclsema.strategies.program import Choices, Program
from oclsema.strategies.shrinking import shrink
from oclsema.strategies.units import builtin_call, valid_program

KINDS = ("valid", "faulty", "probe")
DIALECTS = 48  # In one campaign. The compiler is asked about each once.
SHRINK_ATTEMPTS = 600
HANG_ATTEMPTS = 8  # Each may take the whole time limit.
VENDOR_PREFIXES = ("intel_", "amd_", "arm_")
TRIVIAL = {"cl": "__kernel void test(__global int *p) { *p = 1; }\n", "cuda": "int test(int x) { return x; }\n"}


@dataclass(frozen=True)
class Case:
    index: int
    program: Program
    their_options: tuple[str, ...]  # The program's own are oclsema's, matched to the compiler's features.


@dataclass(frozen=True)
class Difference:
    summary: str
    detail: str
    attempts: int = SHRINK_ATTEMPTS  # None are made where shrinking would lose the program's label.

    @property
    def key(self) -> tuple[str, str]:
        """The same for differences that likely have one cause."""
        return self.summary, re.sub(r"\(aka .*?\)|\(vector of .*?\)|'[^']*'|\d+|\s", "", self.detail)


class Campaign:
    """Each program depends only on the seed, its index and the compiler's features."""

    def __init__(
        self, compiler: Compiler, seed: int, language: str, options: tuple[str, ...], kinds: list[str]
    ) -> None:
        self.compiler = compiler
        self.seed = seed
        self.language = language
        self.options = options
        self.kinds = kinds
        self.versions: list[str] = []
        self.omitted: frozenset[str] = frozenset()
        self.notes: list[str] = []
        self._matched: dict[tuple[str, ...], tuple[str, ...]] = {}

    def prepare(self) -> None:
        """Find what the compiler takes. Raises `UsageError` if it cannot compile a trivial program."""
        if self.language == "cuda":
            program = self.case(0).program
            self._require(self.compiler.judge(TRIVIAL["cuda"], program.options, program.suffix))
        elif self.options or not self.compiler.takes_options:
            dialect_of(self.options)  # Refuses a wrong option.
            self._require(self.compiler.judge(TRIVIAL["cl"], self.options, ".cl"))
            self._omit_missing_vendors(self.options)
        else:
            for version in VERSIONS:
                self._try_version(version)
            self._omit_missing_vendors((f"-cl-std={max(self.versions)}",))

    def _try_version(self, version: str) -> None:
        verdict = self.compiler.judge(TRIVIAL["cl"], [f"-cl-std={version}"], ".cl")
        if verdict.outcome == REJECTS and self.versions:
            self.notes.append(f"left out, as {self.compiler.name} does not take it: -cl-std={version}")
        else:
            self._require(verdict)
            self.versions.append(version)

    def _omit_missing_vendors(self, options: tuple[str, ...]) -> None:
        """A compiler may define a vendor's macro and leave its functions to the vendor's own header, as Clang does."""
        dialect = self._dialect(options)
        for section, names in dialect.sections.items():
            if names[0].startswith(VENDOR_PREFIXES):
                source = builtin_call(Choices(min), dialect, names[0]).program.source
                if self.compiler.judge(source, options, ".cl").outcome == REJECTS:
                    self.omitted |= {section}
                    self.notes.append(f"left out, as {self.compiler.name} does not declare them: {section}")

    def _dialect(self, their_options: tuple[str, ...]) -> Dialect:
        if their_options not in self._matched:
            self._matched[their_options] = self.compiler.matching_options(their_options)
        return dialect_of(self._matched[their_options], self.omitted)

    def _require(self, verdict: Verdict) -> None:
        if verdict.outcome != ACCEPTS:
            does = "rejects" if verdict.outcome == REJECTS else f"{verdict.outcome} on"
            raise UsageError(f"the compiler '{self.compiler.name}' {does} even a trivial program: {verdict.message}")

    def case(self, index: int) -> Case:
        choose = Choices(Random(f"{self.seed} program {index}").randint)
        kind = KINDS.index(self.kinds[index % len(self.kinds)])
        if self.language == "cuda":
            program = (cuda.valid_program, cuda.faulty_program, cuda.probe_program)[kind](choose)
            program = replace(program, options=program.options + self.options)
            return Case(index, program, program.options)
        theirs = self.options
        if self.versions:
            dialect = Random(f"{self.seed} dialect {choose.between(1, DIALECTS)}")
            theirs = any_options(Choices(dialect.randint), self.versions)
        return Case(index, (valid_program, faulty_program, probe_program)[kind](choose, self._dialect(theirs)), theirs)

    def compare(self, case: Case) -> Difference | None:
        program, name = case.program, self.compiler.name
        theirs = self.compiler.judge(program.source, case.their_options, program.suffix)
        if theirs.outcome in (CRASHES, HANGS):
            attempts = HANG_ATTEMPTS if theirs.outcome == HANGS else SHRINK_ATTEMPTS
            return Difference(f"{name} {theirs.outcome}", theirs.message, attempts)
        report = check_source(program.source, program.options, name="program" + program.suffix)
        errors = report.errors
        said = f"{errors[0].message} [{errors[0].code}]" if errors else ""
        for error in errors:
            if error.code in UNCHECKED_CODES:
                return Difference("oclsema fails", f"{error.message} [{error.code}]")
        if errors and theirs.outcome == ACCEPTS:
            return Difference(f"{name} accepts what oclsema rejects", said)
        if not errors and theirs.outcome == REJECTS:
            return Difference(f"{name} rejects what oclsema accepts", theirs.message)
        if program.valid is not None and program.valid != report.ok:
            return Difference(f"both contradict the label '{'valid' if program.valid else 'faulty'}'", said, 0)
        fault = program.fault
        if fault is not None and {(error.code, error.line) for error in errors} != {(fault.code, fault.line)}:
            found = ", ".join(f"[{error.code}] on line {error.line}" for error in errors)
            return Difference("oclsema misreports a fault", f"[{fault.code}] on line {fault.line} gives {found}", 0)
        if fault is not None and theirs.lines and fault.line not in theirs.lines:
            detail = f"[{fault.code}] on line {fault.line} gives, on line {theirs.lines[0]}: {theirs.message}"
            return Difference(f"{name} blames another line", detail, 0)
        return None

    def shrink(self, case: Case, difference: Difference) -> tuple[Case, Difference]:
        """A small program that shows the same difference, and how it shows it."""
        found = case, difference

        def still_shows(source: str) -> bool:
            nonlocal found
            smaller = replace(case, program=replace(case.program, source=source, valid=None, fault=None))
            shown = self.compare(smaller)
            if shown is None or shown.key != difference.key:
                return False
            found = smaller, shown
            return True

        shrink(case.program.source, still_shows, difference.attempts)
        return found
