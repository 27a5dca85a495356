// options: -cl-ext=-cl_khr_fp16
#if !defined(as_float) || !defined(as_uchar16) || !defined(as_size_t) || defined(as_half) || as_int
#error They are macros, wherever their types exist.
#endif

#ifndef as_uint
uint as_uint(float x) { return *(uint *)&x; }
#endif

#undef as_int
#ifdef as_int
#error One can be undefined.
#endif
#define as_int(x) (*(int *)&(x))
#define BITS(x) as_uint(x)

kernel void bits(global uint *out, float x) {
  out[0] = BITS(x) + as_int(x);
  out[1] = as_uint2(x).x; // error: [invalid-cast]
}
