"""`oclsema fuzz`, against stand-in compilers."""

import os
import shlex
import shutil
import sys

import pytest

from oclsema.strategies.compiler import Compiler
from oclsema.strategies.shrinking import shrink

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in compilers are shell scripts")
needs_clang = pytest.mark.skipif(not shutil.which("clang-22"), reason="needs clang-22")


def fuzz(project, script, *arguments):
    """The script is a compiler, with the file in $1."""
    project.write({"my compiler.sh": script})
    return project.run("fuzz", "--against", "sh 'my compiler.sh' {file}", "--seed", "1", "-j2", *arguments)


def findings(project):
    return {path.name: path.read_text() for path in (project.folder / "fuzz-findings").glob("*")}


def test_agreement_exits_0_and_writes_nothing(project):
    result = fuzz(project, "exit 0", "--kind", "valid", "-n", "3")
    assert (result.status, result.out) == (0, "seed 1\n3 programs: no disagreement\n")
    assert not (project.folder / "fuzz-findings").exists()


def test_a_disagreement_is_shrunk_saved_and_repeatable(project):
    script = 'grep -q "test_[0-9]" "$1" || exit 0; echo "$1:1:1: error: no tests here"; exit 1'
    result = fuzz(project, script, "--kind", "valid", "-n", "2")
    assert result.status == 1
    assert "sh rejects what oclsema accepts: no tests here" in result.out
    assert "2 programs: 2 disagreeing, in 1 way" in result.out
    first = findings(project)["1-0.cl"].partition("//")[0]
    assert "test_" in first
    assert len(first) < 100

    fuzz(project, script, "--kind", "valid", "-n", "2", "-j1")
    assert {name: text.partition("//")[0] for name, text in findings(project).items()} == {
        "1-0.cl": first,
        "1-0-2.cl": first,
    }


def test_a_compiler_that_accepts_faults_is_found_out(project):
    result = fuzz(project, "exit 0", "--kind", "faulty", "-n", "1")
    assert result.status == 1
    assert "sh accepts what oclsema rejects" in result.out


@pytest.mark.parametrize(
    ("action", "outcome", "message"),
    [
        ("kill -SEGV $$", "crashes", "killed by SIGSEGV"),
        ("exit 134", "crashes", "killed by SIGABRT"),
        ("echo 'cc: internal compiler error: oops'; exit 1", "crashes", "cc: internal compiler error: oops"),
        ("sleep 30", "hangs", "no answer in 0.2 s"),
        ("exit 3", "rejects", "exit status 3"),
    ],
)
def test_how_a_compiler_fails_is_named(action, outcome, message):
    verdict = Compiler(f"sh -c {shlex.quote(action)} {{file}}", 0.2 if outcome == "hangs" else 60).judge("", [], ".cl")
    assert (verdict.outcome, verdict.message) == (outcome, message)


def test_a_crash_is_a_finding(project):
    result = fuzz(project, 'grep -q "test_[0-9]" "$1" && kill -SEGV $$; exit 0', "-n", "1")
    assert result.status == 1
    assert "sh crashes: killed by SIGSEGV" in result.out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-compiler {file}", "cannot run the compiler 'no-such-compiler'"),
        ("false {options} {file}", "rejects even a trivial program"),
        ("true", "must have {file}"),
        ("cc 'open {file}", "no closing quotation"),
    ],
)
def test_a_compiler_that_cannot_be_used_exits_2(project, command, message):
    result = project.run("fuzz", "--against", command)
    assert result.status == 2
    assert message in result.err


def test_no_shell_reads_the_command():
    compiler = Compiler(f"{sys.executable} '$HOME;' {{options}} --in={{file}}", 1)
    assert compiler.command(["-DA=1 2", "-w"], "{options}.cl")[1:] == ["$HOME;", "-DA=1 2", "-w", "--in={options}.cl"]


def test_shrinking_keeps_only_what_is_needed():
    source = "int a;\nvoid f(int x, int y)\n{\n  if (x) {\n    g(h(1, 2), bad); x++;\n  }\n  y++;\n}\n"
    small = shrink(
        source, lambda text: "bad" in text and "void f" in text and text.count("{") == text.count("}") > 0, 500
    )
    assert "".join(small.split()) == "voidf(){g(bad);}"


@needs_clang
def test_the_compiler_is_asked_for_its_features():
    compiler = Compiler("clang-22 --target=spir -fsyntax-only -Xclang -cl-ext=-cl_khr_fp64 {options} {file}", 60)
    assert compiler.matching_options(("-cl-std=CL1.2",)) == ("-cl-std=CL1.2", "-cl-ext=-cl_khr_fp64", "-m32")


@needs_clang
def test_clang_agrees(project):
    command = "clang-22 -fsyntax-only {options} {file}"
    result = project.run("fuzz", "--against", command, "--seed", "1", "-n", "9", "--options", "-cl-std=CL2.0")
    assert result.status == 0, result.out
