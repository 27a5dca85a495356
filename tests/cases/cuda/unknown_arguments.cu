// With every header read, we know all the functions that a library's type could bring into a call.
#include <vector>

__device__ float damp(float);
void only_candidate(std::vector<float> &values) { damp(values[0]); }  // error: [wrong-side-call]

namespace shapes { struct Disc {}; float area(Disc); }
__device__ float area(float);
void another_namespace(std::vector<shapes::Disc> &discs) { area(discs[0]); }

__device__ void reverse(int *, int *);
void standard_namespace(std::vector<int> &values) { reverse(values.begin(), values.end()); }

#include <cuda_fp16.h>
void host();
template <class T> __global__ void by_width() {
  if constexpr (16 / sizeof(T) == 8) host();  // error: [wrong-side-call]
}
template __global__ void by_width<half>();

#ifdef __CUDA_ARCH__
#define FAIL() __trap()
#else
#define FAIL() std::terminate()
#endif
__device__ void fail() { FAIL(); }
__host__ __device__ float squared(float x) { return pow(x, 2); }
