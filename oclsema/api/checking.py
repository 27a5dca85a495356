"""The library's entry points. Each call has its own cache, so none affects another."""

from __future__ import annotations

import os
from itertools import groupby

from oclsema.api.merge import report_of
from oclsema.api.pipeline import analyse
from oclsema.api.results import Report
from oclsema.limits import FILE_BYTES
from oclsema.options.build import UsageError
from oclsema.options.parse import CXX_FOR_OPENCL, as_arguments
from oclsema.preprocess.files import FileCache
from oclsema.project.unit import HOST_SUFFIXES, Layer, Unit, suffix_of
from oclsema.source import JoinedSource, SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence


def check_source(
    source: str | bytes | Sequence[str | bytes | tuple[str, str | bytes]],
    options: str | Sequence[str] = "",
    *,
    name: str | os.PathLike[str] = "<source>",
    headers: Mapping[str, str | bytes] | None = None,
    device: object = None,
    matrix: Mapping[str, Sequence[object]] | None = None,
) -> Report:
    """Check a program held in memory.

    `source` is its text, or a list of fragments that are joined in order, each a text or a pair of name and text.
    `options` are build options, as one string or a list. `name` labels the diagnostics, and its suffix selects the
    language. `headers` maps names in #include to texts. `device` is a name, a file or a PyOpenCL device, or a list of
    them. `matrix` maps each macro to its values. Wrong options raise `UsageError`; wrong source never raises.
    """
    name = os.fspath(name)
    if isinstance(source, dict):
        raise TypeError("source must be a text or a list of fragments: pass a mapping's items()")
    files = [SourceFile(name, _as_bytes(source))] if isinstance(source, str | bytes) else _joined(source)
    return _check(Unit(name, list(files)), options, headers, device, matrix)


def _joined(fragments: Sequence[str | bytes | tuple[str, str | bytes]]) -> list[SourceFile]:
    """Only fragments that are named in different folders stay apart, so that each finds the headers beside it."""
    named = [
        part if isinstance(part, tuple | list) else (f"<fragment {n}>", part) for n, part in enumerate(fragments, 1)
    ]
    files = [SourceFile(os.fspath(name), _as_bytes(text)) for name, text in named]
    return [JoinedSource(list(run)) for _, run in groupby(files, lambda file: os.path.dirname(file.path))]


def check_file(
    path: str | os.PathLike[str],
    options: str | Sequence[str] = "",
    *,
    headers: Mapping[str, str | bytes] | None = None,
    device: object = None,
    matrix: Mapping[str, Sequence[object]] | None = None,
) -> Report:
    """Check one kernel file, as `check_source` does. No settings are read. An unreadable file raises `OSError`."""
    path = os.fspath(path)
    open(path, "rb").close()
    return _check(Unit(path), options, headers, device, matrix)


def _is_host_code(path: str, language: str) -> bool:
    suffix = suffix_of(path)
    if suffix == ".py":
        return True
    if suffix not in HOST_SUFFIXES or language != "cl":
        return False
    from oclsema.project.embedded import find_kernels, has_bare_kernels

    with open(path, "rb") as stream:
        file = SourceFile(path, stream.read(FILE_BYTES))
    return not has_bare_kernels(file) and bool(find_kernels(file))


def _check(
    unit: Unit,
    options: str | Sequence[str],
    headers: Mapping[str, str | bytes] | None,
    device: object,
    matrix: Mapping[str, Sequence[object]] | None,
) -> Report:
    unit.layers = [
        Layer(
            as_arguments(options if isinstance(options, str) else [os.fspath(word) for word in options]), "the caller"
        )
    ]
    unit.literal = True
    unit.headers = {header: _as_bytes(text) for header, text in (headers or {}).items()}
    parsed = unit.options()
    language = parsed.language
    if language == "clcpp":
        raise UsageError(CXX_FOR_OPENCL)
    if unit.sources == [unit.file] and _is_host_code(unit.file, language):
        raise UsageError(f"'{unit.file}' is host code: run `oclsema check` on it, or give its kernels to check_source")
    if parsed.builtin_tables:
        from oclsema.opencl.library import load_tables

        load_tables(parsed.builtin_tables)  # A mistake in one is the caller's, like a wrong option.
    if device is not None or matrix:
        from oclsema.project.matrix import cross, devices_from, values_of

        specs = [] if device is None or language != "cl" else device if isinstance(device, list | tuple) else [device]
        unit.configurations = cross(
            devices_from(specs), {macro: values_of(macro, v) for macro, v in (matrix or {}).items()}
        )
    analyses = analyse(unit, FileCache())
    report = report_of(unit, analyses)
    report.snapshot = unit, {file.path: file.data for analysis in analyses for file in analysis.stream.files}
    for analysis in analyses:
        analysis.release()
    return report


def _as_bytes(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"source must be str or bytes, not {type(text).__name__}")
    return text.encode(errors="replace") if isinstance(text, str) else text
