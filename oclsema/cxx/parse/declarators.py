"""Specifiers, declarators and attributes.

An undeclared name may be a type or a macro from a header that was not read, so its place decides what it is taken for.
"""

from __future__ import annotations

from typing import Final

from oclsema.cxx import nodes as n
from oclsema.cxx.nodes import (
    ClassHead,
    Declared,
    Decltype,
    EnumHead,
    Indirection,
    Parameters,
    Path,
    Specifiers,
    TypeId,
    Unparsed,
)
from oclsema.cxx.parse import expressions, names
from oclsema.cxx.parse.cursor import DEPENDENT_NAME, TYPE, TYPE_TEMPLATE, UNKNOWN, Parser, Unreadable
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.limits import NESTING, LimitExceeded
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import ArrayOf, Attribute, Expr, Name, Node, TypeName

# What a declarator belongs to.
ABSTRACT: Final = 0
PARAMETER: Final = 1
LOCAL: Final = 2
GLOBAL: Final = 3
MEMBER: Final = 4

FLAGS: Final = {
    "const": n.CONST,
    "volatile": n.VOLATILE,
    "static": n.STATIC,
    "extern": n.EXTERN,
    "inline": n.INLINE,
    "typedef": n.TYPEDEF,
    "constexpr": n.CONSTEXPR,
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
    | {"char16_t", "char32_t", "__int128", "_Float16", "__bf16", "__float128", "_Complex", "__builtin_va_list"}
)
TYPE_OPERATORS: Final = frozenset({"decltype", "typeof", "__underlying_type"})
ATTRIBUTE_WORDS: Final = frozenset({"__attribute__", "__declspec", "alignas"})
TYPE_STARTS: Final = TYPE_WORDS | TYPE_OPERATORS | {"struct", "class", "union", "enum", "typename", "const", "volatile"}
ATTRIBUTES_WITH_VALUES: Final = frozenset({"launch_bounds", "aligned"})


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
            p.accept(KEYWORD)
            p.skip()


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
    if p.kind == KEYWORD:
        return p.text in TYPE_STARTS or p.text == "__attribute__"
    if p.kind == t.NAME and p.peek() != t.SCOPE and p.peek() != t.LESS:
        kind = names.classify_name(p, p.text, p.pos)
    elif names.starts_path(p):
        mark = p.mark()
        kind = names.classify(p, names.path(p))
        if kind == DEPENDENT_NAME and p.kind == t.NAME:
            kind = TYPE
        p.restore(mark)
    else:
        return False
    return kind == TYPE or kind == TYPE_TEMPLATE or kind == UNKNOWN


def is_undeclared(p: Parser, spec: Specifiers) -> bool:
    base = spec.base
    return isinstance(base, Path) and p.texts[spec.pos] != "typename" and names.classify(p, base) == UNKNOWN


def is_likelier_value(p: Parser, type_id: TypeId) -> bool:
    """An undeclared name with brackets after it is called or indexed far more often than it is a type."""
    derivations = type_id.declared.derivations
    return len(derivations) > 0 and not isinstance(derivations[0], Indirection) and is_undeclared(p, type_id.spec)


def specifiers(p: Parser, context: int) -> Specifiers:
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
    underlying = specifiers(p, ABSTRACT) if p.accept(t.COLON) else None
    head = EnumHead(pos if path is None else path.pos, scoped, path, underlying, p.pos if p.kind == t.LBRACE else -1)
    if head.body >= 0:
        p.skip()
    return head


def typed_specifiers(p: Parser, context: int) -> Specifiers:
    spec = specifiers(p, context)
    if not spec.has_type():
        raise p.expected("a type")
    return spec


def type_id(p: Parser) -> TypeId:
    return TypeId(typed_specifiers(p, ABSTRACT), declarator(p, ABSTRACT))


def pointer_type(p: Parser) -> TypeId:
    """The type after `new` or `operator`, where brackets are not the type's."""
    spec = typed_specifiers(p, ABSTRACT)
    declared = Declared(p.pos)
    declared.derivations = indirections(p, declared)
    return TypeId(spec, declared)


def qualifiers(p: Parser, declared: Declared) -> int:
    found = 0
    while p.kind == KEYWORD:
        if p.text == "__attribute__":
            attributes(p, declared.attributes)
        elif p.text in ("const", "volatile", "__restrict"):
            found |= FLAGS[p.texts[p.advance()]]
        else:
            break
    return found


def indirections(p: Parser, declared: Declared) -> list[Node]:
    """The pointers and references before a name, nearest first."""
    found: list[Node] = []
    while True:
        owner = member_pointer_owner(p)
        kind = p.kind
        if kind != t.STAR and kind != t.AMP and kind != t.AND:
            found.reverse()
            return found
        found.append(Indirection(p.advance(), kind, qualifiers(p, declared), owner))
        if at_macro(p):
            declared.macro = skip_macro(p)


def member_pointer_owner(p: Parser) -> Path | None:
    if p.kind != t.NAME or (p.peek() != t.SCOPE and p.peek() != t.LESS):
        return None
    mark = p.mark()
    owner = names.path(p)
    if p.accept(t.SCOPE) and p.kind == t.STAR:
        return owner
    p.restore(mark)
    return None


def declarator(p: Parser, context: int) -> Declared:
    declared = Declared(p.pos)
    visible = len(p.parameter_names)
    derive(p, declared, context)
    del p.parameter_names[visible:]
    while context != ABSTRACT:
        if at_attribute(p):
            attributes(p, declared.attributes)
        elif p.accept_word("asm"):
            p.skip()
        elif p.at("requires"):
            raise p.not_modelled("constraints")
        elif p.kind == t.NAME and declared.function() is not None and context >= GLOBAL:
            if p.text == "override" or p.text == "final":
                p.advance()
            elif p.text.isupper() or p.text.startswith("_"):
                declared.macro = skip_macro(p)
            else:
                break
        else:
            break
    return declared


def derive(p: Parser, declared: Declared, context: int) -> None:
    p.descend()
    attributes(p, declared.attributes)
    before = indirections(p, declared)
    if context == PARAMETER and p.accept(t.ELLIPSIS):
        declared.pack = True
    declared.pos = p.pos
    if p.kind == t.LPAREN and is_grouping(p, context):
        p.advance()
        if at_macro(p):
            declared.macro = skip_macro(p)
        derive(p, declared, context)
        p.expect(t.RPAREN)
    elif context == PARAMETER and p.kind == t.NAME:
        declared.name = p.texts[p.advance()]
    elif context >= LOCAL:
        declarator_name(p, declared, context)
    while True:
        if at_attribute(p) and p.kind == t.LBRACKET:
            p.skip()
        elif p.kind == t.LBRACKET:
            pos = p.pos
            declared.derivations.append(ArrayOf(pos, expressions.subscript(p), []))
        elif p.kind == t.LPAREN:
            ambiguous = (context == LOCAL or context == GLOBAL) and not declared.derivations
            function = possible_parameters(p, declared, context) if ambiguous else parameters(p, declared)
            if function is None:
                break
            declared.derivations.append(function)
        else:
            break
    declared.derivations += before
    if len(declared.derivations) > NESTING:
        raise LimitExceeded(f"a declarator has more than {NESTING} levels", declared.pos)
    p.depth -= 1


def declarator_name(p: Parser, declared: Declared, context: int) -> None:
    if p.accept(t.LBRACKET):
        while not declared.bindings or p.accept(t.COMMA):
            declared.bindings.append(Name(p.pos, p.texts[p.expect(t.NAME)]))
        p.expect(t.RBRACKET)
    elif names.starts_path(p) or p.kind == t.TILDE:
        path = declared.path = names.path(p, names.TYPE_ONLY)
        declared.name, declared.pos = path.name, path.pos
        if path.qualified and context >= GLOBAL:
            p.oracle.enter(path)
    elif context != MEMBER or p.kind != t.COLON:
        raise p.expected("a name")


def is_grouping(p: Parser, context: int) -> bool:
    """Whether the `(` here groups a declarator, and does not begin a list of parameters."""
    if context >= LOCAL or p.peek() in (t.STAR, t.AMP, t.AND):
        return True
    if p.peek() != t.NAME:
        return False
    mark = p.mark()
    p.advance()
    grouping = member_pointer_owner(p) is not None or (context == PARAMETER and (at_macro(p) or not may_start_type(p)))
    p.restore(mark)
    return grouping


def possible_parameters(p: Parser, declared: Declared, context: int) -> Parameters | None:
    """The parameters that begin here, or None if the brackets hold an initializer."""
    close = p.partners[p.pos]
    if p.kinds[close + 1] == t.LBRACE or p.kinds[close + 1] == t.ARROW or close == p.pos + 1:
        return parameters(p, declared)
    mark = p.mark()
    p.advance()
    plausible = p.kind == t.ELLIPSIS or at_attribute(p) or p.text in FLAGS or may_start_type(p)
    p.restore(mark)
    if not plausible:
        return None
    try:
        function = parameters(p, declared)
        if context == GLOBAL or not any(may_be_value(p, item) for item in function.items):
            return function
    except Unreadable:
        if p.kinds[mark.pos + 1] == KEYWORD and p.kinds[mark.pos + 2] == t.NAME:
            raise
    p.restore(mark)
    return None


def may_be_value(p: Parser, parameter: TypeId) -> bool:
    base = parameter.spec.base
    if (
        not isinstance(base, Path)
        or parameter.spec.flags
        or (parameter.declared.name and not parameter.declared.derivations)
    ):
        return False
    return names.classify(p, base) >= DEPENDENT_NAME


def parameters(p: Parser, declared: Declared) -> Parameters:
    function = Parameters(p.expect(t.LPAREN), [], False)
    outer = p.in_angles
    p.in_angles = False
    if p.at("void") and p.peek() == t.RPAREN:
        p.advance()
    while p.kind != t.RPAREN:
        if p.accept(t.ELLIPSIS):
            function.variadic = True
            break
        item = TypeId(typed_specifiers(p, PARAMETER), declarator(p, PARAMETER))
        function.items.append(item)
        p.parameter_names.append(item.declared.name)
        if p.accept(t.ASSIGN):
            item.declared.initializer = unparsed(p)
        if p.kind != t.ELLIPSIS and not p.accept(t.COMMA):
            break
    p.expect(t.RPAREN)
    p.in_angles = outer
    function_suffix(p, function, declared)
    return function


def function_suffix(p: Parser, function: Parameters, declared: Declared) -> None:
    function.qualifiers |= qualifiers(p, declared)
    if (p.kind == t.AMP or p.kind == t.AND) and p.peek() not in (t.NAME, t.LPAREN, t.NUMBER, t.BANG):
        function.reference = p.kinds[p.advance()]
    if (p.accept_word("noexcept") or p.accept_word("throw")) and p.kind == t.LPAREN:
        p.skip()
    attributes(p, declared.attributes)
    if p.accept(t.ARROW):
        function.result = type_id(p)


def unparsed(p: Parser) -> Unparsed:
    """Skip an initializer. A comma ends it, except between what look like template brackets."""
    made = Unparsed(p.pos)
    angles = 0
    while p.kind not in (t.SEMICOLON, t.RPAREN, t.RBRACE, t.END) and (angles > 0 or p.kind != t.COMMA):
        if p.kind == t.LESS and p.peek(-1) in (t.NAME, KEYWORD) and names.closes_soon(p):
            angles += 1
        elif angles and p.at_closing_angle():
            angles -= 1 if p.kind == t.GREATER else 2 if p.kind == t.SHR else 3
        p.skip()
    if p.pos == made.pos:
        raise p.expected("an expression")
    return made


def starts_declaration(p: Parser) -> bool:
    """Whether the statement here is a declaration."""
    if p.kind == KEYWORD and p.text not in TYPE_WORDS and p.text not in ("typename", "decltype"):
        return p.text in TYPE_STARTS or p.text in ATTRIBUTE_WORDS or p.text in FLAGS
    if p.kind == t.NAME:
        after = p.peek()
        if after == t.NAME or after == KEYWORD:
            return True
        if after == t.ASSIGN or after == t.DOT or after == t.ARROW or after == t.LBRACKET:
            return False
    if not may_start_type(p):
        return False
    mark = p.mark()
    try:
        spec = specifiers(p, LOCAL)
        found = p.kind == t.NAME or p.kind == KEYWORD or is_declarator(p, spec)
    except Unreadable:
        found = False
    p.restore(mark)
    return found


def is_declarator(p: Parser, spec: Specifiers) -> bool:
    undeclared = is_undeclared(p, spec)
    if p.kind == t.LBRACE or (undeclared and p.kind not in (t.STAR, t.AMP, t.AND)):
        return False
    if not undeclared and p.kind != t.LPAREN:
        return True
    declarator(p, LOCAL)
    return p.kind in (t.SEMICOLON, t.ASSIGN, t.COMMA, t.COLON, t.LBRACE) or (p.kind == t.LPAREN and undeclared)
