"""What Clang builds, but the specification or another compiler does not allow."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog import portability as rules
from oclsema.diagnostics.catalog.undefined import PIPE_PACKET
from oclsema.flow.calls import Edge
from oclsema.lints.context import Context
from oclsema.model.symbols import Body, CallSite, Function, Overloads, Symbol
from oclsema.model.types import ULONG, Alias, Array, Pipe, Pointer, Qualified, Record, Type
from oclsema.opencl.library import Library, library_for
from oclsema.options.build import Options
from oclsema.options.target import Target
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n

LENGTHS: Final = ("2", "3", "4", "8", "16")
OPERATOR_WORDS: Final = "and and_eq bitand bitor compl not not_eq or or_eq xor xor_eq"


def check(cx: Context, target: Target, options: Options) -> None:
    if cx.calls_forward:
        check_recursion(cx)
    if cx.enabled(rules.INLINE_WITHOUT_STATIC):
        check_inlines(cx)
    if target.pipes and cx.enabled(PIPE_PACKET):
        check_packets(cx)
    if cx.enabled(rules.RESERVED_NAME):
        check_names(cx, library_for(target, []))
    if cx.enabled(rules.BUILTIN_REDEFINED):
        check_redefinitions(cx, library_for(target, options.builtin_tables))
    if cx.enabled(rules.ADDRESS_WIDTH):
        library = library_for(target, options.builtin_tables)
        for body in cx.bodies.values():
            for call in body.calls:
                if call.callee.pos < 0:
                    check_width(cx, library, body, call)


def check_recursion(cx: Context) -> None:
    for group in cx.calls.components(list(cx.bodies)):
        if len(group) == 1 and all(edge.callee is not edge.caller for edge in cx.calls.calls_from(group[0])):
            continue
        members = set(group)
        calls = [(function, call) for function in group if function in cx.bodies for call in cx.bodies[function].calls]
        edges = [Edge(function, call.callee, call.pos) for function, call in calls if call.callee in members]
        # Every cycle has a call of a function that is already defined: the one that closes it.
        for edge in edges:
            if edge.callee is edge.caller:
                cx.report(rules.RECURSION, edge.pos, f"'{edge.callee.name}' calls itself; OpenCL C has no recursion")
            elif edge.callee.pos < edge.caller.pos:
                message = f"'{edge.callee.name}' leads back to '{edge.caller.name}'; OpenCL C has no recursion"
                finding = cx.report(rules.RECURSION, edge.pos, message)
                back = next(other for other in cx.calls.calls_to(edge.caller) if other.caller in members)
                finding.note(back.pos, f"'{back.caller.name}' calls '{edge.caller.name}' here")


def check_inlines(cx: Context) -> None:
    for function in cx.bodies:
        forced = "always_inline" in function.attributes or "gnu_inline" in function.attributes
        if function.inline and not (function.static or function.kernel or forced) and cx.calls.calls_to(function):
            message = f"'{function.name}' fails to link wherever it is not inlined; make it 'static inline'"
            cx.report(rules.INLINE_WITHOUT_STATIC, function.pos, message)


def check_packets(cx: Context) -> None:
    for body in cx.bodies.values():
        for parameter in body.parameters:
            pipe = parameter.type.bare
            if isinstance(pipe, Pipe) and holds_pointer(pipe.packet):
                message = f"the packets of '{parameter.name}' hold a pointer; a pipe carries only numbers"
                cx.report(PIPE_PACKET, parameter.pos, message)


def holds_pointer(type: Type) -> bool:
    parts = [type.bare]
    for part in parts:
        if isinstance(part, Array):
            parts.append(part.element.bare)
        elif isinstance(part, Record):
            parts.extend([field.type.bare for field in part.fields if field.type.bare not in parts])
    return any(isinstance(part, Pointer) for part in parts)


def reserved_names(library: Library) -> dict[str, str]:
    """Each with the reason."""
    future = ["quad", "complex", "imaginary", "uniform"]
    future += [scalar + length for scalar in ("bool", "quad") for length in LENGTHS]
    future += [f"{scalar}{rows}x{columns}" for scalar in ("float", "double") for rows in LENGTHS for columns in LENGTHS]
    names = dict.fromkeys(future, "is reserved by OpenCL C")
    names.update(dict.fromkeys(library.type_names, "is the name of a built-in type"))
    names.update(dict.fromkeys(OPERATOR_WORDS.split(), "is an operator to PowerVR's compiler"))
    return names


def check_names(cx: Context, library: Library) -> None:
    reserved = reserved_names(library)
    program = cx.program
    symbols: list[Symbol] = [*program.types, *program.variables, *program.functions]
    for body in cx.bodies.values():
        symbols.extend(body.parameters)
        symbols.extend(body.variables)
    declared = [(symbol.name, symbol.pos) for symbol in symbols]
    for record in {symbol.type.bare for symbol in program.types}:
        if isinstance(record, Record):
            declared.extend([(field.name, field.pos) for field in record.fields])
    for name, pos in declared:
        if name in reserved and pos >= 0:
            cx.report(rules.RESERVED_NAME, pos, f"'{name}' {reserved[name]}; choose another name")


def check_redefinitions(cx: Context, library: Library) -> None:
    for function in cx.bodies:
        builtin = library.lookup(function.name)
        if (
            isinstance(builtin, Overloads)
            and not builtin.needs
            and not builtin.unportable
            and not function.overloadable
        ):
            message = f"'{function.name}' is the name of a built-in function; some compilers refuse to redefine it"
            cx.report(rules.BUILTIN_REDEFINED, function.pos, message)


def check_width(cx: Context, library: Library, body: Body, call: CallSite) -> None:
    """Arguments that agree in type only because size_t is as wide as it is here."""
    callee = call.callee
    if len(callee.signature.parameters) < 2 or callee.signature.result.bare is not library.size_t.bare:
        return
    node = body.node_of(call)
    if not isinstance(node, n.Call):
        return
    tied = [
        is_size(library, body, argument)
        for argument, parameter in zip(node.arguments, callee.signature.parameters, strict=False)
        if body.operand(argument).value is library.size_t.bare
        and parameter.bare is library.size_t.bare
        and not is_named_size(library, parameter)
    ]
    if any(tied) and not all(tied):
        other = 32 if library.size_t.bare is ULONG else 64
        message = f"'{callee.name}' mixes size_t with {library.size_t.bare}, which is ambiguous on {other}-bit devices"
        cx.report(rules.ADDRESS_WIDTH, node.callee.pos, message)


def is_named_size(library: Library, type: Type) -> bool:
    while type is not library.size_t and isinstance(type, (Alias, Qualified)):
        type = type.target if isinstance(type, Alias) else type.base
    return type is library.size_t


def is_size(library: Library, body: Body, argument: n.Expr) -> bool:
    """Whether an expression has size_t's width because of a size_t in it, and for no other reason."""
    pending = [argument]
    for node in pending:
        operand = body.operand(node)
        if operand.value is not library.size_t.bare or is_named_size(library, operand.type):
            continue
        if isinstance(node, n.Paren):
            pending.append(node.inner)
        elif isinstance(node, n.Binary):
            pending.extend([node.left] if node.op == t.SHL or node.op == t.SHR else [node.left, node.right])
        elif isinstance(node, n.Call) and node.arguments and body.referent(node) is not None and is_builtin(body, node):
            pending.extend(node.arguments)
        elif not isinstance(node, n.Measure):
            return False
    return True


def is_builtin(body: Body, call: n.Call) -> bool:
    """Whether its result has the type of its arguments."""
    callee = body.referent(call)
    return (
        isinstance(callee, Function)
        and callee.pos < 0
        and not callee.traits
        and len(callee.signature.parameters) > 1
        and callee.signature.parameters[0].bare is callee.signature.result.bare
    )
