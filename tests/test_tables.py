"""The table notation, and a user's own tables."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oclsema
from oclsema import resources
from oclsema.tables import guards
from oclsema.tables.index import build_index
from oclsema.tables.table import Table

ACME = """\
# A vendor's extension.
section "Tiles"  if cl_acme_tiles
opaque acme_tile_t
struct acme_pair { char first; float rest[3]; }
typedef vector(int, 4) acme_quad
macro ACME_SIZE(n) = (16 * (n))
int ACME_FAST = 0x2
set acme_values = int | float  // Rows may go on.
    | double [fp64]
{T}{n} acme_blend({T}{n}, {T}{n})  for T: acme_values  for n: widths
uint __attribute__((overloadable)) acme_load(const __global unsigned int *p, acme_tile_t tile);
acme_tile_t acme_tile(void)
"""
USES_ACME = """
_Static_assert(sizeof(acme_pair) == 16 && ACME_SIZE(ACME_FAST) == 32, "");
kernel void k(global uint *p, global acme_quad *q) { *p = acme_load(p, acme_tile()); *q = acme_blend(*q, *q); }
"""


@pytest.fixture
def table(tmp_path):
    def write(text):
        path = tmp_path / "own.table"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return ["--builtins", str(path)]

    return write


@pytest.mark.parametrize("saved", [ACME, "\ufeff" + ACME, ACME.replace("\n", "\r\n"), ACME.replace("    ", "\t")])
def test_a_table_declares_types_constants_macros_and_functions(table, saved):
    report = oclsema.check_source(USES_ACME, [*table(saved), "-cl-ext=+cl_acme_tiles"])
    assert report.diagnostics == []
    assert "_Z10acme_blendDv4_iS_" in report.symbols
    assert [need.name for need in report.kernels[0].needs.extensions] == ["cl_acme_tiles"]


@pytest.mark.parametrize("use", ["acme_tile()", "ACME_FAST", "sizeof(acme_pair)"])
def test_without_its_extension_a_name_says_what_it_needs(table, use):
    (error,) = oclsema.check_source(f"void f(void) {{ {use}; }}", table(ACME)).errors
    assert error.message.endswith("needs cl_acme_tiles")


def test_a_guarded_row_leaves_the_rest_of_its_family(table):
    options = [*table(ACME), "-cl-ext=+cl_acme_tiles"]
    assert len(oclsema.overloads_of("acme_blend", options)) == 18
    assert len(oclsema.overloads_of("acme_blend", [*options, "-cl-ext=-cl_khr_fp64"])) == 12


def test_a_table_may_add_to_a_built_in_or_restate_it(table):
    options = table("int sqrt(int)\nfloat sqrt(float x);\n")
    assert str(oclsema.resolve_call("sqrt", ["int"], options)) == "int sqrt(int)"
    assert str(oclsema.resolve_call("sqrt", ["float"], options)) == "float sqrt(float)"


def test_an_edited_table_is_read_again(table):
    assert oclsema.overloads_of("own", table("int own(char)"))[0].symbol == "_Z3ownc"
    assert oclsema.overloads_of("own", table("int own(long)"))[0].symbol == "_Z3ownl"


def test_the_second_guard_gives_a_warning(table):
    report = oclsema.check_source("void f(void) { own(); }", [*table("int own(void) spec CL2.0"), "-Wall"])
    assert [(found.severity, found.code) for found in report.diagnostics] == [("warning", "not-in-version")]


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("flaot f(int)", "unknown type 'flaot'"),
        ("int f(int", "unfinished"),
        ("int f(int))", "unexpected ')'"),
        ("f(int)", "expected a type and a name"),
        ("int f(int a b)", "unexpected 'a'"),
        ("int f(void, int)", "type void"),
        ("int f(..., int)", "last parameter"),
        ("{T} f(int)", "'{T}' is not bound"),
        ("int f({A})  for A B: int | float", "needs 2 in each row"),
        ("int {F}(int)  for F: 1st", "not a name"),
        ("int f(int)  if CL2.5", "unknown version 'CL2.5'"),
        ("int f(int)  if", "unfinished"),
        ("set loop = int | loop", "in terms of itself"),
        ("guard loop = not loop", "in terms of itself"),
        ("typedef own own", "in terms of itself"),
        ("typedef int uint", "already declared, as a type"),
        ("int sin = 1", "already declared, as a function"),
        ("int N = many", "not a decimal or hexadecimal integer"),
        ("typedef vector(int, 5) int5", "length"),
        ("typedef vector(int2, 2) pairs", "not a scalar"),
        ("macro N 1", "macro NAME = text"),
        ("#define N 1", "macro NAME = text"),
        ("int f({A}, {B}, {C})  for A: gentypes  for B: gentypes  for C: gentypes", "more than 20000 members"),
        ("int f(int)  if " + " and ".join(f"(a{n} or b{n})" for n in range(30)), "more than 256 alternatives"),
        ("macro F(a,,b) = a", "the name of a parameter"),
        ("macro F(a) = #b", "must be followed by a parameter"),
        ("macro F = a ##", "a token on each side"),
    ],
)
def test_a_mistake_is_reported_with_its_line(table, entry, problem):
    with pytest.raises(oclsema.UsageError) as raised:
        oclsema.check_source("", table(f"int fine(int)\n\n{entry}\n"))
    assert "own.table:3: " in str(raised.value)
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"own.table": "int f(int)\nint g(itn)\n"}, "own.table:2: unknown type 'itn'"),
        ({"own.table": "int f(int)\n".encode("utf-16")}, "UTF-16"),
        ({}, "cannot read"),
    ],
)
def test_the_command_reports_a_bad_table_once(project, files, problem):
    project.write({"a.cl": "", "b.cl": "", **files})
    status, out, err = project.check("--builtins", "own.table", "a.cl", "b.cl")
    assert status == 2
    assert (out + err).count(problem) == 1


def test_cxx_entries_are_text_indexed_by_what_they_declare(tmp_path):
    (tmp_path / "one.table").write_text(
        'section "Own"  on device  is plain\n'
        "struct {T}2 { {T} x;\n    {T} y; }  for T: int | float\n"
        "template <class T = box<int>> T fetch(T x = T(0))  in std  on both  is {X}  for X: quick\n"
        "enum mode { slow = 1, fast }\n"
        "macro check(e) = `if (!(e)) trap()`  if hip\n"
    )
    table = Table(build_index(str(tmp_path), resources.grammars_path()))
    assert list(table.names) == ["int2", "float2", "std::fetch", "mode", "slow", "fast"]
    assert [(entry.text, entry.on) for entry in table.entries("int2")] == [("struct int2 { int x; int y; }", "device")]
    assert [(entry.on, entry.traits) for entry in table.entries("std::fetch")] == [("both", {"plain", "quick"})]
    assert table.macros(lambda guard: guard == "hip") == {"check(e)": "if (!(e)) trap()"}


WORDS = st.sampled_from(["a", "b", "!a", "!b", "CL1.2", "CL2.0", "!CL2.0", "CL3.0"])
GUARDS = st.lists(st.lists(WORDS, max_size=3).map(" ".join), min_size=1, max_size=3).map("|".join)


@given(GUARDS, GUARDS)
def test_guards_combine_as_logic_does(a, b):
    combined = guards.both(a, b), guards.either(a, b), guards.negation(a)
    for version, flags in itertools.product((110, 120, 200, 300), map(frozenset, ["", "a", "b", "ab"])):
        x, y = guards.holds(a, version, flags), guards.holds(b, version, flags)
        assert [guards.holds(guard, version, flags) for guard in combined] == [x and y, x or y, not x]
