"""Questions about the OpenCL C built-ins that need no kernel: which overloads there are, and which a call picks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from oclsema.diagnostics.rule import DEMOTABLE, ERROR
from oclsema.diagnostics.sink import Sink
from oclsema.interface.mangling import symbol_of
from oclsema.model.symbols import NOWHERE, Enumerator, Function, Overloads, Symbol, Typedef, Variable
from oclsema.model.types import PRIVATE, Alias, Type, qualify
from oclsema.opencl import calls, ranking
from oclsema.opencl.context import Context
from oclsema.opencl.dialect import target_for
from oclsema.opencl.library import Builtin, Library, library_for
from oclsema.options.build import Options, UsageError
from oclsema.options.parse import parse_options
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.stream import TokenStream
from oclsema.source import SourceFile
from oclsema.syntax.nodes import Call, Expr, Name
from oclsema.tables.typenames import BadType

WIDTH = re.compile(r"\b(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)\b")


@dataclass(frozen=True)
class Overload:
    name: str
    result: Type
    parameters: tuple[Type, ...]
    symbol: str  # Mangled, unless the built-in is one like printf.

    def __repr__(self) -> str:
        return self.result.spell(f"{self.name}({', '.join(map(str, self.parameters))})")


class OverloadError(ValueError):
    """The call is not valid. `code` and the message are those that `oclsema check` would give."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


def overloads_of(name: str, options: str | Sequence[str] = "") -> list[Overload]:
    """The overloads that a built-in function has under these build options. An unknown name has none."""
    symbol = _library(_parsed(options)).lookup(name)
    return [_overload(f, f.signature.result) for f in symbol.available] if isinstance(symbol, Overloads) else []


def resolve_call(name: str, arguments: Sequence[Type | str], options: str | Sequence[str] = "") -> Overload:
    """The overload that a call picks for variables of these types, each from `oclsema.types` or spelt as in C."""
    if isinstance(arguments, str):
        raise TypeError("the arguments must be a list of types")
    parsed = _parsed(options)
    library, sink = _library(parsed), Sink()
    tokens = lex_line(SourceFile("", b"f(" + b"x," * len(arguments) + b")"), False)  # They only supply positions.
    cx = Context(TokenStream(tokens), parsed, library.target, library, sink)
    cx.half = library.target.fp16
    nodes: list[Expr] = []
    types = [_type(argument, library) for argument in arguments]
    for number, type in enumerate(types, start=1):
        label = f"argument {number}"
        cx.names.bind(label, Variable(label, qualify(type, 0, PRIVATE), NOWHERE))
        nodes.append(Name(2 * number, label))
    result = calls.call(cx, Call(1, Name(0, name), nodes, 1))
    function = cx.referents[1]
    for finding in sink.findings:
        if finding.rule.level in (ERROR, DEMOTABLE):
            raise OverloadError(re.sub(r"'(argument [0-9]+)'", r"\1", finding.message), finding.rule.code)
    assert isinstance(function, Function)
    if function.signature.variadic or ranking.is_for_any_pipe(function):  # The arguments complete the signature.
        return Overload(name, result.type, tuple(types), symbol_of(function))
    return _overload(function, result.type)


def _parsed(options: str | Sequence[str]) -> Options:
    return parse_options(options if isinstance(options, str) else list(options))


def _library(options: Options) -> Library:
    return library_for(target_for(options), options.builtin_tables)


def _type(argument: Type | str, library: Library) -> Type:
    if not isinstance(argument, Type | str):
        raise TypeError(f"an argument must be a type from oclsema.types or its spelling, not {argument!r}")
    try:
        return argument if isinstance(argument, Type) else library.type_named(argument)
    except BadType as error:
        raise UsageError(str(error)) from None


def _overload(function: Function, result: Type) -> Overload:
    return Overload(function.name, result, tuple(function.signature.parameters), symbol_of(function))


def describe_builtin(name: str, options: Options) -> list[str]:
    """The lines that `oclsema explain` prints; none if there is no such built-in."""
    library = _library(options)
    symbol = library.lookup(name)
    if isinstance(symbol, Overloads):
        return _describe_overloads(symbol)
    if isinstance(symbol, Typedef) and isinstance(symbol.type, Alias):
        target = str(symbol.type.target)
        return [f"{name} is a type{'' if target == name else ', the same as ' + target}{_caveat(symbol, '; it ')}"]
    if isinstance(symbol, Enumerator):
        return [f"{name} is the constant {symbol.operand.number}{_caveat(symbol, '; it ')}"]
    if needs := library.macro_needs(name):
        return [f"{name} is a macro; it needs {needs}"]
    return [f"#define {head} {text}" for head, text in library.macros.items() if head.partition("(")[0] == name]


def _caveat(symbol: Symbol, lead: str) -> str:
    if symbol.needs:
        return f"{lead}needs {symbol.needs}"
    return f"{lead}needs {symbol.unportable} outside Clang" if symbol.unportable else ""


def _describe_overloads(overloads: Overloads) -> list[str]:
    """By section of the specification, with those that the options rule out last."""
    groups: dict[str, list[str]] = {}
    for function in sorted(overloads.functions, key=lambda each: bool(each.needs)):
        assert isinstance(function, Builtin)
        if overloads.needs or "without" not in function.needs:  # Those that a generic pointer replaces say nothing new.
            title = (function.entry.section or function.entry.file) + _caveat(function, ": ")
            groups.setdefault(title, []).append(function.signature.spell(function.name).replace("$P", "PACKET"))
    return [line for title, group in groups.items() for line in ["", title, *_with_widths_folded(group)]][1:]


def _with_widths_folded(declarations: list[str]) -> list[str]:
    """Declarations that differ only in the length of their vectors share a line."""
    families: dict[str, dict[str, str]] = {}
    for declaration in declarations:
        widths = {width for _, width in WIDTH.findall(declaration)}
        pattern = WIDTH.sub(r"\1N", declaration) if len(widths) == 1 else declaration
        families.setdefault(pattern, {})["".join(widths)] = declaration
    lines: list[str] = []
    for pattern, members in families.items():
        lines += [f"{pattern}  for N = {', '.join(members)}"] if len(members) > 2 else members.values()
    return ["  " + line for line in lines]
