"""Kernel arguments, needs and symbols. The expected spellings and symbols are those in Clang 22's IR."""

import json

import pytest

import oclsema

CL2 = "-cl-std=CL2.0"
TYPES = """
typedef unsigned int u32; typedef global float *floats; typedef const int fixed; typedef write_only image2d_t canvas;
typedef float row[4]; typedef struct { int a; } anonymous; struct named { int a; };
"""


def checked(source, options=""):
    report = oclsema.check_source(source, options)
    assert report.errors == []
    return report


@pytest.mark.parametrize(
    ("parameter", "expected"),
    [
        ("unsigned long x", ("ulong", "private", "none", [])),
        ("signed char x", ("char", "private", "none", [])),
        ("const u32 x", ("u32", "private", "none", [])),
        ("fixed x", ("int", "private", "none", [])),
        ("struct named x", ("struct named", "private", "none", [])),
        ("sampler_t x", ("sampler_t", "private", "none", [])),
        ("floats x", ("float*", "global", "none", [])),
        ("global const volatile u32 *restrict x", ("u32*", "global", "none", ["const", "restrict", "volatile"])),
        ("constant anonymous *x", ("anonymous*", "constant", "none", ["const"])),
        ("local float4 x[]", ("float4*", "local", "none", [])),
        ("global row *x", ("row*", "global", "none", [])),
        ("global int (*x)[2][3]", ("int[2][3]*", "global", "none", [])),
        ("image3d_t x", ("image3d_t", "global", "read_only", [])),
        ("canvas x", ("canvas", "global", "write_only", [])),
        ("write_only pipe u32 x", ("u32", "global", "write_only", ["pipe"])),
    ],
)
def test_arguments_are_as_a_driver_reports_them(parameter, expected):
    (argument,) = checked(f"{TYPES} kernel void k({parameter}) {{}}", CL2).kernels[0].arguments
    assert (argument.type, argument.address_space, argument.access, argument.qualifiers) == expected
    assert argument.packet == ("u32" if "pipe" in parameter else None)


def test_use_is_followed_through_helpers():
    source = """
    void unseen(read_write image2d_t image);
    void put(read_write image2d_t to, float4 value);
    void copy(read_write image2d_t from, read_write image2d_t to) { put(to, read_imagef((from), (int2)0)); }
    void put(read_write image2d_t to, float4 value) { write_imagef(to, (int2)0, value); }
    kernel void k(read_write image2d_t a, read_write image2d_t b, read_write image2d_t measured,
                  read_write image2d_t escapes, read_write image2d_t switched_off, pipe int in) {
      int x = get_image_width(measured) + sizeof read_imagef(measured, (int2)0);
      copy(a, b); unseen(escapes); read_pipe(in, &x);
      if (0) copy(switched_off, switched_off);
    }"""
    uses = [(argument.read, argument.written) for argument in checked(source, CL2).kernels[0].arguments]
    assert uses == [(True, False), (False, True), (False, False), (True, True), (False, False), (True, False)]


def test_attributes_are_evaluated():
    source = "kernel __attribute__((reqd_work_group_size(4 * 4, 1, 1), vec_type_hint(float4))) void k(void) {}"
    assert checked(source).kernels[0].attributes == {"reqd_work_group_size": [16, 1, 1], "vec_type_hint": ["float4"]}


@pytest.mark.parametrize(
    ("parameters", "symbol"),
    [
        ("void", "_Z1fv"),
        ("float4 a, global float4 *b, local float4 *c", "_Z1fDv4_fPU3AS1S_PU3AS3S_"),
        ("global const volatile int *a, global const volatile int *b", "_Z1fPU3AS1VKiS0_"),
        ("private int *a, int *b, private int *c", "_Z1fPiPU3AS4iS0_"),
        ("image2d_t a, canvas b, image2d_t c", "_Z1f14ocl_image2d_ro14ocl_image2d_woS_"),
        ("pipe int a, pipe float b, pipe int c", "_Z1f8ocl_pipe8ocl_pipeS_"),
        ("anonymous a, struct named b, global anonymous *c", "_Z1f9anonymous5namedPU3AS1S_"),
        ("atomic_int *a, atomic_flag *b, memory_order c", "_Z1fPU3AS4U7_AtomiciS1_12memory_order"),
        ("global row *a, size_t b", "_Z1fPA4_U3AS1fm"),
    ],
)
def test_names_are_mangled(parameters, symbol):
    names = ", ".join(name for name in "abc" if f"{name}," in parameters.replace("*", " ") + ",")
    source = f"{TYPES} __attribute__((overloadable)) void f({parameters}); void g({parameters}) {{ f({names}); }}"
    assert checked(source, CL2).symbols == [symbol]


def test_substitutions_count_in_base_36():
    scalars = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"]
    kinds = [f"{scalar}{n}" for scalar in scalars for n in (2, 3, 4, 8, 16)]
    kinds += [kinds[11], kinds[36], kinds[37]]
    call = ", ".join(f"({kind})0" for kind in kinds)
    source = f"__attribute__((overloadable)) void f({', '.join(kinds)}); void g(void) {{ f({call}); }}"
    assert checked(source).symbols[0].endswith("Dv16_mSA_SZ_S10_")


def test_only_calls_that_are_compiled_have_symbols():
    report = checked("""
    static float unused(float x) { return tan(x); }
    static float used(float x) { return sin(x); }
    kernel void k(global float *p) {
      *p = used(*p) + (1 ? 2 : exp(*p)) + (0 && log(*p)) + as_float(__builtin_clz(1));
      *p = _Generic(*p, float: used(*p), default: sinh(*p)) + __builtin_choose_expr(0, cosh(*p), sizeof tanh(*p));
      printf("done");
      goto end;
      *p = cos(*p);
    end:
      *p = fabs(*p);
    }""")
    assert (report.symbols, report.interface["unmangled"]) == (["_Z3sinf", "_Z4fabsf"], ["printf"])


GENERIC = "__opencl_c_generic_address_space"


@pytest.mark.parametrize(
    ("statement", "version", "others"),
    [
        ("*p = sqrt(2.0) + vload4(0, p).x;", "CL1.0", []),
        ("float own = 0; helper(&own);", "CL1.0", []),
        ("helper(p);", "CL2.0", [GENERIC]),
        ("float3 v = 0;", "CL1.1", []),
        ("atomic_inc((global int *)p);", "CL1.1", []),
        ("*p = popcount(1);", "CL1.2", []),
        ("*p = ((float4)0).r;", "CL3.0", []),
        ("*p = (double)*p;", "CL1.0", ["cl_khr_fp64"]),
        ("*p = convert_double(*p);", "CL1.0", ["cl_khr_fp64"]),
        ("*p = vload_half(0, (global half *)p);", "CL1.0", []),
        ("*p = *(global half *)p;", "CL1.0", ["cl_khr_fp16"]),
        ("half h; h = *p;", "CL1.0", ["cl_khr_fp16"]),
        ("*p = total;", "CL2.0", ["__opencl_c_program_scope_global_variables"]),
        ("*p = work_group_any(1);", "CL2.0", ["__opencl_c_work_group_collective_functions"]),
        ("*p = get_sub_group_id();", "CL2.0", ["cl_khr_subgroups"]),
        ("atom_inc((global long *)p);", "CL1.0", ["cl_khr_int64_base_atomics"]),
        ("atomic_load_explicit((global atomic_int *)p, memory_order_relaxed, memory_scope_work_group);", "CL2.0", []),
    ],
)
def test_needs_do_not_depend_on_the_version_checked(statement, version, others):
    source = f"""#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    global int total; void helper(float *x) {{}} double unreached(double x) {{ return x; }}
    kernel void k(global float *p) {{
      {statement}
    }}"""
    needs = checked(source, "-cl-std=CL3.0").kernels[0].needs
    assert (needs.version.name, needs.version.line) == (version, 3 if version == "CL1.0" else 4)
    assert [(need.name, need.line) for need in needs.extensions + needs.features] == [(name, 4) for name in others]


def test_needs_are_found_through_structs_that_point_to_each_other():
    source = """struct b; struct a { global struct b *b; double d; }; struct b { global struct a *a; };
    kernel void first(global struct a *p) {} kernel void second(global struct b *p) {}"""
    needs = [kernel.needs.extensions for kernel in checked(source, CL2).kernels]
    assert [[need.name for need in each] for each in needs] == [["cl_khr_fp64"], ["cl_khr_fp64"]]


def test_local_memory_includes_that_of_called_kernels():
    source = """kernel void inner(void) { local float3 a[4]; }
    kernel void outer(local int *given) { local char b[10]; inner(); }"""
    needs = checked(source).kernels[1].needs
    assert needs.local_memory == 74
    assert [(each.name, each.bytes, each.line) for each in needs.local_variables] == [("b", 10, 2), ("a", 64, 1)]


def test_a_kernel_appears_once_for_each_form():
    source = "kernel void typed(global T *p) {} kernel void fixed(int n) {}"
    kernels = oclsema.check_source(source, matrix={"T": ["int", "float"]}).kernels
    forms = [(kernel.name, kernel.arguments[0].type, len(kernel.configurations)) for kernel in kernels]
    assert forms == [("typed", "int*", 1), ("typed", "float*", 1), ("fixed", "int", 2)]


def test_the_command_prints_a_table_or_json(project):
    project.write({"k.cl": "kernel void k(image2d_t a, global float4 *b) { *b = read_imagef(a, (int2)0); }\n"})
    symbol = "_Z11read_imagef14ocl_image2d_roDv2_i"
    table = [line.split() for line in project.run("inspect", "k.cl").out.splitlines()]
    assert ["0", "a", "image2d_t", "global", "read_only", "read"] in table
    assert [symbol] in table
    unit = json.loads(project.run("inspect", "--format", "json", "k.cl").out)
    assert unit["symbols"] == [symbol]
    assert unit["kernels"][0]["arguments"][1]["type"] == "float4*"
    assert unit["kernels"][0]["needs"]["version"] == {"name": "CL1.2", "file": "k.cl", "line": 1}


def test_the_command_says_when_errors_leave_it_incomplete(project):
    project.write({"k.cl": "kernel void k(missing a, global int *p) { *p = nothing(a); }\n"})
    status, out, err = project.run("inspect", "k.cl")
    assert (status, "incomplete" in out, "'missing'" in err) == (1, True, True)


def test_the_command_refuses_options_that_it_would_not_obey(project):
    project.write({"k.cl": "kernel void k(void) {}"})
    status, _, err = project.run("inspect", "--require-coverage", "90")
    assert (status, "are for `oclsema check`" in err) == (2, True)
