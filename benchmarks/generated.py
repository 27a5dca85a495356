"""Valid source of any size. The same arguments always give the same text."""

import random

STATEMENTS = [
    "sum = mad(sum, (float4)({f}), in[at + {i}]);",
    "sum.xy += clamp(sum.zw * {f}, -1.0f, 1.0f);",
    "if (dot(sum, sum) > {f}) sum = normalize(sum);",
    "for (int k = 0; k < {i}; k++) sum += in[min(at + k, count - 1)];",
    "bits = rotate(bits, {i}u) ^ (bits >> 3) ^ as_uint(sum.x);",
    "sum += read_imagef(image, nearest, (int2)(at, {i})) * {f};",
    "tile[item] = bits & 1 ? sum.w : native_exp(-sum.y * {f});",
    "barrier(CLK_LOCAL_MEM_FENCE);",
    "sum.z = mix(sum.z, tile[(item + {i}) % 64], {f});",
    "sum = select(sum, convert_float4((uint4)(bits, {i}, 0, 1)), sum < {f});",
]
KERNEL = """\
kernel void step{number}(global const float4 *in, global float4 *out, read_only image2d_t image, int count) {{
  local float tile[64];
  const int at = get_global_id(0), item = get_local_id(0);
  float4 sum = 0.0f;
  uint bits = at;
{body}  out[at] = sum;
}}

"""
SAMPLER = "constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;\n\n"


def opencl(lines, lines_per_kernel=50, seed=0):
    """Kernels that use vectors, images, local memory and common built-ins."""
    choose = random.Random(seed)

    def statement():
        return choose.choice(STATEMENTS).format(f=f"{choose.random():.3f}f", i=choose.randint(1, 31))

    bodies = (
        "".join(f"  {statement()}\n" for _ in range(lines_per_kernel - 8))
        for _ in range(max(1, lines // lines_per_kernel))
    )
    return SAMPLER + "".join(KERNEL.format(number=number, body=body) for number, body in enumerate(bodies))


def call_chain(functions):
    links = "".join(f"float f{n + 1}(float x) {{ return f{n}(x * 0.5f) + {n}; }}\n" for n in range(functions))
    return f"float f0(float x) {{ return x; }}\n{links}kernel void k(global float *p) {{ *p = f{functions}(*p); }}\n"


def macros(count):
    definitions = "".join(f"#define M{n}(a, b) ((a) * {n} + (b))\n" for n in range(count))
    uses = "".join(f"  *p = M{n}(*p, M{n // 2}(1, 2));\n" for n in range(count))
    return f"{definitions}kernel void k(global int *p) {{\n{uses}}}\n"


def overloads(count):
    """One name with many overloads, and a fixed number of calls: ranking each call must look at each overload."""
    declared = "".join(
        f"struct s{n} {{ int v; }};\n__attribute__((overloadable)) int get(struct s{n} s) {{ return s.v; }}\n"
        for n in range(count)
    )
    calls = "".join(f"  *p += get((struct s{n % count}){{{n}}});\n" for n in range(10))
    return f"{declared}kernel void k(global int *p) {{\n{calls}}}\n"


def instantiations(count):
    template = """\
template <class T, int N> struct Scale { __host__ __device__ T operator()(T x) const { return x * N + 1; } };
template <int N, class T> __global__ void apply(T *values) {
  values[threadIdx.x] = Scale<T, N>()(fmaxf(values[threadIdx.x], 0.0f));
}
"""
    launches = "".join(f"  apply<{n}><<<1, 64>>>(values);\n" for n in range(count))
    return f"{template}void launch(float *values) {{\n{launches}}}\n"


def pyopencl_program(kernels):
    builds = "".join(f'cl.Program(context, """{opencl(100, seed=n)}""").build("-w")\n' for n in range(kernels))
    return f"import pyopencl as cl\n\ncontext = cl.create_some_context()\n{builds}"
