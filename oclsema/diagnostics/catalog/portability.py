"""What Clang accepts, but the specification or some vendor's compiler does not."""

from __future__ import annotations

from typing import Final

from oclsema.diagnostics.rule import OPTIONAL, WARNING, Rule

VECTOR_SUBSCRIPT: Final = Rule(
    "vector-subscript",
    OPTIONAL,
    "A vector is indexed with []",
    "OpenCL C reaches a vector's components by name. Subscripts are an extension of Clang's, "
    "which other compilers reject. For an index that varies, store the vector in an array first.",
    bad="float green(float4 pixel) { return pixel[1]; }",
    good="float green(float4 pixel) { return pixel.y; }",
)
RGBA_COMPONENTS: Final = Rule(
    "rgba-components",
    OPTIONAL,
    "Components are named .rgba before OpenCL C 3.0",
    "Earlier versions have only .xyzw and the numbered components.",
    bad="float alpha(float4 pixel) { return pixel.a; }",
    good="float alpha(float4 pixel) { return pixel.w; }",
)
NOT_IN_VERSION: Final = Rule(
    "not-in-version",
    OPTIONAL,
    "A built-in is not part of this version of the language",
    "Clang supplies it anyway, but a driver that follows the specification does not.",
    bad="int layers(read_only image2d_array_t stack) { return get_image_width(stack); }",
    good="int layers(read_only image3d_t stack) { return get_image_width(stack); }",
    options="-cl-std=CL1.1",
)
IMAGE_QUALIFIER: Final = Rule(
    "image-qualifier",
    OPTIONAL,
    "An image has a type qualifier or an address space",
    "The specification allows an image only an access qualifier: no const, volatile, restrict or address space.",
    bad="int width(volatile read_only image2d_t image) { return get_image_width(image); }",
    good="int width(read_only image2d_t image) { return get_image_width(image); }",
)
FLEXIBLE_ARRAY: Final = Rule(
    "flexible-array",
    OPTIONAL,
    "A struct ends in an array with no length",
    "OpenCL C does not support flexible array members. Give the array a length, or pass the data separately.",
    bad="struct row { int length; float cells[]; };",
    good="struct row { int length; float cells[16]; };",
)
MISSING_PRAGMA: Final = Rule(
    "missing-pragma",
    OPTIONAL,
    "An extension is used without its pragma",
    "Clang no longer asks for '#pragma OPENCL EXTENSION name : enable', but the specification and many drivers do.",
    bad="kernel void clear(write_only image3d_t volume) { write_imagei(volume, (int4)(0), (int4)(0)); }",
    good="#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
    "kernel void clear(write_only image3d_t volume) { write_imagei(volume, (int4)(0), (int4)(0)); }",
)
DOUBLE_LITERAL: Final = Rule(
    "double-literal",
    OPTIONAL,
    "A literal is a double on a device without doubles",
    "Clang makes it a float. Other compilers keep its type, and then reject the arithmetic or find a call ambiguous.",
    bad="float third(float x) { return x / 3.0; }",
    good="float third(float x) { return x / 3.0f; }",
    options="-cl-ext=-cl_khr_fp64",
)
VARIADIC_MACRO: Final = Rule(
    "variadic-macro",
    OPTIONAL,
    "A macro is variadic before OpenCL C 3.0",
    "Earlier versions do not support them, and Intel's compilers reject them. "
    "Pass the arguments in a second pair of brackets.",
    bad="#define LOG(...) printf(__VA_ARGS__)\nkernel void idle(void) {}",
    good="#define LOG(arguments) printf arguments\nkernel void idle(void) {}",
)
RESERVED_NAME: Final = Rule(
    "reserved-name",
    OPTIONAL,
    "A declaration uses a reserved name",
    "The specification reserves the names of its types, those of types that it may add (quad, bool4, float4x4...), "
    "and 'uniform'. PowerVR's compiler also reserves C++'s words for operators, such as 'or'.",
    bad="float area(float2 quad) { return quad.x * quad.y; }",
    good="float area(float2 sides) { return sides.x * sides.y; }",
)
RESERVED_TYPE: Final = Rule(
    "reserved-type",
    OPTIONAL,
    "'long long' or 'long double' is used",
    "The specification reserves them. Clang makes 'long long' 128 bits wide; other compilers make it 64, or reject it.",
    bad="long long twice(long long n) { return n + n; }",
    good="long twice(long n) { return n + n; }",
)
BUILTIN_REDEFINED: Final = Rule(
    "builtin-redefined",
    OPTIONAL,
    "A function has the name of a built-in",
    "Clang lets it hide the built-in. Compilers that declare their built-ins in a header, as AMD's does, reject it.",
    bad="float mix(float a, float b) { return (a + b) / 2; }",
    good="float mean(float a, float b) { return (a + b) / 2; }",
)
INLINE_WITHOUT_STATIC: Final = Rule(
    "inline-without-static",
    OPTIONAL,
    "A function is inline but not static",
    "As in C99, such a function has no external definition, so linking fails wherever the driver does not inline it.",
    bad="inline int next(int n) { return n + 1; }\nkernel void advance(global int *p) { *p = next(*p); }",
    good="static inline int next(int n) { return n + 1; }\nkernel void advance(global int *p) { *p = next(*p); }",
)
RECURSION: Final = Rule(
    "recursion",
    WARNING,
    "A function calls itself",
    "OpenCL C does not support recursion, direct or not. Drivers fail to build it, or overrun a stack. Use a loop.",
    bad="int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }",
    good="int gcd(int a, int b) { while (b) { int rest = a % b; a = b; b = rest; } return a; }",
)
ADDRESS_WIDTH: Final = Rule(
    "address-width",
    OPTIONAL,
    "A call is ambiguous on devices of the other address width",
    "size_t is ulong on 64-bit devices and uint on 32-bit ones. "
    "A built-in whose arguments must agree in type cannot mix it with either. Cast one of them.",
    bad="ulong last(ulong count) { return min(count, get_global_size(0)); }",
    good="ulong last(ulong count) { return min(count, (ulong)get_global_size(0)); }",
)
DEVICE_LIMIT: Final = Rule(
    "device-limit",
    WARNING,
    "A kernel needs more than the device has",
    "Local memory, constant data, arguments, images, samplers, pipes and the required work-group size are each "
    "counted for each kernel. Past a limit, the build or the launch fails.",
    bad="kernel void sort(void) { local int keys[100000]; keys[0] = 0; }",
    good="kernel void sort(void) { local int keys[1000]; keys[0] = 0; }",
    options="--device minimum-1.2",
)
MINIMUM_LIMIT: Final = Rule(
    "minimum-limit",
    OPTIONAL,
    "A kernel needs more than every device must have",
    "With no device named, each kernel is held to the least that this version of the specification guarantees.",
    bad="kernel void sort(void) { local int keys[10000]; keys[0] = 0; }",
    good="kernel void sort(void) { local int keys[1000]; keys[0] = 0; }",
)
