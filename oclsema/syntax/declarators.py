"""Builds declarators, parameters and attributes. The rules are in grammars/opencl.lark."""

from __future__ import annotations

from typing import Final

from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as n
from oclsema.syntax import vocabulary as v
from oclsema.syntax.stack import Frame, Stack, give, nest

NO_ATTRIBUTES: Final[list[n.Attribute]] = []  # Shared, so replace a declarator's list rather than add to it.


def unnamed(pos: int) -> n.Declarator:
    return n.Declarator(pos, "", [], NO_ATTRIBUTES, None, None)


def function_derivation(declarator: n.Declarator) -> n.FunctionOf | None:
    """The parameter list, if this declares a function."""
    nearest = declarator.derivations[0] if declarator.derivations else None
    return nearest if isinstance(nearest, n.FunctionOf) else None


def declare_parameters(stack: Stack, declarator: n.Declarator) -> None:
    """Bring them back into scope, for a body."""
    function = function_derivation(declarator)
    if function is not None:
        for one in function.parameters:
            stack.words.declare(stack.ahead, one.declarator.name, v.NAME)


def declarator(stack: Stack, frame: Frame) -> None:
    frame.value = n.Declarator(frame.pos, stack.text(frame), [], NO_ATTRIBUTES, None, None)


def no_name(stack: Stack, frame: Frame) -> None:
    frame.value = unnamed(frame.pos)


def first_derivation(stack: Stack, frame: Frame) -> None:
    result = unnamed(frame.pos if isinstance(frame.value, (n.ArrayOf, n.FunctionOf)) else stack.ahead)
    result.derivations.append(frame.value)
    frame.value = result


def derive(stack: Stack, frame: Frame) -> None:
    inner: n.Declarator = frame.value
    inner.derivations.append(stack.at(1).value)
    nest(frame, frame.depth)


def derive_pointer(stack: Stack, frame: Frame) -> None:
    inner: n.Declarator = stack.at(1).value
    inner.derivations.append(frame.value)
    give(frame, inner)


def pointer(stack: Stack, frame: Frame) -> None:
    frame.value = n.PointerTo(frame.pos, [], stack.kind(frame) == t.CARET)


def qualify_pointer(stack: Stack, frame: Frame) -> None:
    qualified: n.PointerTo = frame.value
    qualified.qualifiers.append(specifier_word(stack, stack.at(1)))


def attribute_pointer(stack: Stack, frame: Frame) -> None:
    qualified: n.PointerTo = frame.value
    qualified.qualifiers.extend(stack.at(1).value)


def specifier_word(stack: Stack, frame: Frame) -> n.Node:
    spelling = stack.text(frame)
    plain = v.PLAIN.get(spelling)
    if plain is None or (plain == "pipe" and stack.words.terminals.get(plain) != v.QUALIFIER):
        return n.TypedefName(frame.pos, spelling)
    return n.Keyword(frame.pos, plain)


def array_of(stack: Stack, frame: Frame) -> None:
    frame.value = n.ArrayOf(frame.pos, stack.at(2).value, stack.at(1).value)


def function_of(stack: Stack, frame: Frame) -> None:
    variadic = stack.length() > 2 and stack.kind(stack.at(stack.length() - 2)) == t.ELLIPSIS
    parameters: list[n.TypeName] = stack.at(1).value if stack.length() > (3 if variadic else 2) else []
    stack.close_scope(frame.pos)
    frame.value = n.FunctionOf(frame.pos, parameters, variadic)


def parameter(stack: Stack, frame: Frame) -> None:
    named: n.Declarator = stack.at(1).value
    if stack.length() == 3:
        add_attributes(named, stack.at(2).value)
    stack.words.declare(named.pos, named.name, v.NAME)
    frame.value = n.TypeName(frame.pos, frame.value, named)


def broken_parameter(stack: Stack, frame: Frame) -> None:
    frame.value = n.TypeName(frame.pos, [n.Broken(frame.pos)], unnamed(frame.pos))


def type_name(stack: Stack, frame: Frame) -> None:
    frame.value = n.TypeName(frame.pos, frame.value, stack.at(1).value)


def add_attributes(target: n.Declarator, attributes: list[n.Attribute]) -> None:
    if attributes:
        target.attributes = target.attributes + attributes


def attribute_declarator(stack: Stack, frame: Frame) -> None:
    add_attributes(frame.value, stack.last().value)


def attribute_inside(stack: Stack, frame: Frame) -> None:
    frame.value = stack.at(2).value
    add_attributes(frame.value, stack.at(1).value)


def gnu_attributes(stack: Stack, frame: Frame) -> None:
    frame.value = stack.at(3).value


def attribute_name(stack: Stack, frame: Frame) -> None:
    """Leaves the name's position, or -1 if Clang knows no attributes in that namespace."""
    known = stack.length() == 1 or stack.text(frame).strip("_") in ("gnu", "clang", "Clang")
    frame.value = stack.last().pos if known else -1


def attribute(stack: Stack, frame: Frame) -> None:
    pos: int = frame.value
    frame.value = []
    if pos != -1:
        word = stack.tokens[pos].text
        plain = word[2:-2] if word.startswith("__") and word.endswith("__") else v.PLAIN.get(word, word)
        nest(frame, frame.depth)
        frame.value = [n.Attribute(pos, plain, stack.at(2).value if stack.length() == 4 else [])]
