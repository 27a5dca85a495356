"""Names the cause of a call that no overload wins, without listing the candidates."""

from __future__ import annotations

from oclsema import overload
from oclsema.diagnostics.catalog.calls import (
    AMBIGUOUS_CALL,
    ARGUMENT_COUNT,
    IMAGE_ACCESS,
    NO_MATCHING_OVERLOAD,
    PIPE_ACCESS,
)
from oclsema.diagnostics.catalog.restrictions import ADDRESS_SPACE_MISMATCH
from oclsema.model import types as ty
from oclsema.model.operand import Operand
from oclsema.model.symbols import Overloads
from oclsema.model.types import Image, Pipe, Pointer, Scalar, Type, Vector
from oclsema.opencl import ranking
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import differs_in_access, value_type, vector_advice
from oclsema.overload import Candidate, Verdict
from oclsema.sema.spelling import alternatives, quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of, unwrapped
from oclsema.tables import PACKET


def explain(
    cx: Context, overloads: Overloads, verdict: Verdict, arguments: list[Operand], node: n.Call, pos: int
) -> None:
    name = overloads.name
    shown = f"{name}({', '.join([str(ty.unqualified(each.type)) for each in arguments])})"
    if verdict.tied:
        cx.report(AMBIGUOUS_CALL, pos, f"'{shown}' fits several overloads equally: {cure(verdict.tied, arguments)}")
        return
    everything = [ranking.candidate(function, arguments) for function in overloads.functions]
    lacking = [each for each in everything if each.viable()]
    if lacking:
        cx.lacks(pos, f"'{shown}'", min(lacking, key=lambda each: distance(each, arguments)).function.needs)
        return
    available = [each for each in everything if not each.function.needs]
    fitting = [each for each in available if each.conversions is not None]
    if not fitting:
        counts = [str(count) for count in sorted({len(each.function.signature.parameters) for each in available})]
        noun = "argument" if counts == ["1"] else "arguments"
        cx.report(ARGUMENT_COUNT, pos, f"'{name}' takes {alternatives(counts)} {noun}, not {len(arguments)}")
        return
    closest = min(fitting, key=lambda each: distance(each, arguments))
    index = closest.mismatches()[0]
    # Clang reports at the name; the argument is the better place unless it is on another line.
    where = start_of(node.arguments[index])
    where = where if cx.stream.on_one_line(pos, where) else pos
    if differs_in_access(arguments[index].value, parameter(closest, index)):
        wrong_access(cx, everything, arguments[index].value, node, index, where)
    else:
        wrong_argument(cx, fitting, closest, arguments, index, where)


def parameter(candidate: Candidate, index: int) -> Type:
    parameters = candidate.function.signature.parameters
    return parameters[index].bare if index < len(parameters) else ty.ERROR  # Past a `...`.


def distance(candidate: Candidate, arguments: list[Operand]) -> int:
    """The first argument says most about which overload was meant, and an image or a pipe more still."""
    total = 0
    for index, conversion in enumerate(candidate.conversions or []):
        source = arguments[index].value
        if conversion is not None:
            total += conversion.rank
        elif differs_in_access(source, parameter(candidate, index)):
            total += 50
        else:
            total += 1000 if isinstance(source, (Image, Pipe)) else 100 if index else 110
    return total


def wrong_access(cx: Context, candidates: list[Candidate], source: Type, node: n.Call, index: int, pos: int) -> None:
    assert isinstance(source, (Image, Pipe))
    name = candidates[0].function.name
    allowed: dict[str, str] = {}
    for each in candidates:
        wanted = None if each.conversions is None else parameter(each, index)
        if isinstance(wanted, (Image, Pipe)) and differs_in_access(source, wanted) and allowed.get(wanted.access) != "":
            allowed[wanted.access] = each.function.needs
    needs = ", or ".join([f"{access} with {need}" if need else access for access, need in allowed.items()])
    argument = unwrapped(node.arguments[index])
    symbol = cx.referents[argument.pos] if isinstance(argument, n.Name) else None
    subject = f"argument {index + 1}" if symbol is None else f"'{symbol.name}'"
    verb = {ty.READ_ONLY: "write to", ty.WRITE_ONLY: "read from"}.get(source.access, f"call this {name} on")
    rule = IMAGE_ACCESS if isinstance(source, Image) else PIPE_ACCESS
    finding = cx.report(rule, pos, f"cannot {verb} {subject}: it is a {source}")
    finding.note(pos if symbol is None else symbol.pos, f"declared {source.access} here; {name} needs {needs}")


def wrong_argument(
    cx: Context, candidates: list[Candidate], closest: Candidate, arguments: list[Operand], index: int, pos: int
) -> None:
    source, wanted = arguments[index].value, parameter(closest, index)
    least = distance(closest, arguments)
    choices = [
        spelled(each, index, arguments)
        for each in candidates
        if distance(each, arguments) == least and index in each.mismatches()
    ]
    choices = list(dict.fromkeys(choices))
    message = f"argument {index + 1} of '{closest.function.name}' needs {alternatives(choices)} here"
    message += f", not {value_type(arguments[index])}"
    spaces = isinstance(source, Pointer) and isinstance(wanted, Pointer) and wanted.pointee.space != ty.NO_SPACE
    advice = vector_advice(source, wanted) if len(choices) == 1 else ""
    finding = cx.report(ADDRESS_SPACE_MISMATCH if spaces else NO_MATCHING_OVERLOAD, pos, message + advice)
    finding.note(closest.function.pos, "the closest overload is declared here")


def spelled(candidate: Candidate, index: int, arguments: list[Operand]) -> str:
    type, pipe = candidate.function.signature.parameters[index], arguments[0].value
    if isinstance(type, Pipe) and type.packet is PACKET:
        return f"a {type.access} pipe"
    if isinstance(type, Pointer) and type.pointee.bare is PACKET and isinstance(pipe, Pipe):
        return f"a pointer to {quoted(pipe.packet)}"
    return f"'{type}'"


def converts(conversion: overload.Conversion | None) -> bool:
    return conversion is not None and conversion.rank not in (overload.EXACT, overload.ELLIPSIS)


def cure(tied: list[Candidate], arguments: list[Operand]) -> str:
    """The casts that would pick the likeliest overload."""
    meant = min(tied, key=lambda each: cost(each, arguments))
    casts = []
    for index, conversion in enumerate(meant.conversions or []):
        given = arguments[index].value
        if isinstance(given, Pointer) and all(reinterprets(given, parameter(each, index)) for each in tied):
            return f"argument {index + 1} points to {quoted(given.pointee.bare)}, which none of them takes"
        if converts(conversion) and any(not ty.same(parameter(each, index), parameter(meant, index)) for each in tied):
            casts.append(f"argument {index + 1} to {meant.function.signature.parameters[index]}")
    return f"cast {' and '.join(casts)}" if casts else "cast the arguments to the types of one"


def reinterprets(given: Pointer, wanted: Type) -> bool:
    """Whether a cast to `wanted` would read the same bytes as something else, which is no cure."""
    if not isinstance(wanted, Pointer) or ty.VOID in (given.pointee.bare, wanted.pointee.bare):
        return False
    return not ty.same(given.pointee.bare, wanted.pointee.bare)


def cost(candidate: Candidate, arguments: list[Operand]) -> tuple[int, int, int]:
    """Rather cast constants than variables, and later arguments than earlier ones; and rather to float than not."""
    variables = order = oddness = 0
    for index, conversion in enumerate(candidate.conversions or []):
        if converts(conversion):
            wanted = parameter(candidate, index)
            variables += 1 if arguments[index].number is not None else 3
            order += len(arguments) - index
            oddness += wanted is not ty.FLOAT and isinstance(wanted, (Scalar, Vector))
    return variables, order, oddness
