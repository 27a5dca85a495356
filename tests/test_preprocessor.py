import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oclsema
from oclsema import limits
from oclsema.diagnostics.sink import Sink
from oclsema.options.parse import parse_options
from oclsema.preprocess import tokens as t
from oclsema.preprocess.characters import stray_message
from oclsema.preprocess.dialect import Dialect
from oclsema.preprocess.files import FileCache
from oclsema.preprocess.run import preprocess
from oclsema.preprocess.stream import TokenStream
from oclsema.source import SourceFile


class Run:
    def __init__(self, *sources, options="", cxx=False, headers=None, files=None, dialect=None):
        self.stream, sink = TokenStream(), Sink()
        encoded = [text if isinstance(text, bytes) else text.encode() for text in sources]
        preprocess(
            self.stream,
            [SourceFile(f"main{index or ''}.cl", data) for index, data in enumerate(encoded)],
            parse_options(options),
            dialect or Dialect(cxx, {"BUILT_IN": "7", "WRAP(x)": "[x]"}),
            files or FileCache({name: text.encode() for name, text in (headers or {}).items()}),
            sink,
        )
        self.findings = [found for found in sink.findings if found.rule.code != "variadic-macro"]
        self.problems = [(found.rule.code, self.stream.locate(found.pos).line) for found in self.findings]
        self.text = " ".join(token.text for token in self.stream.tokens[:-1])

    def position(self, text):
        return [token.text for token in self.stream.tokens].index(text)

    def place(self, text):
        location = self.stream.locate(self.position(text))
        return location.file, location.line, location.column


def clean(*sources, **settings):
    run = Run(*sources, **settings)
    assert run.problems == []
    return run.text


@pytest.mark.parametrize(
    ("source", "tokens"),
    [
        ("a+++b>>=c->d...e..f", "a ++ + b >>= c -> d ... e . . f"),
        ("1e+3 0x1p-2f .5 1.f 0xe+1 1+2", "1e+3 0x1p-2f .5 1.f 0xe+1 1 + 2"),
        ("a/**/b//c\nd/*\n#error\n*/e", "a b d e"),
        ("a\\\nb c\\ \t\r\nd e\\\rf", "ab cd ef"),
        ("// one \\\ntwo\nthree", "three"),
        ("??=define A ??( 1 ??/\n??)\nA ???!", "[ 1 ] ? |"),
        ("%:define J(a, b) a %:%: b\nJ(x, y)", "xy"),
        ('"a\\"//" \'"\' L"w" u8"x"', '"a\\"//" \'"\' L"w" u8 "x"'),
        ("caf\u00e9 caf\\u00e9 a$b", "café café a$b"),
        ("\ufeff#define A\u00a01\n\u00a0#if A\nyes\n#endif", "yes"),
        ("/* x */ # /* y */ define A 1 /*\n*/ 2\nA", "1 2"),
        ("a /*\n*/ # b", "a # b"),
        ("a::b <<<c", "a : : b << < c"),
        (b'"\xe9" // \xff', '"\\351"'),
    ],
)
def test_c_tokens(source, tokens):
    assert clean(source) == tokens


@pytest.mark.parametrize(
    ("source", "tokens"),
    [
        ("k<<<a::b, c>>>(x.*y, x->*y)", "k <<< a :: b , c >>> ( x .* y , x ->* y )"),
        ("v<::a> 1'000'0 u8'a' 2_km \"s\"_x ??=", "v < :: a > 1'000'0 u8'a' 2_km \"s\"_x ? ? ="),
        ('R"x(a)"\n#error\n)x" b', 'R"x(a)"\n#error\n)x" b'),
        ('#if 0\nR"(\n#endif\n)"\n#endif\na', "a"),
        ("#if not 0 and (1 bitor 2) == 3 and true\nyes\n#endif", "yes"),
        ("#if 0x7fffffffffffffff + 1 < 0 && 0xffffffffffffffff > 0\nyes\n#endif", "yes"),
        ("#define F(...) f(0, ## __VA_ARGS__)\nF()", "f ( 0 )"),
    ],
)
def test_cxx_tokens(source, tokens):
    assert clean(source, cxx=True) == tokens


def test_digraphs_have_their_brackets_kinds():
    assert [token.kind for token in Run("<: :> <% %>").stream.tokens[:-1]] == [
        t.LBRACKET,
        t.RBRACKET,
        t.LBRACE,
        t.RBRACE,
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("“text”", "smart"),
        ("\u2212", "write a plain -"),
        ("\uff1b", "write a plain ';'"),
        ("\u200b", "ZERO WIDTH SPACE"),
        ('L"open', 'missing closing "'),
        ("''", "empty character"),
        ("@", "stray '@'"),
        (b"\xe9", "not UTF-8"),
    ],
)
def test_stray_text_is_one_token_that_says_why(source, message):
    [token] = Run(source).stream.tokens[:-1]
    assert token.kind == t.STRAY
    assert message in stray_message(token)


@pytest.mark.parametrize(
    ("definitions", "use", "result"),
    [
        ("A B | B A + 1", "A B", "A + 1 B + 1"),
        ("F(x) x F | ID(x) x", "ID(F(1))(2)", "1 F ( 2 )"),
        ("F(a) a * G | G(a) F(a)", "F(2)(9)", "2 * 9 * G"),
        ("F(x) [x] | OPEN F(OPEN", "OPEN)", "[ OPEN ]"),
        ("F(x) [x] | E", "F + F\n(1) F E (2)", "F + [ 1 ] F ( 2 )"),
        ("S(x) #x", 'S( a  +\nb "\\n" ) S()', '"a + b \\"\\\\n\\"" ""'),
        ("S(x) #x | X(x) S(x) | DIR . | E", "X(DIR/a.h) X(a E+b) X(-DIR)", '"./a.h" "a +b" "-."'),
        ("J(a, b, c) a ## b ## c | A 1", "J(A, , 2) J(, , ) J(<, <, =) J(, A, )", "A2 <<= 1"),
        ("O x ## y | xy done", "O", "done"),
        ("P(f, ...) p(f, ## __VA_ARGS__)", "P(a) P(a,) P(a, b, c)", "p ( a ) p ( a , ) p ( a , b , c )"),
        ("P(rest...) {rest}", "P(1, (2, 3))", "{ 1 , ( 2 , 3 ) }"),
        ("V(a, ...) a __VA_OPT__(+ a) #__VA_OPT__(a) | E", "V(1) V(2, E) V(3, 4)", '1 "" 2 "" 3 + 3 "3"'),
        ("TWICE(x) x x", "TWICE(__COUNTER__) __COUNTER__ WRAP(BUILT_IN)", "0 0 1 [ 7 ]"),
        ("F(a, b) a b", "F(1,\n#ifdef NO\n2\n#else\n3\n#endif\n) 4", "1 3 4"),
        ("L(x) x __LINE__", "L(\n__LINE__\n) __FILE__", '3 4 "main.cl"'),
    ],
)
def test_macro_replacement(definitions, use, result):
    run = Run("".join(f"#define {definition}\n" for definition in definitions.split(" | ")) + use)
    assert (run.text, run.problems) == (result, [])


@pytest.mark.parametrize(
    "condition",
    [
        "2 + 3 * 4 == 14 && -7 / 2 == -3 && -7 % 2 == -1",
        "-1 > 0u && -1 < 0 && (1 ? -1 : 0u) > 0",
        "1 << 64 > 0",
        "0 && 1 / 0 || 1 || 1 % 0",
        "0 ? 1 / 0 : 0 ? 0 : 1",
        "'a' == 97 && '\\377' < 0 && '\\x41\\n' == 0x410a && L'é' == 0xe9",
        "010 == 8 && 0b11 == 3 && 1ul == 1LLU && (0, 1)",
        "defined BUILT_IN && defined(WRAP) && !defined NO && !NO && true",
        "defined __has_include && !__has_include(<no.h>) && __has_include(<stddef.h>) && !__has_builtin(no)",
    ],
)
def test_true_conditions(condition):
    assert clean(f"#if {condition}\nyes\n#else\nno\n#endif") == "yes"


def test_only_one_group_is_read_however_often_a_file_is():
    header = "#if N == 1\n#if 1\na\n#endif\n#elifdef B\nb\n#elifndef C\nc\n#elif 1 / 0\n#else\ndon't\n#bad\n#endif\n"
    source = '#include "h"\n#define B\n#include "h"\n#define N 1\n#include "h"\n#undef N\n#include "h"'
    assert clean(source, headers={"h": header}) == "c b a b"


def test_a_token_is_placed_where_its_argument_or_its_macro_is_written():
    run = Run("#define INNER deep\n#define OUTER(a, b) body a b\nx OUTER(\n  argument,\n  INNER) last")
    assert [run.place(text)[1:] for text in ("body", "argument", "deep", "last")] == [(3, 3), (4, 3), (5, 3), (5, 10)]
    assert [run.stream.in_macro(run.position(text)) for text in ("x", "argument", "last")] == [False, True, False]
    assert run.stream.locate(run.position("deep"), after=True).column == 9


def test_the_trail_leads_through_macros_as_they_were_then_and_out_through_includes():
    header = "#define B one\n#define A B\nA\n#undef B\n#define B two\nA"
    run = Run('\n#include "h"', headers={"h": header})
    for text, line in (("two", 5), ("one", 1)):
        assert [(at.file, at.line, note) for at, note in run.stream.trail(run.position(text))] == [
            ("h", 2, "expanded from macro 'A'"),
            ("h", line, "expanded from macro 'B'"),
            ("main.cl", 2, "included from here"),
        ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_places_count_characters_in_the_file_as_it_is_saved(newline):
    run = Run('\ufeffa \\\n/* é */ b ??( c\n#line 40 "x.c"\n\nd __LINE__'.replace("\n", newline))
    assert [run.place(text) for text in "abcd"] == [
        ("main.cl", 1, 1),
        ("main.cl", 2, 9),
        ("main.cl", 2, 15),
        ("x.c", 41, 1),
    ]
    assert run.text.endswith("41")


def test_header_search():
    headers = {
        "sub/a.h": '#include "b.h"\n#include <b.h>',
        "sub/b.h": "beside",
        "one/b.h": "first\n#include_next <b.h>",
        "two/b.h": "second __INCLUDE_LEVEL__",
        "once.h": "#pragma once\nonce",
        "forced.h": "forced",
    }
    source = '#define H <b.h>\n#include "sub/a.h"\n#include H\n#include "once.h"\n#include "./sub/../once.h"'
    text = clean(source, options="-Ione -Itwo -include forced.h", headers=headers)
    assert text == "forced beside first second 3 first second 2 once"


def test_a_missing_header_stops_the_unit_and_the_systems_are_missing():
    run = Run("a\n#if 1\n#include <stdio.h>\nb\n#error c")
    assert (run.text, run.problems, run.stream.stopped) == ("a", [("missing-header", 3)], True)
    assert run.findings[0].subject == "stdio.h"


def test_a_missing_header_that_is_beside_the_file_needs_quotes():
    assert "in quotes" in Run("#include <h>", headers={"h": ""}).findings[0].message


def test_nothing_that_a_tolerated_header_may_decide_is_an_error():
    source = "#include <lib.h>\n#if LIB < VERSION(2, 1) || !LIB\n#error old\n#endif\n#include LIB_CONFIG\n#error sure\n"
    report = oclsema.check_source(source, options="-x cuda")
    assert [(found.code, found.line) for found in report.diagnostics] == [("error-directive", 6)]


def test_options_define_and_undefine_in_order():
    assert clean("A B F(1) BUILT_IN", options="-DA -DB=2 -UB -DF(x)=x+x -UBUILT_IN") == "1 B 1 + 1 BUILT_IN"


def test_fragments_are_one_text():
    run = Run("#define A 1\n#if 0", "no\n#else\nyes A", "#endif")
    assert (run.text, run.problems, run.place("yes")) == ("yes 1", [], ("main1.cl", 3, 1))


def test_pragmas():
    source = """#define N 4
        #define DO(x) _Pragma(#x)
        #define ID(x) x
        #pragma OPENCL EXTENSION N : enable
        #pragma unknown 'to us
        #pragma omp parallel
        ID(a DO(unroll N) b)
        #pragma push_macro("N")
        #undef N
        N _Pragma("pop_macro(\\"N\\")") N"""
    run = Run(source)
    assert (run.text, run.problems) == ("OPENCL EXTENSION N : enable a unroll 4 b N 4", [])
    assert [token.kind for token in run.stream.tokens].count(t.PRAGMA) == 2


def test_diagnostic_pragmas_hold_until_they_are_popped():
    pragma = "\n#pragma clang diagnostic"
    stream = Run(f'a{pragma} push{pragma} ignored "-Wx"\nb{pragma} pop{pragma} pop\nc').stream
    assert [stream.severities_at(pos) for pos in range(3)] == [{}, {"x": "ignored"}, {}]


def test_embed():
    source = '#embed "data" limit(1 + 1) suffix(, 0)\n#embed "data" limit(0) if_empty(none)'
    assert clean(source, headers={"data": "ABC"}) == "65 , 66 , 0 none"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_wide_encoding_is_one_error(encoding):
    run = Run("kernel void k() {}".encode(encoding))
    assert (run.text, run.problems) == ("", [("unsupported-encoding", 1)])


def test_an_open_macro_call_is_one_error():
    run = Run("#define F(x) x\na F(b;\n#if 1\n}")
    assert (run.text, run.problems, run.stream.stopped) == ("a", [("invalid-macro-use", 2)], True)


def test_printed_text_keeps_lines_and_tokens():
    stream = Run("#define NEG -\n#define F(x) x\nif (a)\n  -NEG F(b)F(c);\n#pragma unroll\nend").stream
    assert stream.text() == "if (a)\n  - - b c;\n#pragma unroll\nend\n"


def test_units_that_share_a_cache_do_not_share_macros():
    files = FileCache({"h": b"#ifndef H\n#define H\n#define F(x) x N\nF(1)\n#endif"})
    texts = [clean('#include "h"\n#include "h"', options=f"-DN={n}", files=files) for n in (2, 3)]
    assert texts == ["1 2", "1 3"]


def test_a_forgotten_file_is_read_again(tmp_path):
    path, files = tmp_path / "h", FileCache()
    path.write_text("old")
    assert clean(f'#include "{path}"', files=files) == "old"
    path.write_text("new")
    files.forget(f"{tmp_path}/./h")
    assert clean(f'#include "{path}"', files=files) == "new"


def test_a_source_file_pickles():
    assert pickle.loads(pickle.dumps(SourceFile("a", b"x\ny"))).locate(2, 1).line == 2


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("#define F(x) x\n" + "F(" * 2000 + ")" * 2000, "nested"),
        ("#define D(x) x ## x\n#define E(x) D(x)\n" + "E(" * 40 + "a" + ")" * 40, "steps"),
        ("#define D(x) " + "x " * 3000 + "\nD(" + "1 " * 3000 + ")", "steps"),
        ('#include "h"', "include itself"),
    ],
    ids=["arguments", "pasting", "substitution", "inclusion"],
)
def test_limits(source, limit):
    with pytest.raises(limits.LimitExceeded, match=limit):
        Run(source, headers={"h": '#include "h"\n' * 2})


def test_chains_are_not_nesting():
    chain = "".join(f"#define M{n + 1} M{n}\n" for n in range(1200))
    assert clean(f"{chain}#if {'!' * 1200}1{' + 1' * 1200}\nM1200\n#endif") == "M0"


WORDS = """\n#define \n#if \n#else\n \n#endif\n \n#include \n#pragma \n#line \n#undef \n A F( F(a) a ( ) , # ## ...
__VA_ARGS__ __VA_OPT__ defined _Pragma __LINE__ __has_include 1 " ' "s" /* // \\ ??/ R"( < > \\u00e9 é"""


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*WORDS.split(" "), " "]), max_size=25), st.booleans())
def test_any_text_gives_tokens_and_findings_that_have_places(words, cxx):
    stream = Run("#define F(a, ...) A a #a\n#define A F\n" + "".join(words), cxx=cxx).stream
    assert stream.tokens[-1].kind == t.END
    assert all(stream.locate(pos).column >= 1 for pos in range(len(stream.tokens)))


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*WORDS.split(" "), " "]), max_size=25), st.randoms(use_true_random=True))
def test_a_place_is_the_same_whether_it_is_found_at_once_or_when_asked_for(words, random):
    files = FileCache({"h.h": f"#define F(a, ...) A a #a\n#define A F\nA(1) x\n{''.join(words)}".encode()})
    late = Run('#include "h.h"\n', files=files).stream
    order = random.sample(range(len(late.tokens)), len(late.tokens))
    asked = [(late.token(pos).offset, late.locate(pos).line, late.locate(pos).column) for pos in order]
    late.place_all()  # The cache now holds the header's tokens with their places.
    early = Run('#include "h.h"\n', files=files).stream
    assert [(early.tokens[pos].offset, early.locate(pos).line, early.locate(pos).column) for pos in order] == asked
