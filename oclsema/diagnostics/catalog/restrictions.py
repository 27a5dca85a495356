"""What OpenCL C adds to the rules of C."""

from typing import Final

from oclsema.diagnostics.rule import ERROR, Rule

UNAVAILABLE: Final = Rule(
    "unavailable",
    ERROR,
    "This version of OpenCL C, or this device, lacks what is used.",
    "The message says which version, extension or feature supplies it. With no -cl-std the language is OpenCL C "
    "1.2, as in a driver.",
    bad="kernel void k(global int *p) { *p = work_group_reduce_add(*p); }",
    good="kernel void k(global int *p) { atomic_add(p, 1); }",
)

FORBIDDEN_CONSTRUCT: Final = Rule(
    "forbidden-construct",
    ERROR,
    "OpenCL C leaves out this part of C.",
    "It has no function pointers, variable-length arrays, bit-fields or variadic functions.",
    bad="kernel void k(global int *p, int n) { int a[n]; *p = a[0]; }",
    good="kernel void k(global int *p, int n) { int a[4] = {n}; *p = a[0]; }",
)

ADDRESS_SPACE_MISMATCH: Final = Rule(
    "address-space-mismatch",
    ERROR,
    "A pointer is moved to another address space.",
    "Global, local, constant and private memory are apart, and no cast moves between them. A pointer with no "
    "address space points to private memory, or, from OpenCL C 2.0, to any but constant.",
    bad="kernel void k(global int *p) { int *q = p; *q = 1; }",
    good="kernel void k(global int *p) { global int *q = p; *q = 1; }",
)

INVALID_ADDRESS_SPACE: Final = Rule(
    "invalid-address-space",
    ERROR,
    "A declaration is in an address space that is not allowed there.",
    "Program-scope variables are constant, or global from OpenCL C 2.0. Local and constant variables belong in a "
    "kernel's outermost block. Parameters and fields have no address space of their own.",
    bad="const int limit = 8;",
    good="constant int limit = 8;",
)

STORAGE_CLASS: Final = Rule(
    "storage-class",
    ERROR,
    "A storage class or function specifier is not allowed there.",
    "OpenCL C has no `auto` or `register`. `static` and `extern` need 1.2, and static variables in functions need 2.0.",
    bad="kernel void k(global int *p) { register int n = 1; *p = n; }",
    good="kernel void k(global int *p) { int n = 1; *p = n; }",
)

INVALID_KERNEL: Final = Rule(
    "invalid-kernel",
    ERROR,
    "A kernel is declared in a way that the host cannot call.",
    "A kernel returns void, is not static and is not named main.",
    bad="kernel int k(global int *p) { return *p; }",
    good="kernel void k(global int *p) { *p = 1; }",
)

KERNEL_PARAMETER: Final = Rule(
    "kernel-parameter",
    ERROR,
    "A kernel parameter has a type that the host cannot pass.",
    "Pointers must be global, local or constant. bool, size_t and their kin may differ in size between host and "
    "device, also inside a struct.",
    bad="kernel void k(global int *p, size_t n) { *p = n; }",
    good="kernel void k(global int *p, uint n) { *p = n; }",
)

ACCESS_QUALIFIER: Final = Rule(
    "access-qualifier",
    ERROR,
    "An access qualifier is misplaced, or contradicts another.",
    "Only images and pipes have one. For a buffer that is only read, use const.",
    bad="kernel void k(read_only global int *p) {  }",
    good="kernel void k(global const int *p) {  }",
)

OPAQUE_TYPE: Final = Rule(
    "opaque-type",
    ERROR,
    "An image, sampler, pipe, event or atomic is used as an ordinary object.",
    "Images and pipes can only be parameters. They and samplers cannot be assigned, pointed to, returned or kept "
    "in arrays or structs. Atomics are used only through the atomic functions.",
    bad="kernel void k(image2d_t in, global int *p) { image2d_t copy = in; *p = get_image_width(in); }",
    good="kernel void k(image2d_t in, global int *p) { *p = get_image_width(in); }",
)

HALF_PRECISION: Final = Rule(
    "half-precision",
    ERROR,
    "half is used as a number without cl_khr_fp16.",
    "Without `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`, half is only a storage format, used through "
    "vload_half and vstore_half.",
    bad="kernel void k(global float *f, global half *h) { *f = *h; }",
    good="kernel void k(global float *f, global half *h) { *f = vload_half(0, h); }",
)

INVALID_BLOCK: Final = Rule(
    "invalid-block",
    ERROR,
    "A block is used in a way that OpenCL C forbids.",
    "A block variable is initialized once and then only called or enqueued.",
    bad="kernel void k(global int *p) { void (^b)(void); b(); }",
    good="kernel void k(global int *p) { void (^b)(void) = ^{ *p = 0; }; b(); }",
    options="-cl-std=CL2.0",
)
