"""Folders, settings, programs and baselines."""

import io
import json

import pytest
from project import BAD, GOOD

UNDECLARED = ["undeclared-name"]
HELPER = "int helper(void) { return SIZE; }\n"
USER = '#define SIZE 1\n#include "%s"\n' + GOOD


def names(project, *arguments):
    return [name for name, _ in project.verdicts(*arguments)]


def test_a_walk_takes_kernel_files_that_git_does_not_ignore(project):
    files = ["a.cl", "b.ocl", "é d/c.opencl", "notes.txt", "build/x.cl", "src/gen.cl", "src/keep.gen.cl", ".cache/y.cl"]
    project.write(dict.fromkeys([*files, "env/z.cl", "._a.cl"], GOOD))
    project.write({".gitignore": "\ufeffbuild/\r\n*gen.cl\r\n", "src/.gitignore": "!keep*", "env/pyvenv.cfg": ""})
    assert names(project) == ["a.cl", "b.ocl", "src/keep.gen.cl", "é d/c.opencl"]
    assert names(project, "src") == ["src/keep.gen.cl"]
    assert names(project, "build") == ["build/x.cl"]


def test_an_included_file_is_checked_through_its_unit(project):
    computed = "#define SIZE 1\n#define S(x) #x\n#define NAME S(lib/b.cl)\n#include NAME\n"
    project.write({"main.cl": USER % "lib/a.h", "lib/a.h": '#include "a.cl"', "lib/a.cl": HELPER})
    project.write({"other.cl": computed, "lib/b.cl": HELPER})
    assert project.verdicts() == project.verdicts("lib") == [("main.cl", []), ("other.cl", [])]
    for path in "lib/a.cl", "lib/a.h":
        assert project.verdicts(path) == [("main.cl", [])]


@pytest.mark.parametrize("fragment", [HELPER, "if (1) return;"])
def test_a_file_whose_include_is_never_reached_does_not_pass_in_silence(project, fragment):
    project.write({"main.cl": '#if 0\n#include "a.cl"\n#include "b.cl"\n#endif\n', "a.cl": BAD, "b.cl": fragment})
    assert project.verdicts() == [("main.cl", []), ("a.cl", UNDECLARED), ("b.cl", [])]
    assert "1 unit skipped" in project.check().out


def test_settings_elsewhere_do_not_matter_to_a_named_file(project):
    project.write({"mine/empty.cl": "", "theirs/oclsema.toml": "broken", "theirs/k.cl": GOOD})
    assert project.check("mine/empty.cl").status == project.check("mine").status == 0


@pytest.mark.parametrize(("name", "heading"), [("oclsema.toml", ""), ("pyproject.toml", "[tool.oclsema]\r\n")])
def test_settings_are_found_from_the_file_upward(project, monkeypatch, name, heading):
    project.write({f"my app/{name}": f'\ufeff{heading}options = "-Iinc"\r\n', "my app/inc/size.h": "#define SIZE 1"})
    project.write({"my app/src/k.cl": '#include "size.h"\n' + BAD, "my app/src/pyproject.toml": "[tool.other]"})
    assert project.check("my app/src/k.cl").status == project.check().status == 0
    assert project.check("--no-settings").status == 1
    monkeypatch.chdir("my app/src")
    assert project.check().status == 0


def test_later_layers_win_and_verbose_names_each(project):
    settings = 'options = "-DN=1"\n[[override]]\nfor-files = "fast/"\noptions = ["-DN=2"]\n'
    source = "#if N != 2\n#error not two\n#endif\n" + GOOD
    project.write({"oclsema.toml": settings, "a.cl": source, "fast/b.cl": source})
    assert [bool(codes) for _, codes in project.verdicts()] == [True, False]
    assert project.check("-DN=2", "-w").status == 0
    shown = (
        "fast/b.cl:\n  -DN=1  (from oclsema.toml)\n  -DN=2  (from oclsema.toml, override 1)\n  -w  (from the command"
    )
    assert shown in project.check("-v", "-w").out


def test_programs_join_files_and_a_file_may_be_in_several(project):
    settings = """
        [[program]]
        name = "first"
        files = ["helper.cl", "a.cl"]
        prelude = "#define SIZE 1"
        [[program]]
        files = ["helper.cl"]
        each = "more/*.cl"
        matrix = { SIZE = [1, "x"] }
    """
    caller = "kernel void k(global int *p) { *p = helper(); }\n"
    project.write({"oclsema.toml": settings, "helper.cl": HELPER, "alone.cl": GOOD})
    project.write(dict.fromkeys(["a.cl", "more/b.cl", "more/c.cl"], caller))
    programs = [("first", []), ("more/b.cl", UNDECLARED), ("more/c.cl", UNDECLARED)]
    assert project.verdicts() == [*programs, ("alone.cl", [])]
    assert project.verdicts("helper.cl") == project.verdicts("helper.cl", "a.cl") == programs
    assert project.verdicts("a.cl") == programs[:1]


def test_a_prelude_is_repeated_for_each_name(project):
    project.write({"oclsema.toml": 'prelude = "#define {name}_SIZE 1"\nprelude-names = "src dst"'})
    project.write({"k.cl": BAD.replace("SIZE", "src_SIZE + dst_SIZE")})
    assert project.check().status == 0


def test_exclusions_stripped_headers_and_warnings(project):
    settings = 'exclude = ["vendor/"]\nstrip-headers = ["ide.h"]\nwarnings = ["all", "error=rgba-components"]'
    rgba = '#include "../ide.h"\nkernel void k(global int4 *p) { p->r = 1; }'
    project.write({"oclsema.toml": settings, "vendor/v.cl": BAD, "k.cl": rgba})
    assert project.verdicts() == [("k.cl", ["rgba-components"])]
    assert project.check().status == 1
    assert project.reports("vendor/v.cl")[0]["skipped"] == "excluded by oclsema.toml"


def test_devices_overrides_by_device_and_the_table(project):
    settings = """
        devices = ["pocl-3.1", "minimum-1.2"]
        [[override]]
        for-devices = "pocl*"
        options = "-DSIZE=1"
    """
    project.write({"oclsema.toml": settings, "a.cl": GOOD, "b.cl": BAD})
    assert "      pocl-3.1  minimum-1.2\na.cl  ok        ok\nb.cl  ok        1 error\n" in project.check().out
    out = project.check("--matrix", "T=int,F(1,2)").out
    assert "  with minimum-1.2\n" in out
    assert "fails 2 of 2" in out
    assert project.check("--device", "pocl-3.1").status == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('option = "-w"', "oclsema.toml: unknown key 'option'; did you mean 'options'?"),
        ('[[program]]\nfiels = ["k.cl"]', "oclsema.toml, program 1: unknown key 'fiels'"),
        ('[program]\nfiles = ["k.cl"]', "write [[program]]"),
        ('[[program]]\nfiles = ["gone.cl"]', "there is no file 'gone.cl'"),
        ('[[program]]\neach = "*.ocl"', "matches no file"),
        ('[[override]]\noptions = "-w"', "needs 'for-files' or 'for-devices'"),
        ("options = 3", "'options' must be a string or a list"),
        ('options = "-nonsense"', "oclsema.toml: unknown option '-nonsense'"),
        ('matrix = { T = "a,b" }', "list of values"),
        ("options = -w", "not valid TOML"),
        ('options = "-w"'.encode("utf-16"), "not saved as UTF-8"),
    ],
)
def test_a_mistake_in_the_settings_is_named(project, settings, message):
    project.write({"oclsema.toml": settings, "k.cl": GOOD})
    status, _, err = project.check()
    assert status == 2
    assert message in err


def test_a_baseline_lets_old_findings_move_and_fails_on_new_ones(project, monkeypatch):
    project.write({"src/a.cl": BAD, "src/b.cl": BAD})
    assert project.check("--write-baseline").status == 0
    project.write({"src/a.cl": "\n\n  " + BAD})
    assert project.check() == (0, "2 units checked: no errors; 2 more in the baseline\n", "")
    assert project.check("--no-baseline").status == 1
    project.write({"src/b.cl": f"#define bad one\n{BAD}#undef bad\n{BAD}"})
    monkeypatch.chdir("src")
    assert [len(report["diagnostics"]) for report in project.reports()] == [0, 1]


def test_writing_a_baseline_for_some_files_keeps_the_others(project):
    project.write({"a.cl": BAD, "b.cl": BAD})
    project.check("--write-baseline", "known.json")
    project.write({"a.cl": GOOD})
    project.check("--write-baseline", "--baseline", "known.json", "a.cl")
    assert [entry["file"] for entry in json.loads((project.folder / "known.json").read_text())["findings"]] == ["b.cl"]


def test_a_baseline_never_hides_an_unchecked_unit_nor_replaces_another_file(project):
    project.write({"k.cl": '#include "k.cl"\n', "package.json": "{}"})
    assert project.check("--write-baseline").status == project.check().status == 2
    assert "is not a baseline" in project.check("--write-baseline", "package.json").err
    assert (project.folder / "package.json").read_text() == "{}"


def test_writing_a_baseline_for_one_unit_keeps_what_others_find_in_its_header(project):
    header = "#ifdef B\nconstant int x = wrong;\n#endif\n"
    project.write({"h.h": header, "a.cl": f'#include "h.h"\n{GOOD}', "b.cl": f'#define B\n#include "h.h"\n{GOOD}'})
    project.check("--write-baseline")
    project.check("--write-baseline", "a.cl")
    assert project.check().status == 0
    project.write({"h.h": ""})
    assert "recorded 0" in project.check("--write-baseline", "h.h").out


def test_the_device_table_counts_errors_that_the_baseline_has(project):
    project.write({"a.cl": BAD})
    status, out, _ = project.check("--write-baseline", "--device", "apple-m1")
    assert (status, "a.cl  1 error" in out) == (0, True)


def test_warnings_may_be_listed_between_spaces(project):
    project.write({"oclsema.toml": 'warnings = "all error"', "a.cl": "kernel void k(int quad) {}"})
    assert [(found["severity"], found["code"]) for found in project.reports()[0]["diagnostics"]] == [
        ("error", "reserved-name")
    ]


def test_a_baseline_is_written_through_a_link(project):
    project.write({"a.cl": BAD})
    (project.folder / "oclsema-baseline.json").symlink_to("kept.json")
    project.check("--write-baseline")
    assert "a.cl" in (project.folder / "kept.json").read_text()


def test_a_baseline_that_cannot_be_used_says_why(project):
    project.write({"a.cl": BAD, "merged.json": "{\n<<<<<<< HEAD\n", "edited.json": '{"findings": [\n{}\n{}]}'})
    assert "line 3" in project.check("--baseline", "edited.json").err
    assert "merge conflict" in project.check("--baseline", "merged.json").err
    assert "cannot write 'no/b.json'" in project.check("--write-baseline", "no/b.json").err


def test_a_folder_of_headers_is_checked_through_their_users(project):
    project.write({"oclsema.toml": 'options = "-Iinc"', "inc/h.h": BAD, "k/a.cl": '#include "h.h"', "k/b.cl": GOOD})
    assert project.verdicts("inc") == [("k/a.cl", ["undeclared-name"])]


def test_a_link_into_a_project_leads_to_its_settings(project):
    project.write({"real/pyproject.toml": '[tool."oclsema"]\noptions = "-DSIZE=1"', "real/k/a.cl": BAD})
    (project.folder / "link").symlink_to("real/k")
    assert project.check("link").status == project.check("link/a.cl").status == 0


def test_standard_input_may_be_host_code(project, monkeypatch):
    host = f"import pyopencl\npyopencl.Program(c, {BAD!r}).build()\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(host.encode())))
    assert project.verdicts("-", "--stdin-name", "app.py") == [("app.py", ["undeclared-name"])]


def test_a_suggested_include_option_can_be_pasted(project):
    project.write({"my headers/h.h": "", "a.cl": f'#include "h.h"\n{GOOD}'})
    assert "pass '-Imy headers'" in project.check().out


def test_standard_input_takes_its_files_place_in_a_program(project, monkeypatch):
    project.write({"oclsema.toml": '[[program]]\nfiles = ["a.cl", "b.cl"]', "a.cl": "#define SIZE 1\n", "b.cl": "?"})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(BAD.encode())))
    assert project.verdicts("-", "--stdin-name", "b.cl") == [("b.cl", [])]


def test_a_databases_entries_in_other_languages_are_not_kernels(project):
    commands = ["rustc x.rs", "g++ -x c++-header p.h", "gfortran m.F95", "clang -x cl k.txt", "cc -cl-std=CL2.0 k.in"]
    entries = [{"file": command.split()[-1], "command": command} for command in commands]
    project.write({"compile_commands.json": json.dumps(entries), "k.txt": GOOD, "k.in": GOOD})
    assert project.verdicts("-p", ".") == [("k.txt", []), ("k.in", [])]


def test_a_named_header_that_nothing_reads_is_counted_as_skipped(project):
    project.write({"h.h": BAD, "k.cl": f'#ifdef X\n#include "h.h"\n#endif\n{GOOD}'})
    assert "1 unit skipped" in project.check("h.h").out
    assert project.verdicts("h.h", "-DX") == [("k.cl", ["undeclared-name"])]


def test_kernel_code_with_a_hosts_suffix_is_counted_as_skipped(project):
    project.write({"app.cpp": "__global__ void k() {}", "notes.cpp": "// __global__ void k() {}"})
    assert "-x hip" in project.check().err
    project.write({"k.cl": GOOD})
    assert [report["file"][-7:] for report in project.reports() if "skipped" in report] == ["app.cpp"]


def test_a_missing_version_is_a_likely_cause(project):
    project.write({f"k{n}.cl": "kernel void k(global atomic_int *p) {}" for n in range(2)})
    assert "2 units  written for a later OpenCL C: pass -cl-std=CL2.0" in project.check("--max-errors", "1").out


def test_a_named_folder_that_is_excluded_says_so(project):
    project.write({"oclsema.toml": 'exclude = "old/"', "old/k.cl": GOOD})
    assert project.check("old") == (2, "", "oclsema: error: 'old' is excluded by oclsema.toml\n")
