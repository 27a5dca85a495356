"""Declarators, and how they are told from expressions."""

from __future__ import annotations

from oclsema.cxx.nodes import (
    Declared,
    Indirection,
    Parameters,
    Path,
    Specifiers,
    TypeId,
    Unparsed,
)
from oclsema.cxx.parse import expressions, names, specifiers
from oclsema.cxx.parse.cursor import (
    ABSTRACT,
    DEPENDENT_NAME,
    GLOBAL,
    LOCAL,
    MEMBER,
    PARAMETER,
    UNKNOWN,
    Parser,
    Unreadable,
)
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.limits import NESTING, LimitExceeded
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import ArrayOf, Name, Node


def type_id(p: Parser) -> TypeId:
    return TypeId(specifiers.read_typed(p, ABSTRACT), declarator(p, ABSTRACT))


def pointer_type(p: Parser) -> TypeId:
    """The type after `new` or `operator`, where brackets are not the type's."""
    spec = specifiers.read_typed(p, ABSTRACT)
    declared = Declared(p.pos)
    declared.derivations = indirections(p, declared)
    return TypeId(spec, declared)


def qualifiers(p: Parser, declared: Declared) -> int:
    found = 0
    while p.kind == KEYWORD:
        if p.text == "__attribute__":
            specifiers.attributes(p, declared.attributes)
        elif p.text in ("const", "volatile", "__restrict"):
            found |= specifiers.FLAGS[p.texts[p.advance()]]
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
        if specifiers.at_macro(p):
            declared.macro = specifiers.skip_macro(p)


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
        if specifiers.at_attribute(p):
            specifiers.attributes(p, declared.attributes)
        elif p.accept_word("asm"):
            p.skip()
        elif skip_constraints(p):
            declared.constrained = True
        elif p.kind == t.NAME and declared.function() is not None and context >= GLOBAL:
            if p.text == "override" or p.text == "final":
                p.advance()
            elif p.text.isupper() or p.text.startswith("_"):
                declared.macro = specifiers.skip_macro(p)
            else:
                break
        else:
            break
    return declared


def skip_constraints(p: Parser) -> bool:
    """Move past a `requires` clause, if there is one."""
    found = more = p.accept_word("requires")
    while more:
        if p.kind == t.LPAREN:
            p.skip()
        elif p.kind == KEYWORD or (p.peek() == t.LPAREN and expressions.takes_types(p)):
            expressions.unary(p)
        else:
            names.path(p, names.TYPE_ONLY)
        more = p.accept(t.AND) or p.accept(t.OR)
    return found


def derive(p: Parser, declared: Declared, context: int) -> None:
    p.descend()
    specifiers.attributes(p, declared.attributes)
    before = indirections(p, declared)
    if context == PARAMETER and p.accept(t.ELLIPSIS):
        declared.pack = True
    declared.pos = p.pos
    if p.kind == t.LPAREN and is_grouping(p, context):
        p.advance()
        if specifiers.at_macro(p):
            declared.macro = specifiers.skip_macro(p)
        derive(p, declared, context)
        p.expect(t.RPAREN)
    elif context == PARAMETER and p.kind == t.NAME:
        declared.name = p.texts[p.advance()]
    elif context >= LOCAL:
        declarator_name(p, declared, context)
    inner = len(declared.derivations)
    while True:
        if specifiers.at_attribute(p) and p.kind == t.LBRACKET:
            specifiers.attributes(p, declared.attributes)
        elif p.kind == t.LBRACKET:
            pos = p.pos
            declared.derivations.append(ArrayOf(pos, expressions.subscript(p), []))
        elif p.kind == t.LPAREN and len(declared.derivations) == inner:  # After a suffix it is an initializer.
            ambiguous = (context in (LOCAL, GLOBAL)) and not declared.derivations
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
    if context >= LOCAL or p.peek() in (t.STAR, t.AMP, t.AND) or (context == PARAMETER and p.peek() == t.LPAREN):
        return True
    if p.peek() != t.NAME:
        return False
    mark = p.mark()
    p.advance()
    lone = p.peek() == t.RPAREN and names.classify_name(p, p.text, p.pos) == UNKNOWN
    grouping = member_pointer_owner(p) is not None or (
        context == PARAMETER and (lone or specifiers.at_macro(p) or not specifiers.may_start_type(p))
    )
    p.restore(mark)
    return grouping


def possible_parameters(p: Parser, declared: Declared, context: int) -> Parameters | None:
    """The parameters that begin here, or None if the brackets hold an initializer."""
    close = p.partners[p.pos]
    if p.kinds[close + 1] == t.LBRACE or p.kinds[close + 1] == t.ARROW or close == p.pos + 1:
        return parameters(p, declared)
    mark = p.mark()
    p.advance()
    plausible = (
        p.kind == t.ELLIPSIS or specifiers.at_attribute(p) or p.text in specifiers.FLAGS or specifiers.may_start_type(p)
    )
    p.restore(mark)
    if not plausible:
        return None
    try:
        function = parameters(p, declared)
        if context == GLOBAL or not any(may_be_value(p, item) for item in function.items):
            return function
    except Unreadable:
        if p.texts[mark.pos + 1] in specifiers.TYPE_WORDS and p.kinds[mark.pos + 2] == t.NAME:
            raise
    p.restore(mark)
    return None


def may_be_value(p: Parser, parameter: TypeId) -> bool:
    base = parameter.spec.base
    declared = parameter.declared
    named = bool(declared.name) and not declared.derivations and p.kinds[declared.pos - 1] != t.LPAREN
    if not isinstance(base, Path) or parameter.spec.flags or named:
        return False
    return p.texts[parameter.pos] != "typename" and names.classify(p, base) >= DEPENDENT_NAME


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
        item = TypeId(specifiers.read_typed(p, PARAMETER), declarator(p, PARAMETER))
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
    specifiers.attributes(p, declared.attributes)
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
    if p.kind == KEYWORD and p.text not in specifiers.TYPE_WORDS and p.text not in ("typename", "decltype"):
        return p.text in specifiers.TYPE_STARTS or p.text in specifiers.ATTRIBUTE_WORDS or p.text in specifiers.FLAGS
    if p.kind == t.NAME:
        after = p.peek()
        if after == t.NAME or after == KEYWORD:
            return True
        if after == t.ASSIGN or after == t.DOT or after == t.ARROW or after == t.LBRACKET:
            return False
    if not specifiers.may_start_type(p):
        return False
    mark = p.mark()
    try:
        spec = specifiers.read(p, LOCAL)
        found = p.kind == t.NAME or p.kind == KEYWORD or is_declarator(p, spec)
    except Unreadable:
        found = False
    p.restore(mark)
    return found


def is_declarator(p: Parser, spec: Specifiers) -> bool:
    undeclared = specifiers.is_undeclared(p, spec)
    if p.kind == t.LBRACE or (undeclared and p.kind not in (t.STAR, t.AMP, t.AND)):
        return False
    if not undeclared and p.kind != t.LPAREN:
        return True
    declarator(p, LOCAL)
    return p.kind in (t.SEMICOLON, t.ASSIGN, t.COMMA, t.COLON, t.LBRACE) or (p.kind == t.LPAREN and undeclared)
