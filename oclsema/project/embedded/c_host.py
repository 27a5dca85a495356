"""The OpenCL programs in the strings of a C or C++ file, with the options that the file builds them with."""

from __future__ import annotations

import os
import re

from oclsema import limits
from oclsema.options.build import UsageError
from oclsema.options.parse import split_words
from oclsema.preprocess import tokens as t
from oclsema.project.embedded.c_values import NULL_POINTERS, Strings, Value, defines_kernel, first_kernel
from oclsema.project.embedded.kernel_files import code_only, template_language
from oclsema.project.embedded.text import kernel_unit, skipped_unit
from oclsema.project.unit import Unit
from oclsema.source import EmbeddedSource, SourceFile

Options = Value | str | None  # Of one build: empty for none, None if unknown.

_METAL = re.compile(rb"metal_stdlib|namespace\s+metal|\[\[\s*(buffer|texture|thread)")
_CONVERSION = re.compile(rb"(?<![\w)\]])\s?%[-+#0-9.]*(hh|ll|[hlz])?[sdiufg]|%s\b")
_DEFINITION = re.compile(
    rb"(?:#\s*define\s+|-D\s*|\b(?:struct|union|enum)\s+(?=\w+\s*\{))(\w+)"
    rb"|\btypedef\b(?:[^;{]{0,200}|[^;{]{0,200}\{[^}]{0,5000}\}\s*)\b(\w+)\s*;"
    rb"|\w[\s*]+(\w+)\s*\([^(){};]{0,2000}\)\s*\{"
    rb"|\b(?:__)?constant\s[\w\s]{0,80}?\b(\w+)\s*(?:\[\w*\]\s*)*="
    rb"|\b(?:__)?global\s[\w\s]{0,80}?\b(\w+)\s*(?:\[\w*\]\s*)*[=;]"
)


def c_kernels(file: SourceFile) -> list[Unit]:
    try:
        strings = Strings(file)
        builds = _builds(strings)
    except limits.LimitExceeded as error:
        return [skipped_unit(file, 1, error.args[0])]
    values = [(value, value.text.data()) for value in strings.values if not value.absorbed]
    kernels = [(value, source) for value, source in values if defines_kernel(source) and not _METAL.search(source)]
    given = {id(options) for _, options in builds}
    loose = [
        source for value, source in values if not defines_kernel(source) and not (value.whole and id(value) in given)
    ]
    defined_apart = {name for source in loose for name in _defined_names(source)}
    listed = {name for value, source in kernels if value.is_listed for name in _defined_names(source)}
    units = []
    for value, source in kernels:
        line = EmbeddedSource(file, value.text.pieces).locate(first_kernel(source), 1).line
        choices = _options_for(value, builds)
        arguments = _arguments(choices)
        reason = _incompleteness(value, source, defined_apart | listed if value.is_listed else defined_apart)
        if reason or arguments is None:
            units.append(skipped_unit(file, line, reason or "its build options are only known at run time"))
        else:
            units.append(kernel_unit(file, line, value.text, ["-x", "cl", *arguments], os.path.dirname(file.path)))
            units[-1].built_elsewhere = not any(offset > value.last_use for offset, _ in builds)
            if value.is_used and units[-1].built_elsewhere:
                units[-1].doubt = "it needs options or text that another file gives it when it is built"
            elif any(strings.may_change(each) for each in [value, *choices] if isinstance(each, Value)):
                units[-1].doubt = "it needs options or text that other code may add before it is built"
    return sorted(units, key=lambda unit: unit.line)


def _defined_names(source: bytes) -> set[bytes]:
    return {name for names in _DEFINITION.findall(source) for name in names if name} - {b"if", b"while", b"switch"}


def _incompleteness(value: Value, source: bytes, defined_apart: set[bytes]) -> str:
    """Why this text is not all that the driver will get, if it is not."""
    code = code_only(source)
    if not value.whole or b"}" not in code:
        return "its source is put together at run time"
    if template_language([source], []) or _CONVERSION.search(code):
        return "its source is filled in at run time"
    borrowed = defined_apart.intersection(re.findall(rb"\w+", code)) - _defined_names(source)
    return f"it uses '{min(borrowed).decode()}', which another string defines" if borrowed else ""


def _builds(strings: Strings) -> list[tuple[int, Options]]:
    """The offset of each call that builds a program, and its options."""
    builds: list[tuple[int, Options]] = []
    for i, token in enumerate(strings.tokens):
        in_c = token.text in ("clBuildProgram", "clCompileProgram")
        in_cxx = token.text in ("build", "compile") and strings.kind(i - 1) in (t.DOT, t.ARROW)
        if (in_c or in_cxx) and strings.kind(i + 1) == t.LPAREN:
            spans = _argument_spans(strings, i + 2)
            if in_cxx and spans and _starts_with_devices(strings, spans):
                spans = spans[1:]
            span = spans[3:4] if in_c else spans[:1]
            headers = spans[4:5] if token.text == "clCompileProgram" else spans[1:2] if token.text == "compile" else []
            if headers and _spelling(strings, *headers[0]) not in NULL_POINTERS:
                builds.append((token.offset, None))
            elif not span or _spelling(strings, *span[0]) in NULL_POINTERS:
                builds.append((token.offset, ""))
            else:
                value, end = strings.at.get(span[0][0], (None, 0))
                builds.append((token.offset, value if end == span[0][1] else None))
    return builds


def _starts_with_devices(strings: Strings, spans: list[tuple[int, int]]) -> bool:
    """cl::Program::build takes its options first, or after the devices."""
    if len(spans) > 1 and spans[1][0] in strings.at:
        return True
    return re.match(r"(?i)\{|(?!.*(opt|flag|c_str)).*dev", _spelling(strings, *spans[0])) is not None


def _argument_spans(strings: Strings, i: int) -> list[tuple[int, int]]:
    spans, start, depth = [], i, 0
    while depth >= 0 and strings.kind(i) not in (t.END, t.SEMICOLON):
        kind = strings.kind(i)
        depth += (kind in (t.LPAREN, t.LBRACE, t.LBRACKET)) - (kind in (t.RPAREN, t.RBRACE, t.RBRACKET))
        if i > start and (depth < 0 or (depth == 0 and kind == t.COMMA)):
            spans.append((start, i))
            start = i + 1
        i += 1
    return spans


def _spelling(strings: Strings, start: int, end: int) -> str:
    return "".join(token.text if token.kind != t.STRING else '""' for token in strings.tokens[start:end])


def _options_for(kernel: Value, builds: list[tuple[int, Options]]) -> list[Options]:
    """Those of the first build after the kernel's last use or, failing that, those of all builds."""
    following = [options for offset, options in builds if offset > kernel.last_use]
    return following[:1] or [options for _, options in builds] or [""]


def _arguments(choices: list[Options]) -> list[str] | None:
    """None unless all are known and agree."""
    texts = {(str(each.text) if each.whole else None) if isinstance(each, Value) else each for each in choices}
    text = texts.pop()
    try:
        return None if text is None or texts else split_words(text)
    except UsageError:
        return None
