"""What the head of a table's entry declares: its names, its kind and its parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from lark import Token, Tree

from oclsema.tables import table
from oclsema.tables.notation import Binding, Line, fill, parse

Declared = tuple[list[str], str, tuple[str, ...]]

CXX_NAME = r"(?:\w+::)*(?:operator\s*(?:\(\)|\[\]|(?:new|delete)(?:\s*\[\])?|[^\w\s(]+)|\w+)"
CXX_TYPE = re.compile(rf"(?:struct|class|union|enum(?: class)?|using|namespace)\s+({CXX_NAME})\s*(?:[{{:=;<]|$)")
CXX_FUNCTION = re.compile(rf"({CXX_NAME})\s*\(")
CXX_VARIABLE = re.compile(rf"({CXX_NAME})\s*(?:[=\[;]|$)")
ASIDE = re.compile(r"\b(?:__attribute__|__align__|alignas|decltype)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")


def reader_of(line: Line, grammar_path: str, opencl: bool) -> Callable[[Binding], Declared]:
    """A function from each member of the entry's family to what it declares."""
    if not opencl:
        return partial(cxx_member, line)
    tree = parse(grammar_path, line, ASIDE.sub("", line.head).strip(), "opencl")
    return partial(opencl_member, line, *opencl_template(line, tree))


def opencl_template(line: Line, tree: Tree[Token]) -> tuple[str, list[str]]:
    """The kind of an OpenCL declaration, and its name followed by its parts, with the placeholders still in."""
    kind, children = str(tree.data), tree.children
    if kind in (table.FUNCTION, table.CONSTANT, table.ALIAS):
        return kind, [*reversed(split_name(line, children[0])), *map(spelling, children[1:])]
    if kind != table.STRUCT:
        return kind, [str(children[-1]), *map(str, children[:-1])]
    parts = [str(children[0])]
    for field in children[1:]:
        assert isinstance(field, Tree)
        parts += [*split_name(line, field.children[0]), "".join(map(str, field.children[1:]))]
    return kind, parts


def spelling(words: Tree[Token] | Token) -> str:
    return " ".join(map(str, words.children)) if isinstance(words, Tree) else str(words)


def split_name(line: Line, words: Tree[Token] | Token) -> tuple[str, str]:
    type, _, name = spelling(words).rpartition(" ")
    if not type or name == "*":
        raise line.mistake(f"expected a type and a name, not '{spelling(words)}'")
    return type, name


def opencl_member(line: Line, kind: str, template: list[str], binding: Binding) -> Declared:
    name, *parts = (fill(part, binding) for part in template)
    for text in (name, *parts):
        if unbound := re.search(r"\{(\w+)\}", text) if "{" in text else None:
            raise line.mistake(f"'{unbound[0]}' is not bound: add 'for {unbound[1]}: ...'")
    if not name.isidentifier():
        raise line.mistake(f"'{name}' is not a name")
    if kind == table.FUNCTION:  # A placeholder may stand for several parameters, or for none.
        parameters = [" ".join(part.split()) for part in ",".join(parts[1:]).split(",")]
        parts[1:] = [] if parameters in ([""], ["void"]) else parameters
    return [name], kind, tuple(parts)


def cxx_member(line: Line, binding: Binding) -> Declared:
    text = fill(line.head, binding)
    names = line.words("names", binding) or cxx_names(text)
    if not names:
        raise line.mistake("cannot tell what this declares: add 'as NAME'")
    prefix = "".join(namespace + "::" for namespace in line.words("namespace", binding)[-1:])
    return [prefix + name for name in names], table.TEXT, (text,)


def cxx_names(text: str) -> list[str]:
    text = ASIDE.sub("", without_template_head(text)).strip()
    names = []
    if re.match(r"enum\b(?! class)", text):
        names = re.findall(r"[{,]\s*(\w+)", text)
    before_initializer = re.split(r"\s=\s", text)[0]
    found = CXX_TYPE.match(text) or CXX_FUNCTION.search(before_initializer) or CXX_VARIABLE.search(text)
    return [found[1], *names] if found else names


def without_template_head(text: str) -> str:
    if not re.match(r"template\s*<", text):
        return text
    depth = 0
    for bracket in re.finditer("[<>]", text):
        depth += 1 if bracket[0] == "<" else -1
        if depth == 0:
            return text[bracket.end() :]
    return text
