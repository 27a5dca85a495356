"""The shape of trees, and the parser's limits. What it accepts and how it recovers is in cases/syntax/."""

import pytest
from lark.exceptions import GrammarError

import oclsema
from oclsema import limits, resources
from oclsema.diagnostics.sink import Sink
from oclsema.options.target import Target
from oclsema.preprocess.lexer import lex_line
from oclsema.preprocess.stream import TokenStream
from oclsema.preprocess.tokens import END, SPELLING, Token
from oclsema.source import SourceFile
from oclsema.syntax import automaton, nodes
from oclsema.syntax.compiler import compile_grammar
from oclsema.syntax.parser import Parser
from oclsema.syntax.walk import children, descendants


def parse(text):
    file, sink = SourceFile("k.cl", text.encode()), Sink()
    tokens = [*lex_line(file, False), Token(END, "", file, len(text), True)]
    parser = Parser(TokenStream(tokens), sink, Target(200, frozenset(), 64, True), frozenset(["uint"]))
    return list(iter(parser.next_declaration, None)), sink.findings


def statements(text):
    (function,), findings = parse(f"void f(void) {{ {text} }}")
    assert not findings
    return function.body.items


def shape(node):
    if isinstance(node, nodes.Name):
        return node.name
    head = SPELLING[node.op] if hasattr(node, "op") else type(node).__name__
    return f"({' '.join([head, *map(shape, children(node))])})"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - b - c * d", "(- (- a b) (* c d))"),
        ("a || b && c | d ^ e & f == g < h << i + j", "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i j)))))))))"),
        ("a = b += c, d", "(, (= a (+= b c)) d)"),
        ("a ? b, c : d ? e : f", "(Conditional a (, b c) (Conditional d e f))"),
        ("-*a++", "(- (* (++ a)))"),
        ("a(b)[c].d", "(Member (Index (Call a b) c))"),
        ("(a) - b", "(- (Paren a) b)"),
        ("(uint) - b", "(Cast (TypeName (TypedefName) (Declarator)) (- b))"),
        ("sizeof a * b", "(* (Measure a) b)"),
        ("if (a) if (b) c; else d", "(If a (If b c d))"),
        ("if (a) b; else if (c) d; else e", "(If a b (If c d e))"),
        ("if (a) while (b) if (c) d; else e", "(If a (While b (If c d e)))"),
    ],
)
def test_grouping(text, expected):
    assert [shape(node) for node in statements(text + ";")] == [expected]


def test_derivations_read_from_the_name_outward():
    (declaration,) = statements("int *(*a[2])(void);")
    kinds = [type(derivation) for derivation in declaration.declarators[0].derivations]
    assert kinds == [nodes.ArrayOf, nodes.PointerTo, nodes.FunctionOf, nodes.PointerTo]


def test_no_two_expressions_share_a_position():
    (statement,) = statements("x = (uint){1} + f(a, (uint)b)[0].y++ ? ({ -c; }) : _Generic(uint, default: &&l);")
    positions = [node.pos for node in descendants(statement) if isinstance(node, nodes.Expr)]
    assert len(positions) == len(set(positions)) > 15


def test_every_function_that_the_grammar_names_exists():
    named = [action for _, _, action in resources.load(resources.PARSER)[2]]
    assert [bool(action) for action in named] == [production.action is not None for production in automaton.PRODUCTIONS]


def test_a_conflict_fails_the_build(tmp_path):
    grammar = tmp_path / "dangling.lark"
    grammar.write_text('start: ";" | "if" start | "if" start "else" start')
    with pytest.raises(GrammarError, match="conflict"):
        compile_grammar(str(grammar))


DEEP = limits.NESTING + 1


@pytest.mark.parametrize(
    "text",
    [
        "(" * DEEP + "a" + ")" * DEEP + ";",
        "{" * DEEP + "}" * DEEP,
        "!" * DEEP + "a;",
        "a" + "[0]" * DEEP + ";",
        "a" + " = a" * DEEP + ";",
        "(" * 40 + "a" + (".x" * 40 + ")") * 40 + ";",
        "int " + "*" * DEEP + "p;",
        "l: if (a) ; else " * (DEEP // 2 + 1) + ";",
        "(" * 17 * DEEP,
    ],
    ids=range(9),
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(limits.LimitExceeded):
        statements(text)


@pytest.mark.parametrize("link", ["a + ", "if (a) ; else ", "case 1: ", "a; "])
def test_chains_are_not_nesting(link):
    assert len(descendants(nodes.Block(0, statements(link * 2 * DEEP + "a;"), 0))) > 2 * DEEP


def test_text_that_is_not_code_gets_a_bounded_number_of_errors():
    report = oclsema.check_source("int 1;\n" * 500)
    assert len(report.errors) == 101
    assert "the rest of the unit is not read" in report.errors[-1].message


def test_a_missing_semicolon_comes_with_its_fix():
    (error,) = oclsema.check_source("kernel void k(global int *p) {\n  *p = 12\n\n  return;\n}").errors
    assert (error.line, error.after, error.replacement) == (2, True, ";")
