"""Reading build options as drivers and compilers spell them."""

import os

import pytest

from oclsema import UsageError
from oclsema.options.parse import OptionReader, parse_options


def test_values_may_be_joined_or_separate():
    options = parse_options("-DA -D B=2 '-DF(x)=x + 1' -DE= -U A -Ia -I b -x cl -cl-std=CL2.0")
    assert options.macros == [("A", "1"), ("B", "2"), ("F(x)", "x + 1"), ("E", ""), ("A", None)]
    assert options.include_paths == ["a", "b"]
    assert (options.language, options.cl_version, options.cl_version_given) == ("cl", 200, True)


def test_a_list_item_may_hold_a_flag_and_its_value():
    options = parse_options(["-D N=4", "-I my kernels"])
    assert (options.macros, options.include_paths) == ([("N", "4")], ["my kernels"])


def test_paths_start_at_the_directory_and_system_paths_come_last():
    options = parse_options("-isystem sys -Iinc --builtins=v.table", "build")
    assert options.include_paths == [os.path.join("build", "inc"), os.path.join("build", "sys")]
    assert options.builtin_tables == [os.path.join("build", "v.table")]


def test_driver_options_that_change_meaning():
    options = parse_options("-cl-single-precision-constant -cl-fast-relaxed-math -cl-mad-enable -g -m32 -w -Werror")
    assert options.single_precision_constants
    assert options.fast_relaxed_math
    assert options.address_bits == 32
    assert options.warning_flags == ["-w", "-Werror"]
    assert options.notes == []


def test_extensions_keep_their_order_also_behind_xclang():
    options = parse_options("-cl-ext=-all,+cl_khr_fp64 -Xclang -cl-ext=+cl_khr_fp16")
    assert options.cl_extensions == [("all", False), ("cl_khr_fp64", True), ("cl_khr_fp16", True)]


@pytest.mark.parametrize("flag", ["-cl-nv-verbose", "-qcom-accelerate-16-bit", "-cl-intel-256-GRF-per-thread"])
def test_a_vendor_flag_is_ignored_with_a_note(flag):
    (note,) = parse_options([flag]).notes
    assert flag in note


def test_an_nvcc_line():
    options = parse_options(
        "/usr/local/cuda/bin/nvcc -forward-unknown-to-host-compiler -ccbin g++ -DA=1,B -isystem=/opt/x -std=c++20 -O3 "
        "--generate-code=arch=compute_70,code=[compute_70,sm_70] -gencode arch=compute_90a,code=sm_90a -rdc=true "
        "-Xcompiler=-fPIC,-fopenmp,-Wall -Werror cross-execution-space-call -MD -MT k.o -MF k.d -x cu -c -o k.o"
    )
    assert options.macros == [("A", "1"), ("B", "1")]
    assert (options.language, options.cxx_standard, options.openmp) == ("cuda", 20, 51)
    assert (options.architectures, options.cuda_arch) == (["sm_70", "sm_90"], 900)
    assert options.relocatable_device_code
    assert options.include_paths == ["/opt/x"]
    assert options.warning_flags == []


def test_only_nvcc_splits_at_commas():
    assert parse_options("-DLIST=1,2").macros == [("LIST", "1,2")]


def test_a_hipcc_line():
    options = parse_options("hipcc --offload-arch=gfx90a:xnack+ -fgpu-rdc --offload-device-only")
    assert (options.compiler, options.hip_arch, options.host_side) == ("hipcc", "gfx90a", False)


def test_the_openmp_version_needs_openmp_in_either_order():
    assert parse_options("-fopenmp-version=45").openmp == 0
    assert parse_options("-fopenmp-version=45 -fopenmp").openmp == 45
    assert parse_options("-fopenmp -fopenmp-version=50").openmp == 50


def test_option_files(tmp_path):
    (tmp_path / "a.rsp").write_bytes(b'\xef\xbb\xbf-I"my dir"\r\n--options-file b.rsp\r\n')
    (tmp_path / "b.rsp").write_text("-DB")
    options = parse_options("@a.rsp", str(tmp_path))
    assert (options.include_paths, options.macros) == ([str(tmp_path / "my dir")], [("B", "1")])
    (tmp_path / "b.rsp").write_text("@b.rsp")
    with pytest.raises(UsageError, match="includes itself"):
        parse_options("@a.rsp", str(tmp_path))


def test_a_lenient_reader_skips_what_it_does_not_know():
    options = parse_options("")
    OptionReader(options, lenient=True).read(["cc", "--novel", "-std=gnu99", "-DA", "k.cl"])
    assert options.macros == [("A", "1")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-cl-fast-relaxed-maths", "did you mean '-cl-fast-relaxed-math'"),
        ("-frobnicate", "unknown option"),
        ("-cl-std=CL2.1", "unknown standard"),
        ("-cl-std=CLC++2021", r"C\+\+ for OpenCL"),
        ("-D", "needs a value"),
        ("-D1X", "not a macro's name"),
        ("-DT=unsigned int", "quote the two"),
        ("-DS='open", "no closing quotation"),
        ("-x fortran", "unknown language"),
        ("-arch=pascal", "unknown GPU architecture"),
        ("@missing.rsp", "cannot read"),
    ],
)
def test_wrong_options_are_named(arguments, message):
    with pytest.raises(UsageError, match=message):
        parse_options(arguments)
