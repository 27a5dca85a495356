#include "cuda_runtime.h"
static_assert(CUDA_VERSION / 1000 == 12 && __CUDACC__, "");
#ifdef __CUDA_ARCH__
static_assert(__CUDA_ARCH__ == 750, "");
#endif

__constant__ float weights[4];
__global__ void kernel(float *) {}

cudaError_t run(const float *input, cudaStream_t stream) {
  float *data;
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaMalloc(&data, properties.totalGlobalMem / properties.maxTexture1D);
  cudaMemcpyToSymbol(weights, input, sizeof weights);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 16);
  kernel<<<dim3(2, 2), properties.warpSize, 0, stream>>>(data);
  cudaMemcpy(data, input, 4);  // error: [argument-count]
  cudaMemCpy(data, input, 4, cudaMemcpyHostToDevice);  // error: [undeclared-name]
  return cudaGetLastError();
}

__device__ void slip() { __syncthread(); }  // error: [undeclared-name]
