"""`oclsema check`."""

from __future__ import annotations

import os
import sys

from oclsema.api.results import UNCHECKED_CODES, Report
from oclsema.api.runner import run_units
from oclsema.cli.request import Request, read_request
from oclsema.diagnostics.escape import printable
from oclsema.project.roots import BASELINE_NAME, find_upward, is_within
from oclsema.project.unit import Unit
from oclsema.render.output import Output, identity, place_of
from oclsema.render.progress import Progress
from oclsema.render.summary import Totals, percentage
from oclsema.render.text import TextOutput
from oclsema.render.wording import counted, shown_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oclsema.project.baseline import Baseline

FORMATS = ("text", "concise", "json", "github", "sarif")
HELP = """\
usage: oclsema check [OPTIONS] [FILE | FOLDER | -]...
       oclsema check [OPTIONS] -p compile_commands.json [FILE | FOLDER]...

Checks OpenCL C, CUDA and HIP. With no file it checks the current folder.

Build options, as a driver, Clang, nvcc or hipcc takes them:
  -D NAME[=TEXT]  -U NAME  -I FOLDER  -include FILE  -x cl|cuda|hip|c++  @FILE
  -cl-std=CL1.0 ... CL3.0  -cl-ext=+a,-b  -m32  -std=c++NN  -arch=sm_NN  -fopenmp
  --builtins FILE         declare a vendor's types and functions

Warnings:
  -Wall  -w  -Werror  -WCODE  -Wno-CODE  -Werror=CODE  -Wno-error=CODE

Configurations (repeat either, and they are crossed):
  --device NAME|FILE      check for a device; see `oclsema devices`
  --matrix T=float,half   check with each value of a macro

Input:
  -p PATH                 check the entries of a compile database
  --stdin-name PATH       the name, language and settings of standard input
  --settings FILE         use these settings for every file; or --no-settings
  --allow-empty           do not fail when there are no kernels
  -j N                    use N processes (default: as many as will pay)

Output:
  --format FORMAT         text, concise, json, github or sarif
  --color WHEN            auto, always or never
  --max-errors N          show N errors and count the rest (10 for text; 0 for all)
  -v                      show each unit's options, and what went unchecked
  -E                      print the preprocessed source and check nothing
  --require-coverage N    fail if less than N percent was checked
  --write-baseline        record today's findings, so that only new ones fail
  --baseline FILE         use this file, not oclsema-baseline.json; or --no-baseline

Exit status: 0 with no errors, 1 with errors, 2 if something could not be checked."""


def run(arguments: list[str]) -> int:
    request = read_request(arguments, FORMATS)
    if request.help:
        print(HELP)
        return 0
    units = request.units()
    if request.preprocess_only:
        from oclsema.cli.preprocess import print_preprocessed

        return print_preprocessed(units, request.colour)
    return Run(request).check(units)


class Run:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.output = _output_for(request)
        self.remarks = sys.stdout if request.format == "text" else sys.stderr  # Standard output stays parsable.
        self.baseline = _baseline_for(request)
        self.totals = Totals()
        self.notes: set[str] = set()
        self.known: set[object] = set()
        self.files: set[str] = set()
        self.unfinished: set[str] = set()
        self.on_devices: list[Report] = []

    def check(self, units: list[Unit]) -> int:
        if self.request.verbose:
            from oclsema.render.origins import option_origins

            self._say([line for unit in units for line in option_origins(unit)])
        progress = Progress(sys.stderr, sum(not unit.included for unit in units))
        reports = run_units(units, self.request.jobs, done=progress.advance)
        try:
            for report in reports:
                progress.clear()
                self._take(report)
                progress.draw()
        finally:
            progress.clear()
            reports.close()
        self.output.finish()
        sys.stdout.flush()
        return self._conclude()

    def _take(self, report: Report) -> None:
        if any(report.configurations.values()):
            self.on_devices.append(report)  # A known error still stops a build.
        if self.baseline:
            report = self._without_known(report, self.baseline)
        self.totals.add(report)
        self.output.show(report)
        for note in report.notes:
            if note not in self.notes:
                self.notes.add(note)
                print(f"oclsema: note: {printable(note)}", file=sys.stderr)
        if self.request.verbose:
            if report.skipped:
                place = shown_path(report.file) + (f":{report.line}" if report.line else "")
                self._say([f"{place}: skipped: {printable(report.skipped)}"])
            self._say([f"{place_of(gap)}: unchecked: {printable(gap.message)}" for gap in report.gaps])

    def _without_known(self, report: Report, baseline: Baseline) -> Report:
        from copy import copy

        report, new = copy(report), []
        for found in report.diagnostics:
            place, text = identity(found), found.text or found.message
            recording = self.request.write_baseline
            if found.code not in UNCHECKED_CODES and baseline.covers(found.file, found.code, text, place, recording):
                self.known.add(place)
            else:
                new.append(found)
        report.diagnostics = new
        (self.files if report.status < 2 and not report.skipped else self.unfinished).update(report.files)
        return report

    def _checked_in_full(self) -> set[str]:
        """A header that was not asked for may have other findings through units that were left out."""
        asked = [os.path.realpath(path) for path in self.request.paths]
        return {
            file
            for file in self.files - self.unfinished
            if not asked or not os.path.exists(file) or any(is_within(os.path.realpath(file), path) for path in asked)
        }

    def _conclude(self) -> int:
        request, totals = self.request, self.totals
        totals.known = len(self.known)
        if request.format == "text":
            self._say_overview()
        if self.baseline and request.write_baseline:
            recorded = counted(self.baseline.write(self._checked_in_full()), "finding")
            self._say([f"recorded {recorded} in {shown_path(self.baseline.path)}"])
        self._say([totals.line(self.output, request.verbose)])
        covered = totals.percent_covered()
        if covered < request.required_coverage:
            self._say([f"error: coverage is {percentage(covered)}, below the {request.required_coverage:g}% required"])
            return max(totals.status, 1)
        return totals.status

    def _say_overview(self) -> None:
        failed = self.totals.failed
        many = self.output.cut_short and len(failed) > 1
        paragraphs = []
        if many or any(error.subject for report in failed for error in report.errors):
            from oclsema.render.causes import causes

            folders = [path for path in self.request.paths or ["."] if os.path.isdir(path)]
            paragraphs.append(causes(failed, folders, many))
        if self.on_devices:
            from oclsema.render.devices import device_table

            paragraphs.append(device_table(self.on_devices, self.request.verbose))
        lines = [line for paragraph in paragraphs if paragraph for line in [*paragraph, ""]]
        self._say(["", *lines] if lines else [])

    def _say(self, lines: list[str]) -> None:
        self.remarks.write("".join(f"{line}\n" for line in lines))


def _output_for(request: Request) -> Output:
    if request.format == "text":
        return TextOutput(sys.stdout, request.max_errors, request.colour)
    if request.format == "sarif":
        from oclsema.render.sarif import SarifOutput

        return SarifOutput(sys.stdout, request.max_errors or 0)
    from oclsema.render.lines import ConciseOutput, GithubOutput, JsonOutput

    kind = {"concise": ConciseOutput, "github": GithubOutput, "json": JsonOutput}[request.format]
    return kind(sys.stdout, request.max_errors or 0)


def _baseline_for(request: Request) -> Baseline | None:
    """The nearest at or above the current folder, unless one is named."""
    folder = "" if request.baseline or request.no_baseline else find_upward(".", BASELINE_NAME)
    if not (folder or request.write_baseline or (request.baseline and not request.no_baseline)):
        return None
    from oclsema.project.baseline import Baseline

    baseline = Baseline(request.baseline or os.path.join(folder, BASELINE_NAME))
    if os.path.exists(baseline.path) or not request.write_baseline:
        baseline.read()
    return baseline
