"""Builds declarations, their specifiers and function definitions. The rules are in grammars/opencl.lark."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.catalog.syntax import MISPLACED_PRAGMA, SYNTAX
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n
from oclsema.syntax import vocabulary as v
from oclsema.syntax.declarators import (
    NO_ATTRIBUTES,
    add_attributes,
    declare_parameters,
    function_derivation,
    specifier_word,
)
from oclsema.syntax.stack import Frame, Stack, give

TYPE_STARTS: Final = (v.TYPE_WORD, v.TYPE_NAME, v.RECORD, v.ENUM_WORD, v.TYPEOF)


def emit(stack: Stack, frame: Frame) -> None:
    node: n.Node = stack.at(1).value
    frame.depth = 0
    if not isinstance(node, n.Empty):
        stack.finished.append(node)


def attributed(stack: Stack, frame: Frame) -> None:
    attributes: list[n.Node] = frame.value
    frame.value = stack.at(1).value
    lead_with(frame.value, attributes, frame.pos)


def lead_with(node: n.Node, attributes: list[n.Node], pos: int) -> None:
    """Make attributes that were read on their own the first specifiers of `node`."""
    if isinstance(node, (n.Declaration, n.FunctionDefinition, n.TypeName)):
        node.specifiers = attributes + node.specifiers
        node.pos = pos


def bare_declaration(stack: Stack, frame: Frame) -> None:
    frame.value = n.Declaration(frame.pos, frame.value, [])


def first_field(stack: Stack, frame: Frame) -> None:
    frame.value = n.Declaration(frame.pos, frame.value, [stack.at(1).value])


def next_field(stack: Stack, frame: Frame) -> None:
    declaration: n.Declaration = frame.value
    declarator: n.Declarator = stack.at(3).value
    add_attributes(declarator, stack.at(2).value)
    declaration.declarators.append(declarator)


def first_declared(stack: Stack, frame: Frame) -> None:
    first_field(stack, frame)
    _declare_last(stack, frame.value)


def next_declared(stack: Stack, frame: Frame) -> None:
    next_field(stack, frame)
    _declare_last(stack, frame.value)


def _declare_last(stack: Stack, declaration: n.Declaration) -> None:
    terminal = v.NAME
    for specifier in declaration.specifiers:
        if isinstance(specifier, n.Keyword) and specifier.word == "typedef":
            terminal = v.TYPE_NAME
    declarator = declaration.declarators[-1]
    stack.words.declare(declarator.pos, declarator.name, terminal)


def initialize(stack: Stack, frame: Frame) -> None:
    declaration: n.Declaration = frame.value
    declaration.declarators[-1].initializer = stack.at(2).expr


def bit_field(stack: Stack, frame: Frame) -> None:
    declarator: n.Declarator = frame.value
    declarator.width = stack.at(2).expr
    add_attributes(declarator, stack.at(3).value)


def static_assert(stack: Stack, frame: Frame) -> None:
    said = stack.at(4).expr if stack.length() == 7 else None
    message = "".join([part[part.index('"') + 1 : -1] for part in said.parts]) if isinstance(said, n.String) else ""
    frame.value = n.StaticAssert(frame.pos, stack.at(2).expr, message)


def function_head(stack: Stack, frame: Frame) -> None:
    declaration: n.Declaration = frame.value
    declare_parameters(stack, declaration.declarators[-1])


def old_parameters(stack: Stack, frame: Frame) -> None:
    """Give the types of `int f(a) int a;` to the parameters that it names."""
    head: n.Declaration = frame.value
    declaration: n.Declaration = stack.at(1).value
    signature = function_derivation(head.declarators[-1])
    assert signature is not None
    untyped = {one.declarator.name: one for one in signature.parameters if not one.specifiers}
    for declarator in declaration.declarators:
        named = untyped.pop(declarator.name, None)
        if named is None:
            stack.sink.report(SYNTAX, declarator.pos, f"'{declarator.name}' is not a parameter that still needs a type")
        else:
            named.specifiers, named.declarator = declaration.specifiers, declarator


def function(stack: Stack, frame: Frame) -> None:
    head: n.Declaration = frame.value
    body: n.Block = stack.at(1).value
    declarator = head.declarators[-1]
    stack.close_scope(declarator.pos + 1)
    if len(head.declarators) == 1 and function_derivation(declarator) is not None:
        frame.value = n.FunctionDefinition(frame.pos, head.specifiers, declarator, body)
    else:
        problem = "is not the only name declared" if len(head.declarators) > 1 else "has no parameter list"
        stack.sink.report(SYNTAX, body.pos - 1, f"a body follows, but '{declarator.name}' {problem}").after = True
        stack.lost_names.update([one.name for one in head.declarators])
        frame.value = n.Broken(frame.pos)


def first_word(stack: Stack, frame: Frame) -> None:
    frame.value = [specifier_word(stack, frame)]


def next_word(stack: Stack, frame: Frame) -> None:
    specifiers: list[n.Node] = frame.value
    specifiers.append(specifier_word(stack, stack.at(1)))


def attribute_after_type(stack: Stack, frame: Frame) -> None:
    """Just after a closing brace, attributes are the new type's own."""
    specifiers: list[n.Node] = frame.value
    last = specifiers[-1]
    if isinstance(last, (n.RecordSpecifier, n.EnumSpecifier)) and _has_body(last):
        last.attributes.extend(stack.at(1).value)
        _end_definition(stack)
    else:
        specifiers.extend(stack.at(1).value)


def _has_body(specifier: n.RecordSpecifier | n.EnumSpecifier) -> bool:
    return (specifier.members if isinstance(specifier, n.RecordSpecifier) else specifier.enumerators) is not None


def _end_definition(stack: Stack) -> None:
    """Notice a `;` missing after a `}`, where the next declaration would read as more specifiers of this one."""
    token = stack.tokens[stack.ahead]
    if token.kind != t.NAME:
        return
    terminal, following = stack.words.terminal_of(token), stack.tokens[stack.ahead + 1]
    if terminal == v.QUALIFIER:
        opencl = token.text.lstrip("_") in v.OPENCL_QUALIFIERS.split()
        unended = opencl or stack.words.terminal_of(following) in TYPE_STARTS
    elif terminal == v.TYPE_NAME:
        unended = following.kind == t.STAR or stack.words.terminal_of(following) in (v.NAME, v.UNKNOWN)
    else:
        unended = terminal in TYPE_STARTS
    if unended:
        stack.unended = stack.interrupted = True


def type_of(stack: Stack, frame: Frame) -> None:
    word = v.PLAIN.get(stack.text(frame), "typeof").removeprefix("__").removesuffix("__")
    operand = stack.at(2)
    is_type = isinstance(operand.value, n.TypeName) and operand.value.pos == operand.pos
    give(frame, n.TypeOf(frame.pos, word, operand.value if is_type else operand.expr))


def record(stack: Stack, frame: Frame) -> None:
    tag = stack.at(2)
    members: list[n.Node] | None = stack.at(3).value if stack.length() == 4 else None
    union = stack.text(frame) == "union"
    give(frame, n.RecordSpecifier(tag.pos if tag.value else frame.pos, union, tag.value, stack.at(1).value, members))
    if members is not None:
        _end_definition(stack)


def last_member(stack: Stack, frame: Frame) -> None:
    """Clang lets the last member do without its `;`, if it has a name."""
    last: n.Declaration = stack.at(2).value
    if not last.declarators:
        stack.sink.report(SYNTAX, stack.last().pos, "expected the member's name before '}'")
    frame.value = [*stack.at(1).value, last]


def member_pragma(stack: Stack, frame: Frame) -> None:
    if not stack.text(stack.at(1)).startswith("pack"):
        stack.sink.report(MISPLACED_PRAGMA, stack.at(1).pos, "this pragma cannot stand inside a struct or union")


def enum(stack: Stack, frame: Frame) -> None:
    specifier = _enum_specifier(stack, frame)
    if stack.length() > 3:
        specifier.enumerators = stack.last().value
        _end_definition(stack)
    give(frame, specifier)


def enum_declaration(stack: Stack, frame: Frame) -> None:
    frame.value = n.Declaration(frame.pos, [_enum_specifier(stack, frame)], [])


def _enum_specifier(stack: Stack, frame: Frame) -> n.EnumSpecifier:
    tag = stack.at(2)
    base: n.TypeName | None = None
    if stack.length() == 6:
        words = stack.at(4)
        base = n.TypeName(words.pos, words.value, n.Declarator(words.pos, "", [], NO_ATTRIBUTES, None, None))
    return n.EnumSpecifier(tag.pos if tag.value else frame.pos, tag.value, stack.at(1).value, base, None)


def enumerator(stack: Stack, frame: Frame) -> None:
    stack.words.declare(frame.pos, stack.text(frame), v.NAME)
    given = stack.at(3).expr if stack.length() == 4 else None
    frame.value = n.Declarator(frame.pos, stack.text(frame), [], stack.at(1).value, given, None)
