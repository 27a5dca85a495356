"""The bundled built-ins, through the public types, `resolve_call` and `explain`."""

import pickle

import pytest

import oclsema
from oclsema import types
from oclsema.opencl.dialect import target_for
from oclsema.opencl.library import library_for
from oclsema.options.parse import parse_options

CL2 = "-cl-std=CL2.0"
BARE_3 = "-cl-std=CL3.0 -cl-ext=-all"


@pytest.mark.parametrize(
    ("name", "arguments", "options", "expected"),
    [
        ("pow", [types.float4, types.int], "", "float4 pow(float4, float4)"),
        ("max", ["uchar4", "uchar"], "", "uchar4 max(uchar4, uchar)"),
        ("abs", [types.short2], "", "ushort2 abs(short2)"),
        ("isless", ["double2", "double2"], "", "long2 isless(double2, double2)"),
        ("get_global_id", [types.char], "", "size_t get_global_id(uint)"),
        ("convert_uchar4_sat_rte", ["float4"], "", "uchar4 convert_uchar4_sat_rte(float4)"),
        ("fract", ["float", types.pointer(types.float, "local")], "", "float fract(float, local float *)"),
        ("fract", ["float", "local float *"], CL2, "float fract(float, generic float *)"),
        ("get_image_dim", [types.image3d_rw], CL2, "int4 get_image_dim(read_write image3d_t)"),
        ("as_float2", [types.long], "", "float2 as_float2(long)"),
        ("read_pipe", [types.pipe(types.int), "global int *"], CL2, "int read_pipe(read_only pipe int, global int *)"),
    ],
)
def test_a_call_picks_its_overload(name, arguments, options, expected):
    assert str(oclsema.resolve_call(name, arguments, options)) == expected


@pytest.mark.parametrize(
    ("name", "arguments", "options", "code", "fragment"),
    [
        ("write_imagef", [types.image2d_ro, "int2", "float4"], "", "image-access", "cannot write to argument 1"),
        ("sqrt", ["int"], "", "ambiguous-call", "cast argument 1 to float"),
        ("ctz", ["int"], "", "unavailable", "needs -cl-std=CL2.0"),
        ("work_group_all", ["int"], BARE_3, "unavailable", "__opencl_c_work_group_collective_functions"),
        ("sin", ["float"], "-cl-no-stdinc", "unavailable", "-cl-no-stdinc"),
        ("clamp", ["int"], "", "argument-count", "3 arguments"),
        ("sqrtt", ["float"], "", "undeclared-name", "did you mean 'sqrt'"),
    ],
)
def test_a_wrong_call_gives_the_checkers_error(name, arguments, options, code, fragment):
    with pytest.raises(oclsema.OverloadError, match=fragment) as raised:
        oclsema.resolve_call(name, arguments, options)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_a_value_ranks_for_an_atomic_as_for_what_it_holds():
    chosen = oclsema.resolve_call("atomic_store", ["const private atomic_half *", "half"], CL2)
    assert chosen.symbol == "_Z12atomic_storePU3AS4VU7_AtomicDhS_"


def test_wrong_questions_are_refused():
    with pytest.raises(oclsema.UsageError, match="unknown type 'flaot'"):
        oclsema.resolve_call("sin", ["flaot"])
    with pytest.raises(ValueError, match="address space"):
        types.pointer(types.int, "shared")
    with pytest.raises(ValueError, match="read_only or write_only"):
        types.pipe(types.int, "read_write")


def test_results_are_the_public_types():
    chosen = oclsema.resolve_call("read_imageui", [types.image2d_ro, types.sampler_t, types.int2])
    assert chosen.result is types.uint4
    assert chosen.parameters == (types.image2d_ro, types.sampler_t, types.int2)
    assert not types.same(types.image2d_ro, types.image2d_wo)
    counter = types.pointer(types.atomic(types.int), "global")
    assert oclsema.resolve_call("atomic_load", [counter], CL2).result is types.int


@pytest.mark.parametrize(
    ("name", "options", "count"),
    [
        ("sin", "", 18),
        ("sin", "-cl-ext=-cl_khr_fp16,-cl_khr_fp64", 6),
        ("popcount", "-cl-std=CL1.1", 0),
        ("vstore_half4_rte", "", 6),
        ("vstore_half4_rte", CL2, 2),
        ("atomic_load_explicit", BARE_3, 6),
        ("arm_dot", "", 0),
        ("arm_dot", "-cl-ext=+cl_arm_integer_dot_product_int8", 2),
        ("arm_dot", "-Dcl_arm_integer_dot_product_int8", 2),
        ("uint", "", 0),
    ],
)
def test_options_decide_the_overloads(name, options, count):
    assert len(oclsema.overloads_of(name, options)) == count


@pytest.mark.parametrize("options", ["", "-cl-std=CL3.0 -m32 -cl-ext=-__opencl_c_generic_address_space"])
def test_no_two_overloads_have_the_same_parameters(options):
    """Every call of them would be ambiguous."""
    library = library_for(target_for(parse_options(options)), [])
    rows = [(name, entry) for name in library.names() if "convert_" not in name for entry in library.entries(name)]
    keys = [(name, entry.parts[1:]) for name, entry in rows if library.holds(entry.guard)]
    assert len(keys) == len(set(keys)) > 5000


@pytest.mark.parametrize(
    ("change", "fragment"),
    [
        ("-__opencl_c_program_scope_global_variables", "'__opencl_c_device_enqueue' needs"),
        ("-cl_khr_fp64", "'cl_khr_fp64' and '__opencl_c_fp64'"),
    ],
)
def test_inconsistent_features_are_an_error(change, fragment):
    (error,) = oclsema.check_source("", f"-cl-std=CL3.0 -cl-ext={change}").errors
    assert (error.code, fragment in error.message) == ("inconsistent-features", True)


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["read_imagef"], "  float4 read_imagef(read_only image2d_t, sampler_t, float2)"),
        (["read_imagef"], "Sampler-less image read functions: needs -cl-std=CL2.0"),
        (["fmax"], "  floatN fmax(floatN, float)  for N = 2, 3, 4, 8, 16"),
        (["size_t", "-m32"], "size_t is a type, the same as uint"),
        (["memory_order_release", CL2], "memory_order_release is the constant 3"),
        (["CLK_FILTER_LINEAR"], "#define CLK_FILTER_LINEAR 0x20"),
        (["CLK_IMAGE_MEM_FENCE"], "CLK_IMAGE_MEM_FENCE is a macro; it needs -cl-std=CL2.0"),
        (["atomicAdd"], "Atomics (CUDA, device only)"),
        (["-x", "cuda", "float4"], "  struct alignas(16) float4 { float x, y, z, w; }"),
        (["std::vector", "-x", "hip"], "  its declaration is not modelled"),
        (["-Wimage-access"], "Always an error."),
    ],
)
def test_explain_describes_a_built_in(project, arguments, line):
    assert line in project.run("explain", *arguments).out.splitlines()
