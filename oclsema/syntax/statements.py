"""Builds the nodes of statements. The rules are in grammars/opencl.lark."""

from __future__ import annotations

from oclsema.diagnostics.catalog.syntax import MISPLACED_PRAGMA, SYNTAX
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n
from oclsema.syntax.declarations import lead_with
from oclsema.syntax.hints import clash, hints_of
from oclsema.syntax.stack import PLACEHOLDER, Frame, Stack, give, nest


def block(stack: Stack, frame: Frame) -> None:
    items: list[n.Node] = stack.at(1).value
    end = stack.last().pos
    if stack.length() == 4:
        _add_bodiless(stack, frame, items, stack.at(2).value, end)
    stack.close_scope(frame.pos)
    while stack.local_labels and stack.local_labels[-1][0] > frame.pos:
        stack.local_labels.pop()
    give(frame, n.Block(frame.pos, items, end))


def local_declaration(stack: Stack, frame: Frame) -> None:
    items: list[n.Node] = frame.value
    last = stack.last()
    if stack.length() == 3:
        prefixes: list[n.Node] = stack.at(1).value
        while prefixes:
            prefix = prefixes[-1]
            if not isinstance(prefix, n.Attributed) or _is_loop_pragma(stack, prefix):
                break
            lead_with(last.value, [*prefix.attributes], prefixes.pop().pos)
        _add_bodiless(stack, frame, items, prefixes, last.pos)
    if stack.text(last) == "kernel" or stack.text(last) == "__kernel":
        stack.sink.report(SYNTAX, last.pos, "a kernel cannot be declared inside a function")
    else:
        items.append(last.value)


def _add_bodiless(stack: Stack, frame: Frame, items: list[n.Node], prefixes: list[n.Node], end: int) -> None:
    """Labels and pragmas may stand before a declaration or a `}`. An `else` may not."""
    pragmas: list[n.Node] = []
    while prefixes and isinstance(prefixes[-1], n.Pragma):
        pragmas.append(prefixes.pop())
    if prefixes:
        for prefix in prefixes:
            if isinstance(prefix, n.If):
                stack.sink.report(SYNTAX, end, "expected a statement after 'else'")
                break
        items.append(_fold(stack, frame, prefixes, n.Empty(end)))
    items.extend(reversed(pragmas))


def prefixed(stack: Stack, frame: Frame) -> None:
    give(frame, _fold(stack, frame, frame.value, stack.at(1).value))


def _fold(stack: Stack, frame: Frame, prefixes: list[n.Node], last: n.Node) -> n.Node:
    """Make each prefix the parent of the next. A run of labels, or of `else if`, is walked in a loop."""
    inner = last
    subject = last  # What the attributes and loop pragmas before it apply to.
    for prefix in reversed(prefixes):
        if isinstance(prefix, (n.Case, n.Label)):
            if not isinstance(inner, (n.Case, n.Label)):
                nest(frame, frame.depth)
            prefix.body = inner
            inner = subject = prefix
        elif isinstance(prefix, n.If):
            if not isinstance(inner, n.If):
                nest(frame, frame.depth)
            prefix.otherwise = inner
            inner = subject = prefix
        elif isinstance(prefix, n.Attributed):
            if _is_loop_pragma(stack, prefix) and not _check_loop_pragma(stack, prefix, inner, subject):
                continue
            nest(frame, frame.depth)
            prefix.body = inner
            inner = prefix
        else:
            nest(frame, frame.depth)
            inner = n.Block(prefix.pos, [prefix, inner], stack.ahead - 1)
    return inner


def _is_loop_pragma(stack: Stack, node: n.Node) -> bool:
    return isinstance(node, n.Attributed) and stack.tokens[node.pos].kind == t.PRAGMA


def _check_loop_pragma(stack: Stack, hint: n.Node, following: n.Node, subject: n.Node) -> bool:
    words = stack.tokens[hint.pos].text.split()
    if not isinstance(subject, (n.For, n.While, n.DoWhile, n.Broken)):
        name = "clang loop" if words[0] == "clang" else words[0]
        finding = stack.sink.report(MISPLACED_PRAGMA, subject.pos, f"a loop must follow '#pragma {name}'")
        finding.note(hint.pos, "the pragma is here")
        return False
    if words[0] == "clang" or _is_loop_pragma(stack, following):
        hints = hints_of(words)[0]
        if clashing := clash(hints):
            stack.sink.report(MISPLACED_PRAGMA, hint.pos, clashing)
        while not clashing and isinstance(following, n.Attributed) and _is_loop_pragma(stack, following):
            hints += hints_of(stack.tokens[following.pos].text.split())[0]
            if clashing := clash(hints):
                stack.sink.report(MISPLACED_PRAGMA, following.pos, clashing)
            following = following.body
    return True


def loop_pragma(stack: Stack, frame: Frame) -> None:
    counts: list[n.Attribute] = frame.value  # Left there by `read_pragma`.
    frame.value = n.Attributed(frame.pos, counts, PLACEHOLDER)


def pragma(stack: Stack, frame: Frame) -> None:
    if "FP_CONTRACT" in stack.text(frame) and frame.pos != stack.outermost():
        in_run = stack.tokens[frame.pos - 1].kind == t.PRAGMA
        start = stack.frames[stack.base - 1].pos if in_run else frame.pos
        if stack.tokens[start - 1].kind != t.LBRACE:
            stack.sink.report(MISPLACED_PRAGMA, frame.pos, "FP_CONTRACT belongs at file scope or first in a block")
    frame.value = n.Pragma(frame.pos, stack.text(frame))


def statement_attributes(stack: Stack, frame: Frame) -> None:
    frame.value = n.Attributed(frame.pos, frame.value, PLACEHOLDER)


def local_labels(stack: Stack, frame: Frame) -> None:
    names: list[str] = stack.at(1).value
    earlier: list[n.Node] = stack.frames[stack.base - 1].value
    if earlier and not isinstance(earlier[-1], n.Empty):
        stack.sink.report(SYNTAX, frame.pos, "'__label__' must come first in its block")
    for name in names:
        stack.local_labels.append((frame.pos, name))
    frame.value = n.Empty(frame.pos)


def _label_name(stack: Stack, pos: int) -> str:
    """A label that `__label__` confines to a block gets a name of its own."""
    name = stack.tokens[pos].text
    for declared_at, local in reversed(stack.local_labels):
        if local == name:
            return f"{name}.{declared_at}"
    return name


def label(stack: Stack, frame: Frame) -> None:
    frame.value = n.Label(frame.pos, _label_name(stack, frame.pos), PLACEHOLDER)


def case(stack: Stack, frame: Frame) -> None:
    low = stack.at(1).expr if stack.length() > 2 else None
    frame.value = n.Case(frame.pos, low, stack.at(3).expr if stack.length() == 5 else None, PLACEHOLDER)


def empty(stack: Stack, frame: Frame) -> None:
    frame.value = n.Empty(frame.pos)


def if_statement(stack: Stack, frame: Frame) -> None:
    give(frame, n.If(frame.pos, stack.at(2).expr, stack.at(4).value, None))


def while_head(stack: Stack, frame: Frame) -> None:
    frame.value = n.While(frame.pos, stack.at(2).expr, PLACEHOLDER)


def switch_head(stack: Stack, frame: Frame) -> None:
    frame.value = n.Switch(frame.pos, stack.at(2).expr, PLACEHOLDER)


def for_head(stack: Stack, frame: Frame) -> None:
    frame.value = n.For(frame.pos, stack.at(2).value, stack.at(3).value, stack.at(5).value, PLACEHOLDER)


def give_body(stack: Stack, frame: Frame) -> None:
    head: n.For | n.While | n.Switch = frame.value
    head.body = stack.at(1).value
    stack.close_scope(frame.pos)
    give(frame, head)


def do_while(stack: Stack, frame: Frame) -> None:
    give(frame, n.DoWhile(frame.pos, stack.at(1).value, stack.at(4).expr))


def goto(stack: Stack, frame: Frame) -> None:
    frame.value = n.Goto(frame.pos, _label_name(stack, stack.at(1).pos))


def computed_goto(stack: Stack, frame: Frame) -> None:
    """No variable can hold a label's address, so only `goto *&&label` gets past Clang."""
    target = stack.at(2)
    if stack.kind(target) == t.AND and stack.last().pos == target.pos + 2:
        frame.value = n.Goto(frame.pos, _label_name(stack, target.pos + 1))
    else:
        stack.sink.report(SYNTAX, stack.at(1).pos, "OpenCL C has no computed 'goto'; use a 'switch'")
        frame.value = n.Broken(frame.pos)


def break_statement(stack: Stack, frame: Frame) -> None:
    frame.value = n.Break(frame.pos)


def continue_statement(stack: Stack, frame: Frame) -> None:
    frame.value = n.Continue(frame.pos)


def return_statement(stack: Stack, frame: Frame) -> None:
    give(frame, n.Return(frame.pos, stack.at(1).value))


def asm(stack: Stack, frame: Frame) -> None:
    sections: list[list[n.Expr]] = [*stack.at(4).value, [], []]
    give(frame, n.Asm(frame.pos, sections[0], sections[1]))


def asm_operand(stack: Stack, frame: Frame) -> None:
    frame.value = [stack.at(stack.length() - 2).expr]
