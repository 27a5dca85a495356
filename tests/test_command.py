"""`oclsema` as a command: its inputs, its exit status, and how it behaves as a process."""

import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from project import BAD, GOOD

from oclsema.api.results import Report
from oclsema.api.workers import run_in_workers
from oclsema.project.unit import Unit

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals, pipes or terminals")


def test_exit_status_and_summary(project):
    project.write({"good.cl": GOOD, "bad.cl": BAD, "loop.cl": '#include "loop.cl"\n' + GOOD})
    assert project.check("good.cl") == (0, "1 unit checked: no errors\n", "")
    assert project.check("good.cl", "bad.cl").status == 1
    status, out, _ = project.check("loop.cl", "bad.cl")
    assert (status, "[limit-exceeded]" in out, "[undeclared-name]" in out) == (2, True, True)
    assert "1 unit could not be checked" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check missing.cl", "there is no file or folder 'missing.cl'"),
        ("check empty", "no kernels found in 'empty'"),
        ("check k.cl -cl-nonsense", "unknown option '-cl-nonsense'"),
        ("check k.cl --formt json", "did you mean '--format'"),
        ("check k.cl --format xml", "--format takes text, "),
        ("check k.cl -j", "needs a value"),
        ("check k.cl -jx", "takes a number"),
        ("check k.cl -cl-std=CLC++", "C++ for OpenCL"),
        ("check k.cl -x clcpp", "C++ for OpenCL"),
        ("check k.clcpp", "C++ for OpenCL"),
        ("check k.cl --matrix T", "such as T=float,half"),
        ("check k.cl --device nothing", "nothing"),
        ("check k.cl --require-coverage 101", "percentage"),
        ("check -p k.cl", "not valid JSON"),
        ("check -p empty", "compile_commands.json"),
        ("chek k.cl", "did you mean 'check'"),
        ("k.cl", "oclsema check k.cl"),
        ("explain read_imageff", "did you mean 'read_imagef'"),
    ],
)
def test_what_cannot_be_done_gets_one_line_and_status_2(project, arguments, message):
    project.write({"k.cl": GOOD, "k.clcpp": GOOD, "empty/notes.txt": ""})
    status, out, err = project.run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_vendor_flag_is_noted_once(project):
    project.write({"a.cl": GOOD, "b.cl": GOOD})
    status, _, err = project.check("-cl-nv-verbose")
    assert (status, err.count("-cl-nv-verbose")) == (0, 1)


def test_standard_input(project, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BAD.encode())))
    assert project.verdicts("-") == [("<stdin>", ["undeclared-name"])]


def test_preprocessing_only(project):
    project.write({"k.cl": BAD})
    assert project.check("-E", "-DSIZE=42", "k.cl") == (0, BAD.replace("SIZE", "42"), "")


@pytest.mark.parametrize("launcher", ["", "/usr/bin/ccache "])
def test_a_pasted_nvcc_line(project, launcher):
    project.write({"k.cu": "#if __CUDA_ARCH__ == 860 && N == 2\n#error reached\n#endif\n"})
    line = launcher + "nvcc -O3 -arch sm_86 -DM=1,N=2 --brand-new -Xcompiler -fPIC -o app k.cu util.o -lcudart"
    assert [error["line"] for error in project.reports(*line.split())[0]["diagnostics"]] == [2]


def test_each_entry_of_a_database_is_a_unit_in_order(project):
    entries = [
        {"directory": "../src", "file": "k.cl", "arguments": ["cc", "--novel", "-include", "size.h", "k.cl"]},
        {"directory": "../src", "file": "main.cpp", "command": "g++ -c main.cpp"},
        {"directory": "../src", "file": "gone.cl", "command": "cc gone.cl"},
        {"directory": str(project.folder / "src"), "file": "k.cl", "command": "cc -c k.cl"},
        {"directory": "../src", "file": "k.cl", "command": 'cc "-DSIZE=1 + 1" -cl-std=CL9 k.cl'},
    ]
    database = b"\xef\xbb\xbf" + json.dumps(entries).encode()
    project.write({"src/k.cl": BAD, "src/size.h": "#define SIZE 1", "build/compile_commands.json": database})
    expected = [("k.cl", []), ("gone.cl", ["cannot-check"]), ("k.cl", ["undeclared-name"]), ("k.cl", ["cannot-check"])]
    assert project.verdicts("-p", "build") == expected
    assert project.verdicts("-p", "build", "src/k.cl", "-DSIZE=1")[:2] == [("k.cl", []), ("k.cl", [])]


def test_workers_give_the_same_output_in_the_same_order(project):
    project.write({f"k{n}.cl": BAD if n % 3 else GOOD for n in range(7)})
    serial = project.check("-j1")
    parallel = subprocess.run(["oclsema", "check", "-j3"], capture_output=True, text=True)
    assert (parallel.returncode, parallel.stdout, parallel.stderr) == serial


def die_on_b(unit, files):
    if unit.file == "b":
        os._exit(7)
    return Report(unit.file)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_dead_worker_costs_only_its_unit():
    reports = run_in_workers([Unit(name) for name in "abcbde"], 2, die_on_b, bool, lambda: None)
    assert [(report.file, report.status) for report in reports] == list(zip("abcbde", [0, 2, 0, 2, 0, 0], strict=True))


def name_the_process(unit, files):
    return Report(f"{unit.file} {os.getpid()}")


def always():
    return True


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_spent_worker_is_replaced_and_its_report_kept():
    reports = run_in_workers([Unit(name) for name in "abc"], 1, name_the_process, always, lambda: None)
    names, processes = zip(*[report.file.split() for report in reports], strict=True)
    assert (names, len(set(processes))) == (("a", "b", "c"), 3)


def test_coverage_is_counted_listed_and_can_be_required(project):
    project.write({"k.cu": '#include "other.h"\n__global__ void k() { other(); __syncthreads(); }\n'})
    status, out, _ = project.check("k.cu")
    assert (status, "1 header not found" in out, "1 call unresolved" in out) == (0, True, True)
    assert "k.cu:1:10: unchecked: header 'other.h' was not found" in project.check("-v", "k.cu").out
    assert [project.check("--require-coverage", percent, "k.cu").status for percent in ("50", "51%")] == [0, 1]


def test_explain(project):
    assert "Wrong" in project.run("explain", "image-access").out
    assert "sampler_t" in project.run("explain", "read_imagef").out
    assert "limit-exceeded" in project.run("explain").out


def test_the_version_says_which_build_runs():
    out = subprocess.check_output([sys.executable, "-m", "oclsema", "--version"], text=True)
    assert re.fullmatch(r"oclsema [\d.]+ \((compiled|interpreted), Python .*\)\n", out)


def test_a_plain_check_imports_nothing_heavy(project):
    project.write({"k.cl": GOOD})
    script = "import sys; from oclsema.cli.main import run; run(['check', 'k.cl']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"argparse", "json", "dataclasses", "lark", "tomllib", "multiprocessing", "pathspec", "oclsema.cxx"}
    assert "oclsema.api.pipeline" in loaded
    assert heavy.isdisjoint(loaded)


@posix_only
def test_a_closed_pipe_ends_the_run_quietly(project):
    project.write({"k.cl": BAD})
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(["oclsema", "check", "k.cl"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_ctrl_c_ends_the_run_and_its_workers_quietly(project, jobs):
    project.write({"k.cl": GOOD})
    os.mkfifo("slow.cl")
    command = ["oclsema", "check", jobs, "slow.cl", "k.cl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process, open("slow.cl", "w"):
        os.killpg(process.pid, signal.SIGINT)  # The pipe is open, so it is in the middle of a unit.
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)
