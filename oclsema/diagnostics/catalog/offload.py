"""The rules of CUDA and HIP for what runs on the host and what runs on the device."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import ERROR, WARNING, Rule

WRONG_SIDE_CALL: Final = Rule(
    "wrong-side-call",
    ERROR,
    "A function is used on a side that it is not compiled for",
    "Device code can call only __device__ functions, and host code only __host__ ones, which unmarked functions "
    "are. In a __host__ __device__ function it is an error only if that function is emitted on the side in "
    "question; the notes then give the calls that lead to it.",
    bad="int twice(int v) { return 2 * v; }\n__global__ void k(int *p) { *p = twice(*p); }",
    good="__host__ __device__ int twice(int v) { return 2 * v; }\n__global__ void k(int *p) { *p = twice(*p); }",
    options="-x cuda",
)
WRONG_SIDE_VARIABLE: Final = Rule(
    "wrong-side-variable",
    ERROR,
    "A variable is used on a side where it does not exist",
    "Device code cannot reach a host variable, unless it is a constant. Declare it __device__, __constant__ or "
    "__managed__, or pass its value. Likewise threadIdx and its kin exist only on the device.",
    bad="float gain = 2;\n__global__ void k(float *p) { *p *= gain; }",
    good="__constant__ float gain = 2;\n__global__ void k(float *p) { *p *= gain; }",
    options="-x cuda",
)
HOST_ONLY_FEATURE: Final = Rule(
    "host-only-feature",
    ERROR,
    "Device code uses exceptions or a variable-length array",
    "The device has neither. In a __host__ __device__ function, put them under '#ifndef __CUDA_ARCH__'.",
    bad="__global__ void k(int n) { float window[n]; }",
    good="__global__ void k(int n) { float window[16]; }",
    options="-x cuda",
)
WRONG_SIDE_ASSEMBLY: Final = Rule(
    "wrong-side-asm",
    ERROR,
    "An asm statement is compiled for a processor that lacks its constraints or registers",
    "PTX is for the device and x86 for the host. In a __host__ __device__ function, choose between them with "
    "'#ifdef __CUDA_ARCH__'.",
    bad='__host__ __device__ void f(float x) { asm("abs.f32 %0, %0;" : "+f"(x)); }',
    good='__device__ void f(float x) { asm("abs.f32 %0, %0;" : "+f"(x)); }',
    options="-x cuda",
)
TARGET_OVERLOAD: Final = Rule(
    "target-mismatch",
    ERROR,
    "Declarations disagree about a target",
    "A __host__ and a __device__ function may share a signature, but neither a __host__ __device__ function nor a "
    "kernel may share one. A definition or specialization must repeat the target, and a kernel has no other.",
    bad="__host__ __device__ int sign(int);\n__device__ int sign(int v) { return v < 0; }",
    good="__host__ __device__ int sign(int);\n__host__ __device__ int sign(int v) { return v < 0; }",
    options="-x cuda",
)
KERNEL_DECLARATION: Final = Rule(
    "kernel-declaration",
    ERROR,
    "A __global__ function is declared in a way that a kernel cannot be",
    "A kernel returns void, though it may say so with 'auto' or a dependent type. It is no non-static member. "
    "__launch_bounds__ takes one to three integer constants that fit in 32 bits, and only its const parameters can "
    "be __grid_constant__.",
    bad="__global__ int k(int *p) { return *p; }",
    good="__global__ void k(int *p) { *p = 0; }",
    options="-x cuda",
)
KERNEL_LAUNCH: Final = Rule(
    "kernel-launch",
    ERROR,
    "A kernel is called without <<<...>>>, or something else is launched",
    "Only a __global__ function is launched, and it is never simply called. To launch from device code needs "
    "relocatable device code (-fgpu-rdc, or nvcc's -rdc=true), and HIP does not allow it.",
    bad="__global__ void k() {}\nvoid run() { k(); }",
    good="__global__ void k() {}\nvoid run() { k<<<1, 32>>>(); }",
    options="-x cuda",
)
DEVICE_VARIABLE: Final = Rule(
    "device-variable",
    ERROR,
    "A __device__, __constant__ or __shared__ variable is declared wrongly",
    "Nothing runs to initialize or destroy it, so it needs a constant initializer or an empty constructor, and a "
    "__shared__ one takes no initializer at all. __shared__ locals belong in device code, 'extern __shared__' is "
    "for an array with no length, and other device variables in a function must be static.",
    bad="__global__ void k() { __shared__ int total = 0; }",
    good="__global__ void k() { __shared__ int total; total = 0; }",
    options="-x cuda",
)
PINNED_SHADOW: Final = Rule(
    "pinned-shadow",
    WARNING,
    "The attribute hip_pinned_shadow is retired",
    "HIP no longer has it, so the variable is an ordinary one of the host. Use __managed__, or a texture object.",
    bad="__attribute__((hip_pinned_shadow)) int table;",
    good="__managed__ int table;",
    options="-x hip",
)
