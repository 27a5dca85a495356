int counter;  // note: without __device__ or __constant__
const int limit = 4;
constexpr float weights[] = {1, 2};
__managed__ int shared_with_host;
int read();
const int late = read();

__global__ void kernel(int *out) {
  __shared__ float tile[limit];
  extern __shared__ float rest[];
  *out = limit + weights[1] + shared_with_host + sizeof(counter);
  *out = counter;  // error: [wrong-side-variable]
  *out = late;  // error: [wrong-side-variable]
  __shared__ int total = 0;  // error: [device-variable]
  extern __shared__ int scalar;  // error: [device-variable]
  __constant__ int local;  // error: [device-variable]
}
__shared__ __constant__ int torn;  // error: [device-variable]

template <class F> __global__ void apply(F f) { f(); }
unsigned host() {
  __shared__ int nowhere;  // error: [device-variable]
  int scale = 2;
  apply<<<1, 1>>>([=] __device__ { return scale; });
  apply<<<1, 1>>>([&] __device__ { return scale; });  // error: [wrong-side-variable] by reference
  return threadIdx.x;  // error: [wrong-side-variable]
}
