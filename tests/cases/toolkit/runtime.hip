// options: --offload-arch=gfx90a
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

template <class T, int N> __global__ void scale(T *data, float4 factor) {
  HIP_DYNAMIC_SHARED(float, shared)
  factor = factor * 2.0f + float4(1, 2, 3, 4);
  shared[hipThreadIdx_x] = __shfl_down(factor.x, 1) + __popcll(__ballot(1)) + __half2float(__half(1.0f));
  static_assert(warpSize == 64, "");
}

hipError_t run(hipStream_t stream) {
  float *data;
  hipMalloc(&data, 64);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float, 2>), dim3(1), 64, 256, stream, data, make_float4(1, 1, 1, 1));
  cudaFree(data);  // error: [undeclared-name]
  return hipDeviceSynchronize();
}
