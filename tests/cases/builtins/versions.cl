// options: -cl-std=CL1.1 -m32
_Static_assert(__OPENCL_C_VERSION__ == CL_VERSION_1_1 && sizeof(size_t) == 4 && __SIZE_MAX__ == UINT_MAX, "");

// A name that the version lacks is free for the program.
int ctz(int x) { return 31 - clz(x & -x); }
typedef int atomic_int;

kernel void versions(global atomic_int *p) {
  p[0] = ctz(p[1]);
  p[1] = popcount(p[2]);  // error: [unavailable] -cl-std=CL1.2
  barrier(CLK_IMAGE_MEM_FENCE);  // error: [unavailable] -cl-std=CL2.0
}
