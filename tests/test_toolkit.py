"""The tables that stand in for the CUDA, HIP and standard headers."""

import json

import pytest

from oclsema import check_source
from oclsema.cli.main import run
from oclsema.cxx import lookup
from oclsema.cxx.context import Unit
from oclsema.cxx.oracle import ScopeOracle
from oclsema.cxx.parse.tokens import Tokens
from oclsema.diagnostics.sink import Sink
from oclsema.flow.calls import CallGraph
from oclsema.model.symbols import Program
from oclsema.offload.checker import Checker
from oclsema.offload.emission import Emission
from oclsema.offload.library import Library, flags_for, table
from oclsema.options.parse import parse_options
from oclsema.preprocess.stream import TokenStream


def codes(source, options="-x cuda"):
    return [error.code for error in check_source(source, options).errors]


@pytest.mark.parametrize("language", ["cuda", "hip"])
def test_every_entry_is_read_without_a_fault(language):
    options = parse_options(["-x", language])
    library = Library(frozenset({*flags_for(options), "extras"}))
    unit = Unit(Tokens(TokenStream().tokens, 17), library, Sink(), Program(), 17)
    unit.targets = Checker(unit, options, Emission(CallGraph(), "device"))
    unit.oracle = ScopeOracle(unit)
    for qualified in filter(library.declarations, table().names):
        if qualified.endswith("*"):
            continue
        *namespaces, name = qualified.split("::")
        space = unit.globals
        for namespace in namespaces:
            space = lookup.in_space(unit, space, namespace, 0).space
        assert lookup.in_space(unit, space, name, 0) is not None, qualified
    assert [(entry.text, message) for entry, message in unit.faulty_entries] == []


@pytest.mark.parametrize(
    ("options", "condition"),
    [
        ("-x cuda --cuda-host-only", "defined __CUDACC__ && !defined __CUDA_ARCH__ && !defined __HIPCC__"),
        ("-x cuda --cuda-device-only -gencode arch=compute_86,code=sm_86", "__CUDA_ARCH__ == 860"),
        ("nvcc -x cu -std=c++20 -rdc=true", "__NVCC__ && __CUDACC_RDC__ && !__clang__ && __cplusplus == 202002L"),
        ("hipcc -x hip --cuda-device-only --offload-arch=gfx1100", "__gfx1100__ && __AMDGCN_WAVEFRONT_SIZE == 32"),
        ("hipcc.bin -x hip --offload-arch=gfx11-generic --cuda-device-only", "__gfx11_generic__ && __GFX11__"),
        ("-x hip --offload-arch=gfx9-4-generic --cuda-device-only", "__GFX9__ && __AMDGCN_WAVEFRONT_SIZE == 64"),
        ("-x hip --cuda-host-only", "__HIP_PLATFORM_AMD__ && !defined __HIP_DEVICE_COMPILE__ && !defined __CUDACC__"),
        ("-x cuda -nogpuinc", "__CUDA__ && !defined __device__"),
        ("-x c++ -fopenmp", "_OPENMP == 202011 && !defined __CUDA__"),
    ],
)
def test_predefined_macros(options, condition):
    assert codes(f"#if {condition}\n#error it holds\n#else\nint x = unreached;\n#endif\n", options) == [
        "error-directive"
    ]


def test_an_optional_header_must_be_included():
    assert codes("__half h;") == ["unknown-type"]
    assert codes("#include <cuda_fp16.h>\n__half h;") == []
    assert codes("#include <a_library.h>\n__half h;") == []


def test_without_the_prelude_only_what_is_included_is_declared():
    assert codes("dim3 grid;", "-x cuda -nogpuinc") == ["unknown-type"]
    assert codes("#include <cuda_runtime.h>\n__device__ dim3 *grid;", "-x cuda -nogpuinc") == []


def test_a_toolkit_on_the_include_path_is_not_read_but_a_projects_header_is(tmp_path):
    (tmp_path / "toolkit/crt").mkdir(parents=True)
    (tmp_path / "toolkit/crt/host_defines.h").touch()
    (tmp_path / "toolkit/cuda_runtime.h").write_text("#error the toolkit was read\n")
    (tmp_path / "own").mkdir()
    (tmp_path / "own/math.h").write_text("int own();\n")
    options = ["-x", "cuda", f"-I{tmp_path}/toolkit", f"-I{tmp_path}/own"]
    assert codes('#include <cuda_runtime.h>\n#include "math.h"\nint x = own();\n', options) == []


def test_a_database_as_cmake_writes_it_for_nvcc(tmp_path, capsys):
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers/host.h").write_text("void host();\n")
    (tmp_path / "includes.rsp").write_text(f'-I"{tmp_path}/my headers" -isystem /usr/local/cuda/include\n')
    (tmp_path / "k.cpp").write_text(
        "#include <host.h>\n__global__ void k() {\n#if __CUDA_ARCH__ == 800\n  host();\n#endif\n}\n"
    )
    command = (
        "/usr/local/cuda/bin/nvcc -forward-unknown-to-host-compiler --options-file includes.rsp "
        "--generate-code=arch=compute_80,code=[compute_80,sm_80] --generate-code=arch=compute_90a,code=[sm_90a] "
        "-Xcompiler=-fPIC -Xptxas -v -Werror all-warnings -std=c++17 -x cu -rdc=true -c k.cpp -o k.o"
    )
    database = tmp_path / "compile_commands.json"
    database.write_text(json.dumps([{"directory": str(tmp_path), "file": "k.cpp", "command": command}]))
    assert run(["check", "--format", "json", "-p", str(database)]) == 1
    found = json.loads(capsys.readouterr().out)["diagnostics"]
    assert [(each["code"], each["line"]) for each in found] == [("wrong-side-call", 4)]


@pytest.mark.parametrize(
    ("command", "condition"),
    [
        (
            "/usr/bin/clang++-22 {} --cuda-gpu-arch=sm_80 --cuda-gpu-arch=sm_90a --cuda-path=/opt/cuda -x cuda",
            "__CUDA_ARCH__ == 900",
        ),
        (
            "clang++ -D__HIP_ROCclr__=1 {} --offload-arch=gfx90a:xnack- --offload-arch=gfx1100 -x hip",
            "__gfx90a__",
        ),
        ("/usr/bin/ccache /opt/rocm/bin/hipcc {} -mllvm -amdgpu-early-inline-all=true", "__HIP_DEVICE_COMPILE__"),
    ],
)
def test_a_database_as_cmake_writes_it_for_clang_and_hipcc(tmp_path, capsys, command, condition):
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers/host.h").write_text("void host(const char *);\n")
    (tmp_path / "k.cpp").write_text(
        f"#include <host.h>\n__global__ void k() {{\n#if {condition}\n  host(NAME);\n#endif\n}}\n"
    )
    options = r'-DNAME="\"a b\"" -isystem "my headers" -O2 -g -std=gnu++20 -fPIC -MD -MT k.o -MF k.o.d -o k.o'
    entries = [
        {"directory": str(tmp_path), "file": "k.cpp", "command": command.format(options) + " -c k.cpp"},
        {"directory": str(tmp_path), "file": "main.cpp", "command": f"/usr/bin/c++ {options} -c main.cpp"},
    ]
    (tmp_path / "compile_commands.json").write_text(json.dumps(entries))
    assert run(["check", "--format", "json", "-p", str(tmp_path)]) == 1
    found = json.loads(capsys.readouterr().out)["diagnostics"]
    assert [(each["code"], each["line"]) for each in found] == [("wrong-side-call", 4)]
