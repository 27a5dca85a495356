"""The operators, over operands that already have types."""

from __future__ import annotations

from oclsema.diagnostics.catalog.names import INCOMPLETE_TYPE
from oclsema.diagnostics.catalog.restrictions import ADDRESS_SPACE_MISMATCH, INVALID_BLOCK, OPAQUE_TYPE
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS, NOT_ASSIGNABLE
from oclsema.model.layout import is_complete
from oclsema.model.operand import (
    COMPONENT,
    FOLDED,
    INVALID,
    KNOWN,
    LVALUE,
    NOT_NULL,
    REPEATED,
    STATIC,
    UNANCHORED,
    ZERO,
    Operand,
    VectorConstant,
    is_known,
    is_linked,
    lvalue,
    pointer_facts,
    rvalue,
)
from oclsema.model.types import (
    CLK_EVENT,
    CONST,
    CONSTANT,
    ERROR,
    HALF,
    INT,
    QUEUE,
    SAMPLER,
    VOID,
    Array,
    Atomic,
    Image,
    Pipe,
    Pointer,
    Record,
    Scalar,
    Type,
    Vector,
    pointer_to,
    qualify,
    same,
    unqualified,
    vector_of,
)
from oclsema.opencl import conversions, vectors
from oclsema.opencl.context import Context
from oclsema.opencl.conversions import compatible, includes, is_null, overlap, value_type
from oclsema.preprocess import tokens as t
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, common_type, higher, is_floating, is_integer, is_scalar, promote
from oclsema.sema.spelling import quoted


def is_comparison(op: int) -> bool:
    return t.LESS <= op <= t.NOT_EQUAL


def needs_integers(op: int) -> bool:
    return op == t.PERCENT or t.SHL <= op <= t.PIPE


def is_opaque(type: Type) -> bool:
    """Whether no operator at all applies to it."""
    return type is SAMPLER or isinstance(type, (Image, Pipe)) or (isinstance(type, Pointer) and type.block)


def element_of(type: Type) -> Type:
    return type.element if isinstance(type, Vector) else type


def combined(type: Type, left: Operand, right: Operand) -> Operand:
    """A result with no number, which is still constant if both operands are."""
    return Operand(type, KNOWN | FOLDED) if is_known(left) and is_known(right) else rvalue(type)


def tested(operand: Operand) -> Operand:
    """A scalar as a condition. An address becomes an int, with a number if it is surely null or surely not."""
    if not isinstance(operand.value, Pointer) and not operand.flags & NOT_NULL:
        return operand
    if not is_known(operand):
        return rvalue(INT)
    return Operand(INT, KNOWN | FOLDED, 1 if is_linked(operand) else 0 if operand.flags & ZERO else None)


# Binary operators


def binary(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    a, b = left.value, right.value
    x, y = arithmetic(a), arithmetic(b)
    if op == t.COMMA:
        return comma(cx, left, right, pos)
    if x is not None and y is not None:
        return on_numbers(cx, op, left, right, x, y, pos)
    if a is ERROR or b is ERROR:
        return INVALID
    if is_opaque(a) or is_opaque(b) or isinstance(a, Atomic) or isinstance(b, Atomic):
        return refuse_opaque(cx, op, left if is_opaque(a) or isinstance(a, Atomic) else right, pos)
    if isinstance(a, Vector) or isinstance(b, Vector):
        return on_vectors(cx, op, left, right, pos)
    if op == t.AND or op == t.OR:
        if (is_floating(a) or is_floating(b)) and not takes_floats(cx, op):
            return refuse_floats(cx, op, left, right, pos)
        if is_scalar(a) and is_scalar(b):
            return on_numbers(cx, op, tested(left), tested(right), x or INT, y or INT, pos)
    elif is_comparison(op):
        return compare_addresses(cx, op, left, right, pos)
    elif op == t.PLUS or op == t.MINUS:
        return offset(cx, op, left, right, pos)
    return refuse(cx, op, left, right, pos)


def comma(cx: Context, left: Operand, right: Operand, pos: int) -> Operand:
    if left.value is ERROR or right.value is ERROR:
        return INVALID
    if is_opaque(left.value) or is_opaque(right.value):
        return refuse_opaque(cx, t.COMMA, left if is_opaque(left.value) else right, pos)
    result = combined(right.value, left, right)
    if not result.flags:
        return result
    if isinstance(right, VectorConstant):
        return VectorConstant(result.type, result.flags, right.numbers)
    return Operand(result.type, result.flags | pointer_facts(right), right.number)


def refuse(cx: Context, op: int, left: Operand, right: Operand, pos: int, why: str = "") -> Operand:
    message = f"cannot apply '{t.SPELLING[op]}' to {value_type(left)} and {value_type(right)}{why}"
    return cx.fail(INVALID_OPERANDS, pos, message)


def refuse_opaque(cx: Context, op: int, operand: Operand, pos: int) -> Operand:
    advice = ": use the atomic functions" if isinstance(operand.value, Atomic) else ""
    rule = INVALID_BLOCK if isinstance(operand.value, Pointer) else OPAQUE_TYPE
    return cx.fail(rule, pos, f"cannot apply '{t.SPELLING[op]}' to {value_type(operand)}{advice}")


def refuse_floats(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    why = ": it takes integers" if needs_integers(op) else " before OpenCL C 1.2"
    return refuse(cx, op, left, right, pos, f"{why}; use fmod" if op == t.PERCENT else why)


def takes_floats(cx: Context, op: int) -> bool:
    return cx.target.version >= 120 if op == t.AND or op == t.OR or op == t.BANG else not needs_integers(op)


def on_numbers(cx: Context, op: int, left: Operand, right: Operand, x: Scalar, y: Scalar, pos: int) -> Operand:
    floating = x.floating or y.floating
    if floating and not takes_floats(cx, op):
        return refuse_floats(cx, op, left, right, pos)
    within = promote(x) if op == t.SHL or op == t.SHR else common_type(x, y)
    type = INT if op >= t.LESS else within
    if not left.flags & KNOWN:
        return rvalue(type)
    m, n = left.number, right.number
    flags = KNOWN | (FOLDED if floating else (left.flags | right.flags) & FOLDED)
    logical = op == t.AND or op == t.OR
    if logical and m is not None and bool(m) == (op == t.OR):
        return Operand(INT, flags if right.flags & KNOWN else flags | FOLDED, int(op == t.OR))
    if not right.flags & KNOWN:
        return rvalue(type)
    if m is None or n is None:
        if (left.flags | right.flags) & NOT_NULL:
            if logical:
                return on_numbers(cx, op, tested(left), tested(right), x, y, pos)
            # A linker can add to an address, and nothing else.
            moved = (op == t.PLUS or op == t.MINUS) and not right.flags & NOT_NULL
            moved = moved or (op == t.PLUS and not left.flags & NOT_NULL)
            return Operand(type, flags | NOT_NULL) if moved and not floating else rvalue(type)
        decided = logical and n is not None and bool(n) == (op == t.OR)
        return Operand(type, flags, int(op == t.OR) if decided else None)
    number = int(bool(n)) if logical else folding.binary(op, m, n, within)
    return rvalue(type) if number is None else Operand(type, flags, number)


def on_vectors(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    a, b = left.value, right.value
    if (is_floating(element_of(a)) or is_floating(element_of(b))) and not takes_floats(cx, op):
        return refuse_floats(cx, op, left, right, pos)
    if op == t.SHL or op == t.SHR:
        if isinstance(a, Vector) and (b.length == a.length if isinstance(b, Vector) else is_integer(b)):
            return vectors.combined(op, left, right, a)
        return refuse(cx, op, left, right, pos, ": a vector count needs a vector of its length" * isinstance(b, Vector))
    vector = vectors.common_vector(cx, left, right, pos, t.SPELLING[op])
    if vector is None:
        return INVALID
    return vectors.combined(op, left, right, vector)


def compare_addresses(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    a, b = left.value, right.value
    null = is_null(left) or is_null(right)
    if isinstance(a, Pointer) and isinstance(b, Pointer):
        if not null and not overlap(a.pointee.space, b.pointee.space):
            return refuse_spaces(cx, t.SPELLING[op], left, right, pos)
    elif a is QUEUE or b is QUEUE or a is CLK_EVENT:
        if a is not b and (a is CLK_EVENT or not null):
            return refuse(cx, op, left, right, pos)
    elif not ((isinstance(a, Pointer) and is_integer(b)) or (isinstance(b, Pointer) and is_integer(a))):
        return refuse(cx, op, left, right, pos)
    for ours, theirs in ((left, right), (right, left)):
        if isinstance(ours.value, Pointer) and tested(ours).number == 1 and (null or theirs.number is not None):
            # Of a real address, all that is known before it is linked is that it is not null.
            decided = null and (op == t.EQUAL or op == t.NOT_EQUAL)
            return Operand(INT, KNOWN | FOLDED, int(op == t.NOT_EQUAL)) if decided else rvalue(INT)
    if (left.flags & ZERO or is_null(left)) and (right.flags & ZERO or is_null(right)):
        return Operand(INT, KNOWN | FOLDED, folding.compare(op, False, True, False))
    return combined(INT, left, right)


def refuse_spaces(cx: Context, op: str, left: Operand, right: Operand, pos: int) -> Operand:
    message = f"cannot apply '{op}' to {value_type(left)} and {value_type(right)}: their address spaces differ"
    return cx.fail(ADDRESS_SPACE_MISMATCH, pos, message)


def offset(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    swapped = op == t.PLUS and isinstance(right.value, Pointer)
    a, b = (right if swapped else left).value, (left if swapped else right).value
    if not isinstance(a, Pointer):
        return refuse(cx, op, left, right, pos)
    if is_integer(b):
        if not can_step(cx, a, pos):
            return INVALID
        result = combined(a, left, right)
        return Operand(a, result.flags | NOT_NULL) if result.flags and is_linked(right if swapped else left) else result
    if op == t.PLUS or not isinstance(b, Pointer) or not compatible(a.pointee.bare, b.pointee.bare):
        return refuse(cx, op, left, right, pos)
    if not overlap(a.pointee.space, b.pointee.space):
        return refuse_spaces(cx, "-", left, right, pos)
    return combined(cx.library.ptrdiff_t, left, right) if can_step(cx, a, pos) else INVALID


def can_step(cx: Context, pointer: Pointer, pos: int) -> bool:
    pointee = pointer.pointee.bare
    if pointee is VOID or is_complete(pointee):
        return True
    cx.report(INCOMPLETE_TYPE, pos, f"cannot step through {quoted(pointer.pointee)}: its size is not known")
    return False


# Assignment


def assign(cx: Context, op: int, left: Operand, right: Operand, pos: int) -> Operand:
    to = left.type.bare
    if to is ERROR or right.value is ERROR:
        return INVALID
    if not isinstance(to, Scalar):
        if is_opaque(to) or isinstance(to, Atomic):
            return refuse_opaque(cx, op, left, pos)
    elif to is HALF and not cx.half:
        return cx.refuse_half(pos, "storing a half", "; without it, use vstore_half")
    if is_opaque(right.value) or isinstance(right.value, Atomic):
        return refuse_opaque(cx, op, right, pos)
    if op != t.ASSIGN:
        right = binary(cx, t.compounded(op), left, right, pos)
    if right.value is ERROR or not is_modifiable(cx, left, pos):
        return INVALID
    problem = conversions.obstacle(right, to, False)
    if problem:
        conversions.refuse(cx, problem, right, left.type, pos, "the assignment")
    return rvalue(to)


def is_modifiable(cx: Context, operand: Operand, pos: int) -> bool:
    type = operand.type
    bare = type.bare
    if not operand.flags & LVALUE:
        why = "the result of an operation: it is not a variable"
    elif type.space == CONSTANT:
        why = "what is in the constant address space"
    elif type.qualifiers & CONST:
        why = f"a const {quoted(type)}"
    elif operand.flags & REPEATED:
        why = "components of which one is named twice"
    elif isinstance(bare, Scalar):
        return True
    elif isinstance(bare, Array):
        why = "an array as a whole"
    elif not is_complete(bare):
        why = f"{quoted(type)}, which is incomplete"
    elif isinstance(bare, Record) and has_const_member(bare):
        why = f"{quoted(type)} as a whole: it has a const member"
    else:
        return True
    cx.report(NOT_ASSIGNABLE, pos, f"cannot change {why}")
    return False


def has_const_member(record: Record) -> bool:
    records, seen = [record], {record}
    while records:
        for field in records.pop().fields:
            inner = field.type.bare
            if field.type.qualifiers & CONST:
                return True
            if isinstance(inner, Record) and inner not in seen:
                seen.add(inner)
                records.append(inner)
    return False


# Unary operators


def unary(cx: Context, op: int, operand: Operand, pos: int) -> Operand:
    type = operand.value
    if type is ERROR:
        return INVALID
    if is_opaque(type) or (isinstance(type, Atomic) and op != t.AMP):
        return refuse_opaque(cx, op, operand, pos)
    if op == t.AMP:
        return address(cx, operand, pos)
    if op == t.STAR:
        if isinstance(type, Pointer):
            return pointee(operand, type, is_known(operand))
    elif op == t.INCREMENT or op == t.DECREMENT:
        if isinstance(type, Pointer) and not can_step(cx, type, pos):
            return INVALID
        if is_scalar(type) or (isinstance(type, Vector) and not type.element.floating):
            return rvalue(type) if is_modifiable(cx, operand, pos) else INVALID
    elif not is_floating(element_of(type)) or (op != t.TILDE and (op != t.BANG or takes_floats(cx, op))):
        scalar = arithmetic(type)
        if scalar is not None:
            return on_number(op, tested(operand) if op == t.BANG else operand, promote(scalar))
        if isinstance(type, Vector):
            return vectors.negated(op, operand, type)
        if op == t.BANG and isinstance(type, Pointer):
            return on_number(op, tested(operand), INT)
    return cx.fail(INVALID_OPERANDS, pos, f"cannot apply '{t.SPELLING[op]}' to {value_type(operand)}")


def on_number(op: int, operand: Operand, within: Scalar) -> Operand:
    type = INT if op == t.BANG else within
    if operand.flags & NOT_NULL:
        return Operand(type, KNOWN | FOLDED | NOT_NULL) if op == t.PLUS else rvalue(type)
    if not operand.flags & KNOWN:
        return rvalue(type)
    number = None if operand.number is None else folding.unary(op, operand.number, within)
    return Operand(type, KNOWN | (FOLDED if within.floating else operand.flags & FOLDED), number)


def address(cx: Context, operand: Operand, pos: int) -> Operand:
    if operand.flags & COMPONENT:
        return cx.fail(NOT_ASSIGNABLE, pos, "a vector's component has no address")
    if not operand.flags & LVALUE:
        return cx.fail(NOT_ASSIGNABLE, pos, "the result of an operation has no address")
    pointer = pointer_to(operand.type)
    if not operand.flags & STATIC:
        return rvalue(pointer)
    return Operand(pointer, KNOWN | FOLDED | (0 if operand.flags & UNANCHORED else NOT_NULL))


def pointee(operand: Operand, pointer: Pointer, fixed: bool) -> Operand:
    """What `operand` points to. `fixed` says that the address is constant."""
    if not fixed:
        return lvalue(pointer.pointee)
    contents = operand.flags & KNOWN if isinstance(operand.type.bare, Array) else 0
    return Operand(pointer.pointee, LVALUE | STATIC | FOLDED | contents | (0 if is_linked(operand) else UNANCHORED))


# The conditional operator


def conditional(cx: Context, test: Operand, then: Operand, otherwise: Operand, pos: int) -> Operand:
    condition = test.value
    if condition is ERROR or then.value is ERROR or otherwise.value is ERROR:
        return INVALID
    if is_floating(element_of(condition)):
        message = f"the condition of '?:' cannot be {value_type(test)}: compare it with 0"
        return cx.fail(INVALID_OPERANDS, pos, message)
    if isinstance(condition, Vector):
        type = selected_type(cx, condition, then, otherwise, pos)
    elif is_scalar(condition):
        type = merged_type(cx, then, otherwise, pos)
    else:
        return cx.fail(INVALID_OPERANDS, pos, f"the condition of '?:' cannot be {value_type(test)}")
    if type is ERROR:
        return INVALID
    if not is_known(test) or isinstance(condition, Vector):
        return rvalue(type)
    test = tested(test)
    if test.number is None:
        return combined(type, then, otherwise)
    chosen = then if test.number else otherwise
    if not is_known(chosen):
        return rvalue(type)
    if isinstance(type, Vector):
        return vectors.constant(type, KNOWN | FOLDED, vectors.numbers_of(chosen, type))
    exact = then.flags & otherwise.flags & KNOWN and not (test.flags | then.flags | otherwise.flags) & FOLDED
    scalar = arithmetic(type)
    number = None if scalar is None or chosen.number is None else folding.convert(chosen.number, scalar)
    return Operand(type, KNOWN if exact else KNOWN | FOLDED | pointer_facts(chosen), number)


def selected_type(cx: Context, condition: Vector, then: Operand, otherwise: Operand, pos: int) -> Type:
    """With a vector condition the choice is made for each component, and nothing is promoted."""
    x, y = arithmetic(then.value), arithmetic(otherwise.value)
    if x is not None and y is not None:
        type: Type = vector_of(higher(x, y), condition.length)
    else:
        type = merged_type(cx, then, otherwise, pos)
    fits = isinstance(type, Vector) and type.length == condition.length and type.element.size == condition.element.size
    if not fits and type is not ERROR:
        message = f"a '{condition}' condition cannot select '{type}': the number and size of components must match"
        return cx.fail(INVALID_OPERANDS, pos, message).type
    return type


def merged_type(cx: Context, then: Operand, otherwise: Operand, pos: int) -> Type:
    a, b = then.value, otherwise.value
    x, y = arithmetic(a), arithmetic(b)
    if x is not None and y is not None:
        return common_type(x, y)
    if isinstance(a, Vector) or isinstance(b, Vector):
        return vectors.common_vector(cx, then, otherwise, pos, "?:") or ERROR
    if a is VOID or b is VOID:
        return VOID
    if (isinstance(a, Pointer) and a.block) or (isinstance(b, Pointer) and b.block):
        return cx.fail(INVALID_BLOCK, pos, "'?:' cannot choose between blocks").type
    if isinstance(a, Pointer) and (is_null(otherwise) or is_integer(b)):
        return a
    if isinstance(b, Pointer) and (is_null(then) or is_integer(a)):
        return b
    if isinstance(a, Pointer) and isinstance(b, Pointer):
        p, q = a.pointee, b.pointee
        # Clang checks the address spaces unless one side points to void.
        if not overlap(p.space, q.space) and p.bare is not VOID and q.bare is not VOID:
            return refuse_spaces(cx, "?:", then, otherwise, pos).type
        space = p.space if p.bare is VOID or (q.bare is not VOID and includes(p.space, q.space)) else q.space
        base = unqualified(p) if compatible(p.bare, q.bare) else VOID
        return pointer_to(qualify(base, p.qualifiers | q.qualifiers, space))
    if same(a, b):
        return a
    return cx.fail(
        INVALID_OPERANDS, pos, f"'?:' cannot choose between {value_type(then)} and {value_type(otherwise)}"
    ).type
