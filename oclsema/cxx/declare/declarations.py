"""One declaration at a time, in a namespace, a class or a block."""

from __future__ import annotations

from oclsema.cxx import lookup
from oclsema.cxx import nodes as n
from oclsema.cxx.context import Unit
from oclsema.cxx.declare import building, classes, functions, namespaces, statements, variables
from oclsema.cxx.express import constants
from oclsema.cxx.nodes import ClassHead, Declared, Specifiers
from oclsema.cxx.parse import declarators, expressions, names, specifiers
from oclsema.cxx.parse.cursor import GLOBAL, LOCAL, MEMBER, UNKNOWN, Parser, Unreadable
from oclsema.cxx.parse.tokens import KEYWORD
from oclsema.cxx.symbols import BLOCK, CLASS, OF_ALIAS, Concept, Header, Object, Tag
from oclsema.cxx.template import headers
from oclsema.cxx.types import Class, Enumeration, is_vague
from oclsema.diagnostics.catalog.names import STATIC_ASSERT
from oclsema.diagnostics.catalog.values import NOT_CONSTANT
from oclsema.model.operand import KNOWN
from oclsema.model.symbols import Typedef
from oclsema.model.types import UNMODELLED, Alias, Scalar, Signature, Type, Unknown
from oclsema.preprocess import tokens as t
from oclsema.syntax.nodes import Attribute, Declaration, Empty, Node


def read_or_skip(cx: Unit, p: Parser) -> Node | None:
    """Read a declaration outside any function. Give None if it had to be skipped."""
    mark, frame, scope, depth = p.mark(), cx.frame, cx.frame.scope, cx.depth
    try:
        return read(cx, p)
    except Unreadable:
        cx.frame, frame.scope, cx.depth, cx.lone_extern = frame, scope, depth, False
        cx.unreadable(p)
    reached = p.problem_pos
    p.restore(mark)
    while p.kind != t.END:
        kind, pos = p.kind, p.pos
        if kind == t.RBRACE and pos > mark.pos:
            break
        if kind == t.NAME or p.at("operator"):
            cx.skipped_names.add(p.text)
        p.skip()
        if kind == t.LBRACE and p.kinds[pos - 1] in (t.RPAREN, KEYWORD) and pos < cx.tokens.user_end:
            cx.skipped.add(pos)
        if p.pos > reached and (kind == t.SEMICOLON or (kind == t.LBRACE and p.kind != t.COMMA and p.kind != t.LBRACE)):
            break
    return None


def read(cx: Unit, p: Parser) -> Node:
    pos = p.pos
    p.accept_word("__extension__")
    if p.kind == t.PRAGMA:
        pragma(cx, p)
    elif p.kind == t.NAME and is_lone_macro(cx, p):
        skip_macro(cx, p)
    elif not p.accept(t.SEMICOLON) and not (p.kind == KEYWORD and read_worded(cx, p)):
        return read_simple(cx, p, None)
    return Empty(pos)


def pragma(cx: Unit, p: Parser) -> bool:
    text = p.text
    cx.packing = cx.packing or text.startswith("pack")
    if text.startswith("omp begin declare variant"):
        skip_variant(cx, p)
        return False
    return cx.targets.pragma(p.advance(), text)


def skip_variant(cx: Unit, p: Parser) -> None:
    """These definitions replace others in some contexts only, and we do not match contexts."""
    cx.gap(p.pos, "code under 'begin declare variant' is not checked")
    cx.all_read = False
    depth = 0
    while p.kind != t.END:
        if p.kind == t.PRAGMA:
            depth += p.text.startswith("omp begin declare variant") - p.text.startswith("omp end declare variant")
        p.advance()
        if depth == 0:
            return


def is_lone_macro(cx: Unit, p: Parser) -> bool:
    """Whether an undeclared name, with any arguments, stands where only a macro could."""
    after = p.partners[p.pos + 1] + 1 if p.peek() == t.LPAREN else p.pos + 1
    kind, called = p.kinds[after], p.peek() == t.LPAREN
    if kind == KEYWORD:
        lone = p.texts[after] in (
            "template",
            "namespace",
            "using",
            "typedef",
            "public",
            "private",
            "protected",
            "static_assert",
        )
    else:
        lone = kind in (t.RBRACE, t.END, t.PRAGMA) or (called and kind in (t.SEMICOLON, t.LBRACE))
    if called and kind == t.NAME and p.kinds[after + 1] == t.LPAREN:
        lone = not p.oracle.is_enclosing_class(p.texts[after])
    return lone and cx.frame.scope.kind != BLOCK and names.classify_name(p, p.text, p.pos) == UNKNOWN


def skip_macro(cx: Unit, p: Parser) -> None:
    name = p.text
    pos = specifiers.skip_macro(p)
    lookup.undeclared(cx, name, pos)
    cx.gap(pos, f"'{name}' is taken for a macro from a header that was not read")
    if p.kind == t.LBRACE:
        cx.skipped.add(p.pos)
        p.skip()
    cls = cx.frame.scope.owner
    if cls is not None:
        cls.partial = True


def read_worded(cx: Unit, p: Parser) -> bool:
    """Read a declaration that its first word tells apart, if this is one."""
    word = p.text
    if word == "template" or (word == "extern" and p.peek_text() == "template"):
        scope = cx.frame.scope
        read_templated(cx, p, headers.read(cx, p))
        cx.frame.scope = scope
    elif word == "namespace" or (word == "inline" and p.peek_text() == "namespace"):
        namespaces.read_namespace(cx, p)
    elif word == "extern" and p.peek() == t.STRING:
        namespaces.read_linkage(cx, p)
    elif word == "using":
        read_using(cx, p, None)
    elif word == "static_assert":
        static_assert(cx, p)
    elif word in ("public", "protected", "private") and cx.frame.scope.kind == CLASS:
        p.advance()
        p.expect(t.COLON)
    elif word == "asm":
        p.advance()
        p.skip()
    else:
        return False
    return True


def read_templated(cx: Unit, p: Parser, header: Header) -> None:
    while p.kind == t.PRAGMA:
        pragma(cx, p)
    if p.accept_word("concept"):
        cx.frame.scope.home().names[p.text] = Concept(p.text, cx.place(p.pos))
        statements.skip_to_semicolon(p)
    elif p.at("using"):
        read_using(cx, p, header)
    else:
        read_simple(cx, p, header)


def read_using(cx: Unit, p: Parser, header: Header | None) -> None:
    p.advance()
    if p.kind != t.NAME or (p.peek() != t.ASSIGN and p.peek() != t.LBRACKET and p.peek_text() != "__attribute__"):
        namespaces.read_using(cx, p)
        return
    name, pos = p.text, p.advance()
    attributes: list[Attribute] = []
    specifiers.attributes(p, attributes)
    p.expect(t.ASSIGN)
    type_id = declarators.type_id(p)
    type_id.declared.attributes += attributes
    home = cx.frame.scope.home()
    if header is not None and header.own(home):
        template = headers.declare(cx, name, pos, OF_ALIAS, header.own(home), home)
        template.spec, template.declared = type_id.spec, type_id.declared
    else:
        typedef(cx, name, pos, building.type_of(cx, type_id))
    p.expect(t.SEMICOLON)


def typedef(cx: Unit, name: str, pos: int, type: Type) -> None:
    home, bare = cx.frame.scope.home(), type.bare
    known = home.names.get(name)
    if isinstance(known, Typedef) and known.type.bare is bare:
        return
    if isinstance(bare, (Class, Enumeration)) and bare.name.startswith("(unnamed"):
        bare.name = name
    aliased = type if isinstance(bare, Unknown) or is_vague(bare) else Alias(name, type)
    lookup.declare(home, Typedef(name, aliased, cx.place(pos)))


def static_assert(cx: Unit, p: Parser) -> None:
    pos = p.advance()
    items = expressions.arguments(p).items
    p.expect(t.SEMICOLON)
    if not items:
        raise p.fail("static_assert needs a condition")
    operand = constants.condition(cx, items[0])
    if cx.frame.scope.dependent:
        return
    if operand.number == 0:
        reason = f": {p.texts[items[1].pos]}" if len(items) > 1 else ""
        cx.error(STATIC_ASSERT, pos, f"static assertion failed{reason}")
    elif not operand.flags & KNOWN and isinstance(operand.value, Scalar):
        cx.error(NOT_CONSTANT, items[0].pos, "the condition of static_assert must be a constant")


def read_simple(cx: Unit, p: Parser, header: Header | None) -> Declaration:
    """Specifiers, and the declarators that share them."""
    scope = cx.frame.scope
    kind = scope.home().kind
    context = LOCAL if kind == BLOCK else MEMBER if kind == CLASS else GLOBAL
    spec = specifiers.read(p, context)
    node = Declaration(spec.pos, [], [])
    if p.kind == t.SEMICOLON and (spec.has_type() or spec.attributes):
        declare_alone(cx, spec, header)
        cx.frame.scope = scope
        p.advance()
        return node
    base = building.specified(cx, spec)
    while True:
        declared = declarators.declarator(p, context)
        node.declarators.append(declared)
        ended = declare(cx, p, spec, base, declared, header)
        cx.frame.scope = scope
        if ended:
            return node
        if not p.accept(t.COMMA):
            p.expect(t.SEMICOLON)
            return node


def declare_alone(cx: Unit, spec: Specifiers, header: Header | None) -> None:
    """Specifiers with no declarator: a class, an enumeration, or an anonymous union."""
    head, scope = spec.base, cx.frame.scope
    if spec.flags & n.FRIEND:
        return
    if header is not None and isinstance(head, ClassHead):
        headers.declare_class(cx, head, header)
        return
    type = building.specified(cx, spec).bare
    if isinstance(head, ClassHead) and head.path is None and isinstance(type, Class):
        if scope.owner is not None:
            classes.add_field(cx, scope.owner, Object("", type, cx.place(head.pos)), None, [])
            scope.owner.partial = scope.owner.partial or type.partial
        scope.names.update({name: each for name, each in type.scope.names.items() if not isinstance(each, Tag)})
    elif scope.owner is not None and isinstance(type, Unknown):
        scope.owner.partial = True


def declare(cx: Unit, p: Parser, spec: Specifiers, base: Type, declared: Declared, header: Header | None) -> bool:
    """Declare what one declarator names. Give whether a function's body ended the declaration."""
    home, path = cx.frame.scope.home(), declared.path
    function = declared.function()
    if not spec.has_type() and (function is None or home.owner is None or not is_special(declared, home.owner)):
        if function is not None and function.result is not None:
            return False  # A deduction guide.
        p.seek(declared.pos)
        raise p.fail(f"'{declared.name}' needs a type before it")
    own = functions.invent_parameters(cx, declared, [] if header is None else header.own(home))
    converted = None if path is None else path.parts[-1].type
    type = building.derive(cx, base if converted is None else building.type_of(cx, converted), declared)
    bare = type.bare
    if spec.flags & n.TYPEDEF:
        aligned = any(each.name == "aligned" for each in spec.attributes + declared.attributes)
        cx.packing = cx.packing or aligned
        typedef(cx, declared.name, declared.pos, type)
    elif isinstance(bare, Signature):
        if home.kind == BLOCK and p.kind == t.LBRACE:
            raise p.fail("a function cannot be defined inside another: is a '}' missing above?")
        return functions.declare(cx, p, spec, declared, bare, header, own)
    else:
        variables.declare(cx, p, spec, declared, UNMODELLED if spec.flags & n.FRIEND else type, header)
    return False


def is_special(declared: Declared, cls: Class) -> bool:
    return declared.name in ("~", "operator", cls.identifier) or cls.scope.open
