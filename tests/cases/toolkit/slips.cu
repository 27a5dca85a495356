#include <cuda_fp16.h>
#include <iostream>
using namespace std;

__global__ void kernel(float *sum, double *most, half *narrow, volatile int *flag) {
  atomicAdd(sum, 1);
  atomicAdd(narrow, 1.0f);
  *narrow = __shfl_xor_sync(~0u, *narrow, 1);
  *flag = __shfl_sync(~0u, *flag, 0) + __shfl_up_sync(~0u, *flag > 0, 1);
  atomicAdd(*sum, 1.0f);  // error: [no-matching-overload]
  atomicMax(most, 1.0);  // error: [no-matching-overload]
  __shfl_down_sync(*sum, 1);  // error: [no-matching-overload]
  sum[threadIDx.x] = 0;  // error: [undeclared-name]
  sum[i] = 0;  // error: [undeclared-name]
}
