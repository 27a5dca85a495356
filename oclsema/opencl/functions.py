"""Function declarations and definitions, and block literals."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, INVALID_TYPE
from oclsema.diagnostics.catalog.restrictions import INVALID_ADDRESS_SPACE, INVALID_KERNEL, STORAGE_CLASS
from oclsema.diagnostics.catalog.values import INVALID_INITIALIZER
from oclsema.model.layout import is_complete
from oclsema.model.operand import INVALID, KNOWN, Operand
from oclsema.model.symbols import Body, Function, Overloads, Symbol, Variable
from oclsema.model.types import ERROR, VOID, Pointer, Signature, Type, identity, space_name
from oclsema.opencl import attributes, declarations, declarators, kernels, specifiers, statements
from oclsema.opencl.context import Context, Frame
from oclsema.opencl.conversions import compatible
from oclsema.opencl.specifiers import Specified
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n


def define(cx: Context, node: n.FunctionDefinition) -> Body:
    declarator = node.declarator
    specified = specifiers.read(cx, node.specifiers, declarator.pos)
    cx.parameters = []
    signature = declarators.derive(cx, specified.type, declarator).bare
    parameters = cx.parameters
    if isinstance(signature, Signature) and declarator.derivations:
        function = declare(cx, specified, declarator, signature, True)
        result = signature.result
    else:
        if signature is not ERROR:
            cx.report(INVALID_TYPE, declarator.pos, f"'{declarator.name}' has a body, but no parameter list")
        function, result = Function(declarator.name, Signature(ERROR, []), declarator.pos), ERROR
    if result.bare is not VOID and not is_complete(result):
        result = cx.fail(INCOMPLETE_TYPE, declarator.pos, f"the result {quoted(result)} is incomplete").type
    body = function.body = cx.file_scope.inner(node.body)
    body.parameters = parameters
    check_body(cx, Frame(function, body, result, cx.sink), parameters, node.body)
    return body


def check_body(cx: Context, frame: Frame, parameters: list[Variable], block: n.Block) -> None:
    outer, cx.frame = cx.frame, frame
    cx.enter()
    for parameter in parameters:
        if not is_complete(parameter.type):
            message = f"'{parameter.name}' cannot be {quoted(parameter.type)}: its size is not known"
            parameter.operand = cx.fail(INCOMPLETE_TYPE, parameter.pos, message)
        if parameter.name:
            cx.names.bind(parameter.name, parameter)
    statements.sequence(cx, block)
    cx.leave()
    frame.jumps.finish(cx.lost_names)
    cx.frame = outer


def declare(
    cx: Context, specified: Specified, declarator: n.Declarator, signature: Signature, defining: bool
) -> Function:
    name, pos, storage = declarator.name, declarator.pos, specified.storage
    given = specified.attributes + declarator.attributes
    for step in declarator.derivations:
        if isinstance(step, n.PointerTo):
            given += [each for each in step.qualifiers if isinstance(each, n.Attribute)]
    new = Function(name, signature, pos)
    new.kernel = specified.kernel_pos >= 0
    new.static = storage == "static"
    new.inline = specified.inline_pos >= 0 and storage != "extern"
    new.overloadable = attributes.has(given, "overloadable")
    if declarator.initializer is not None:
        cx.report(INVALID_INITIALIZER, pos, "a function cannot have an initializer")
    if storage not in ("", "extern") and (cx.names.level or not new.static):
        cx.report(STORAGE_CLASS, specified.storage_pos, f"a function cannot be '{storage}' here")
    if signature.result.space:
        cx.report(INVALID_ADDRESS_SPACE, pos, f"a result cannot be {space_name(signature.result.space)}")
        new.type = ERROR
    if name == "main":
        cx.report(INVALID_KERNEL, pos, "no function can be called 'main'")
    if signature.result.bare is ERROR or any(parameter is ERROR for parameter in signature.parameters):
        new.type = ERROR  # Its calls are not checked.
    function = merged(cx, new, defining)
    if function.kernel:
        kernels.check(cx, function, cx.parameters if declarator.derivations else [], pos)
    if given:
        attributes.on_function(cx, function, given, pos)
    cx.referents[pos] = function
    return function


def merged(cx: Context, new: Function, defining: bool) -> Function:
    """Bind the name, and return the one function that this declaration and any earlier ones of it share."""
    name = new.name
    previous = declarations.earlier(cx, name, not new.static) or cx.linked.get(name)
    function = new
    symbol: Symbol = new
    if previous is not None and previous.type is not ERROR and new.type is not ERROR:
        if isinstance(previous, Overloads) and previous.pos == -1:
            check_against_builtin(cx, new, previous)
        elif isinstance(previous, (Function, Overloads)):
            twin = redeclared(cx, new, previous)
            if twin is None:
                symbol = previous if isinstance(previous, Overloads) else Overloads([previous])
                symbol.add(new)
            elif unite(cx, twin, new, defining):
                function, symbol = twin, previous
            elif isinstance(previous, Overloads):
                symbol = previous
        else:
            cx.redefined(name, new.pos, previous)
    if function is new:
        cx.program.functions.append(new)
        if new.overloadable or symbol is not new:
            cx.overloads[name, parameter_key(new)] = new
    cx.linked[name] = symbol
    cx.names.bind(name, symbol)
    return function


def redeclared(cx: Context, new: Function, previous: Function | Overloads) -> Function | None:
    """Of functions that share a name, all but one must be overloadable."""
    functions = previous.functions if isinstance(previous, Overloads) else [previous]
    twin = cx.overloads.get((new.name, parameter_key(new))) if new.overloadable else None
    for function in ([] if twin is None else [twin]) + (functions[:1] if new.overloadable else functions):
        if function.signature.same_parameters(new.signature):
            return function
    return None if new.overloadable else next((function for function in functions if not function.overloadable), None)


def parameter_key(function: Function) -> tuple[object, ...]:
    return tuple([identity(parameter.bare) for parameter in function.signature.parameters])


def unite(cx: Context, function: Function, new: Function, defining: bool) -> bool:
    if not compatible(function.signature, new.signature):
        declarations.conflict(cx, new.pos, function, f"as '{function.signature}', not '{new.signature}'")
    elif new.overloadable != function.overloadable:
        declarations.conflict(cx, new.pos, function, f"{'with' if function.overloadable else 'without'} 'overloadable'")
    elif new.static and not function.static:
        declarations.conflict(cx, new.pos, function, "without 'static'")
    elif defining and function.body is not None:
        cx.redefined(new.name, new.pos, function)
    else:
        function.kernel = function.kernel or new.kernel
        function.inline = function.inline and new.inline
        if defining:
            function.pos, function.signature = new.pos, new.signature
        return True
    return False


def check_against_builtin(cx: Context, new: Function, builtin: Overloads) -> None:
    """A user's function hides a built-in, but may not contradict an overload of it."""
    for function in builtin.functions:
        signature = function.signature
        if function.needs or compatible(signature, new.signature):
            continue
        if signature.same_parameters(new.signature) or ("printf" in function.traits and not new.overloadable):
            declarations.conflict(cx, new.pos, function, f"as '{signature}', not '{new.signature}'")
            return


def block_literal(cx: Context, node: n.BlockLiteral) -> Operand:
    if not cx.target.blocks:
        cx.lacks(node.pos, "a block", cx.since_2("__opencl_c_device_enqueue"))
        return INVALID
    result: Type | None = None
    parameters: list[Variable] = []
    if node.signature is not None:
        written = node.signature.specifiers
        base = specifiers.read(cx, written, node.pos).type if written else VOID
        type = declarators.derive(cx, base, node.signature.declarator)
        if isinstance(type.bare, Signature):
            type, parameters = type.bare.result, cx.parameters
        result = type if written or type is ERROR else None
    function = Function("the block", Signature(VOID, []), node.pos)
    body = cx.file_scope.inner(node.body) if cx.frame is None else cx.frame.body
    frame = Frame(function, body, result, cx.sink)
    outer_level, cx.block_level = cx.block_level, cx.names.level + 1
    check_body(cx, frame, parameters, node.body)
    cx.block_level = outer_level
    types = [parameter.type.bare for parameter in parameters]
    if frame.result is ERROR or ERROR in types:
        return INVALID
    return Operand(Pointer(Signature(frame.result or VOID, types), True), KNOWN)
