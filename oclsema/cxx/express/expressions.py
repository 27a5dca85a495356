"""The walk over an expression, with its names and literals."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import lookup
from oclsema.cxx import nodes as n
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, statements, variables
from oclsema.cxx.express import allocation, calls, casts, initialization, lambdas, members, operators, queries
from oclsema.cxx.symbols import (
    BLOCK,
    Braced,
    Family,
    FunctionValue,
    Held,
    Namespace,
    Object,
    Overloaded,
    PackOf,
    Routine,
    Scope,
    Template,
    TypeValue,
)
from oclsema.cxx.template import arguments, instances, packs
from oclsema.cxx.types import (
    BRACED,
    CHAR8,
    CHAR16,
    CHAR32,
    NULLPTR,
    WCHAR,
    MemberPointer,
    decayed,
    doubt_among,
    is_vague,
    may_be_known,
    qualified,
    result_of,
    unknown,
    unknown_from,
)
from oclsema.diagnostics.catalog.values import INVALID_LITERAL, INVALID_OPERANDS
from oclsema.model.operand import KNOWN, LVALUE, NULL, STATIC, Operand, rvalue
from oclsema.model.symbols import Symbol, Typedef
from oclsema.model.types import (
    BOOL,
    CHAR,
    CONST,
    DEPENDENT,
    ERROR,
    LONG,
    LONG_DOUBLE,
    ULONG_LONG,
    UNMODELLED,
    VOID,
    Array,
    Type,
    pointer_to,
)
from oclsema.preprocess import tokens as t
from oclsema.sema import literals
from oclsema.syntax import nodes as c
from oclsema.syntax.nodes import Expr, Name, Node

WORDS: Final = {
    "true": Operand(BOOL, KNOWN, 1),
    "false": Operand(BOOL, KNOWN, 0),
    "nullptr": Operand(NULLPTR, KNOWN),
    "__null": Operand(LONG, KNOWN | NULL, 0),
}
FUNCTION_NAMES: Final = frozenset({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"})
WIDE: Final[dict[str, Type]] = {"L": WCHAR, "u": CHAR16, "U": CHAR32}


def check(cx: Unit, node: Expr) -> Operand:
    if isinstance(node, c.Number):
        operand = cx.literals.get(node.text) or literal(cx, node, node.text)
    else:
        cx.descend(node.pos)
        operand = (
            settled(cx, node, designate(cx, node, False)) if isinstance(node, (Name, n.Access)) else compute(cx, node)
        )
        cx.depth -= 1
    record(cx, node, operand)
    return operand


def record(cx: Unit, node: Expr, operand: Operand) -> None:
    body = cx.frame.body
    if body is not None and 0 <= node.pos - body.start < len(body.operands):
        body.operands[node.pos - body.start] = operand


def compute(cx: Unit, node: Expr) -> Operand:
    if isinstance(node, c.Binary):
        return operators.check_chain(cx, node)
    if isinstance(node, c.Call):
        return calls.check(cx, node)
    if isinstance(node, c.Paren):
        return check(cx, node.inner)
    if isinstance(node, c.Index):
        return operators.apply_index(cx, node, check(cx, node.base), check(cx, node.index))
    if isinstance(node, c.Assign):
        right = check(cx, node.right)
        return operators.apply_assign(cx, node, node.op, check(cx, node.left), right)
    if isinstance(node, c.Unary):
        pointer = member_pointer(cx, node.operand) if node.op == t.AMP else None
        return pointer or operators.apply_unary(cx, node, node.op, check(cx, node.operand))
    if isinstance(node, c.Postfix):
        return operators.apply_unary(cx, node, node.op, check(cx, node.operand), True)
    if isinstance(node, n.Conversion):
        return casts.check(cx, node)
    if isinstance(node, c.Conditional):
        return operators.check_conditional(cx, node)
    if isinstance(node, c.String):
        return string(cx, node)
    if isinstance(node, c.Character):
        return cx.literals.get(node.text) or literal(cx, node, node.text)
    if isinstance(node, c.InitList):
        return braced(cx, node)
    if isinstance(node, c.Measure):
        return queries.measure(cx, node)
    if isinstance(node, c.Designated):
        return check(cx, node.value)
    return extension(cx, node) if isinstance(node, n.Extension) else unknown(UNMODELLED)


def extension(cx: Unit, node: n.Extension) -> Operand:
    if isinstance(node, n.Word):
        return this(cx, node.pos) if node.word == "this" else WORDS[node.word]
    if isinstance(node, n.Construct):
        type = building.specified(cx, node.spec)
        operands = initialization.operands_of(cx, node.initializer)
        return initialization.temporary(cx, type, operands, isinstance(node.initializer, n.Arguments), node.pos)
    if isinstance(node, n.Lambda):
        return lambdas.check(cx, node)
    if isinstance(node, n.Query):
        return queries.check(cx, node)
    if isinstance(node, n.Fold):
        return fold(cx, node)
    if isinstance(node, n.New):
        return allocation.check_new(cx, node)
    if isinstance(node, n.Delete):
        return allocation.check_delete(cx, node)
    if isinstance(node, n.Throw):
        if node.operand is not None:
            check(cx, node.operand)
        # Clang does not look again, in a template's instance, at a throw that has nothing to substitute.
        unchanged = node.operand is None or isinstance(node.operand, (c.Number, c.String, c.Character))
        if not unchanged or cx.frame.origin is None:
            cx.targets.used_feature(node.pos, "throw")
        return rvalue(VOID)
    if isinstance(node, n.Compound) and cx.frame.jumps is not None and cx.frame.values is None:
        block = statements.block(cx, cx.parser(node.pos + 1))
        last = block.items[-1] if block.items else None
        body = cx.frame.body
        return rvalue(decayed(body.operand(last).type) if isinstance(last, Expr) and body is not None else VOID)
    return unknown(UNMODELLED)


def check_node(cx: Unit, node: Node) -> Operand:
    assert isinstance(node, Expr)
    return check(cx, node)


def check_all(cx: Unit, nodes: list[Expr]) -> list[Operand]:
    """The operands of a list, with its packs expanded. One whose length is unknown gives one DEPENDENT operand."""
    operands: list[Operand] = []
    for node in nodes:
        if isinstance(node, n.Spread):
            operands += [
                unknown(DEPENDENT) if open else each for each, open in packs.expand(cx, node.pattern, check_node)
            ]
        else:
            operands.append(check(cx, node))
    return operands


def unevaluated(cx: Unit, node: Expr) -> Operand:
    outer = cx.enter(cx.frame.within(cx.frame.scope))
    cx.frame.unevaluated, cx.frame.folding, cx.frame.values = True, False, None
    operand = check(cx, node)
    cx.leave(outer)
    return operand


def check_untaken(cx: Unit, node: Expr) -> Operand:
    """An arm that a constant may rule out. It is still compiled, but to run it might never end."""
    frame = cx.frame
    if frame.values is not None:
        return unevaluated(cx, node)
    folding, frame.folding = frame.folding, False
    operand = check(cx, node)
    frame.folding = folding
    return operand


def note_scope(cx: Unit, node: Expr) -> None:
    function = cx.frame.function
    if function is not None and function.constexpr:
        function.scopes[node.pos] = cx.frame.scope


def literal(cx: Unit, node: Expr, text: str) -> Operand:
    try:
        operand = literals.number(text) if isinstance(node, c.Number) else literals.character(text)
    except ValueError as problem:
        # A suffix may be the user's or the library's.
        suffix = text.lstrip("0123456789.'").lower()
        if "_" in text and isinstance(node, c.Number):
            return user_number(cx, node)
        if "_" in text or suffix in ("h", "min", "s", "ms", "us", "ns", "i", "if", "il", "z", "uz", "bf16", "q"):
            return unknown(UNMODELLED)
        cx.report(INVALID_LITERAL, node.pos, str(problem))
        return unknown(ERROR)
    if text[0] in WIDE and text[1] == "'":
        operand = Operand(WIDE[text[0]], KNOWN, operand.number)
    elif isinstance(node, c.Number) and isinstance(operand.number, int) and operand.number == 0:
        operand = Operand(operand.type, KNOWN | NULL, 0)
    cx.literals[text] = operand
    return operand


def user_number(cx: Unit, node: c.Number) -> Operand:
    start = node.text.index("_")
    try:
        value = literals.number(node.text[:start]).number
    except ValueError:
        value = None
    family = lookup.find(cx, 'operator""' + node.text[start:], node.pos)
    type = LONG_DOUBLE if isinstance(value, float) else ULONG_LONG
    found = family.routines if isinstance(family, Family) and value is not None else []
    cooked = [each for each in found if [parameter.bare for parameter in each.signature.parameters] == [type]]
    return calls.implied(cx, cooked, None, [Operand(type, KNOWN, value)], node.pos)


def string(cx: Unit, node: c.String) -> Operand:
    if not node.parts[-1].endswith('"'):
        return unknown(UNMODELLED)
    try:
        length = len(literals.string(node.parts)[1])
    except ValueError as problem:
        cx.report(INVALID_LITERAL, node.pos, str(problem))
        return unknown(ERROR)
    element: Type = CHAR
    for part in node.parts:
        element = (CHAR8 if cx.standard >= 20 else CHAR) if part.startswith("u8") else WIDE.get(part[0], element)
    return Operand(Array(qualified(element, CONST), length + 1), LVALUE | KNOWN | STATIC)


def braced(cx: Unit, node: c.InitList) -> Operand:
    items = check_all(cx, node.items)
    designators: list[str] = []
    for item in node.items:
        path = item.designators if isinstance(item, c.Designated) else []
        designators.append("" if not path else path[0].name if len(path) == 1 and path[0].name else "?")
    return Braced(BRACED, KNOWN if all(may_be_known(item) for item in items) else 0, items, designators)


def this(cx: Unit, pos: int) -> Operand:
    if cx.frame.this is not None:
        return rvalue(pointer_to(cx.frame.this))
    scope: Scope | None = cx.frame.scope
    while scope is not None and scope.owner is None:
        scope = scope.parent
    if scope is None or scope.owner is None:
        cx.error(INVALID_OPERANDS, pos, "'this' exists only in a member function")
        return unknown(ERROR)
    return rvalue(pointer_to(scope.owner))


def fold(cx: Unit, node: n.Fold) -> Operand:
    from_left = node.left is None or (node.right is not None and packs.length(cx, node.right, check_node) >= 0)
    pattern, seed = (node.right, node.left) if from_left else (node.left, node.right)
    assert pattern is not None
    elements = packs.expand(cx, pattern, check_node)
    operands: list[Operand] = [each for each, _ in elements]
    if not from_left:
        operands.reverse()
    if seed is not None:
        operands.insert(0, check(cx, seed))
    if any(open for _, open in elements):
        return unknown(DEPENDENT)
    if not operands:
        return WORDS["true"] if node.op == t.AND else WORDS["false"] if node.op == t.OR else rvalue(VOID)
    result = operands[0]
    for operand in operands[1:]:
        left, right = (result, operand) if from_left else (operand, result)
        if t.ASSIGN <= node.op <= t.PIPE_ASSIGN:
            result = operators.apply_assign(cx, node, node.op, left, right)
        else:
            result = operators.apply_binary(cx, node, node.op, left, right)
    return result


def designate(cx: Unit, node: Expr, called: bool) -> Operand:
    """Like `check`, but functions and types are left for a call to make sense of."""
    if isinstance(node, n.Access):
        return members.designate(cx, node, called)
    if isinstance(node, c.Paren) and isinstance(node.inner, (Name, n.Access, c.Paren)):
        inner = designate(cx, node.inner, called)
        if isinstance(inner, Overloaded) and inner.routines:
            inner.by_argument = False
        return inner
    if not isinstance(node, Name):
        return check(cx, node)
    path = node if isinstance(node, n.Path) else None
    if path is not None and (path.qualified or path.parts[0].type is not None):
        return (
            unknown(UNMODELLED)
            if node.name in ("operator", "~")
            else of_symbol(cx, node, lookup.resolve(cx, path), path)
        )
    symbol = lookup.find(cx, node.name, node.pos)
    if symbol is None:
        if node.name in FUNCTION_NAMES:
            return Operand(pointer_to(qualified(CHAR, CONST)), KNOWN)
        symbol = Family(node.name, node.pos, []) if called else lookup.undeclared(cx, node.name, node.pos)
    elif isinstance(symbol, PackOf):
        symbol = packs.element(cx, symbol, node.pos)
    operand = of_symbol(cx, node, symbol if path is None else lookup.with_arguments(cx, symbol, path.parts[0]), path)
    if isinstance(operand, Overloaded):
        operand.by_argument = all(each.owner is None and each.home.kind != BLOCK for each in operand.routines)
    return operand


def of_symbol(cx: Unit, node: Expr, symbol: Symbol, path: n.Path | None) -> Operand:
    if isinstance(symbol, Object):
        return of_variable(cx, node, symbol)
    if isinstance(symbol, Family):
        given = None if path is None or path.arguments is None else arguments.evaluate(cx, path.arguments)
        functions = Overloaded(node, symbol.routines, given)
        functions.name, functions.open = symbol.name, symbol.open
        return functions
    if isinstance(symbol, (Typedef, Template)):
        return TypeValue(symbol.type)
    if isinstance(symbol, Namespace):
        cx.error(INVALID_OPERANDS, node.pos, f"'{symbol.name}' is a namespace, not a value")
        return unknown(ERROR)
    cx.record(node, symbol)
    return symbol.operand


def of_variable(cx: Unit, node: Expr, variable: Object) -> Operand:
    frame = cx.frame
    if variable.lasting and not variable.defined:
        variables.settle(cx, variable, node.pos)
    cx.record(node, variable)
    cx.last_named = variable
    if variable.field:
        return members.field_of(Operand(frame.this or VOID, LVALUE), variable)
    if frame.values is not None:
        return Held(variable, frame.values[variable]) if variable in frame.values else variable.operand
    foreign = variable.lasting or (variable.function is not frame.function and variable.function is not None)
    if foreign and not (frame.unevaluated or frame.constant or frame.quiet or frame.scope.dependent):
        cx.targets.used_variable(node.pos, variable)
    return variable.operand


def settled(cx: Unit, node: Expr, operand: Operand) -> Operand:
    """The value of a name that is not called. One function needs no type to choose it by."""
    if isinstance(operand, TypeValue):
        if not is_vague(operand.value):
            cx.error(INVALID_OPERANDS, node.pos, f"'{operand.type}' is a type, not a value")
        return unknown_from(operand.type)
    if not isinstance(operand, Overloaded):
        return operand
    vague = doubt_among(operand.explicit or [])
    if vague is DEPENDENT or any(each.opaque or each.home.dependent for each in operand.routines):
        return unknown(DEPENDENT if cx.frame.scope.dependent else UNMODELLED)
    routine = only_function(cx, operand)
    if routine is None:
        return operand
    calls.use(cx, operand.node, routine)
    cx.record(operand.node, routine)
    calls.result_type(cx, routine, operand.node.pos)
    return FunctionValue(routine.signature, routine)


def only_function(cx: Unit, functions: Overloaded) -> Routine | None:
    if len(functions.routines) != 1 or functions.open:
        return None
    routine = functions.routines[0]
    if routine.template is None:
        return routine
    given = functions.explicit
    # Parameters that are left out may yet be deduced from the type that is wanted.
    if given is None or any(
        each.default is None and not each.parameter.pack for each in routine.template.parameters[len(given) :]
    ):
        return None
    return instances.for_signature(cx, routine, given, None, functions.node.pos)


def member_pointer(cx: Unit, node: Expr) -> Operand | None:
    """The value of `&node`, if that is a pointer to a member."""
    if not isinstance(node, n.Path) or len(node.parts) < 2 or node.name == "operator":
        return None
    symbol = lookup.last_step(cx, node)
    if isinstance(symbol, Object) and symbol.field and symbol.owner is not None:
        return result_of(MemberPointer(symbol.owner, symbol.type), KNOWN)
    if not isinstance(symbol, Family) or not any(each.method for each in symbol.routines):
        return None
    operand = settled(cx, node, of_symbol(cx, node, symbol, node))
    if isinstance(operand, FunctionValue) and operand.routine.owner is not None:
        return FunctionValue(MemberPointer(operand.routine.owner, operand.routine.signature), operand.routine)
    return operand
