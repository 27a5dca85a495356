"""What the C++ front end counts, where it stops, and how it words a call stack."""

import pytest

import oclsema


def check(source, options=""):
    return oclsema.check_source(source, options, name="unit.cu")


def test_one_stack_follows_the_last_error_of_each_function():
    report = check(
        "void a(); void b();\n"
        "inline __host__ __device__ void both() { a();\n b(); }\n"
        "__global__ void first() { both(); }\n"
        "__global__ void second() { both(); a(); }\n"
    )
    stacks = [[note.message for note in found.notes if "called by" in note.message] for found in report.diagnostics]
    assert [found.line for found in report.diagnostics] == [2, 3, 5]
    assert stacks == [[], ["called by 'first'"], []]


def test_a_long_stack_is_given_whole():
    links = [f"inline __host__ __device__ void f{n + 1}() {{ f{n}(); }}" for n in range(300)]
    source = "\n".join(["void f0();", *links, "__global__ void k() { f300(); }"])
    (found,) = check(source, "--cuda-device-only").diagnostics
    assert found.line == 2
    assert sum("called by" in note.message for note in found.notes) == 300


def test_coverage_counts_what_was_not_checked():
    report = check(
        '#include "absent.h"\n'
        "__device__ int known(int);\n"
        "template <class T> __device__ int unused(T t) { return t.size(); }\n"
        "__global__ void k(Thing t) { known(1); absent(t); }\n"
        "TEST(group, name) { known(1); }\n"
    )
    assert report.ok
    assert report.coverage["functions_checked"] == 2
    assert report.coverage["functions_skipped"] == 1
    assert report.coverage["device_calls_resolved"] == 1
    assert report.coverage["device_calls_unresolved"] == 1
    assert report.coverage["device_calls_dependent"] == 1
    assert {3, 4, 5} <= {gap.line for gap in report.gaps}


def test_an_error_that_a_missing_header_may_explain_is_a_gap():
    source = "float4 half_of(float4 v) { return v * 0.5f; }\n"
    assert [found.code for found in check(source).diagnostics] == ["invalid-operands"]
    report = check('#include "helper_math.h"\n' + source)
    assert report.ok
    assert report.coverage["calls_unresolved"] == 1


def test_a_branch_that_cannot_be_chosen_skips_its_function():
    report = check("template <class T> void f() { if constexpr (noexcept(T())) T::absent(); }\nvoid g() { f<int>(); }")
    assert report.ok
    assert report.coverage["functions_skipped"] == 1


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("template <int N> struct A : A<N + 1> {}; A<0> a;", "1024 levels"),
        ("template <int N> void f() { f<N + 1>(); } void g() { f<0>(); }", "1024 levels"),
        ("constexpr int f(int n) { return f(n + 1); } constexpr int x = f(0);", "512 levels"),
        ("int x = " + "(" * 1100 + "1" + ")" * 1100 + ";", "1000 levels"),
        ("void f() " + "{" * 1100 + "}" * 1100, "1000 levels"),
    ],
    ids=["class", "function", "constexpr", "brackets", "blocks"],
)
def test_runaways_stop_at_a_stated_limit(source, limit):
    (found,) = check(source, "--cuda-host-only").diagnostics
    assert found.code == "limit-exceeded"
    assert limit in found.message


def test_chains_are_not_nesting():
    source = "int sum = 1" + " + 1" * 5100 + "; void f(int a) { " + "if (a) {} else " * 1100 + "{} }"
    assert check(source, "--cuda-host-only").ok
