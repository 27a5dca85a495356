"""Calls and overloads."""

from typing import Final

from oclsema.diagnostics.rule import ERROR, WARNING, Rule

ARGUMENT_COUNT: Final = Rule(
    "argument-count",
    ERROR,
    "A call has too many or too few arguments.",
    "`oclsema explain NAME` lists a built-in's overloads.",
    bad="kernel void k(global int *p) { *p = get_global_id(); }",
    good="kernel void k(global int *p) { *p = get_global_id(0); }",
)

NO_MATCHING_OVERLOAD: Final = Rule(
    "no-matching-overload",
    ERROR,
    "No overload takes these arguments.",
    "The message names the argument that keeps the closest overload from matching. `oclsema explain NAME` lists a"
    " built-in's overloads.",
    bad="kernel void k(global float *p, float4 a, float2 b) { *p = dot(a, b); }",
    good="kernel void k(global float *p, float4 a, float4 b) { *p = dot(a, b); }",
)

AMBIGUOUS_CALL: Final = Rule(
    "ambiguous-call",
    ERROR,
    "Several overloads fit a call equally well.",
    "Built-ins are overloaded on every type, so arguments of mixed types rarely have a best match. Cast them to "
    "one type.",
    bad="kernel void k(global int *p, uint n) { *p = min(*p, n); }",
    good="kernel void k(global int *p, uint n) { *p = min(*p, (int)n); }",
)

IMAGE_ACCESS: Final = Rule(
    "image-access",
    ERROR,
    "An image is used against its access qualifier.",
    "A read_only image and a write_only one are unrelated types, and an image with no qualifier is read_only. To "
    "do both, pass two images, or use read_write from OpenCL C 2.0.",
    bad="kernel void k(image2d_t out) { write_imagef(out, (int2)(0), (float4)(0)); }",
    good="kernel void k(write_only image2d_t out) { write_imagef(out, (int2)(0), (float4)(0)); }",
)

PIPE_ACCESS: Final = Rule(
    "pipe-access",
    ERROR,
    "A pipe is used against its access qualifier.",
    "A kernel either reads a pipe or writes it. A pipe with no qualifier is read_only.",
    bad="kernel void k(pipe int out, global int *p) { write_pipe(out, p); }",
    good="kernel void k(write_only pipe int out, global int *p) { write_pipe(out, p); }",
    options="-cl-std=CL2.0",
)

PRINTF_FORMAT: Final = Rule(
    "printf-format",
    WARNING,
    "A printf format does not match its arguments.",
    "The behaviour is undefined. A vector needs `v`, its length and a size modifier, as in `%v4hlf`.",
    bad='kernel void k(float4 v) { printf("%f", v); }',
    good='kernel void k(float4 v) { printf("%v4hlf", v); }',
)
