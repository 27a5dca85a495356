"""The library: check_source, check_file and their reports."""

import gc
import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from project import BAD, GOOD

import oclsema
from oclsema import limits
from oclsema.api import pipeline

DOUBLES = "kernel void k(global double *p) { *p = 1; }\n"
RECURSIVE = "int f(int n) { return n ? f(n - 1) : 0; }%s\nkernel void k(global int *p) { *p = f(2); }\n"
WRONG_POINTER = "kernel void k(global int *p) { global float *q = p; }\n"
RGBA = "kernel void k(global int4 *p) { p->r = 1; }\n"


def found(source, options="", **more):
    return [(d.severity, d.code) for d in oclsema.check_source(source, options, **more).diagnostics]


def test_a_report_has_the_fields_of_its_json():
    report = oclsema.check_source("\n" + BAD, name="k.cl")
    (error,) = report.diagnostics
    assert not report.ok
    assert (error.severity, error.code, error.file, error.line, error.column) == (
        *("error", "undeclared-name"),
        *("k.cl", 2, BAD.index("SIZE") + 1),
    )
    (as_json,) = json.loads(json.dumps(report.to_json()))["diagnostics"]
    assert as_json == {key: getattr(error, key) for key in as_json}


@pytest.mark.parametrize("options", ["-DSIZE=4", ["-D", "SIZE=4"], ("-DSIZE=2 + 2",)])
def test_options_are_a_string_or_a_list(options):
    assert oclsema.check_source(BAD, options).ok


def test_raise_for_errors():
    oclsema.check_source(GOOD).raise_for_errors()
    with pytest.raises(oclsema.CheckError, match=r"<source>:1:\d+: error: .*SIZE") as raised:
        oclsema.check_source(BAD).raise_for_errors()
    assert not pickle.loads(pickle.dumps(raised.value)).report.ok


def test_wrong_options_and_missing_files_raise(tmp_path):
    with pytest.raises(oclsema.UsageError, match="unknown option"):
        oclsema.check_source(GOOD, "-cl-nonsense")
    with pytest.raises(FileNotFoundError):
        oclsema.check_file(tmp_path / "missing.cl")


def test_fragments_are_one_program_and_keep_their_own_lines():
    report = oclsema.check_source([("types.cl", "typedef int word;\n\n"), "word f(void) { return SIZE; }\n"])
    assert [(d.file, d.line, d.subject) for d in report.diagnostics] == [("<fragment 2>", 1, "SIZE")]


@pytest.mark.parametrize(
    "fragments",
    [
        ["#define N ", "4\n", "kernel void k(global int *p) { *p = N; }"],
        ["kernel vo", "id k(void) {}", "/* a", "b */"],
        ["#define F(x) x\nkernel void k(void) { F(\n", "1); }"],
    ],
)
def test_fragments_are_joined_with_nothing_between(fragments):
    assert oclsema.check_source(fragments).diagnostics == []


def test_a_line_directive_holds_across_fragments():
    report = oclsema.check_source(
        ["int f(void) { return a; }\n", '#line 40 "made.cl"\n', "\nint g(void) { return b; }"]
    )
    assert [(d.file, d.line) for d in report.diagnostics] == [("<fragment 1>", 1), ("made.cl", 41)]


def test_a_named_fragment_finds_the_headers_beside_it(tmp_path):
    (tmp_path / "size.h").write_text("#define SIZE N\n")
    kernel = tmp_path / "k.cl", '#include "size.h"\nkernel void k(global int *p) { *p = SIZE; }'
    assert oclsema.check_source(["#define N 4\n", kernel]).ok


def test_a_host_program_is_not_taken_for_a_kernel_file(tmp_path):
    (tmp_path / "host.cpp").write_text('const char *source = "kernel void k(void) {}";\n')
    with pytest.raises(oclsema.UsageError, match="host code"):
        oclsema.check_file(tmp_path / "host.cpp")


def test_no_cast_is_offered_that_would_reinterpret_memory():
    (error,) = oclsema.check_source("kernel void k(local float2 *p) { vload4(0, p); }").errors
    assert error.message.endswith("argument 2 points to 'float2', which none of them takes")


def test_headers_in_memory():
    report = oclsema.check_source('#include "lib/a.h"\n' + BAD, headers={"lib/a.h": "#define SIZE 1\nint x = y;"})
    assert {(d.file, d.line) for d in report.diagnostics} == {("lib/a.h", 2)}


def test_no_call_affects_the_next(tmp_path):
    (tmp_path / "k.cl").write_text('#include "size.h"\n' + BAD)
    for text, ok in [("#define SIZE 1", True), ("", False)]:
        (tmp_path / "size.h").write_text(text)
        assert oclsema.check_file(tmp_path / "k.cl").ok == ok


def test_kernels_are_those_of_the_text_that_was_checked_even_after_pickling(tmp_path):
    (tmp_path / "k.cl").write_text(GOOD)
    report = pickle.loads(pickle.dumps(oclsema.check_file(tmp_path / "k.cl")))
    (tmp_path / "k.cl").unlink()
    assert [kernel.name for kernel in report.kernels] == ["good"]


def test_calls_from_several_threads_leave_the_interpreter_as_it_was():
    before = sys.getrecursionlimit(), gc.isenabled()
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda n: oclsema.check_source(BAD, "-DSIZE=1" * (n % 2)).ok, range(16)))
    assert verdicts == [False, True] * 8
    assert (sys.getrecursionlimit(), gc.isenabled()) == before


@pytest.mark.parametrize("language", ["cl", "cuda"])
def test_nesting_has_the_same_limit_on_a_thread_with_a_small_stack(language):
    def verdicts():
        depths = limits.NESTING - 10, limits.NESTING * 2
        return [
            found(f"int f(int a) {{ return {'(-' * (n // 2)}a{')' * (n // 2)}; }}", f"-x {language}") for n in depths
        ]

    usual = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            on_thread = pool.submit(verdicts).result()
    finally:
        threading.stack_size(usual)
    assert on_thread == verdicts() == [[], [("error", "limit-exceeded")]]


def test_a_fault_of_our_own_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(pipeline, "preprocess", lambda *arguments: 1 // 0)
    report = oclsema.check_source(GOOD)
    assert (report.status, report.errors[0].code) == (2, "internal-error")
    assert "ZeroDivisionError" in report.errors[0].message


def test_a_finding_deep_within_macro_arguments_is_placed():
    depth = limits.NESTING // 2
    source = "#define F(x) x\n" + BAD.replace("SIZE", "F(" * depth + "SIZE" + ")" * depth)
    assert [(d.code, d.line) for d in oclsema.check_source(source).diagnostics] == [("undeclared-name", 2)]


def test_findings_of_all_phases_are_in_source_order():
    report = oclsema.check_source(BAD + "#error second\nvoid f(void) { return }\n#error last\n")
    assert [d.line for d in report.diagnostics] == [1, 2, 3, 4]


def test_nothing_is_said_of_what_a_missing_header_cuts_short():
    assert found('kernel void k(global int *p) {\n  *p = 1 +\n#include "gone.h"\n}') == [("error", "missing-header")]


@pytest.mark.parametrize(
    ("source", "options", "severities"),
    [
        (RECURSIVE % "", "", ["warning"]),
        (RECURSIVE % "", "-w", []),
        (RECURSIVE % "", "-Wno-recursion -Wall", []),
        (RECURSIVE % "", "-Wno-recursion -Wrecursion", ["warning"]),
        (RECURSIVE % "", "-Werror", ["error"]),
        (RECURSIVE % "", "-Werror=recursion", ["error"]),
        (RECURSIVE % "", "-Wno-error=recursion -Werror", ["warning"]),
        (RECURSIVE % " // oclsema: ignore[other, recursion]", "-Werror", []),
        (RECURSIVE % " // oclsema: ignore[other]", "", ["warning"]),
        ("/* oclsema: ignore[recursion] */\n" + RECURSIVE % "", "", []),
        ("typedef int t; // oclsema: ignore[recursion]\n" + RECURSIVE % "", "", ["warning"]),
        (RGBA, "", []),
        (RGBA, "-Wall", ["warning"]),
        (RGBA, "-Wrgba-components", ["warning"]),
        (WRONG_POINTER, "-w", ["error"]),
        (WRONG_POINTER, "-Wno-error=incompatible-pointer", ["warning"]),
        (WRONG_POINTER, "-Wno-incompatible-pointer", []),
        (WRONG_POINTER, "-Wno-error=incompatible-pointer-types", ["warning"]),
        ('#pragma clang diagnostic ignored "-Wincompatible-pointer-types"\n' + WRONG_POINTER, "", []),
        ('#pragma GCC diagnostic warning "-Wincompatible-pointer-types"\n' + WRONG_POINTER, "", ["warning"]),
        (WRONG_POINTER + '#pragma clang diagnostic ignored "-Weverything"\n', "", ["error"]),
        (BAD.strip() + " // oclsema: ignore[undeclared-name]", "-Wno-undeclared-name", ["error"]),
    ],
)
def test_warning_control(source, options, severities):
    assert [severity for severity, _ in found(source, options)] == severities


def test_a_demotable_error_says_that_some_drivers_accept_it():
    assert "some drivers accept" in oclsema.check_source(WRONG_POINTER).errors[0].notes[-1].message


def test_a_warning_option_without_effect_gets_a_note():
    first, second = oclsema.check_source(GOOD, "-Wall -Wno-recurson -Wno-undeclared-name").notes
    assert "did you mean 'recursion'" in first
    assert "always an error" in second


def test_a_matrix_reports_each_finding_once_with_its_configurations():
    source = "#if N == 2\n#error two\n#endif\n#if N == 1\n#error one\n#endif\n" + BAD
    report = oclsema.check_source(source, matrix={"N": [1, 2], "T": ["int"]})
    assert [(d.line, d.configurations) for d in report.diagnostics] == [
        (2, ["N=2 T=int"]),
        (5, ["N=1 T=int"]),
        (7, ["N=1 T=int", "N=2 T=int"]),
    ]


def test_devices_decide_what_builds():
    report = oclsema.check_source(DOUBLES, device=["pocl-3.1", "minimum-1.2"])
    assert {tuple(error.configurations) for error in report.errors} == {("minimum-1.2",)}
    assert found(GOOD, "-cl-std=CL2.0", device="minimum-1.2") == [("error", "unsupported-version")]


def test_both_sides_and_each_architecture_are_checked_and_merged():
    source = "#if __CUDA_ARCH__ == 700\n#error old\n#endif\n#ifndef __CUDA_ARCH__\n#error host\n#endif\n#error all\n"
    report = oclsema.check_source(source, "-x cuda --offload-arch=sm_70,sm_80")
    assert [d.line for d in report.diagnostics] == [2, 5, 7]


def test_paths_may_be_path_objects(tmp_path):
    (tmp_path / "n.h").write_text("#define N 1")
    source = '#include "n.h"\nkernel void k(global int *p) { *p = N; }'
    assert oclsema.check_source(source, ["-I", tmp_path], name=tmp_path / "sub" / "k.cl").ok


def test_a_python_file_is_not_taken_for_a_kernel():
    with pytest.raises(oclsema.UsageError, match="host code"):
        oclsema.check_file(__file__)


def test_an_ignore_comment_after_code_does_not_reach_the_next_line():
    source = """kernel void k(global int *p) {
      /* a */ global float *a = p; // oclsema: ignore[incompatible-pointer]
      global float *b = p;
      /* oclsema: ignore[incompatible-pointer] */
      global float *c = p; }"""
    assert [error.line for error in oclsema.check_source(source).errors] == [3]


def test_a_constant_that_is_not_evaluated_is_a_gap():
    source = """constant int table[] = {1, 2};
    _Static_assert(table[0] == 2, "");
    enum { FIRST = table[0] };
    void f(int n) { switch (n) { case table[0]: case 1:; } }"""
    report = oclsema.check_source(source)
    assert report.ok
    assert [gap.line for gap in report.gaps] == [2, 3, 4]
