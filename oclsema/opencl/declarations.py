"""Declarations of typedefs and variables."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import CONFLICTING_DECLARATION, INCOMPLETE_TYPE, INVALID_TYPE, STATIC_ASSERT
from oclsema.diagnostics.catalog.restrictions import INVALID_ADDRESS_SPACE, INVALID_BLOCK, OPAQUE_TYPE, STORAGE_CLASS
from oclsema.diagnostics.catalog.values import INVALID_INITIALIZER, NOT_CONSTANT
from oclsema.model import types as ty
from oclsema.model.layout import is_complete
from oclsema.model.operand import INVALID, LVALUE, STATIC, Operand, is_known, lvalue
from oclsema.model.symbols import Overloads, Symbol, Typedef, Variable
from oclsema.model.types import ERROR, Alias, Array, Atomic, Image, Pipe, Pointer, Scalar, Signature, Type, qualify
from oclsema.opencl import (
    attributes,
    declarators,
    expressions,
    extensions,
    functions,
    initializers,
    operators,
    records,
    specifiers,
)
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import compatible_with_qualifiers, is_integer_constant
from oclsema.opencl.specifiers import Specified
from oclsema.sema.arithmetic import arithmetic
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of


def declare(cx: Context, node: n.Declaration) -> None:
    alone = not node.declarators
    specified = specifiers.read(cx, node.specifiers, node.pos if alone else node.declarators[0].pos, alone)
    for declarator in node.declarators:
        type = declarators.derive(cx, specified.type, declarator)
        if specified.storage == "typedef":
            typedef(cx, specified, declarator, type)
        elif isinstance(type.bare, Signature):
            functions.declare(cx, specified, declarator, type.bare, False)
        else:
            variable(cx, specified, declarator, type)


def static_assert(cx: Context, node: n.StaticAssert) -> None:
    """C wants an integer, but Clang takes any constant that can be true or false."""
    operand = operators.tested(expressions.value(cx, node.condition))
    if operand.value is ERROR:
        return
    if not is_known(operand) or arithmetic(operand.value) is None:
        cx.report(NOT_CONSTANT, start_of(node.condition), "a static assertion must be a number known at compile time")
    elif operand.number is None:
        cx.program.gaps.append((node.pos, "this assertion is not evaluated"))
    elif operand.number == 0:
        cx.report(STATIC_ASSERT, start_of(node.condition), f"static assertion failed: {node.message}".rstrip(": "))


def earlier(cx: Context, name: str, functions_too: bool = False) -> Symbol | None:
    """The name's declaration in this scope. The prelude counts as the start of the file."""
    symbol = cx.names.find_here(name)
    if symbol is not None or cx.names.level:
        return symbol
    symbol = cx.library.lookup(name) if functions_too or name in cx.library.type_names else None
    return None if symbol is None or symbol.needs else symbol


def introduce(cx: Context, symbol: Symbol) -> None:
    """Bind a name that can be declared only once in its scope."""
    previous = earlier(cx, symbol.name)
    if previous is not None and previous.type is not ERROR:
        cx.redefined(symbol.name, symbol.pos, previous)
    cx.names.bind(symbol.name, symbol)
    cx.referents[symbol.pos] = symbol


def conflict(cx: Context, pos: int, previous: Symbol, how: str) -> None:
    message = f"'{previous.name}' is {'built in' if previous.pos == -1 else 'already declared'} {how}"
    cx.report(CONFLICTING_DECLARATION, pos, message).note(previous.pos, "it is declared here")


def typedef(cx: Context, specified: Specified, declarator: n.Declarator, type: Type) -> None:
    name, pos = declarator.name, declarator.pos
    attributes.on_object(cx, specified, declarator)
    if declarator.initializer is not None:
        cx.report(INVALID_INITIALIZER, pos, "a typedef cannot have an initializer")
    alignment = attributes.alignment(cx, specified.attributes + declarator.attributes)
    if isinstance(type, (ty.Record, ty.Enum)) and type.name.endswith(records.UNNAMED):
        type.name = name
    symbol = Typedef(name, ERROR if type.bare is ERROR else Alias(name, type, alignment), pos)
    cx.program.types.append(symbol)
    previous = earlier(cx, name)
    if not isinstance(previous, Typedef):
        introduce(cx, symbol)
    elif ty.same(previous.type, type) or previous.type is ERROR:
        cx.names.bind(name, symbol)
        cx.referents[pos] = symbol
    elif type.bare is not ERROR:
        conflict(cx, pos, previous, f"as '{previous.type.bare}', not '{type.bare}'")


def variable(cx: Context, specified: Specified, declarator: n.Declarator, type: Type) -> None:
    name, pos, storage, initializer = declarator.name, declarator.pos, specified.storage, declarator.initializer
    level = cx.names.level
    lasting = level == 0 or storage == "static" or storage == "extern"
    attributes.on_object(cx, specified, declarator)
    if specified.attributes or declarator.attributes:
        attributes.alignment(cx, specified.attributes + declarator.attributes)
    if type.bare is specifiers.AUTOMATIC:
        type = deduced_type(cx, declarator)
    if not isinstance(type.bare, Scalar) or type.bare is ty.HALF:
        type = allowed_type(cx, type, specified, declarator)
    if lasting or type.space > ty.PRIVATE:
        type = placed(cx, type, specified, declarator, lasting)
    else:
        type = qualify(type, 0, ty.PRIVATE)

    symbol = Variable(name, type, pos)
    symbol.storage, symbol.depth = storage, level
    if level == 0 or storage == "extern":
        symbol = linked(cx, symbol, initializer is not None)
    else:
        introduce(cx, symbol)
        if cx.frame is not None:
            cx.frame.body.variables.append(symbol)
    if type is ERROR:
        symbol.operand = INVALID
    elif lasting or type.space == ty.CONSTANT:
        symbol.operand = Operand(symbol.type, symbol.operand.flags | STATIC, symbol.operand.number)
    if initializer is not None:
        initialize(cx, symbol, initializer, pos)


def deduced_type(cx: Context, declarator: n.Declarator) -> Type:
    if declarator.initializer is None:
        return cx.fail(INVALID_TYPE, declarator.pos, "__auto_type needs an initializer").type
    reported = len(cx.sink.findings)
    type = lvalue(extensions.type_of(cx, declarator.initializer)).value
    del cx.sink.findings[reported:]  # The initializer is checked again.
    return type


def allowed_type(cx: Context, type: Type, specified: Specified, declarator: n.Declarator) -> Type:
    """The type, or ERROR if no variable can have it."""
    bare, name, pos = type.bare, declarator.name, declarator.pos
    if isinstance(bare, (Image, Pipe)):
        return cx.fail(OPAQUE_TYPE, pos, f"{quoted(type)} can only be the type of a parameter").type
    if ty.innermost(bare) is ty.HALF and not cx.half:
        return cx.refuse_half(pos, "a half variable").type
    if cx.names.level == 0 and (bare is ty.EVENT or bare is ty.CLK_EVENT or bare is ty.RESERVE_ID):
        return cx.fail(OPAQUE_TYPE, pos, f"a program-scope variable cannot be {quoted(type)}").type
    if (bare is ty.EVENT and type.space > ty.PRIVATE) or (bare is ty.SAMPLER and type.space in (ty.GLOBAL, ty.LOCAL)):
        return cx.fail(INVALID_ADDRESS_SPACE, pos, f"{quoted(type)} cannot be {ty.space_name(type.space)}").type
    if isinstance(bare, Pointer) and bare.block:
        if specified.storage == "extern" or declarator.initializer is None:
            return cx.fail(INVALID_BLOCK, pos, f"the block '{name}' must be defined where it is declared").type
        return qualify(type, ty.CONST)
    if is_complete(bare) or specified.storage == "extern":
        return type
    if isinstance(bare, Array):
        if declarator.initializer is not None or cx.names.level == 0:
            return type
        return cx.fail(INCOMPLETE_TYPE, pos, f"the array '{name}' needs a length or an initializer").type
    if cx.names.level == 0 and declarator.initializer is None and bare is not ty.VOID:
        return type  # A tentative definition: the struct may be completed later.
    return cx.fail(INCOMPLETE_TYPE, pos, f"'{name}' cannot be {quoted(type)}: its size is not known").type


def placed(cx: Context, type: Type, specified: Specified, declarator: n.Declarator, lasting: bool) -> Type:
    """The type in the address space that it has here, or ERROR if it cannot be in that one."""
    name, pos, space, target = declarator.name, declarator.pos, type.space, cx.target
    if type is ERROR:
        return ERROR
    if cx.names.level == 0 and specified.storage in ("auto", "register"):
        return cx.fail(STORAGE_CLASS, pos, f"a program-scope variable cannot be '{specified.storage}'").type
    if cx.names.level and specified.storage == "static" and target.version == 120 and not cx.any_storage():
        cx.lacks(pos, "a static variable in a function", "-cl-std=CL2.0")
        return ERROR
    why = ""
    if lasting and type.bare is ty.SAMPLER:
        if (
            (cx.names.level == 0 or specified.storage == "extern")
            and space != ty.CONSTANT
            and not type.qualifiers & ty.CONST
        ):
            why = "a program-scope sampler must be const or constant"
    elif lasting:
        if space == ty.NO_SPACE and target.global_variables and type.bare is not ty.VOID:
            return qualify(type, 0, ty.GLOBAL)
        if space != ty.CONSTANT and not (space == ty.GLOBAL and target.global_variables):
            where = "at program scope" if cx.names.level == 0 else specified.storage
            other = " or global" if target.global_variables else ""
            why = f"'{name}' is {where}, so it must be in the constant{other} address space"
            if not other and space in (ty.NO_SPACE, ty.GLOBAL) and not type.qualifiers & ty.CONST:
                why += f"; a global one needs {cx.since_2('__opencl_c_program_scope_global_variables')}"
    elif space != ty.LOCAL and space != ty.CONSTANT:
        why = f"a function's variable cannot be {ty.space_name(space)}; only what a pointer points to can"
    elif cx.frame is None or not cx.frame.function.kernel:
        why = f"only a kernel can declare a {ty.space_name(space)} variable; pass a pointer to '{name}'"
    elif cx.names.level > 1:
        why = f"a {ty.space_name(space)} variable must be declared in the kernel's outermost block"
    if why:
        return cx.fail(INVALID_ADDRESS_SPACE, pos, why).type
    if space == ty.CONSTANT and declarator.initializer is None and specified.storage != "extern":
        return cx.fail(INVALID_INITIALIZER, pos, f"'{name}' is constant, so it needs an initializer").type
    if space == ty.LOCAL and declarator.initializer is not None:
        return cx.fail(INVALID_INITIALIZER, pos, f"'{name}' is local, so it cannot have an initializer").type
    return type if space else qualify(type, 0, ty.CONSTANT)


def linked(cx: Context, new: Variable, defining: bool) -> Variable:
    """The one variable that all declarations of a name with linkage share."""
    name, pos = new.name, new.pos
    previous = earlier(cx, name, new.storage != "static") or cx.linked.get(name)
    symbol = new
    if previous is None or previous.type is ERROR or new.type is ERROR:
        cx.program.variables.append(new)
    elif not isinstance(previous, Variable) or (previous.depth and previous.storage != "extern"):
        if not isinstance(previous, Overloads) or previous.pos != -1 or new.storage != "static":
            cx.redefined(name, pos, previous)
    elif not compatible_with_qualifiers(previous.type, new.type):
        conflict(cx, pos, previous, f"as '{previous.type}', not '{new.type}'")
    elif new.storage != "extern" and (new.storage == "static") != (previous.storage == "static"):
        conflict(cx, pos, previous, "with another linkage")
    elif defining and previous.initializer is not None:
        cx.redefined(name, pos, previous)
    else:
        symbol = previous
        symbol.depth = min(symbol.depth, new.depth)
        if is_complete(new.type):
            symbol.type = new.type
        if new.storage != "extern":
            symbol.storage, symbol.pos = new.storage, pos
    cx.linked[name] = symbol
    cx.names.bind(name, symbol)
    cx.referents[pos] = symbol
    return symbol


def initialize(cx: Context, symbol: Variable, node: n.Expr, pos: int) -> None:
    name, flags = symbol.name, symbol.operand.flags & (LVALUE | STATIC)
    if flags & STATIC or symbol.depth == 0 or symbol.type.bare is ty.SAMPLER:
        symbol.initializer = node
    outcome = initializers.initialize(cx, symbol.type, node, name, pos)
    if symbol.type is ERROR:
        return
    type = outcome.type
    bare = type.bare
    if type is not symbol.type:
        symbol.type, symbol.operand = type, Operand(type, flags)
    if flags & STATIC:
        if symbol.storage == "extern" and cx.names.level:
            cx.report(INVALID_INITIALIZER, pos, f"'{name}' is extern, so it cannot be initialized in a function")
        initializers.require_constant(cx, outcome, f"'{name}' outlives the kernel, so it")
    if isinstance(bare, Atomic) and type.space != ty.GLOBAL:
        cx.report(OPAQUE_TYPE, pos, "only a global atomic can have an initializer: use atomic_init")
    elif bare is ty.SAMPLER:
        flags_type = arithmetic(outcome.last.value)
        if flags_type is not None and flags_type.size != 4 and is_integer_constant(outcome.last):
            cx.report(INVALID_INITIALIZER, pos, f"a sampler takes 32 bits of flags, not '{flags_type}'")
        symbol.operand = initializers.constant_value(outcome, flags)
    elif outcome.variable_at < 0 and (type.qualifiers & ty.CONST or type.space == ty.CONSTANT):
        if outcome.last is INVALID and isinstance(bare, Scalar) and not isinstance(node, n.InitList):
            symbol.operand = INVALID  # Else each use as a constant would repeat the initializer's error.
        elif not type.qualifiers & ty.VOLATILE:
            symbol.operand = initializers.constant_value(outcome, flags)
