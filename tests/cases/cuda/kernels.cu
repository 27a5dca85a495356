#include <type_traits>

__global__ void kernel(int);
void plain(int);
__global__ int counts();  // error: [kernel-declaration] must return void
__global__ auto deduces_void() {}
__global__ auto deduces_int() { return 1; }  // error: [kernel-declaration]
template <class T> __global__ T returns() {}  // note: a kernel must return void, not 'int'
template <class T> __global__ std::enable_if_t<std::is_integral_v<T>> fill(T *p) {
  *p = p;  // error: [type-mismatch]
}
template <class T> __global__ std::enable_if_t<!std::is_integral_v<T>> fill(T *p) { *p = 0; }

struct Task {
  __global__ void member();  // error: [kernel-declaration]
  __global__ static void fine();
};
__host__ __global__ void torn();  // error: [target-mismatch]

int threads;
__global__ void __launch_bounds__(256, 2) bounded();
__global__ void __launch_bounds__(threads) variable();  // error: [kernel-declaration]
__global__ void __launch_bounds__(1.5) fraction();  // error: [kernel-declaration]

void host(int *integers, float *reals, cudaStream_t stream) {
  kernel<<<dim3(2, 2), 64 >> 1, 0, stream>>>(1);
  kernel << <1, 1 >> > (1);
  returns<void><<<1, 1>>>();
  fill<<<1, 1>>>(integers);
  fill<<<1, 1>>>(reals);
  returns<int><<<1, 1>>>();  // error: [no-matching-overload]
  kernel(1);  // error: [kernel-launch]
  plain<<<1, 1>>>(1);  // error: [kernel-launch]
  kernel<<<1>>>(1);  // error: [kernel-launch]
  kernel<<<1, 1>>>(reals);  // error: [no-matching-overload]
}
__device__ void nested() { kernel<<<1, 1>>>(1); }  // error: [kernel-launch] -fgpu-rdc
extern "C"__global__ void tight(int *p) { *p = 0; }
