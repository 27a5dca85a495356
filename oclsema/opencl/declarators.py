"""Declarators: the pointers, arrays and functions that are derived from a base type."""

from __future__ import annotations

from typing import Final

from oclsema import limits
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, INVALID_TYPE
from oclsema.diagnostics.catalog.restrictions import (
    FORBIDDEN_CONSTRUCT,
    INVALID_ADDRESS_SPACE,
    INVALID_BLOCK,
    OPAQUE_TYPE,
    STORAGE_CLASS,
)
from oclsema.model import types as ty
from oclsema.model.layout import is_complete, size_of
from oclsema.model.operand import FOLDED, INVALID, KNOWN
from oclsema.model.symbols import Variable
from oclsema.model.types import ERROR, VOID, Array, Image, Pointer, Signature, Type, pointer_to, qualify
from oclsema.opencl import attributes, expressions, specifiers
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import value_type
from oclsema.opencl.operators import is_opaque
from oclsema.sema.arithmetic import is_integer
from oclsema.sema.spelling import quoted
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of

LARGEST_ARRAY: Final = 1 << 61


def type_name(cx: Context, node: n.TypeName) -> Type:
    specified = specifiers.read(cx, node.specifiers, node.pos)
    if specified.storage:
        cx.report(STORAGE_CLASS, specified.storage_pos, f"a type name cannot be '{specified.storage}'")
    return derive(cx, specified.type, node.declarator)


def derive(cx: Context, type: Type, declarator: n.Declarator) -> Type:
    late = attributes.NONE
    if declarator.attributes:
        if declarator.derivations and isinstance(declarator.derivations[0], n.PointerTo):
            late = [one for one in declarator.attributes if one.name in attributes.OF_WHOLE_TYPES]
        type = attributes.on_type(cx, type, [one for one in declarator.attributes if one not in late])
    for step in reversed(declarator.derivations):
        if isinstance(step, n.PointerTo):
            type = pointer(cx, type, step)
        elif isinstance(step, n.ArrayOf):
            type = array(cx, type, step, declarator)
        else:
            assert isinstance(step, n.FunctionOf)
            type = function(cx, type, step, declarator)
    if type.depth > limits.NESTING:
        raise limits.LimitExceeded(f"a type is nested more than {limits.NESTING} deep", declarator.pos)
    return attributes.on_type(cx, type, late) if late else type


def refuse_opaque(cx: Context, type: Type, pos: int, what: str) -> Type:
    rule = INVALID_BLOCK if isinstance(type.bare, Pointer) else OPAQUE_TYPE
    return cx.fail(rule, pos, f"OpenCL C allows no {what} {quoted(type)}").type


def pointer(cx: Context, pointee: Type, node: n.PointerTo) -> Type:
    bare = pointee.bare
    if bare is ERROR:
        return ERROR
    if node.block:
        if not cx.target.blocks:
            cx.lacks(node.pos, "a block", cx.since_2("__opencl_c_device_enqueue"))
            return ERROR
        if not isinstance(bare, Signature):
            return cx.fail(INVALID_BLOCK, node.pos, "a block needs a parameter list").type
        type: Type = Pointer(bare, True)
    elif isinstance(bare, Signature):
        return cx.fail(FORBIDDEN_CONSTRUCT, node.pos, "OpenCL C has no function pointers").type
    elif is_opaque(bare):
        return refuse_opaque(cx, pointee, node.pos, "pointer to")
    else:
        type = pointer_to(pointee if pointee.space else qualify(pointee, 0, cx.pointee_space))
    return with_qualifiers(cx, type, node.qualifiers) if node.qualifiers else type


def with_qualifiers(cx: Context, type: Type, nodes: list[n.Node]) -> Type:
    found = specifiers.Specified(nodes[0].pos)
    for node in nodes:
        if isinstance(node, n.Keyword):
            specifiers.modify(cx, found, node.word, node.pos)
        elif isinstance(node, n.Attribute):
            type = attributes.on_type(cx, type, [node])
    if found.access:
        specifiers.check_access(cx, type, found)
    return qualify(type, found.qualifiers, found.space)


def array(cx: Context, element: Type, node: n.ArrayOf, declarator: n.Declarator) -> Type:
    length = -1 if node.length is None else array_length(cx, node.length)
    bare = element.bare
    if bare is ERROR or length is None:
        return ERROR
    if is_opaque(bare):
        return refuse_opaque(cx, element, node.pos, "array of")
    if not is_complete(bare):
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"an array cannot hold {quoted(element)}: its size is not known").type
    if length > 0xFFFF and length * size_of(bare, cx.pointer_size) >= min(LARGEST_ARRAY, 1 << cx.target.address_bits):
        return cx.fail(INVALID_TYPE, declarator.pos, f"an array of {length} elements is too large to address").type
    return Array(element, length)


def array_length(cx: Context, node: n.Expr) -> int | None:
    operand = expressions.value(cx, node)
    if operand.value is ERROR:
        return None
    if not is_integer(operand.value):
        cx.report(INVALID_TYPE, start_of(node), f"an array's length must be an integer, not {value_type(operand)}")
    elif operand.flags & (KNOWN | FOLDED) != KNOWN:
        message = "an array's length must be an integer constant: OpenCL C has no variable-length arrays"
        cx.report(FORBIDDEN_CONSTRUCT, start_of(node), message)
    elif operand.number is None:
        cx.program.gaps.append((node.pos, "this array's length is not evaluated, so its uses are not checked"))
    elif operand.number < 0:
        cx.report(INVALID_TYPE, start_of(node), f"an array's length cannot be negative, and this is {operand.number}")
    else:
        return int(operand.number)
    return None


def function(cx: Context, result: Type, node: n.FunctionOf, declarator: n.Declarator) -> Type:
    """Leaves the parameters in `cx.parameters`, for a definition to declare."""
    bare, name, pos = result.bare, declarator.name, declarator.pos
    if isinstance(bare, (Array, Signature)):
        result = cx.fail(INVALID_TYPE, pos, f"a function cannot return {quoted(result)}").type
    elif is_opaque(bare):
        result = refuse_opaque(cx, result, pos, "function that returns")
    elif bare is ty.HALF and not cx.half:
        result = cx.refuse_half(pos, "returning a half").type
    if node.variadic and not name.startswith("__") and (name != "printf" or cx.target.version < 120):
        result = cx.fail(FORBIDDEN_CONSTRUCT, pos, "OpenCL C has no variadic functions").type
    cx.enter()
    parameters = [parameter(cx, each) for each in node.parameters]
    cx.leave()
    if len(parameters) == 1 and parameters[0].type is VOID and not parameters[0].name and not node.variadic:
        parameters = []
    for each in parameters:
        if each.type.bare is VOID:
            cx.report(INCOMPLETE_TYPE, each.pos, "a parameter cannot be void")
            each.type, each.operand = ERROR, INVALID
    cx.parameters = parameters
    return Signature(result, [ty.unqualified(each.type) for each in parameters], node.variadic)


def parameter(cx: Context, node: n.TypeName) -> Variable:
    declarator = node.declarator
    specified = specifiers.read(cx, node.specifiers, declarator.pos)
    type = derive(cx, specified.type, declarator)
    bare, pos = type.bare, declarator.pos
    if specified.storage and specified.storage != "register":
        cx.report(STORAGE_CLASS, specified.storage_pos, f"a parameter cannot be '{specified.storage}'")
    attributes.on_object(cx, specified, declarator)
    if isinstance(bare, Array):
        # Unlike a pointer, an array with no address space stays private from OpenCL C 2.0 on.
        type = pointer_to(qualify(bare.element, 0, bare.space or ty.PRIVATE))
        outer = declarator.derivations[0] if declarator.derivations else None
        if isinstance(outer, n.ArrayOf) and outer.qualifiers:
            type = with_qualifiers(cx, type, outer.qualifiers)
    elif isinstance(bare, Signature):
        type = cx.fail(FORBIDDEN_CONSTRUCT, pos, "OpenCL C has no function pointers").type
    elif isinstance(bare, Pointer) and bare.block:
        type = cx.fail(INVALID_BLOCK, pos, "a block cannot be a parameter").type
    elif type.space > ty.PRIVATE:
        advice = "" if isinstance(bare, Pointer) or is_opaque(bare) else "; is a '*' missing?"
        type = cx.fail(INVALID_ADDRESS_SPACE, pos, f"a parameter cannot be {ty.space_name(type.space)}{advice}").type
    elif bare is ty.HALF and not cx.half:
        type = cx.refuse_half(pos, "a half parameter").type
    elif specified.access == ty.READ_WRITE and isinstance(bare, Image) and not cx.target.read_write_images:
        cx.lacks(specified.access_pos, "a read_write image", cx.since_2("__opencl_c_read_write_images"))
        type = ERROR
    variable = Variable(declarator.name, type if bare is VOID else qualify(type, 0, ty.PRIVATE), pos)
    variable.parameter = True
    variable.depth = 1
    if declarator.name:
        cx.referents[pos] = variable
        previous = cx.names.find_here(declarator.name)
        if previous is not None:
            cx.redefined(declarator.name, pos, previous)
        cx.names.bind(declarator.name, variable)
    return variable
