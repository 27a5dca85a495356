"""Takes a unit through the phases, once for each configuration and side."""

from __future__ import annotations

from oclsema.api.analysis import Analysis
from oclsema.api.merge import report_of
from oclsema.api.results import Report
from oclsema.diagnostics.catalog.driver import UNSUPPORTED_VERSION
from oclsema.options.build import Options, UsageError
from oclsema.options.parse import CXX_FOR_OPENCL
from oclsema.preprocess.dialect import Dialect
from oclsema.preprocess.files import FileCache
from oclsema.preprocess.run import preprocess
from oclsema.project.unit import Configuration, Unit
from oclsema.source import SourceFile


def check_unit(unit: Unit, files: FileCache, inspect: bool = False) -> Report:
    analyses = analyse(unit, files)
    described = _describe(analyses) if inspect else None
    report = report_of(unit, analyses)
    report.described = described
    for analysis in analyses:
        analysis.release()
    return report


def analyse(unit: Unit, files: FileCache) -> list[Analysis]:
    analyses = passes_of(unit)
    for analysis in analyses:
        run_pass(analysis, unit, files)
    return analyses


def passes_of(unit: Unit) -> list[Analysis]:
    """The passes that a unit needs, none of them run yet."""
    passes: list[Analysis] = []
    for configuration in [] if unit.skipped else unit.configurations:
        try:
            passes += _sides(unit, configuration)
        except UsageError as error:
            passes.append(Analysis(Options(), configuration))
            passes[-1].fail(error)
    return passes


def run_pass(analysis: Analysis, unit: Unit, files: FileCache, preprocess_only: bool = False) -> None:
    def work() -> None:
        dialect = _offload_dialect(analysis) if analysis.side else _opencl_dialect(analysis)
        if dialect is not None:
            analysis.sources = [_source(source, files) for source in unit.sources]
            preprocess(analysis.stream, analysis.sources, analysis.options, dialect, files, analysis.sink)
            if not preprocess_only:
                _check(analysis)

    if not analysis.findings:  # Otherwise its options are wrong.
        analysis.attempt(work)


def _source(source: str | SourceFile, files: FileCache) -> SourceFile:
    file = files.read(source) if isinstance(source, str) else source
    if b'R"' in file.data or b"STRINGI" in file.data:
        from oclsema.project.embedded.kernel_files import unwrapped

        return unwrapped(file)
    return file


def _sides(unit: Unit, configuration: Configuration) -> list[Analysis]:
    options = unit.options(configuration)
    if options.language == "clcpp":
        raise UsageError(CXX_FOR_OPENCL)
    if options.language == "cl":
        return [Analysis(options, configuration)]
    from oclsema.offload.dialect import sides

    passes = []
    for side in sides(options):
        passes.append(Analysis(options, configuration, side))
        for name in options.architectures[:-1] if side == "device" else []:
            variant = unit.options(configuration)
            variant.select_architecture(name)
            passes.append(Analysis(variant, configuration, side))
    return passes


def _describe(analyses: list[Analysis]) -> dict[str, object]:
    from oclsema.api.inspection import describe

    described: dict[str, object] = {}
    if analyses:
        analyses[0].attempt(lambda: described.update(describe(analyses)))
    return described


def _opencl_dialect(analysis: Analysis) -> Dialect | None:
    from oclsema.opencl.dialect import check_target, dialect_for, target_for
    from oclsema.opencl.library import library_for

    options, device = analysis.options, analysis.device
    if device is not None:
        options.address_bits = device.address_bits
        if not options.cl_version_given:
            options.cl_version = device.default_version
        elif options.cl_version not in device.versions:
            from oclsema.options.devices import spell_version

            wanted, known = spell_version(options.cl_version), ", ".join(map(spell_version, device.versions))
            analysis.sink.report(UNSUPPORTED_VERSION, -1, f"{device.name} has no OpenCL C {wanted}, only {known}")
            return None
    target = analysis.target = target_for(options, device)
    library = analysis.library = library_for(target, options.builtin_tables)
    check_target(options, target, analysis.sink)
    return dialect_for(options, target, library, device)


def _offload_dialect(analysis: Analysis) -> Dialect:
    from oclsema.offload.dialect import dialect_for

    return dialect_for(analysis.options, analysis.side)


def _check(analysis: Analysis) -> None:
    stream, options, target, sink = analysis.stream, analysis.options, analysis.target, analysis.sink
    before = len(sink.findings)
    if target is not None and analysis.library is not None:
        from oclsema.opencl.unit import check as check_opencl

        program = check_opencl(stream, options, target, analysis.library, sink)
    else:
        from oclsema.offload.unit import check as check_offload

        program = check_offload(stream, options, analysis.side, sink)
    analysis.program = program
    if stream.stopped:
        # The tokens end at a missing header. What is wrong only because they end there is not worth saying.
        last = len(stream.tokens) - 1
        sink.findings[before:] = [found for found in sink.findings[before:] if found.pos + found.after < last]
    elif analysis.side in ("", "device") and not analysis.policy.quiet:
        from oclsema.lints.run import run_lints

        run_lints(program, stream, options, target, analysis.device, analysis.policy.enabled, sink)
        if target is not None and target.pipes and any(function.overloadable for function in program.functions):
            from oclsema.interface.mangling import report_clashes

            report_clashes(program, sink)
