"""CUDA that Clang accepts in silence, but nvcc does not."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import OPTIONAL, Rule

CONSTEXPR_BY_REFERENCE: Final = Rule(
    "host-constant-address",
    OPTIONAL,
    "Device code needs the address of a host constant",
    "Clang copies such a constant to the device. nvcc lets device code use only the value of a scalar, and "
    "otherwise says that it is undefined in device code. Copy it to a local, or declare it __device__.",
    bad="constexpr int depth = 8;\n__device__ int deepest() { const int &limit = depth; return limit; }",
    good="constexpr int depth = 8;\n__device__ int deepest() { const int limit = depth; return limit; }",
    options="-x cuda",
)
CONSTEXPR_HOST_CALL: Final = Rule(
    "constexpr-host-call",
    OPTIONAL,
    "Device code calls a constexpr function that is not marked __device__",
    "Clang makes every constexpr function __host__ __device__. nvcc does so only with --expt-relaxed-constexpr.",
    bad="constexpr int square(int n) { return n * n; }\n__device__ int area(int n) { return square(n); }",
    good="__device__ constexpr int square(int n) { return n * n; }\n__device__ int area(int n) { return square(n); }",
    options="-x cuda",
)
DEVICE_VARIABLE_ON_HOST: Final = Rule(
    "device-variable-on-host",
    OPTIONAL,
    "Host code reads or writes a device variable",
    "The host sees only a stand-in, not the device's value. Copy it with cudaMemcpyToSymbol or "
    "cudaMemcpyFromSymbol, or declare it __managed__.",
    bad="__device__ int hits;\nvoid reset() { hits = 0; }",
    good="__managed__ int hits;\nvoid reset() { hits = 0; }",
    options="-x cuda",
)
LATENT_HOST_CALL: Final = Rule(
    "latent-host-call",
    OPTIONAL,
    "A __host__ __device__ function calls a host function",
    "Clang waits until device code uses the function, and then it is an error. nvcc warns at once.",
    bad="int roll();\ninline __host__ __device__ int pick() { return roll(); }",
    good="int roll();\ninline int pick() { return roll(); }",
    options="-x cuda",
)

RULES: Final = (CONSTEXPR_BY_REFERENCE, CONSTEXPR_HOST_CALL, DEVICE_VARIABLE_ON_HOST, LATENT_HOST_CALL)
