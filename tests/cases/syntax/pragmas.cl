#define STEPS 2
#pragma OPENCL FP_CONTRACT ON
#pragma unroll // error: [misplaced-pragma] just before a loop

kernel void k(global int *p, int n) {
#pragma OPENCL FP_CONTRACT OFF
#pragma unroll (STEPS * sizeof(uint))
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 4; i++) p[i] = 0;
  if (n)
#pragma nounroll
    while (n) n--;
  else
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    *p = 1;
#pragma unroll TILE / 2 // error: [undeclared-name] 'TILE'
  do n++; while (n < 4);
#pragma unroll 4, the rest is ignored
  while (n) n--;
#pragma unroll (4) + ignored
  while (n) n--;
#pragma unroll (4 // error: [syntax] a count
  while (n) n--;
#pragma unroll // note: the pragma is here
  int i = 0; // error: [misplaced-pragma] a loop must follow
#pragma OPENCL FP_CONTRACT ON // error: [misplaced-pragma] first in a block
  *p = i +
#pragma OPENCL EXTENSION cl_khr_fp16 : disable // error: [misplaced-pragma]
#pragma OPENCL SOMETHING_ELSE
      1;
}
