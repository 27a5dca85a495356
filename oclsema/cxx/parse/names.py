"""Qualified names and template arguments."""

from __future__ import annotations

from typing import Final

from oclsema.cxx.nodes import Part, Path, Spread, ValueArgument
from oclsema.cxx.parse import declarators, expressions, specifiers
from oclsema.cxx.parse.cursor import (
    DEPENDENT_NAME,
    TYPE,
    TYPE_TEMPLATE,
    UNKNOWN,
    VALUE,
    VALUE_TEMPLATE,
    Parser,
    Unreadable,
)
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Node

# Where a name stands, which decides what a `<` after it means.
ANYWHERE: Final = 0
TYPE_ONLY: Final = 1
MEMBER: Final = 2


def path(p: Parser, place: int = ANYWHERE) -> Path:
    if p.kind == t.NAME and p.peek() != t.SCOPE and p.peek() != t.LESS:
        name = p.text
        return Path([Part(p.advance(), name)], False)
    key = p.pos * 3 + place
    known = p.paths.get(key)
    if known is not None:
        p.seek(known[1])
        p.kind = known[2]
        return known[0]
    rooted = p.accept(t.SCOPE)
    parts: list[Part] = []
    while True:
        forced = p.accept_word("template")
        parts.append(part(p))
        if p.kind == t.LESS:
            if forced or place == TYPE_ONLY or parts[-1].name == "~":
                parts[-1].arguments = template_arguments(p)
            else:
                parts[-1].arguments = possible_arguments(p, Path(parts, rooted), place)
        if p.kind != t.SCOPE or p.peek() == t.STAR or p.peek_text() in ("new", "delete"):
            break
        p.advance()
    whole = Path(parts, rooted)
    p.paths[key] = (whole, p.pos, p.kind)
    return whole


def part(p: Parser) -> Part:
    made = Part(p.pos, p.text)
    if p.accept(t.TILDE):
        made.name = "~"
        if p.at("decltype"):
            specifiers.decltype(p)
        else:
            p.expect(t.NAME)
    elif p.accept_word("operator"):
        made.name = "operator" + operator_symbol(p)
        if made.name == "operator":
            made.type = declarators.pointer_type(p)
    elif p.at("decltype"):
        made.type = specifiers.decltype(p)
    else:
        p.expect(t.NAME)
    return made


def operator_symbol(p: Parser) -> str:
    """What follows `operator`, or nothing if that is a type."""
    kind, text = p.kind, p.text
    if p.accept_word("new") or p.accept_word("delete"):
        if p.kind == t.LBRACKET and p.peek() == t.RBRACKET:
            p.skip()
            return f" {text}[]"
        return f" {text}"
    if p.accept(t.STRING):
        return '""' + (text[2:] or p.texts[p.advance()])
    if kind == t.LPAREN or kind == t.LBRACKET:
        p.advance()
        p.expect(kind + 1)
        return "()" if kind == t.LPAREN else "[]"
    if kind == t.LAUNCH_OPEN:
        p.kind = t.LESS
        return "<<"
    if kind == t.SCOPE or kind not in t.SPELLING:
        return ""
    p.advance()
    return t.SPELLING[kind]


def classify(p: Parser, name: Path) -> int:
    if name.qualified or name.arguments is not None or name.parts[0].type is not None:
        return p.oracle.classify(name)
    return classify_name(p, name.name, name.pos)


def classify_name(p: Parser, name: str, pos: int) -> int:
    return VALUE if name in p.parameter_names else p.oracle.classify_name(name, pos)


def possible_arguments(p: Parser, name: Path, place: int) -> list[Node] | None:
    """The template arguments that begin here, or None if the `<` compares."""
    kind = UNKNOWN if place == MEMBER else classify(p, name)
    if kind in (TYPE, TYPE_TEMPLATE, VALUE_TEMPLATE):
        return template_arguments(p)
    if kind == VALUE and not name.name.startswith("operator"):
        return None
    mark = p.mark()
    if not closes_soon(p):
        return None
    try:
        arguments = template_arguments(p)
    except Unreadable:
        p.restore(mark)
        return None
    logical = any(p.kinds[pos] == t.AND or p.kinds[pos] == t.OR for pos in range(mark.pos, p.pos))
    if p.kind == t.SCOPE:
        plausible = True
    elif p.kind == t.LPAREN:
        plausible = not logical or (place == MEMBER and p.oracle.is_member_template(name.name))
    elif place == MEMBER or kind == DEPENDENT_NAME:
        plausible = p.kind in (t.SEMICOLON, t.RPAREN, t.COMMA, t.LAUNCH_OPEN)
    else:
        plausible = p.kind != t.NUMBER and not (logical and p.kind == t.NAME)
    if plausible:
        return arguments
    p.restore(mark)
    return None


def closes_soon(p: Parser) -> bool:
    """Whether a `>` comes before the brackets or the statement end. It spares most comparisons a trial parse."""
    pos = p.pos
    while True:
        pos = p.partners[pos] + 1
        kind = p.kinds[pos]
        if kind == t.GREATER or kind == t.SHR or kind == t.LAUNCH_CLOSE:
            return True
        if kind in (t.SEMICOLON, t.RPAREN, t.RBRACKET, t.RBRACE, t.END) or pos > p.pos + 1000:
            return False


def template_arguments(p: Parser) -> list[Node]:
    p.descend()
    p.expect(t.LESS)
    outer = p.in_angles
    p.in_angles = True
    arguments: list[Node] = []
    while not p.at_closing_angle():
        argument = template_argument(p)
        arguments.append(Spread(p.advance(), argument) if p.kind == t.ELLIPSIS else argument)
        if not p.accept(t.COMMA):
            break
    p.close_angle()
    p.in_angles = outer
    p.depth -= 1
    return arguments


def template_argument(p: Parser) -> Node:
    mark = p.mark()
    if specifiers.may_start_type(p):
        try:
            type_id = declarators.type_id(p)
            ends = p.kind == t.COMMA or p.kind == t.ELLIPSIS or p.at_closing_angle()
            if ends and not specifiers.is_likelier_value(p, type_id):
                return type_id
        except Unreadable:
            pass
        p.restore(mark)
    value = expressions.conditional(p)
    return ValueArgument(mark.pos, p.pos, value)


def starts_path(p: Parser) -> bool:
    if p.kind == t.SCOPE:
        return p.peek_text() not in ("new", "delete")
    return p.kind == t.NAME or (p.kind == KEYWORD and p.text == "operator")
