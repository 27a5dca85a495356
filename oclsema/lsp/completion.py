"""The names that may stand at the cursor: members after `.` or `->`, and otherwise whatever is in scope."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from lsprotocol.types import CompletionItem, CompletionItemKind, CompletionList

from oclsema.cxx.types import Class
from oclsema.lsp.cursor import CLOSERS, Cursor, end_of, opener_of
from oclsema.lsp.cxx import members_of
from oclsema.lsp.meaning import declaration_of, shortened, spell
from oclsema.lsp.prelude import builtin_names, builtin_symbols, builtin_texts
from oclsema.model.symbols import Enumerator, Function, Symbol, Variable
from oclsema.model.types import Pointer, Record, Vector, vector_of
from oclsema.preprocess import tokens as t
from oclsema.preprocess.macros import INERT
from oclsema.preprocess.tokens import Token
from oclsema.syntax.vocabulary import KEYWORDS, OPENCL_QUALIFIERS

MOST_ITEMS = 150  # The editor asks again as more is typed.
_KINDS = {
    Variable: CompletionItemKind.Variable,
    Function: CompletionItemKind.Function,
    Enumerator: CompletionItemKind.Constant,
}
_CONTROL = ("if", "for", "while", "switch")


def completions_at(cursor: Cursor) -> CompletionList:
    tokens, typed = cursor.before, ""
    if cursor.in_comment_or_literal():
        return CompletionList(False, [])
    if tokens and tokens[-1].kind == t.NAME and cursor.offset <= end_of(tokens[-1]):
        tokens, typed = tokens[:-1], cursor.file.data[tokens[-1].offset : cursor.offset].decode(errors="replace")
    if tokens and tokens[-1].kind == t.SCOPE:
        return CompletionList(False, [])
    if len(tokens) > 1 and tokens[-1].kind in (t.DOT, t.ARROW):
        return CompletionList(False, list(_members(cursor, tokens[:-1])))
    items = list(islice(_names(cursor, typed), MOST_ITEMS))
    for rank, item in enumerate(items):
        item.sort_text = f"{rank:03}"
    # Reserved names are held back until their first underscore is typed.
    return CompletionList(len(items) == MOST_ITEMS or not typed, items)


def _names(cursor: Cursor, typed: str) -> Iterator[CompletionItem]:
    """The nearest come first."""
    visible, macros = cursor.visible, cursor.stream.macros
    own_macros = [name for name, macro in macros.items() if macro.token]
    keywords = _keywords(cursor)
    for name in dict.fromkeys([*reversed(visible), *own_macros, *sorted([*keywords, *builtin_names(cursor), *macros])]):
        if not name.lower().startswith(typed.lower()) or (name[0] == "_" and not typed):
            continue
        if name in visible:
            yield _item([visible[name]])
        elif name in keywords:
            yield CompletionItem(name, kind=CompletionItemKind.Keyword)
        elif name in macros and macros[name].form != INERT:
            yield CompletionItem(name, kind=CompletionItemKind.Constant, detail=f"#define {macros[name].definition()}")
        elif symbols := builtin_symbols(cursor, name):
            yield _item(symbols)
        elif texts := builtin_texts(cursor, name):
            yield _listed(name, CompletionItemKind.Function if "(" in texts[0] else CompletionItemKind.Text, texts)


def _keywords(cursor: Cursor) -> set[str]:
    if cursor.analysis.library:
        return set(KEYWORDS)
    only_opencl = {*OPENCL_QUALIFIERS.split(), "half", "restrict", "vec_step"}
    return {word for word in KEYWORDS if word not in only_opencl and not word.startswith(("_", "image"))}


def _item(symbols: list[Symbol]) -> CompletionItem:
    kind = next((kind for sort, kind in _KINDS.items() if isinstance(symbols[0], sort)), CompletionItemKind.Struct)
    return _listed(symbols[0].name, kind, list(map(declaration_of, symbols)))


def _listed(name: str, kind: CompletionItemKind, lines: list[str]) -> CompletionItem:
    return CompletionItem(name, kind=kind, detail=lines[0], documentation=shortened(lines[1:]) or None)


def _members(cursor: Cursor, tokens: list[Token]) -> Iterator[CompletionItem]:
    """`tokens` end with the expression before the `.` or `->`."""
    first = _start_of_postfix(tokens)
    statement = _start_of_statement(tokens, first)
    expression = " ".join(token.text for token in tokens[first:]).encode()
    type = cursor.evaluate(expression, tokens[statement].offset).value
    type = type.pointee.bare if isinstance(type, Pointer) else type
    members: dict[str, str] = {}
    if isinstance(type, Class):
        usable = [
            each for each in members_of(type) if isinstance(each, Variable | Function) and each.name.isidentifier()
        ]
        for each in usable:
            members.setdefault(each.name, declaration_of(each))
    elif isinstance(type, Record):
        members = {name: spell(path[-1].type, name) for name, path in type.members.items()}
    elif isinstance(type, Vector):
        single = [*("xyzw"[: type.length] if type.length <= 4 else ""), *(f"s{n:x}" for n in range(type.length))]
        half = type.element if type.length == 2 else vector_of(type.element, (type.length + 1) // 2)
        members = dict.fromkeys(single, str(type.element)) | dict.fromkeys(["lo", "hi", "even", "odd"], str(half))
    for rank, (name, detail) in enumerate(members.items()):
        yield CompletionItem(name, kind=CompletionItemKind.Field, detail=detail, sort_text=f"{rank:05}")


def _start_of_postfix(tokens: list[Token]) -> int:
    """Where the last run of names, members, subscripts and calls begins."""
    index = len(tokens) - 1
    while True:
        if tokens[index].kind in (t.RPAREN, t.RBRACKET):
            index = opener_of(tokens, index)
            ahead = tokens[index - 1]
            called = ahead.kind == t.NAME and ahead.text not in KEYWORDS
            if not index or not (called or (ahead.kind in CLOSERS[:2] and not _ends_control(tokens, index - 1))):
                return index
            index -= 1
        elif index > 1 and tokens[index - 1].kind in (t.DOT, t.ARROW, t.SCOPE):
            index -= 2
        else:
            return index


def _start_of_statement(tokens: list[Token], index: int) -> int:
    start = None
    while index:
        token = tokens[index - 1]
        if token.text == "for":  # Its brackets hold semicolons.
            return index - 1
        opens_block = token.kind == t.LBRACE and tokens[index - 2].kind not in (t.ASSIGN, t.COMMA)
        if opens_block or token.kind == t.RBRACE or token.text in ("else", "do") or _ends_control(tokens, index - 1):
            break
        if token.kind == t.SEMICOLON and start is None:
            start = index
        index = opener_of(tokens, index - 1) if token.kind in CLOSERS else index - 1
    return index if start is None else start


def _ends_control(tokens: list[Token], index: int) -> bool:
    return tokens[index].kind == t.RPAREN and tokens[opener_of(tokens, index) - 1].text in _CONTROL
