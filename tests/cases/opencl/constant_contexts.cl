// options: -cl-std=CL2.0
// Each place that needs a constant has its own idea of one.
constant int four = 4;
constant float real = 4;

_Static_assert(0.5f, "any true scalar will do");
_Static_assert("text", "");
_Static_assert(0.0f, "zero"); // error: [static-assert]
_Static_assert((void *)0, "null"); // error: [static-assert]
_Static_assert((int2)(1, 2).x && 0, "one side decides"); // error: [static-assert]
_Static_assert(!&four || ("text" ? 0 : 1), "addresses are true"); // error: [static-assert]
_Static_assert(!(void *)0 && &four, "");
_Static_assert(&four == 0, ""); // error: [static-assert]
_Static_assert(&four == 64, ""); // error: [not-constant]
_Static_assert((int2)(1), ""); // error: [not-constant]

kernel __attribute__((reqd_work_group_size(four, (int)2.0f, sizeof(int)))) void exact(void) {}
kernel __attribute__((reqd_work_group_size((int)real, 1, 1))) void folded(void) {} // error: [not-constant]

typedef int in_range[(bool)1.5f + (uchar)255.5f];
typedef int past_bool[(bool)3.0f]; // error: [forbidden-construct]
typedef int past_uchar[(uchar)257.0f]; // error: [forbidden-construct]

void loops(int n) {
  const int steps = 4;
  __attribute__((opencl_unroll_hint(steps * 2))) while (n) n--;
  __attribute__((opencl_unroll_hint((int)(2.0f * 2)))) while (n) n--; // error: [not-constant]
#pragma unroll (int)(2.0f * 2)
  while (n) n--;
}
