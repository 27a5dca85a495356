"""Specifiers and attributes.

An undeclared name may be a type or a macro from a header that was not read, so its place decides what it is taken for.
"""

from __future__ import annotations

from typing import Final

from oclsema.cxx import nodes as n
from oclsema.cxx.nodes import (
    ClassHead,
    Decltype,
    EnumHead,
    Indirection,
    Path,
    Specifiers,
    TypeId,
)
from oclsema.cxx.parse import expressions, names
from oclsema.cxx.parse.cursor import (
    ABSTRACT,
    DEPENDENT_NAME,
    GLOBAL,
    LOCAL,
    MEMBER,
    TYPE,
    TYPE_TEMPLATE,
    UNKNOWN,
    Parser,
)
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Attribute, Expr, TypeName

FLAGS: Final = {
    "const": n.CONST,
    "volatile": n.VOLATILE,
    "static": n.STATIC,
    "extern": n.EXTERN,
    "inline": n.INLINE,
    "typedef": n.TYPEDEF,
    "constexpr": n.CONSTEXPR,
    "consteval": n.CONSTEXPR | n.CONSTEVAL,
    "friend": n.FRIEND,
    "virtual": n.VIRTUAL,
    "explicit": n.EXPLICIT,
    "mutable": n.MUTABLE,
    "thread_local": n.THREAD_LOCAL,
    "register": 0,
    "__restrict": 0,
    "__extension__": 0,
}
TYPE_WORDS: Final = frozenset(
    {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto", "wchar_t"}
    | {"char8_t", "char16_t", "char32_t", "__int128", "_Float16", "__bf16", "__float128", "_Complex"}
    | {"__builtin_va_list"}
)
TYPE_OPERATORS: Final = frozenset({"decltype", "typeof", "__underlying_type"})
ATTRIBUTE_WORDS: Final = frozenset({"__attribute__", "__declspec", "alignas"})
TYPE_STARTS: Final = TYPE_WORDS | TYPE_OPERATORS | {"struct", "class", "union", "enum", "typename", "const", "volatile"}
ATTRIBUTES_WITH_VALUES: Final = frozenset(
    {"aligned", "host", "device", "global", "shared", "constant", "managed", "launch_bounds"}
    | {"amdgpu_flat_work_group_size", "amdgpu_waves_per_eu", "amdgpu_num_sgpr", "amdgpu_num_vgpr"}
)


def at_attribute(p: Parser) -> bool:
    return p.text in ATTRIBUTE_WORDS if p.kind == KEYWORD else p.kind == t.LBRACKET and p.peek() == t.LBRACKET


def attributes(p: Parser, found: list[Attribute]) -> None:
    while at_attribute(p):
        if p.accept_word("alignas"):
            found.append(Attribute(p.pos, "aligned", attribute_values(p)))
        elif p.accept_word("__attribute__"):
            p.expect(t.LPAREN)
            p.expect(t.LPAREN)
            while p.kind == t.NAME or p.kind == KEYWORD or p.kind == t.COMMA:
                if not p.accept(t.COMMA):
                    found.append(attribute(p))
            p.expect(t.RPAREN)
            p.expect(t.RPAREN)
        else:
            listed_attributes(p, found)


def listed_attributes(p: Parser, found: list[Attribute]) -> None:
    """`[[...]]` or `__declspec(...)`. A vendor's prefix is read as one more attribute."""
    p.accept(KEYWORD)
    close = p.partners[p.pos]
    p.advance()
    while p.pos < close:
        if p.kind == t.NAME:
            found.append(attribute(p))
        else:
            p.advance()
    if p.pos == close:
        p.advance()


def attribute(p: Parser) -> Attribute:
    made = Attribute(p.pos, p.text.strip("_"), [])
    p.advance()
    if p.kind == t.LPAREN:
        if made.name in ATTRIBUTES_WITH_VALUES:
            made.arguments = attribute_values(p)
        else:
            p.skip()
    return made


def attribute_values(p: Parser) -> list[Expr | TypeName]:
    values: list[Expr | TypeName] = []
    for operand in expressions.types_or_values(p):
        if isinstance(operand, (Expr, TypeName)):
            values.append(operand)
    return values


def may_start_type(p: Parser) -> bool:
    if p.kind == KEYWORD and (p.text != "decltype" or p.kinds[p.partners[p.pos + 1] + 1] != t.SCOPE):
        return p.text in TYPE_STARTS or p.text == "__attribute__"
    if p.kind == t.NAME and p.peek() != t.SCOPE and p.peek() != t.LESS and p.peek_text() != "auto":
        kind = names.classify_name(p, p.text, p.pos)
    elif p.kind == KEYWORD or names.starts_path(p):
        mark = p.mark()
        kind = names.classify(p, names.path(p))
        if (kind == DEPENDENT_NAME and p.kind == t.NAME) or p.at("auto"):
            kind = TYPE
        p.restore(mark)
    else:
        return False
    return kind in (TYPE, TYPE_TEMPLATE, UNKNOWN)


def is_undeclared(p: Parser, spec: Specifiers) -> bool:
    base = spec.base
    return isinstance(base, Path) and p.texts[spec.pos] != "typename" and names.classify(p, base) == UNKNOWN


def is_likelier_value(p: Parser, type_id: TypeId) -> bool:
    """`unknown(x)` and `bool(T::value)` could be function types, but are far more often calls and casts."""
    function = type_id.declared.function()
    for item in [] if function is None else function.items:
        base = item.spec.base
        bare = isinstance(base, Path) and item.spec.pos == base.parts[0].pos - base.rooted
        if bare and isinstance(base, Path) and names.classify(p, base) == DEPENDENT_NAME:
            return True
    derivations = type_id.declared.derivations
    return len(derivations) > 0 and not isinstance(derivations[0], Indirection) and is_undeclared(p, type_id.spec)


def read(p: Parser, context: int) -> Specifiers:
    spec = Specifiers(p.pos)
    while True:
        if at_attribute(p):
            attributes(p, spec.attributes)
        elif p.kind == KEYWORD:
            if not keyword_specifier(p, spec):
                return spec
        elif not (p.kind == t.NAME or p.kind == t.SCOPE or p.kind == t.TILDE):
            return spec
        elif not spec.has_type():
            if p.kind == t.TILDE or not named_specifier(p, spec, context):
                return spec
        elif context == ABSTRACT or not discard_macro(p, spec, context):
            return spec


def keyword_specifier(p: Parser, spec: Specifiers) -> bool:
    word = p.text
    if word in FLAGS:
        spec.flags |= FLAGS[word]
        p.advance()
        if word == "explicit" and p.kind == t.LPAREN:
            spec.flags &= ~n.EXPLICIT  # The condition is not evaluated, and this allows more.
            p.skip()
        return True
    if word not in TYPE_STARTS:
        return False
    if spec.base is not None:
        if not is_undeclared(p, spec):
            return False
        spec.macro, spec.base = spec.base.pos, None
    if word in TYPE_WORDS:
        spec.words.append(word)
        p.advance()
    elif spec.words:
        return False
    elif word in TYPE_OPERATORS:
        spec.base = names.path(p, names.TYPE_ONLY) if p.kinds[p.partners[p.pos + 1] + 1] == t.SCOPE else decltype(p)
    elif p.accept_word("typename"):
        spec.base = names.path(p, names.TYPE_ONLY)
    else:
        spec.base = enum_head(p) if word == "enum" else class_head(p)
    return True


def named_specifier(p: Parser, spec: Specifiers, context: int) -> bool:
    """Take the name here as the type, or as a macro, unless it is the declarator's."""
    mark = p.mark()
    path = names.path(p)
    if context >= GLOBAL and names_special_member(p, path, context):
        p.restore(mark)
        return False
    kind = names.classify(p, path)
    if kind == TYPE_TEMPLATE and context >= GLOBAL and p.kind == t.LPAREN and p.kinds[p.partners[p.pos] + 1] == t.ARROW:
        p.restore(mark)  # A deduction guide.
        return False
    if kind == UNKNOWN and context >= LOCAL and p.kind == t.LPAREN and not path.qualified:
        after = p.kinds[p.partners[p.pos] + 1]
        if after == t.NAME or after == KEYWORD:
            spec.macro = path.pos
            p.skip()
            return True
    if p.at("auto") and (kind < TYPE or (kind == UNKNOWN and path.qualified)):
        return True  # A concept.
    if kind < TYPE and p.kind != t.NAME:
        p.restore(mark)
        return False
    spec.base = path
    return True


def names_special_member(p: Parser, path: Path, context: int) -> bool:
    if path.name == "~" or p.texts[path.pos] == "operator":
        return True
    if p.kind != t.LPAREN or p.peek() == t.STAR or p.peek() == t.AMP:
        return False
    if len(path.parts) > 1:
        return path.name == path.parts[-2].name
    return context == MEMBER and p.oracle.is_enclosing_class(path.name)


def discard_macro(p: Parser, spec: Specifiers, context: int) -> bool:
    """With a type read and a name next: find whether one of the two can only be a macro."""
    after = p.peek()
    if after == t.ASSIGN or after == t.COMMA or after == t.SEMICOLON or after == t.RPAREN:
        return False
    if spec.base is not None and is_undeclared(p, spec):
        mark = p.mark()
        path = names.path(p)
        conversion = path.parts[-1].type is not None
        special = conversion or (p.texts[path.pos] != "operator" and names_special_member(p, path, context))
        typed = p.kind in (t.NAME, t.STAR, t.AMP, t.AND) or (
            p.kind == KEYWORD and p.text not in ("asm", "__attribute__")
        )
        p.restore(mark)
        if special or typed:
            spec.macro, spec.base = spec.base.pos, None
            return True
    if not at_macro(p):
        return False
    spec.macro = skip_macro(p)
    return True


def at_macro(p: Parser) -> bool:
    """Whether what looks like a macro stands before a declarator's name."""
    if p.kind != t.NAME or not (p.text.isupper() or p.text.startswith("_")):
        return False
    after = p.partners[p.pos + 1] + 1 if p.peek() == t.LPAREN else p.pos + 1
    if p.kinds[after] == t.NAME:
        follows = p.texts[after] not in ("override", "final")
    else:
        follows = p.kinds[after] == t.STAR or (after == p.pos + 1 and p.texts[after] in ("operator", "const", "inline"))
    return follows and names.classify_name(p, p.text, p.pos) == UNKNOWN


def skip_macro(p: Parser) -> int:
    pos = p.advance()
    if p.kind == t.LPAREN:
        p.skip()
    return pos


def decltype(p: Parser) -> Decltype:
    word = p.text
    pos = p.advance()
    if p.peek_text() == "auto" and p.peek(2) == t.RPAREN:
        p.skip()
        return Decltype(pos, word, None)
    return Decltype(pos, word, expressions.bracketed(p) if word == "decltype" else expressions.type_or_value(p))


def class_head(p: Parser) -> ClassHead:
    head = ClassHead(p.pos, p.text == "union", None, [])
    p.advance()
    attributes(p, head.attributes)
    while at_macro(p) and (p.peek() == t.LPAREN or p.peek(2) == t.LBRACE or p.peek(2) == t.COLON):
        head.attributes.append(Attribute(skip_macro(p), "macro", []))
    if p.kind == t.NAME or p.kind == t.SCOPE:
        head.path = names.path(p, names.TYPE_ONLY)
        head.pos = head.path.pos
    if p.text == "final" and (p.peek() == t.LBRACE or p.peek() == t.COLON):
        p.advance()
    if p.kind == t.COLON:
        head.bases = p.pos
        # Braces in the bases are those of a template argument, as in `base<T{}>`.
        while p.kind != t.LBRACE or p.kinds[p.partners[p.pos] + 1] == t.COMMA or closes_argument(p):
            if p.kind == t.END or p.kind == t.SEMICOLON:
                raise p.expected("'{'")
            p.skip()
    if p.kind == t.LBRACE:
        head.body = p.pos
        p.skip()
        attributes(p, head.attributes)
    elif head.path is None:
        raise p.expected("a name or '{'")
    head.alone = p.kind == t.SEMICOLON
    return head


def closes_argument(p: Parser) -> bool:
    return p.kinds[p.partners[p.pos] + 1] in (t.GREATER, t.SHR, t.LAUNCH_CLOSE, t.AND, t.OR, t.DOT)


def enum_head(p: Parser) -> EnumHead:
    pos = p.advance()
    scoped = p.accept_word("class") or p.accept_word("struct")
    attributes(p, [])
    path = names.path(p, names.TYPE_ONLY) if p.kind == t.NAME or p.kind == t.SCOPE else None
    underlying = read(p, ABSTRACT) if p.accept(t.COLON) else None
    head = EnumHead(pos if path is None else path.pos, scoped, path, underlying, p.pos if p.kind == t.LBRACE else -1)
    if head.body >= 0:
        p.skip()
    return head


def read_typed(p: Parser, context: int) -> Specifiers:
    spec = read(p, context)
    if not spec.has_type():
        raise p.expected("a type")
    return spec
