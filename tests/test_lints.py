"""The flow warnings on inputs that are too long to keep as files."""

import pytest

import oclsema

SYNC = "barrier(CLK_LOCAL_MEM_FENCE);"
LONG = range(60)  # Past the bounds on how deep one value, or one trail of calls, is followed.


def kernel(statements):
    return f"kernel void k(int a) {{ int id = get_local_id(0), x = 0; {statements} }}"


def chain(first, link):
    return first + "".join(link.format(i + 1, i) for i in LONG)


SOURCES = {
    "sum": kernel(f"if ({'a + ' * len(LONG)} id) {SYNC}"),
    "conjunction": kernel(f"if ({'a && ' * len(LONG)} id) {SYNC}"),
    "else-if": kernel("".join(f"if (a == {i}) x = {i}; else " for i in LONG) + f"x = id; if (x) {SYNC}"),
    "assignments": kernel("x = id;" + "x = x * x + 1;" * len(LONG) + f"if (x) {SYNC}"),
    "elements": kernel("int v[140];" + "".join(f"v[{i}] = id;" for i in range(140)) + f"if (v[0] + v[139]) {SYNC}"),
    "calls": chain(f"void f0(int c) {{ if (c) {SYNC} }}", "void f{}(int c) {{ f{}(c); }}") + kernel("f60(id);"),
    "results": chain("int f0(int c) { return c; }", "int f{}(int c) {{ return f{}(c); }}")
    + kernel(f"if (f60(id)) {SYNC}"),
}


@pytest.mark.parametrize("name", SOURCES)
def test_divergence_is_traced_through_long_chains(name):
    [found] = oclsema.check_source(SOURCES[name], options="-Wall").diagnostics
    assert found.code in ("divergent-barrier", "possibly-divergent")
