"""Code that builds, but whose behaviour the specification leaves undefined."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import OPTIONAL, WARNING, Rule

SAMPLER_FLAGS: Final = Rule(
    "sampler-flags",
    WARNING,
    "A sampler's flags contradict each other",
    "A sampler takes one addressing mode, one filter and one kind of coordinates. Two flags of a kind combine into "
    "some third meaning. The repeating modes work only with normalized coordinates.",
    bad="constant sampler_t tiled = CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_FALSE;",
    good="constant sampler_t tiled = CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_TRUE;",
)
SAMPLER_MISMATCH: Final = Rule(
    "sampler-mismatch",
    WARNING,
    "A read does not allow its sampler",
    "Integer coordinates need a sampler that is unnormalized, does not repeat and takes the nearest texel. "
    "Integer texels cannot be filtered. All the samplers that a kernel uses with one image must agree on "
    "whether coordinates are normalized.",
    bad="constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;\n"
    "float4 corner(read_only image2d_t image) { return read_imagef(image, smooth, (int2)(1, 1)); }",
    good="constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;\n"
    "float4 corner(read_only image2d_t image) { return read_imagef(image, smooth, (float2)(1.5f, 1.5f)); }",
)
SAMPLER_DECLARATION: Final = Rule(
    "sampler-declaration",
    OPTIONAL,
    "A sampler is not declared as the specification asks",
    "A sampler is an argument, or a variable with a constant value at program scope or in a kernel's outermost "
    "block. Some compilers reject any other, and flags that are written in the call.",
    bad="float4 first(read_only image1d_t row) { return read_imagef(row, CLK_FILTER_NEAREST, 0); }",
    good="constant sampler_t nearest = CLK_FILTER_NEAREST;\n"
    "float4 first(read_only image1d_t row) { return read_imagef(row, nearest, 0); }",
)
MIXED_CHANNEL_TYPE: Final = Rule(
    "mixed-channel-type",
    WARNING,
    "One image is used with two kinds of texel",
    "Each channel type suits just one of the float, int and uint built-ins, so one of the two calls is undefined.",
    bad="float sum(read_only image1d_t row) { return read_imagef(row, 0).x + read_imagei(row, 1).x; }",
    good="float sum(read_only image1d_t row) { return read_imagef(row, 0).x + read_imagef(row, 1).x; }",
)
COORDINATE_RANGE: Final = Rule(
    "coordinate-range",
    WARNING,
    "A coordinate is outside the image",
    "Writes, reads with no sampler and reads with CLK_ADDRESS_NONE must stay inside the image.",
    bad="float4 last(read_only image1d_t row) { return read_imagef(row, get_image_width(row)); }",
    good="float4 last(read_only image1d_t row) { return read_imagef(row, get_image_width(row) - 1); }",
)
COMMA_COORDINATE: Final = Rule(
    "comma-coordinate",
    WARNING,
    "A coordinate is written (x, y) with no vector type",
    "Without a type in front, the comma is an operator: it drops x, and y is used for every axis.",
    bad="float4 at(read_only image2d_t image, int x, int y) { return read_imagef(image, (x, y)); }",
    good="float4 at(read_only image2d_t image, int x, int y) { return read_imagef(image, (int2)(x, y)); }",
)
SCALAR_COORDINATE: Final = Rule(
    "scalar-coordinate",
    OPTIONAL,
    "A scalar is the coordinate of an image with several axes",
    "It is used for every axis, so it reaches only the diagonal. Cast it to a vector if that is meant.",
    bad="float4 top(read_only image2d_t image, int x) { return read_imagef(image, x); }",
    good="float4 top(read_only image2d_t image, int x) { return read_imagef(image, (int2)(x, 0)); }",
)
STALE_TEXEL: Final = Rule(
    "stale-texel",
    WARNING,
    "A texel is read back with no image fence",
    "A work-item sees its own write to a read_write image only after a fence or barrier with CLK_IMAGE_MEM_FENCE.",
    bad="int4 reset(read_write image1d_t row) { write_imagei(row, 0, (int4)(0)); return read_imagei(row, 0); }",
    good="int4 reset(read_write image1d_t row) {\n  write_imagei(row, 0, (int4)(0));\n"
    "  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);\n"
    "  return read_imagei(row, 0);\n}",
    options="-cl-std=CL2.0",
)
MISSING_FENCE: Final = Rule(
    "missing-fence",
    OPTIONAL,
    "Data seems to be passed on without the fence for its kind of memory",
    "A barrier orders only the memory that its flags name. What one work-item writes to local memory, global memory "
    "or an image, another may not see after a barrier without that flag.",
    bad="int swap(local int *pair) {\n  size_t i = get_local_id(0);\n  pair[i] = i;\n"
    "  barrier(CLK_GLOBAL_MEM_FENCE);\n  return pair[1 - i];\n}",
    good="int swap(local int *pair) {\n  size_t i = get_local_id(0);\n  pair[i] = i;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n  return pair[1 - i];\n}",
)
FENCE_ARGUMENTS: Final = Rule(
    "fence-arguments",
    WARNING,
    "Fence flags, a memory order and a scope do not go together",
    "Flags are the CLK_*_MEM_FENCE bits, and atomic_work_item_fence needs at least one. An image fence takes "
    "memory_order_acq_rel and memory_scope_work_item, a scope that nothing else may use. "
    "An image barrier takes memory_scope_work_group.",
    bad="void flush(void) { work_group_barrier(CLK_IMAGE_MEM_FENCE, memory_scope_work_item); }",
    good="void flush(void) { work_group_barrier(CLK_IMAGE_MEM_FENCE); }",
    options="-cl-std=CL2.0",
)
PRIVATE_ATOMIC: Final = Rule(
    "private-atomic",
    WARNING,
    "An atomic operation is on private memory",
    "It is undefined, though a generic pointer lets it build. No other work-item can see the object: make it plain.",
    bad="void count(void) { atomic_uint total; atomic_store(&total, 0); }",
    good="kernel void count(void) { local atomic_uint total; atomic_store(&total, 0); }",
    options="-cl-std=CL2.0",
)
DIVERGENT_BARRIER: Final = Rule(
    "divergent-barrier",
    WARNING,
    "Only some work-items of a group reach a barrier or a collective call",
    "Barriers, work-group and sub-group functions, async copies and __syncthreads must be reached by the whole "
    "group, as often by each. Otherwise the kernel hangs or computes garbage. Move the call out of the condition.",
    bad="kernel void meet(void) { if (get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE); }",
    good="kernel void meet(void) { if (get_group_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE); }",
)
DIVERGENT_ARGUMENT: Final = Rule(
    "divergent-argument",
    WARNING,
    "Work-items of a group give different arguments to a collective call",
    "Async copies, group pipe calls, a fence's flags and a broadcast's id must be the same for the whole group.",
    bad="int share(int x) { return work_group_broadcast(x, get_local_id(0) ^ 1); }",
    good="int share(int x) { return work_group_broadcast(x, 0); }",
    options="-cl-std=CL2.0",
)
POSSIBLY_DIVERGENT: Final = Rule(
    "possibly-divergent",
    OPTIONAL,
    "Work-items of a group may disagree about a barrier or a collective call",
    "Whether they reach it, or what they pass, depends on their ids. It is undefined for any sizes or data that "
    "split a group. The usual case is a bounds check that returns before a barrier: guard the accesses instead.",
    bad="kernel void meet(uint n) { if (get_global_id(0) >= n) return; barrier(CLK_LOCAL_MEM_FENCE); }",
    good="kernel void meet(uint n) { barrier(CLK_LOCAL_MEM_FENCE); if (get_global_id(0) >= n) return; }",
)
BROADCAST_RANGE: Final = Rule(
    "broadcast-range",
    WARNING,
    "A broadcast names a work-item outside the group",
    "Each id must be less than the group's size in that dimension.",
    bad="int last(int x) { return work_group_broadcast(x, get_local_size(0)); }",
    good="int last(int x) { return work_group_broadcast(x, get_local_size(0) - 1); }",
    options="-cl-std=CL2.0",
)
ASYNC_COPY: Final = Rule(
    "async-copy",
    WARNING,
    "An async copy is not waited for, or has a stride of zero",
    "A kernel must call wait_group_events for each of its copies before it ends.",
    bad="kernel void save(global int *to, local int *from) { event_t done = async_work_group_copy(to, from, 8, 0); }",
    good="kernel void save(global int *to, local int *from) {\n"
    "  event_t done = async_work_group_copy(to, from, 8, 0);\n  wait_group_events(1, &done);\n}",
)
RESERVATION: Final = Rule(
    "pipe-reservation",
    WARNING,
    "A pipe reservation is misused",
    "A reservation must be valid, and be used only on its own pipe and within its count. "
    "It must be committed exactly once, after each of its packets is written, and not be used afterwards.",
    bad="kernel void skip(read_only pipe int in) { reserve_id_t id = reserve_read_pipe(in, 4); }",
    good="kernel void skip(read_only pipe int in) {\n  reserve_id_t id = reserve_read_pipe(in, 4);\n"
    "  if (is_valid_reserve_id(id)) commit_read_pipe(in, id);\n}",
    options="-cl-std=CL2.0",
)
UNCHECKED_RESERVATION: Final = Rule(
    "unchecked-reservation",
    OPTIONAL,
    "A pipe reservation is used without a check",
    "Reserving fails when the pipe is too full or too empty, and using the id is then undefined.",
    bad="kernel void skip(read_only pipe int in) { commit_read_pipe(in, reserve_read_pipe(in, 4)); }",
    good="kernel void skip(read_only pipe int in) {\n  reserve_id_t id = reserve_read_pipe(in, 4);\n"
    "  if (is_valid_reserve_id(id)) commit_read_pipe(in, id);\n}",
    options="-cl-std=CL2.0",
)
POSSIBLY_UNBALANCED: Final = Rule(
    "possibly-unbalanced",
    OPTIONAL,
    "On some path, a reservation or an async copy is not finished exactly once",
    "A commit or a wait is skipped, or a commit comes too soon, if the conditions on the way allow it.",
    bad="kernel void skip(read_only pipe int in, int n) {\n  reserve_id_t id = reserve_read_pipe(in, 4);\n"
    "  if (is_valid_reserve_id(id) && n) commit_read_pipe(in, id);\n}",
    good="kernel void skip(read_only pipe int in, int n) {\n  if (!n) return;\n"
    "  reserve_id_t id = reserve_read_pipe(in, 4);\n  if (is_valid_reserve_id(id)) commit_read_pipe(in, id);\n}",
    options="-cl-std=CL2.0",
)
PIPE_PACKET: Final = Rule(
    "pipe-packet",
    OPTIONAL,
    "A pipe's packet holds a pointer",
    "A packet may be built only from integers, floating-point numbers and their vectors. Send an offset instead.",
    bad="struct job { global int *data; };\nkernel void work(read_only pipe struct job jobs) {}",
    good="struct job { ulong offset; };\nkernel void work(read_only pipe struct job jobs) {}",
    options="-cl-std=CL2.0",
)
