"""Operators: those of classes, found by overload resolution, and the built-in ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oclsema.cxx import lookup
from oclsema.cxx.context import CALL_RESOLVED, CALL_UNRESOLVED, Unit
from oclsema.cxx.declare import classes, specials
from oclsema.cxx.express import calls, casts, constants, conversions, expressions, initialization, members, overloads
from oclsema.cxx.symbols import Braced, Family, FunctionValue, Overloaded, Routine
from oclsema.cxx.types import (
    NULLPTR,
    XVALUE,
    Class,
    Enumeration,
    Foreign,
    MemberPointer,
    decayed,
    doubt_among,
    is_vague,
    may_be_known,
    qualified,
    referent,
    result_of,
    shown,
    unknown,
    unknown_from,
)
from oclsema.diagnostics.catalog.values import INVALID_OPERANDS, NOT_ASSIGNABLE
from oclsema.model.operand import KNOWN, LVALUE, NULL, STATIC, Operand, lvalue, rvalue
from oclsema.model.symbols import NOWHERE
from oclsema.model.types import (
    BOOL,
    CONST,
    DEPENDENT,
    ERROR,
    INT,
    LONG,
    UNMODELLED,
    VOID,
    Array,
    Pointer,
    Scalar,
    Signature,
    Type,
    pointer_to,
    same,
)
from oclsema.overload import HOST_DEVICE
from oclsema.preprocess import tokens as t
from oclsema.sema import folding
from oclsema.sema.arithmetic import arithmetic, common_type, promote
from oclsema.syntax.nodes import Binary, Conditional, Expr

if TYPE_CHECKING:
    from oclsema.cxx.express.overloads import Option


def is_user_type(type: Type) -> bool:
    return isinstance(type, (Class, Enumeration))


def overloaded(
    cx: Unit, node: Expr, symbol: str, operands: list[Operand], members_only: bool = False
) -> Operand | None:
    """The result, if a function implements the operator. If a conversion makes it built in, `operands` are replaced."""
    vague = doubt_among([operand.value for operand in operands])
    if vague is DEPENDENT or vague is ERROR:
        return unknown(vague)
    options = candidates(cx, "operator" + symbol, operands, members_only, node.pos)
    always_built_in = symbol == "," or (symbol == "&" and len(operands) == 1)
    native = None if always_built_in or symbol == "=" else as_built_in(cx, symbol, operands)
    if native is not None:
        options.append(overloads.option(cx, native, None, None, operands, node.pos))
        options[-1].preference = HOST_DEVICE
    if not any(each.fits() for each in options) and (
        always_built_in or symbol in ("&&", "||", "!") or not any(isinstance(each.value, Class) for each in operands)
    ):
        return None
    best = overloads.decide(options).best
    if best is None or (best.unsure and best.preference < HOST_DEVICE):
        return undecided(cx, node.pos, symbol, options, operands)
    if best.routine is native:
        return convert_operands(cx, node.pos, symbol, best, operands)
    member = best.routine.method
    cx.count_call(node.pos, CALL_RESOLVED)
    result = calls.invoke(cx, node, best, operands[1:] if member else operands, operands[0] if member else None)
    return unknown(UNMODELLED) if best.unsure and not member else result


def candidates(cx: Unit, name: str, operands: list[Operand], members_only: bool, pos: int) -> list[Option]:
    first = operands[0]
    if isinstance(first.value, Class) and name == "operator=":
        specials.declare_implicit(cx, first.value)
    own = members.member_symbol(cx, first, name, pos)
    methods = own.routines if isinstance(own, Family) else []
    options = [overloads.option(cx, each, None, first, operands[1:], pos) for each in methods]
    classless = not any(isinstance(operand.value, Class) for operand in operands)
    for routine in [] if members_only else free_operators(cx, name, operands, pos):
        if not classless or takes_enumeration(routine):
            options.append(overloads.option(cx, routine, None, None, operands, pos))
    return options


def convert_operands(cx: Unit, pos: int, symbol: str, native: Option, operands: list[Operand]) -> Operand | None:
    """Replace the classes among the operands by what the built-in operator takes."""
    for index, route in enumerate(native.routes):
        if route.through is not None:
            wanted = native.routine.signature.parameters[index]
            operands[index] = conversions.follow(cx, route, operands[index], wanted, pos)
            changed = index == 0 and symbol[-1] == "=" and symbol not in ("==", "!=", "<=", ">=")
            if changed or not isinstance(operands[index].value, (Scalar, Pointer, Enumeration)):
                return unknown(UNMODELLED)
    return unknown(UNMODELLED) if any(isinstance(operand.value, Class) for operand in operands) else None


def undecided(cx: Unit, pos: int, symbol: str, options: list[Option], operands: list[Operand]) -> Operand:
    """No function was chosen for an operator. That is an error only if we know all of them."""
    types = [operand.value for operand in operands]
    fitting = [each for each in options if each.fits()]
    partial = any(isinstance(type, Class) and type.partial for type in types)
    if doubt_among(types) is None and not partial and "operator" not in cx.skipped_names:
        if overloads.refuse(cx, pos, options):
            return unknown(ERROR)
        convertible = any(isinstance(type, Class) and conversions.conversion_functions(cx, type) for type in types)
        rewritten = cx.standard >= 20 and symbol in ("==", "!=", "<", ">", "<=", ">=")
        if not fitting and not convertible and not rewritten:
            cx.count_call(pos, CALL_UNRESOLVED, f"no 'operator{symbol}' that was read fits")
            return invalid(cx, pos, symbol, operands)
    usable = fitting and all(each.preference >= HOST_DEVICE and each.routine.pos < 0 for each in fitting)
    cx.count_call(pos, CALL_RESOLVED if usable else CALL_UNRESOLVED, f"which 'operator{symbol}' is called is not known")
    return unknown(UNMODELLED)


def free_operators(cx: Unit, name: str, operands: list[Operand], pos: int) -> list[Routine]:
    """A member of the enclosing class does not hide them."""
    frame = cx.frame
    scope = frame.scope
    symbol = lookup.find(cx, name, pos)
    if not isinstance(symbol, Family) or symbol.routines[0].owner is not None:
        frame.scope = scope.namespace()
        symbol = lookup.find(cx, name, pos)
        frame.scope = scope
    return lookup.by_arguments(cx, name, operands, symbol.routines if isinstance(symbol, Family) else [])


def takes_enumeration(routine: Routine) -> bool:
    types = [referent(parameter).bare for parameter in routine.signature.parameters]
    return any(isinstance(type, Enumeration) or (is_vague(type) and not isinstance(type, Class)) for type in types)


def as_built_in(cx: Unit, symbol: str, operands: list[Operand]) -> Routine | None:
    """A stand-in for the built-in operator, if every class among the operands converts to a type that has one."""
    types: list[Type] = []
    for operand in operands:
        value = operand.value
        if isinstance(value, Class):
            logical = symbol in ("&&", "||", "!")
            offered = [
                each
                for each in conversions.conversion_functions(cx, value)
                if each.template is None and not each.explicit
            ]
            results = [decayed(referent(each.signature.result)).bare for each in offered]
            results = [result for result in results if isinstance(result, (Scalar, Pointer, Enumeration))]
            matching = [result for result in results if any(result is other.value for other in operands)]
            if not results or logical:
                return None
            value = (matching or results)[0]
        elif isinstance(value, Enumeration):
            if value.scoped:
                return None
            value = promote(value.underlying)
        types.append(value)
    return Routine("", Signature(VOID, types), NOWHERE, cx.globals)


def invalid(cx: Unit, pos: int, symbol: str, operands: list[Operand]) -> Operand:
    vague = doubt_among([operand.value for operand in operands])
    if vague is None and not any(isinstance(operand, Overloaded) for operand in operands):
        listed = " and ".join([shown(operand.type) for operand in operands])
        cx.error(INVALID_OPERANDS, pos, f"there is no operator '{symbol}' for {listed}")
    return unknown(vague or ERROR)


def check_chain(cx: Unit, node: Binary) -> Operand:
    """`a + b + ...` leans left, so it is walked in a loop."""
    chain = [node]
    first = node.left
    while isinstance(first, Binary):
        chain.append(first)
        first = first.left
    left = expressions.check(cx, first)
    while chain:
        link = chain.pop()
        decided = left.number is not None and (
            (link.op == t.AND and not left.number) or (link.op == t.OR and bool(left.number))
        )
        right = expressions.check_untaken(cx, link.right) if decided else expressions.check(cx, link.right)
        left = apply_binary(cx, link, link.op, left, right)
        expressions.record(cx, link, left)
    return left


def apply_binary(cx: Unit, node: Expr, op: int, left: Operand, right: Operand) -> Operand:
    a, b = left.value, right.value
    if not isinstance(a, Scalar) or not isinstance(b, Scalar):
        if is_vague(a) or is_vague(b):
            return right if op == t.COMMA and not cx.frame.unevaluated else unknown_from(a, b)
        if op != t.DOT_STAR and (is_user_type(a) or is_user_type(b)):
            operands = [left, right]
            result = overloaded(cx, node, t.SPELLING[op], operands)
            if result is not None:
                return result
            left, right = operands[0], operands[1]
    return built_in_binary(cx, node.pos, op, left, right)


def built_in_binary(cx: Unit, pos: int, op: int, left: Operand, right: Operand) -> Operand:
    if op == t.COMMA:
        return right
    known = KNOWN if may_be_known(left) and may_be_known(right) else 0
    if op == t.AND or op == t.OR:
        first, second = conversions.to_bool(cx, left, pos).number, conversions.to_bool(cx, right, pos).number
        if first is not None:
            return Operand(BOOL, KNOWN, first) if bool(first) == (op == t.OR) else Operand(BOOL, known, second)
        return result_of(BOOL, known)
    a, b = arithmetic(left.value), arithmetic(right.value)
    compares = t.LESS <= op <= t.NOT_EQUAL
    if a is not None and b is not None and op <= t.NOT_EQUAL:
        if (a.floating or b.floating) and (op == t.PERCENT or t.SHL <= op <= t.PIPE):
            return invalid(cx, pos, t.SPELLING[op], [left, right])
        type = promote(a) if op == t.SHL or op == t.SHR else common_type(a, b)
        if left.number is None or right.number is None:
            return result_of(BOOL if compares else type, known)
        return Operand(BOOL if compares else type, KNOWN, folding.binary(op, left.number, right.number, type))
    x, y = left.value, right.value
    if compares and all(is_comparable(each) for each in (left, right)):
        return result_of(BOOL, known)
    if isinstance(x, Pointer) and b is not None and not b.floating and (op == t.PLUS or op == t.MINUS):
        return result_of(x, known)
    if isinstance(y, Pointer) and a is not None and not a.floating and op == t.PLUS:
        return result_of(y, known)
    if isinstance(x, Pointer) and isinstance(y, Pointer) and op == t.MINUS:
        return result_of(LONG, known)
    if isinstance(y, MemberPointer) and (op == t.DOT_STAR or op == t.ARROW_STAR):
        return lvalue(y.member)
    return unknown(UNMODELLED) if op == t.SPACESHIP else invalid(cx, pos, t.SPELLING[op], [left, right])


def is_comparable(operand: Operand) -> bool:
    value = operand.value
    return isinstance(value, (Pointer, MemberPointer, Signature)) or value is NULLPTR or bool(operand.flags & NULL)


def apply_assign(cx: Unit, node: Expr, op: int, left: Operand, right: Operand) -> Operand:
    a, b = left.value, right.value
    if isinstance(a, Foreign) and op != t.ASSIGN:
        initialization.use_foreign(cx, a, node.pos)
    if is_vague(a):
        constants.store(cx, left, None)
        return unknown_from(a)
    if isinstance(a, Class) and op == t.ASSIGN:
        classes.complete(cx, a, node.pos)
        written = lookup.in_class(cx, a, "operator=")
        if a.plain and (b is a or is_vague(b)) and (written is None or (b is a and not left.type.qualifiers)):
            if left.type.qualifiers & CONST:
                require_assignable(cx, node.pos, left)
            return lvalue(left.type)
    if isinstance(a, Class) or (op != t.ASSIGN and (isinstance(a, Enumeration) or is_user_type(b))):
        operands = [left, right]
        result = overloaded(cx, node, t.SPELLING[op], operands, op == t.ASSIGN)
        if result is not None:
            return result
        left, right = operands[0], operands[1]
    require_assignable(cx, node.pos, left)
    if op != t.ASSIGN and not is_vague(right.value):
        right = built_in_binary(cx, node.pos, t.compounded(op), left, right)
        right = casts.convert(cx, right, left.type, node.pos)
    elif op == t.ASSIGN and not isinstance(left.type.bare, Array):
        right = conversions.coerce(cx, right, left.value, node.pos)
    return constants.store(cx, left, right.number)


def require_assignable(cx: Unit, pos: int, operand: Operand) -> None:
    if operand.type.qualifiers & CONST:
        cx.error(NOT_ASSIGNABLE, pos, f"cannot change this: its type is {shown(operand.type)}")
    elif not operand.flags & LVALUE or isinstance(operand.type.bare, (Array, Signature)):
        cx.error(NOT_ASSIGNABLE, pos, "this cannot be assigned to")


def apply_unary(cx: Unit, node: Expr, op: int, operand: Operand, postfix: bool = False) -> Operand:
    value, pos = operand.value, node.pos
    if is_vague(value):
        if op == t.INCREMENT or op == t.DECREMENT:
            constants.store(cx, operand, None)
        return Operand(pointer_to(operand.type), KNOWN) if op == t.AMP else unknown_from(value)
    if is_user_type(value):
        operands = [operand, Operand(INT, KNOWN, 0)] if postfix else [operand]
        result = overloaded(cx, node, t.SPELLING[op], operands)
        if result is not None:
            return result
        if operands[0] is not operand and (op == t.INCREMENT or op == t.DECREMENT):
            return unknown(UNMODELLED)
        operand = operands[0]
        value = operand.value
    if op == t.AMP:
        return address_of(cx, operand, pos)
    if op == t.BANG:
        truth = conversions.to_bool(cx, operand, pos)
        return Operand(BOOL, truth.flags & KNOWN, None if truth.number is None else int(not truth.number))
    if op == t.STAR and isinstance(value, (Pointer, Signature)):
        if isinstance(value, Signature) or isinstance(operand, FunctionValue):
            return operand
        return (
            Operand(value.pointee, LVALUE | STATIC | KNOWN)
            if may_be_known(operand) and value.pointee.qualifiers & CONST
            else lvalue(value.pointee)
        )
    scalar = arithmetic(value)
    if (op == t.INCREMENT or op == t.DECREMENT) and (scalar is not None or isinstance(value, Pointer)):
        require_assignable(cx, pos, operand)
        old = operand.number
        stepped = (
            None if old is None or scalar is None else folding.convert(old + (1 if op == t.INCREMENT else -1), scalar)
        )
        changed = constants.store(cx, operand, stepped)
        return Operand(value, operand.flags & KNOWN, old) if postfix else changed
    if op == t.PLUS and isinstance(value, (Pointer, Signature)):
        return result_of(decayed(operand.type), operand.flags & KNOWN)
    if scalar is None or op == t.STAR or (op == t.TILDE and scalar.floating):
        return invalid(cx, pos, t.SPELLING[op], [operand])
    type = promote(scalar)
    if operand.number is None:
        return result_of(type, operand.flags & KNOWN)
    return Operand(type, KNOWN, folding.unary(op, operand.number, type))


def address_of(cx: Unit, operand: Operand, pos: int) -> Operand:
    if isinstance(operand, Overloaded):
        return operand
    if isinstance(operand, FunctionValue):
        return FunctionValue(pointer_to(operand.type), operand.routine)
    if cx.frame.values is not None:
        cx.frame.failure = "addresses are not followed"
    if not operand.flags & LVALUE:
        cx.error(INVALID_OPERANDS, pos, "a temporary value has no address")
    return result_of(pointer_to(operand.type), KNOWN if operand.flags & STATIC else 0)


def apply_index(cx: Unit, node: Expr, base: Operand, index: Operand) -> Operand:
    value = base.value
    if isinstance(value, Foreign):
        initialization.use_foreign(cx, value, node.pos)
    if is_vague(value):
        return unknown_from(value)
    if isinstance(value, Class):
        operands = [base, index]
        result = overloaded(cx, node, "[]", operands, True)
        if result is not None:
            return result
        base, index = operands[0], operands[1]
    elif isinstance(index.value, Class) and not index.value.dependent:
        index = conversions.try_convert(cx, index, LONG, node.pos) or unknown(UNMODELLED)
    if isinstance(index.value, Pointer):
        base, index = index, base
    pointer, scalar = base.value, arithmetic(index.value)
    if not isinstance(pointer, Pointer) or (scalar.floating if scalar is not None else not is_vague(index.value)):
        return invalid(cx, node.pos, "[]", [base, index])
    flags = base.flags & (KNOWN | STATIC) if index.flags & KNOWN else 0
    return Operand(pointer.pointee, flags | LVALUE) if flags else lvalue(pointer.pointee)


def check_conditional(cx: Unit, node: Conditional) -> Operand:
    tested = expressions.check(cx, node.condition)
    truth = conversions.to_bool(cx, tested, node.pos)
    taken = truth.number
    if taken is None and cx.frame.values is not None:
        cx.frame.failure = "a condition is not known"
        return unknown(UNMODELLED)
    a = (
        tested
        if node.then is None
        else expressions.check(cx, node.then)
        if taken
        else expressions.check_untaken(cx, node.then)
    )
    b = expressions.check(cx, node.otherwise) if taken == 0 else expressions.check_untaken(cx, node.otherwise)
    chosen = None if taken is None else a if taken else b
    arms = [a, b] if chosen is None else [chosen]
    known = KNOWN if truth.flags & KNOWN and all(may_be_known(arm) for arm in arms) else 0
    result = common(cx, a, b, node.pos)
    scalar = arithmetic(result.value)
    if chosen is not None and chosen.number is not None and scalar is not None:
        return Operand(result.value, KNOWN, folding.convert(chosen.number, scalar))
    return Operand(result.type, result.flags | known) if known else result


def common(cx: Unit, a: Operand, b: Operand, pos: int) -> Operand:
    """The type and kind of value that the two arms of `?:` come to."""
    x, y = a.value, b.value
    if is_vague(x) or is_vague(y):
        return unknown_from(x, y)
    if same(a.type.bare, b.type.bare) and not isinstance(a, (Overloaded, Braced)):
        category = a.flags & b.flags & (LVALUE | XVALUE)
        return Operand(qualified(a.type, b.type.qualifiers), category) if category else rvalue(decayed(a.type))
    if x is VOID or y is VOID:
        return rvalue(y if x is VOID else x)
    first, second = arithmetic(x), arithmetic(y)
    if first is not None and second is not None:
        return rvalue(common_type(first, second))
    for source, target in ((a, decayed(b.type)), (b, decayed(a.type))):
        route = conversions.convert(cx, source, target)
        back = conversions.convert(cx, b if source is a else a, decayed(source.type))
        if route is not None and not route.unsure and (back is None or route.through is None):
            conversions.follow(cx, route, source, target, pos)
            return rvalue(target)
    return unknown(UNMODELLED)
