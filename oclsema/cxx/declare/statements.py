"""Statements, each checked as it is read, so that the next is parsed with its declarations in scope."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, declarations, variables
from oclsema.cxx.express import constants, conversions, expressions, initialization, members
from oclsema.cxx.nodes import Declared, More, Specifiers
from oclsema.cxx.parse import declarators, names, specifiers
from oclsema.cxx.parse import expressions as parse
from oclsema.cxx.parse.cursor import LOCAL, UNKNOWN, Parser, Unreadable
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.cxx.symbols import Routine
from oclsema.cxx.template import deduction
from oclsema.cxx.types import DECLTYPE_AUTO, Class, doubt, is_vague, shown
from oclsema.diagnostics.catalog.statements import RETURN_MISMATCH
from oclsema.model.operand import Operand
from oclsema.model.types import DEPENDENT, INT, LONG_LONG, VOID
from oclsema.preprocess import tokens as t
from oclsema.sema.arithmetic import arithmetic, promote
from oclsema.sema.jumps import Cases, Jumps
from oclsema.syntax import nodes as c
from oclsema.syntax.nodes import Expr, Node

DECLARING_WORDS: Final = frozenset({"using", "namespace", "static_assert", "template"})
LEADING_WORDS: Final = frozenset({"for", "while", "do", "if", "switch", "return", "asm"})


def jumps(cx: Unit) -> Jumps:
    assert cx.frame.jumps is not None
    return cx.frame.jumps


def block(cx: Unit, p: Parser) -> c.Block:
    pos = p.expect(t.LBRACE)
    outer = cx.open_block()
    items: list[Node] = []
    while p.kind != t.RBRACE and p.kind != t.END:
        items.append(read_or_skip(cx, p))
    cx.frame.scope = outer
    return c.Block(pos, items, p.expect(t.RBRACE))


def read_or_skip(cx: Unit, p: Parser) -> Node:
    start, frame, scope, depth, nesting = p.pos, cx.frame, cx.frame.scope, cx.depth, p.depth
    loops, switches = jumps(cx).loops, len(jumps(cx).switches)
    try:
        return statement(cx, p)
    except Unreadable:
        cx.frame, frame.scope, cx.depth = frame, scope, depth
        cx.unreadable(p)
    jumps(cx).loops = loops
    del jumps(cx).switches[switches:]
    p.depth, p.in_angles = nesting, False
    p.parameter_names.clear()
    p.seek(start)
    skip(p)
    if p.pos == start:
        p.advance()
    return c.Broken(start)


def skip(p: Parser) -> None:
    """Move past a statement by its brackets."""
    ifs = 0
    while True:
        while p.kind == t.PRAGMA or specifiers.at_attribute(p):
            p.skip()
        if p.kind == KEYWORD and p.text in ("if", "for", "while", "switch"):
            ifs += p.texts[p.advance()] == "if"
            p.accept_word("constexpr")
            p.skip()
            continue
        braced = p.kind == t.LBRACE or p.accept_word("try")
        if p.accept_word("do") and p.kind != t.LBRACE:
            skip_to_semicolon(p)
        if braced:
            p.skip()
            while p.accept_word("catch"):
                p.skip()
                p.skip()
        else:
            skip_to_semicolon(p)
        if not ifs or not p.accept_word("else"):
            return
        ifs -= 1


def skip_to_semicolon(p: Parser) -> None:
    while p.kind != t.SEMICOLON and p.kind != t.RBRACE and p.kind != t.END:
        p.skip()
    p.accept(t.SEMICOLON)


def statement(cx: Unit, p: Parser) -> Node:
    p.descend()
    cx.descend(p.pos)
    p.accept_word("__extension__")
    kind = p.kind
    node: Node
    if kind == t.LBRACE:
        node = block(cx, p)
    elif kind == t.SEMICOLON:
        node = c.Empty(p.advance())
    elif kind == t.PRAGMA:
        node = after_pragmas(cx, p)
    elif kind == t.HASH and p.peek_text() == "pragma" and p.peek_text(2) == "unroll":
        # nvcc preprocesses twice, so a macro may expand to this.
        p.seek(p.pos + 3)
        if p.kind == t.NUMBER or p.kind == t.LPAREN:
            p.skip()
        node = statement(cx, p)
    elif kind == t.LBRACKET and p.peek() == t.LBRACKET:
        p.skip()
        node = statement(cx, p)
    elif at_label(p):
        node = labelled(cx, p)
    else:
        node = (worded(cx, p) if kind == KEYWORD else macro(cx, p) if kind == t.NAME else None) or simple(cx, p)
    cx.depth -= 1
    p.depth -= 1
    return node


def scoped(cx: Unit, p: Parser) -> Node:
    """The body of a selection or a loop."""
    if p.kind == t.LBRACE:
        return statement(cx, p)
    outer = cx.open_block()
    node = statement(cx, p)
    cx.frame.scope = outer
    return node


def after_pragmas(cx: Unit, p: Parser) -> Node:
    pos = p.pos
    regions = 0
    while p.kind == t.PRAGMA:
        regions += declarations.pragma(cx, p)
    try:
        return c.Empty(pos) if p.kind == t.RBRACE else statement(cx, p)
    finally:
        for _ in range(regions):
            cx.targets.leave_region()


def macro(cx: Unit, p: Parser) -> Node | None:
    """An undeclared name that needs no semicolon, as a macro for a pragma or a loop's head does not."""
    called = p.peek() == t.LPAREN
    after = p.partners[p.pos + 1] + 1 if called else p.pos + 1
    kind = p.kinds[after]
    if called:
        lone = kind == t.NAME or kind == KEYWORD or kind == t.LBRACE or kind == t.RBRACE
    else:
        lone = kind == KEYWORD and p.texts[after] in LEADING_WORDS
    if not lone or names.classify_name(p, p.text, p.pos) != UNKNOWN:
        return None
    name, pos = p.text, specifiers.skip_macro(p)
    lookup.undeclared(cx, name, pos)
    cx.gap(pos, f"'{name}' is taken for a macro from a header that was not read")
    if p.kind == t.RBRACE or declarators.starts_declaration(p):
        return c.Broken(pos)
    jumps(cx).loops += 1
    body = statement(cx, p)
    jumps(cx).loops -= 1
    return c.While(pos, c.Broken(pos), body) if called else body


def simple(cx: Unit, p: Parser) -> Node:
    if declarators.starts_declaration(p):
        return declarations.read(cx, p)
    node = parse.expression(p)
    p.expect(t.SEMICOLON)
    full(cx, node)
    return node


def full(cx: Unit, node: Expr) -> Operand:
    expressions.note_scope(cx, node)
    return expressions.check(cx, node)


def worded(cx: Unit, p: Parser) -> Node | None:
    word, pos = p.text, p.pos
    if word == "if":
        return if_chain(cx, p)
    if word == "for":
        return for_loop(cx, p)
    if word == "return":
        return return_statement(cx, p)
    if word == "while" or word == "switch":
        return guarded(cx, p)
    if word == "do":
        return do_loop(cx, p)
    if word == "asm":
        return assembly(cx, p)
    if word in DECLARING_WORDS:
        return declarations.read(cx, p)
    if p.accept_word("try"):
        body = block(cx, p)
        return c.Block(pos, [body, *handlers(cx, p, pos)], p.pos - 1)
    node: Node
    if p.accept_word("break"):
        jumps(cx).check_break(pos)
        node = c.Break(pos)
    elif p.accept_word("continue"):
        jumps(cx).check_continue(pos)
        node = c.Continue(pos)
    elif p.accept_word("goto"):
        if p.kind == t.STAR:
            raise p.not_modelled("the addresses of labels")
        node = c.Goto(pos, p.texts[p.expect(t.NAME)])
        jumps(cx).gotos.append((node.name, pos + 1))
    else:
        return None
    p.expect(t.SEMICOLON)
    return node


def at_label(p: Parser) -> bool:
    return p.peek() == t.COLON if p.kind == t.NAME else p.at("case") or p.at("default")


def labelled(cx: Unit, p: Parser) -> Node:
    labels: list[c.Case | c.Label] = []
    nothing = c.Empty(p.pos)
    while at_label(p):
        name, pos = p.text, p.pos
        if p.accept(t.NAME):
            jumps(cx).add_label(name, pos)
            labels.append(c.Label(pos, name, nothing))
        else:
            p.advance()
            value = parse.conditional(p) if name == "case" else None
            last = parse.conditional(p) if p.accept(t.ELLIPSIS) else None
            add_case(cx, pos, value, last)
            labels.append(c.Case(pos, value, last, nothing))
        p.expect(t.COLON)
    node: Node = nothing if p.kind == t.RBRACE else statement(cx, p)
    for label in reversed(labels):
        label.body = node
        node = label
    return node


def add_case(cx: Unit, pos: int, value: Expr | None, last: Expr | None) -> None:
    if not jumps(cx).in_switch(pos, "default" if value is None else "case"):
        return
    if value is None:
        jumps(cx).add_default(pos)
        return
    expressions.note_scope(cx, value)
    low = constants.evaluate(cx, value).number
    high = low if last is None else constants.evaluate(cx, last).number
    if low is not None and high is not None:
        jumps(cx).add_case(pos, int(low), int(high))


def condition(cx: Unit, p: Parser, before: list[Node]) -> Expr:
    """What is tested, unchecked. A variable that it declares is added to `before`."""
    if not declares_condition(p):
        return parse.expression(p)
    spec = specifiers.read(p, LOCAL)
    declared = declarators.declarator(p, LOCAL)
    declarations.declare(cx, p, spec, building.specified(cx, spec), declared, None)
    before.append(c.Declaration(spec.pos, [], [declared]))
    return c.Name(p.pos, declared.name)


def declares_condition(p: Parser) -> bool:
    """Unlike a statement, it must have an initializer."""
    pos = p.pos
    while p.kinds[pos] not in (t.ASSIGN, t.LBRACE, t.RPAREN, t.SEMICOLON, t.END):
        pos = p.partners[pos] + 1
    return (p.kinds[pos] == t.ASSIGN or p.kinds[pos] == t.LBRACE) and declarators.starts_declaration(p)


def has_before_close(p: Parser, kind: int) -> bool:
    pos = p.pos
    while p.kinds[pos] not in (kind, t.RPAREN, t.RBRACE, t.END):
        pos = p.partners[pos] + 1
    return p.kinds[pos] == kind


def head(cx: Unit, p: Parser, before: list[Node]) -> Expr:
    """The brackets after `if`, `switch` or `while`."""
    p.expect(t.LPAREN)
    if has_before_close(p, t.SEMICOLON):
        before.append(statement(cx, p))
    node = condition(cx, p, before)
    p.expect(t.RPAREN)
    return node


def test(cx: Unit, node: Expr) -> None:
    conversions.to_bool(cx, full(cx, node), node.pos)


def if_chain(cx: Unit, p: Parser) -> Node:
    outer = cx.open_block()
    links: list[tuple[int, list[Node], Expr, Node]] = []
    node: Node | None = None
    while True:
        pos = p.advance()
        constant = p.accept_word("constexpr")
        before: list[Node] = []
        tested = head(cx, p, before)
        if constant and not cx.frame.scope.dependent:
            node = c.Block(pos, [*before, chosen_branch(cx, p, tested)], p.pos - 1)
            break
        if constant:
            constants.condition(cx, tested)
        else:
            test(cx, tested)
        links.append((pos, before, tested, scoped(cx, p)))
        if before:
            cx.open_block()  # The next condition may declare the same name.
        if not p.accept_word("else"):
            break
        if not p.at("if"):
            node = scoped(cx, p)
            break
    cx.frame.scope = outer
    for pos, before, tested, then in reversed(links):
        node = c.If(pos, tested, then, node)
        if before:
            node = c.Block(pos, [*before, node], p.pos - 1)
    assert node is not None
    return node


def chosen_branch(cx: Unit, p: Parser, tested: Expr) -> Node:
    """The branch that `if constexpr` keeps. If we cannot tell which, both are skipped: one may be invalid."""
    value = constants.condition(cx, tested).number
    node: Node = c.Empty(tested.pos)
    if value is None:
        cx.gap(tested.pos, "the condition of 'if constexpr' could not be evaluated, so neither branch is checked")
        cx.frame.skipped = True
        if cx.frame.body is not None:
            cx.frame.body.failed = True
        node = c.Broken(tested.pos)
    if value:
        node = scoped(cx, p)
    else:
        skip(p)
    if p.accept_word("else"):
        if value == 0:
            return scoped(cx, p)
        skip(p)
    return node


def loop_body(cx: Unit, p: Parser) -> Node:
    jumps(cx).loops += 1
    body = scoped(cx, p)
    jumps(cx).loops -= 1
    return body


def guarded(cx: Unit, p: Parser) -> Node:
    """A `while` or a `switch`."""
    word, pos = p.text, p.advance()
    outer = cx.open_block()
    before: list[Node] = []
    tested = head(cx, p, before)
    node: Node
    if word == "while":
        test(cx, tested)
        node = c.While(pos, tested, loop_body(cx, p))
    else:
        operand = full(cx, tested)
        if isinstance(operand.value, Class):
            conversions.try_convert(cx, operand, INT, tested.pos)
        scalar = arithmetic(operand.value)
        jumps(cx).switches.append(Cases(LONG_LONG if scalar is None else promote(scalar)))
        node = c.Switch(pos, tested, scoped(cx, p))
        jumps(cx).switches.pop()
    cx.frame.scope = outer
    return c.Block(pos, [*before, node], p.pos - 1) if before else node


def do_loop(cx: Unit, p: Parser) -> Node:
    pos = p.advance()
    body = loop_body(cx, p)
    if not p.accept_word("while"):
        raise p.expected("'while'")
    tested = parse.bracketed(p)
    p.expect(t.SEMICOLON)
    test(cx, tested)
    return c.DoWhile(pos, body, tested)


def for_loop(cx: Unit, p: Parser) -> Node:
    pos = p.advance()
    p.expect(t.LPAREN)
    outer = cx.open_block()
    before: list[Node] = []
    start = statement(cx, p) if has_before_close(p, t.SEMICOLON) else None
    node: Node
    if has_before_close(p, t.SEMICOLON) or (start is not None and not has_before_close(p, t.COLON)):
        tested = None if p.kind == t.SEMICOLON else condition(cx, p, before)
        p.expect(t.SEMICOLON)
        step = None if p.kind == t.RPAREN else parse.expression(p)
        p.expect(t.RPAREN)
        if tested is not None:
            test(cx, tested)
        if step is not None:
            full(cx, step)
        node = c.For(pos, start, tested, step, loop_body(cx, p))
    else:
        before += [] if start is None else [start]
        node = range_loop(cx, p, pos, specifiers.read_typed(p, LOCAL))
    cx.frame.scope = outer
    return c.Block(pos, [*before, node], p.pos - 1) if before else node


def range_loop(cx: Unit, p: Parser, pos: int, spec: Specifiers) -> Node:
    declared = declarators.declarator(p, LOCAL)
    colon = p.expect(t.COLON)
    source = parse.initializer(p)
    p.expect(t.RPAREN)
    element = members.element_of_range(cx, full(cx, source), colon)
    type = building.derive(cx, building.specified(cx, spec), declared)
    if deduction.has_placeholder(type):
        type = deduction.deduce_auto(cx, type, element)
    else:
        conversions.coerce(cx, element, type, colon)
    scope = cx.frame.scope
    variable = variables.redeclare(cx, variables.make(cx, spec, declared, type, scope), scope, False)
    cx.record(declared, variable)
    variables.bind_names(cx, declared, variable, scope)
    return c.For(pos, c.Declaration(spec.pos, [], [declared]), More(colon, source), None, loop_body(cx, p))


def return_statement(cx: Unit, p: Parser) -> Node:
    pos = p.advance()
    value = None if p.kind == t.SEMICOLON else parse.braced(p) if p.kind == t.LBRACE else parse.expression(p)
    p.expect(t.SEMICOLON)
    routine = cx.frame.function
    if routine is not None:
        check_return(cx, routine, value, pos)
    return c.Return(pos, value)


def check_return(cx: Unit, routine: Routine, value: Expr | None, pos: int) -> None:
    operand = Operand(VOID) if value is None else full(cx, value)
    result = routine.signature.result
    if result is routine.placeholder:
        if cx.frame.scope.dependent:
            result = DEPENDENT
        elif result.bare is DECLTYPE_AUTO and value is not None:
            result = building.declared_type(cx, value, operand)
        else:
            result = deduction.deduce_auto(cx, result, operand)
        routine.signature.result = result
    if is_vague(result.bare) or is_vague(operand.value):
        return
    if (result.bare is VOID) != (operand.value is VOID):
        if doubt(operand.type) is None and not cx.frame.scope.dependent:
            wanted = "no value" if result.bare is VOID else shown(result)
            cx.error(RETURN_MISMATCH, pos, f"'{routine.name}' must return {wanted}")
    elif value is not None and result.bare is not VOID:
        initialization.returned(cx, result, operand, value)


def handlers(cx: Unit, p: Parser, pos: int) -> list[Node]:
    cx.targets.used_feature(pos, "try")
    found: list[Node] = []
    while p.accept_word("catch"):
        at = p.pos
        outer = cx.open_block()
        building.declare_parameters(cx, declarators.parameters(p, Declared(at)), [])
        found.append(c.If(at, c.Broken(at), block(cx, p), None))
        cx.frame.scope = outer
    if not found:
        raise p.expected("'catch'")
    return found


def assembly(cx: Unit, p: Parser) -> Node:
    node = c.Asm(p.advance(), [], [])
    while p.kind == KEYWORD:
        p.advance()
    close = p.partners[p.expect(t.LPAREN)]
    section = 0
    while p.pos < close:
        section += 1 if p.kind == t.COLON else 2 if p.kind == t.SCOPE else 0
        if p.kind == t.STRING and section and t.STRING not in (p.peek(-1), p.peek()):
            cx.targets.used_assembly(p.pos, p.text[1:-1], section > 2)
        if p.kind == t.LPAREN and section and p.peek(-1) == t.STRING:
            operand = parse.bracketed(p)
            full(cx, operand)
            (node.outputs if section == 1 else node.inputs).append(operand)
        else:
            p.skip()
    p.expect(t.RPAREN)
    p.expect(t.SEMICOLON)
    return node
