"""Expressions, by precedence climbing."""

from __future__ import annotations

from typing import Final

from oclsema.cxx import nodes as n
from oclsema.cxx.parse import declarators, names, specifiers
from oclsema.cxx.parse.cursor import ABSTRACT, DEPENDENT_NAME, TYPE, UNKNOWN, Parser, Unreadable
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.preprocess import tokens as t
from oclsema.syntax import nodes as c
from oclsema.syntax.nodes import Expr, Node

CASTS: Final = frozenset({"static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"})
BUILTINS_WITH_TYPES: Final = frozenset(
    {"__builtin_va_arg", "__builtin_bit_cast", "__builtin_convertvector", "__builtin_types_compatible_p"}
)


def precedences() -> list[int]:
    table = [0] * (KEYWORD + 1)
    for level, kinds in enumerate(t.BINARY_LEVELS):
        for kind in kinds:
            table[kind] = level + 1
    return table


PRECEDENCE: Final = precedences()


def expression(p: Parser) -> Expr:
    left = assignment(p)
    while p.kind == t.COMMA and p.peek() != t.ELLIPSIS:
        left = c.Binary(p.advance(), t.COMMA, left, assignment(p))
    return left


def initializer(p: Parser) -> Expr:
    return braced(p) if p.kind == t.LBRACE else assignment(p)


def assignment(p: Parser) -> Expr:
    left = conditional(p)
    kind = p.kind
    if t.ASSIGN <= kind <= t.PIPE_ASSIGN and p.peek() != t.ELLIPSIS:
        p.descend()
        left = c.Assign(p.advance(), kind, left, initializer(p))
        p.depth -= 1
    return left


def conditional(p: Parser) -> Expr:
    condition = binary(p, 1)
    if p.kind != t.QUESTION:
        return condition
    p.descend()
    pos = p.advance()
    then = None if p.kind == t.COLON else expression(p)
    p.expect(t.COLON)
    made = c.Conditional(pos, condition, then, conditional(p) if p.in_angles else assignment(p))
    p.depth -= 1
    return made


def binary(p: Parser, lowest: int) -> Expr:
    left = unary(p)
    while True:
        kind = p.kind
        level = PRECEDENCE[kind]
        if level < lowest or p.peek() == t.ELLIPSIS or (p.in_angles and (kind == t.GREATER or kind == t.SHR)):
            return left
        left = c.Binary(p.advance(), kind, left, binary(p, level + 1))


def unary(p: Parser) -> Expr:
    kind = p.kind
    if kind == t.NUMBER:
        text = p.text
        return postfix(p, c.Number(p.advance(), text))
    p.descend()
    made: Expr
    if kind == t.NAME:
        made = postfix(p, named(p))
    elif kind == t.LPAREN:
        made = cast(p) or postfix(p, parenthesized(p))
    elif kind in (t.STAR, t.AMP, t.PLUS, t.MINUS, t.BANG, t.TILDE, t.INCREMENT, t.DECREMENT):
        made = c.Unary(p.advance(), kind, unary(p))
    elif kind == KEYWORD:
        made = worded(p)
    elif kind == t.SCOPE and not names.starts_path(p):
        p.advance()
        made = allocation(p, True)
    else:
        made = postfix(p, primary(p))
    p.depth -= 1
    return made


def primary(p: Parser) -> Expr:
    text = p.text
    if p.kind == t.STRING:
        string = c.String(p.pos, [])
        while p.kind == t.STRING or (p.kind == t.NAME and names.classify_name(p, p.text, p.pos) == UNKNOWN):
            if p.kind == t.NAME:
                return unknown_string(p)
            string.parts.append(p.texts[p.advance()])
        return string
    if p.kind == t.CHARACTER:
        return c.Character(p.advance(), text)
    if p.kind == t.SCOPE:
        return named(p)
    if p.kind == t.LBRACKET:
        return lambda_expression(p)
    if p.kind == t.AND and p.peek() == t.NAME and p.peek(-1) in (t.ASSIGN, t.LBRACE, t.COMMA, t.LPAREN):
        raise p.not_modelled("the addresses of labels")
    raise p.expected("an expression")


def unknown_string(p: Parser) -> Expr:
    """Strings joined with a name that is undeclared, as a format macro is when its header was not read."""
    made = c.Name(p.pos, p.text)
    while p.kind == t.STRING or p.kind == t.NAME:
        p.advance()
    return made


def named(p: Parser) -> Expr:
    after, text = p.peek(), p.text
    if p.kind == t.NAME and after != t.SCOPE and after != t.LBRACE:
        if after == t.LPAREN and text.startswith("__") and takes_types(p):
            return built_in(p)
        if after == t.STRING and names.classify_name(p, text, p.pos) == UNKNOWN:
            return unknown_string(p)
        if after != t.LESS:
            return c.Name(p.advance(), text)
    path = names.path(p)
    if p.kind == t.LBRACE and names.classify(p, path) >= TYPE:
        spec = n.Specifiers(path.pos)
        spec.base = path
        return n.Construct(path.pos, spec, braced(p))
    return path


def takes_types(p: Parser) -> bool:
    name = p.text
    if name.startswith(("__is_", "__has_")):
        return names.classify_name(p, name, p.pos) == UNKNOWN
    return name in BUILTINS_WITH_TYPES or name == "__builtin_offsetof"


def built_in(p: Parser) -> Expr:
    word = p.text
    pos = p.advance()
    if word == "__builtin_offsetof":
        p.skip()
        return n.Query(pos, word, [])
    return n.Query(pos, word, types_or_values(p))


def worded(p: Parser) -> Expr:
    word, pos = p.text, p.pos
    if word == "new" or word == "delete":
        return allocation(p, False)
    if word == "operator" or (word == "decltype" and p.kinds[p.partners[pos + 1] + 1] == t.SCOPE):
        return postfix(p, named(p))
    if word in specifiers.TYPE_WORDS or word in specifiers.TYPE_OPERATORS or word == "typename":
        spec = specifiers.read(p, ABSTRACT)
        return postfix(p, n.Construct(pos, spec, braced(p) if p.kind == t.LBRACE else arguments(p)))
    p.advance()
    if word == "requires":
        if p.kind == t.LPAREN:
            p.skip()
        p.skip()
        return n.Query(pos, word, [])
    if word == "true" or word == "false" or word == "this" or word == "nullptr" or word == "__null":
        return postfix(p, n.Word(pos, word))
    if word in CASTS:
        p.expect(t.LESS)
        type_id = declarators.type_id(p)
        p.close_angle()
        return postfix(p, n.Conversion(pos, word, type_id, bracketed(p)))
    if word == "sizeof" and p.accept(t.ELLIPSIS):
        p.expect(t.LPAREN)
        pack = c.Name(p.pos, p.texts[p.expect(t.NAME)])
        p.expect(t.RPAREN)
        return n.Query(pos, "sizeof...", [pack])
    if word == "sizeof" or word == "alignof":
        return c.Measure(pos, word, bracketed_type(p) or unary(p))
    if word == "noexcept" or word == "typeid":
        return postfix(p, n.Query(pos, word, [type_or_value(p)]))
    if word == "throw":
        return n.Throw(pos, None if p.kind in (t.SEMICOLON, t.RPAREN, t.COLON, t.COMMA) else assignment(p))
    if word == "__extension__":
        return unary(p)
    p.seek(pos)
    raise p.expected("an expression")


def allocation(p: Parser, rooted: bool) -> Expr:
    pos = p.pos
    if p.accept_word("delete"):
        array = p.kind == t.LBRACKET and p.peek() == t.RBRACKET
        if array:
            p.skip()
        return n.Delete(pos, rooted, array, unary(p))
    p.advance()
    placement: list[Expr] = []
    if p.kind == t.LPAREN and p.kinds[p.partners[p.pos] + 1] in (t.NAME, KEYWORD, t.SCOPE):
        placement = arguments(p).items
    type_id = bracketed_type(p)
    if type_id is None and p.kind == t.LPAREN:
        placement = arguments(p).items
        type_id = bracketed_type(p)
    made = n.New(pos, rooted, placement, type_id or declarators.pointer_type(p))
    if p.kind == t.LBRACKET:
        made.array, made.count = True, subscript(p)
    bounds: list[Node] = []
    while p.kind == t.LBRACKET:
        bounds.append(c.ArrayOf(p.pos, subscript(p), []))
    made.type_id.declared.derivations[:0] = bounds
    if p.kind == t.LPAREN or p.kind == t.LBRACE:
        made.initializer = braced(p) if p.kind == t.LBRACE else arguments(p)
    return made


def bracketed_type(p: Parser) -> n.TypeId | None:
    """Take `(type)` if that is what comes."""
    if p.kind != t.LPAREN or p.peek() not in (t.NAME, KEYWORD, t.SCOPE):
        return None
    mark = p.mark()
    p.advance()
    p.in_angles = False
    try:
        if specifiers.may_start_type(p):
            type_id = declarators.type_id(p)
            value = type_id.declared.function() is not None or specifiers.is_likelier_value(p, type_id)
            if not value and p.accept(t.RPAREN):
                p.in_angles = mark.in_angles
                return type_id
    except Unreadable:
        pass
    p.restore(mark)
    return None


def cast(p: Parser) -> Expr | None:
    pos = p.pos
    type_id = bracketed_type(p)
    if type_id is None:
        return None
    if p.kind == t.LBRACE:
        return postfix(p, n.Conversion(pos, "", type_id, braced(p)))
    plain = not type_id.declared.derivations and not type_id.spec.flags
    if plain and specifiers.is_undeclared(p, type_id.spec):
        operand = p.kind in (t.NAME, KEYWORD, t.NUMBER, t.STRING, t.CHARACTER, t.TILDE, t.BANG, t.SCOPE)
        if not operand and (p.kind != t.LPAREN or p.peek() == t.RPAREN):
            p.seek(pos)
            return None
    return n.Conversion(pos, "", type_id, unary(p))


def parenthesized(p: Parser) -> Expr:
    pos = p.pos
    if p.peek() == t.LBRACE:
        p.skip()
        return n.Compound(pos)
    return c.Paren(pos, bracketed(p))


def bracketed(p: Parser) -> Expr:
    """An expression or a fold, with its round brackets."""
    p.expect(t.LPAREN)
    outer = p.in_angles
    p.in_angles = False
    made: Expr
    if p.kind == t.ELLIPSIS:
        dots = p.advance()
        made = n.Fold(dots, p.kinds[p.advance()], None, unary(p))
    else:
        made = expression(p)
        if p.kind != t.RPAREN and p.peek() == t.ELLIPSIS:
            op = p.kinds[p.advance()]
            made = n.Fold(p.advance(), op, made, unary(p) if p.accept(op) else None)
    p.expect(t.RPAREN)
    p.in_angles = outer
    return made


def type_or_value(p: Parser) -> Node:
    return bracketed_type(p) or bracketed(p)


def types_or_values(p: Parser) -> list[Node]:
    p.expect(t.LPAREN)
    outer = p.in_angles
    p.in_angles = False
    found: list[Node] = []
    while p.kind != t.RPAREN:
        mark = p.mark()
        item: Node | None = None
        try:
            item = declarators.type_id(p) if specifiers.may_start_type(p) else None
        except Unreadable:
            item = None
        value = isinstance(item, n.TypeId) and specifiers.is_likelier_value(p, item)
        if item is None or value or p.kind not in (t.COMMA, t.RPAREN, t.ELLIPSIS):
            p.restore(mark)
            item = assignment(p)
        found.append(n.Spread(p.advance(), item) if p.kind == t.ELLIPSIS else item)
        if not p.accept(t.COMMA):
            break
    p.expect(t.RPAREN)
    p.in_angles = outer
    return found


def subscript(p: Parser) -> Expr | None:
    p.expect(t.LBRACKET)
    outer = p.in_angles
    p.in_angles = False
    index = None if p.kind == t.RBRACKET else braced(p) if p.kind == t.LBRACE else expression(p)
    p.expect(t.RBRACKET)
    p.in_angles = outer
    return index


def listed(p: Parser, closer: int) -> list[Expr]:
    """The items of a list whose opening bracket is here."""
    p.descend()
    p.advance()
    outer = p.in_angles
    p.in_angles = False
    items: list[Expr] = []
    if p.kind != closer:
        while True:
            item = designated(p) if closer == t.RBRACE else initializer(p)
            items.append(n.Spread(p.advance(), item) if p.kind == t.ELLIPSIS else item)
            if not p.accept(t.COMMA) or (closer == t.RBRACE and p.kind == closer):
                break
    p.expect(closer)
    p.in_angles = outer
    p.depth -= 1
    return items


def designated(p: Parser) -> Expr:
    pos = p.pos
    designators: list[c.Designator] = []
    if p.kind == t.NAME and p.peek() == t.COLON:
        designators.append(c.Designator(pos, p.text, None, None))
        p.seek(pos + 2)
    while p.kind == t.DOT or (p.kind == t.LBRACKET and (designators or p.kinds[p.partners[p.pos] + 1] == t.ASSIGN)):
        if p.accept(t.DOT):
            designators.append(c.Designator(p.pos, p.texts[p.expect(t.NAME)], None, None))
        else:
            designators.append(c.Designator(p.pos, "", subscript(p), None))
        if p.accept(t.ASSIGN):
            break
    return c.Designated(pos, designators, initializer(p)) if designators else initializer(p)


def braced(p: Parser) -> c.InitList:
    return c.InitList(p.pos, listed(p, t.RBRACE))


def arguments(p: Parser) -> n.Arguments:
    if p.kind != t.LPAREN:
        raise p.expected("'('")
    return n.Arguments(p.pos, listed(p, t.RPAREN))


def call(p: Parser, callee: Expr) -> c.Call:
    mark = p.mark()
    try:
        return c.Call(mark.pos, callee, arguments(p).items, p.pos - 1)
    except Unreadable:
        # The arguments of a macro need not be expressions.
        closed = p.partners[mark.pos] > mark.pos
        if not closed or not isinstance(callee, c.Name) or names.classify_name(p, callee.name, callee.pos) != UNKNOWN:
            raise
    p.restore(mark)
    p.skip()
    return c.Call(mark.pos, callee, [c.Broken(mark.pos + 1)], p.pos - 1)


def postfix(p: Parser, base: Expr) -> Expr:
    while True:
        kind, pos = p.kind, p.pos
        if kind == t.LPAREN:
            base = call(p, base)
        elif kind == t.LBRACKET:
            index = subscript(p)
            if index is None:
                p.seek(pos + 1)
                raise p.expected("an expression")
            base = c.Index(pos, base, index)
        elif kind == t.DOT or kind == t.ARROW:
            p.advance()
            base = n.Access(base, names.path(p, names.MEMBER), kind == t.ARROW)
        elif kind == t.INCREMENT or kind == t.DECREMENT:
            base = c.Postfix(p.advance(), kind, base)
        elif kind == t.LAUNCH_OPEN or (kind == t.SHL and p.peek() == t.LESS):
            base = launch(p, base)
        else:
            return base


def launch(p: Parser, callee: Expr) -> n.Launch:
    """nvcc allows spaces within the brackets, and some editors put them there."""
    opening = p.pos
    if p.kind == t.SHL:
        p.advance()
    close = p.pos
    while p.kinds[close] not in (t.LAUNCH_CLOSE, t.SEMICOLON, t.END):
        if "".join(p.texts[close : close + 4]).startswith(">>>("):
            p.kinds[close] = t.LAUNCH_CLOSE
        else:
            close = p.partners[close] + 1
    configuration = listed(p, t.LAUNCH_CLOSE)
    while p.kind == t.GREATER or p.kind == t.SHR:
        p.advance()
    return n.Launch(call(p, callee), opening, configuration)


def lambda_expression(p: Parser) -> n.Lambda:
    pos = p.advance()
    outer = p.in_angles
    p.in_angles = False
    by_reference = False
    captures: list[n.Capture] = []
    while p.kind != t.RBRACKET:
        if (p.kind == t.AMP or p.kind == t.ASSIGN) and (p.peek() == t.COMMA or p.peek() == t.RBRACKET):
            by_reference = p.kinds[p.advance()] == t.AMP
        else:
            captures.append(capture(p))
        if not p.accept(t.COMMA):
            break
    p.expect(t.RBRACKET)
    header = p.pos if p.kind == t.LESS else -1
    while header >= 0 and p.kind not in (t.LBRACE, t.SEMICOLON, t.RBRACE, t.END):
        p.skip()
    signature = lambda_signature(p, pos)
    if p.kind != t.LBRACE:
        raise p.expected("the body of a lambda")
    made = n.Lambda(pos, by_reference, captures, signature, p.pos)
    made.header = header
    p.skip()
    p.in_angles = outer
    return made


def capture(p: Parser) -> n.Capture:
    by_reference = p.accept(t.AMP)
    p.accept(t.STAR)
    if p.kind == t.ELLIPSIS:
        raise p.not_modelled("captures that declare packs")
    made = n.Capture(p.pos, p.text, by_reference, None)
    if not p.accept_word("this"):
        p.expect(t.NAME)
    if p.accept(t.ASSIGN) or p.kind == t.LBRACE or p.kind == t.LPAREN:
        made.initializer = initializer(p)
    p.accept(t.ELLIPSIS)
    return made


def lambda_signature(p: Parser, pos: int) -> n.TypeId:
    spec, declared = n.Specifiers(pos), n.Declared(pos)
    spec.words.append("auto")
    function = n.Parameters(pos, [], False)
    visible = len(p.parameter_names)
    while True:
        start = p.pos
        specifiers.attributes(p, declared.attributes)
        if p.kind == t.LPAREN:
            function = declarators.parameters(p, declared)
        elif declarators.skip_constraints(p):
            declared.constrained = True
        elif p.kind == t.NAME and names.classify_name(p, p.text, p.pos) >= DEPENDENT_NAME:
            spec.macro = p.advance()
        elif p.kind == KEYWORD and p.text in ("mutable", "constexpr", "consteval", "static"):
            spec.flags |= specifiers.FLAGS[p.texts[p.advance()]]
        else:
            declarators.function_suffix(p, function, declared)
        if p.pos == start:
            break
    del p.parameter_names[visible:]
    function.qualifiers = 0 if spec.flags & n.MUTABLE else n.CONST
    spec.flags = 0
    declared.name = "operator()"
    declared.derivations.append(function)
    return n.TypeId(spec, declared)
