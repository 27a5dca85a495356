// y = a x + y, for any arithmetic type.

#include <cuda_runtime.h>

template <class T> __host__ __device__ T multiply_add(T a, T x, T y) { return a * x + y; }

template <class T> __global__ void axpy(int count, T a, const T *x, T *y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    y[i] = multiply_add(a, x[i], y[i]);
}

cudaError_t saxpy(int count, float a, const float *x, float *y) {
  axpy<<<(count + 255) / 256, 256>>>(count, a, x, y);
  return cudaGetLastError();
}
