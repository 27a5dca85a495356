"""The walk over expressions. Each gets an operand, which is recorded under its position."""

from __future__ import annotations

from oclsema import limits
from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE, UNDECLARED_NAME
from oclsema.diagnostics.catalog.portability import VECTOR_SUBSCRIPT
from oclsema.diagnostics.catalog.restrictions import FORBIDDEN_CONSTRUCT, INVALID_BLOCK
from oclsema.diagnostics.catalog.values import CHAINED_COMPARISON, INVALID_OPERANDS, NO_SUCH_MEMBER, NOT_CONSTANT
from oclsema.model.layout import is_complete
from oclsema.model.operand import (
    FOLDED,
    INVALID,
    KNOWN,
    LVALUE,
    NOT_NULL,
    STATIC,
    UNANCHORED,
    Operand,
    is_known,
    lvalue,
    rvalue,
)
from oclsema.model.symbols import Enumerator, Symbol, Typedef, Variable
from oclsema.model.types import CONST, ERROR, HALF, VOID, Atomic, Pointer, Record, Vector, qualify
from oclsema.opencl import calls, casts, declarators, extensions, initializers, literals, operators, vectors
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import value_type
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import is_integer
from oclsema.sema.spelling import quoted, suggest
from oclsema.syntax import nodes as n
from oclsema.syntax.spans import start_of, unwrapped


def check(cx: Context, node: n.Expr) -> Operand:
    if isinstance(node, n.Name):
        result = name(cx, node)
    elif isinstance(node, n.Number):
        result = literals.number(cx, node)
    else:
        cx.depth += 1
        if cx.depth > limits.NESTING:
            raise limits.LimitExceeded(f"an expression is nested more than {limits.NESTING} deep", node.pos)
        result = compound(cx, node)
        cx.depth -= 1
    cx.operands[node.pos] = result
    return result


def value(cx: Context, node: n.Expr) -> Operand:
    """Check an expression whose value is read."""
    operand = check(cx, node)
    type = operand.value
    if type is HALF and operand.flags & LVALUE and not cx.half:
        return cx.refuse_half(node.pos, "reading a half", "; without it, use vload_half")
    if isinstance(type, Record) and not type.complete:
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"cannot read {quoted(type)}, which is incomplete")
    return operand


def loaded(cx: Context, node: n.Expr) -> Operand:
    """Like `value`, where an atomic may stand for what it holds: anywhere but beside an operator."""
    operand = value(cx, node)
    return rvalue(operand.value.value) if isinstance(operand.value, Atomic) else operand


def integer_constant(cx: Context, node: n.Expr, what: str, folding: bool = True) -> int | None:
    """Its value; or None if it has none, which is reported, or has one that is not modelled, which is a gap."""
    operand = value(cx, node)
    if operand.value is ERROR:
        return None
    if not is_integer(operand.value):
        cx.report(NOT_CONSTANT, start_of(node), f"{what} must be an integer, not {value_type(operand)}")
    elif operand.flags & (KNOWN | NOT_NULL) != KNOWN:
        cx.report(NOT_CONSTANT, start_of(node), f"{what} must be known at compile time")
    elif operand.flags & FOLDED and not folding:
        cx.report(NOT_CONSTANT, start_of(node), f"{what} must be computed from integers alone")
    elif operand.number is None:
        cx.program.gaps.append((node.pos, f"the value of {what} is not evaluated"))
    else:
        return int(operand.number)
    return None


def compound(cx: Context, node: n.Expr) -> Operand:
    if isinstance(node, n.Index):
        return index(cx, node)
    if isinstance(node, n.Binary):
        return binary(cx, node)
    if isinstance(node, n.Paren):
        return check(cx, node.inner)
    if isinstance(node, n.Assign):
        left = check(cx, node.left)
        return operators.assign(cx, node.op, left, value(cx, node.right), node.pos)
    if isinstance(node, n.Call):
        return calls.call(cx, node)
    if isinstance(node, n.Member):
        return member(cx, node)
    if isinstance(node, n.Cast):
        return cast(cx, node)
    if isinstance(node, n.Unary):
        if node.op == t.AMP:
            return address(cx, node)
        return operators.unary(cx, node.op, value(cx, node.operand), node.pos)
    if isinstance(node, n.Postfix):
        return operators.unary(cx, node.op, value(cx, node.operand), node.pos)
    if isinstance(node, n.Conditional):
        return conditional(cx, node)
    if isinstance(node, n.String):
        return literals.string(cx, node.parts, node.pos)
    if isinstance(node, n.Character):
        return literals.character(cx, node)
    if isinstance(node, n.CompoundLiteral):
        return initializers.compound_literal(cx, node)
    return extensions.check(cx, node)


def name(cx: Context, node: n.Name) -> Operand:
    binding = cx.names.bindings.get(node.name)
    symbol = cx.library.lookup(node.name) if binding is None else binding.symbol
    cx.referents[node.pos] = symbol
    if isinstance(symbol, Variable):
        if cx.block_level and is_captured(cx, node):
            return captured(cx, symbol, node.pos)
        return symbol.operand
    if symbol is None:
        return literals.predefined(cx, node) or undeclared(cx, node)
    if symbol.type is ERROR or not cx.is_available(symbol, node.pos):
        return INVALID
    if isinstance(symbol, Enumerator):
        return symbol.operand
    if isinstance(symbol, Typedef):
        return cx.fail(INVALID_OPERANDS, node.pos, f"'{node.name}' is a type, where a value is needed")
    message = f"'{node.name}' is a function and can only be called: OpenCL C has no function pointers"
    return cx.fail(FORBIDDEN_CONSTRUCT, node.pos, message)


def undeclared(cx: Context, node: n.Name) -> Operand:
    if node.name in cx.lost_names:
        return INVALID
    if needs := cx.library.macro_needs(node.name):
        cx.lacks(node.pos, f"'{node.name}'", needs)
        return INVALID
    finding = cx.report(UNDECLARED_NAME, node.pos, f"'{node.name}' is not declared")
    finding.subject = node.name
    if cx.may_suggest():
        suggest(finding, node.name, cx.value_names())
    return INVALID


def is_captured(cx: Context, node: n.Expr) -> bool:
    binding = cx.names.bindings.get(node.name) if isinstance(node, n.Name) else None
    if binding is None or not 0 < binding.level < cx.block_level:
        return False
    return isinstance(binding.symbol, Variable) and not binding.symbol.operand.flags & STATIC


def captured(cx: Context, symbol: Symbol, pos: int) -> Operand:
    """A block sees a read-only copy of a variable from outside it."""
    operand = symbol.operand
    bare = operand.type.bare
    if isinstance(bare, Pointer) and bare.block:
        return cx.fail(INVALID_BLOCK, pos, f"a block cannot use '{symbol.name}', another block")
    if bare is ERROR:
        return INVALID
    return Operand(qualify(operand.type, CONST), operand.flags, operand.number)


def address(cx: Context, node: n.Unary) -> Operand:
    operand = check(cx, node.operand)
    if operand.value is not ERROR and is_captured(cx, unwrapped(node.operand)):
        return cx.fail(INVALID_BLOCK, node.pos, "what a block captures has no address")
    return operators.unary(cx, node.op, operand, node.pos)


def binary(cx: Context, node: n.Binary) -> Operand:
    first = node.left
    if not isinstance(first, n.Binary):
        left = value(cx, first)
        return operators.binary(cx, node.op, left, value(cx, node.right), node.pos)
    # A long sum leans left, so it is walked in a loop.
    chain = [node]
    while isinstance(first, n.Binary):
        chain.append(first)
        first = first.left
    result = value(cx, first)
    previous = t.COMMA
    for link in reversed(chain):
        result = operators.binary(cx, link.op, result, value(cx, link.right), link.pos)
        if t.LESS <= link.op <= t.GREATER_EQUAL and operators.is_comparison(previous) and result.value is not ERROR:
            cx.report(CHAINED_COMPARISON, link.pos, "this compares the result of a comparison: join the two with '&&'")
        cx.operands[link.pos] = result
        previous = link.op
    return result


def conditional(cx: Context, node: n.Conditional) -> Operand:
    test = loaded(cx, node.condition)
    then = test if node.then is None else loaded(cx, node.then)
    result = operators.conditional(cx, test, then, loaded(cx, node.otherwise), node.pos)
    for choice in (node.then, node.otherwise):
        if isinstance(choice, n.Call) and isinstance(cx.file_scope.operand(choice.callee).value, Pointer):
            result = cx.fail(INVALID_BLOCK, start_of(choice), "'?:' cannot choose between calls of blocks: use 'if'")
    return result


def index(cx: Context, node: n.Index) -> Operand:
    base = check(cx, node.base)
    subscript = loaded(cx, node.index)
    if isinstance(subscript.value, Pointer) and is_integer(base.value):
        base, subscript = subscript, base
    type = base.value
    if type is ERROR or subscript.value is ERROR:
        return INVALID
    if not isinstance(type, (Pointer, Vector)):
        return cx.fail(INVALID_OPERANDS, node.pos, f"cannot index {value_type(base)}: it is not an array or a pointer")
    if not is_integer(subscript.value):
        return cx.fail(INVALID_OPERANDS, node.pos, f"an index must be an integer, not {value_type(subscript)}")
    if isinstance(type, Vector):
        cx.report(VECTOR_SUBSCRIPT, node.pos, f"not every compiler can index a '{type}': use .x, .y or .s0")
        if base.flags & KNOWN and not subscript.flags & KNOWN:
            base = lvalue(base.type)
        return vectors.part(base, type.element, False, [] if subscript.number is None else [int(subscript.number)])
    if type.pointee.bare is not VOID and not is_complete(type.pointee):
        return cx.fail(INCOMPLETE_TYPE, node.pos, f"cannot index {value_type(base)}: the element's size is not known")
    return operators.pointee(base, type, bool(subscript.flags & KNOWN) and is_known(base))


def member(cx: Context, node: n.Member) -> Operand:
    base = check(cx, node.base)
    type = base.value
    if type is ERROR:
        return INVALID
    if isinstance(type, Pointer) != node.arrow:
        inner = type.pointee.bare if isinstance(type, Pointer) else type
        if isinstance(inner, (Record, Vector)):
            right = "." if node.arrow else "->"
            message = f"{value_type(base)} is {'not ' * node.arrow}a pointer: use '{right}'"
            cx.report(NO_SUCH_MEMBER, node.pos - 1, message).replacement = right
            return INVALID
    elif isinstance(type, Pointer):
        base = operators.pointee(base, type, is_known(base))
        type = base.type.bare
    if isinstance(type, Vector):
        # Through `->`, Clang loses sight of the vector's qualifiers.
        return vectors.swizzle(cx, lvalue(type) if node.arrow else base, type, node.name, node.pos)
    if not isinstance(type, Record):
        message = f"{value_type(base)} has no member '{node.name}': it is not a struct or a vector"
        return INVALID if type is ERROR else cx.fail(NO_SUCH_MEMBER, node.pos - 1, message)
    path = type.members.get(node.name)
    if path is None:
        return missing_member(cx, type, node.name, node.pos)
    field = qualify(path[-1].type, base.type.qualifiers, base.type.space)
    if base.flags & (KNOWN | STATIC):
        return Operand(field, base.flags & (LVALUE | KNOWN | STATIC | UNANCHORED) | FOLDED)
    return lvalue(field) if base.flags & LVALUE else rvalue(field)


def missing_member(cx: Context, record: Record, name: str, pos: int) -> Operand:
    if record.damaged or name in cx.lost_names:
        return INVALID
    if not record.complete:
        finding = cx.report(INCOMPLETE_TYPE, pos, f"{quoted(record)} is not defined, so it has no member '{name}'")
    else:
        finding = cx.report(NO_SUCH_MEMBER, pos, f"{quoted(record)} has no member '{name}'")
        suggest(finding, name, record.members)
    finding.note(record.pos, "it is declared here")
    return INVALID


def cast(cx: Context, node: n.Cast) -> Operand:
    type = declarators.type_name(cx, node.type_name)
    if isinstance(type.bare, Vector):
        literal = initializers.vector_literal(cx, node, type)
        if literal is not None:
            return literal
    if type.bare is ERROR:
        # It may have been a vector literal, with components picked from it: look only at what is in the brackets.
        check(cx, initializers.postfix_root(node.operand))
        return INVALID
    operand = loaded(cx, node.operand)
    return casts.cast(cx, operand, type, node.pos, isinstance(unwrapped(node.operand), n.Number))
