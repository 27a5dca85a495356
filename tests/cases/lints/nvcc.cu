// options: -Wall
constexpr int depth = 8;
constexpr float weights[] = {1, 2};
__device__ const int limit = 4;
__device__ int hits, table[4];
__constant__ struct { float gain; } settings;
__managed__ int shared_total;
struct Box { static constexpr int side = 3; };

template <class T> __device__ T larger(const T &a, const T &b) { return a < b ? b : a; }
__device__ float widened(const float &x) { return x; }

__device__ float constants(int i) {
  int copy = depth + Box::side + sizeof(weights);
  copy += larger(copy, limit) + larger(copy, depth + 0) + larger(copy, int(depth)) + widened(depth);
  copy += larger(copy, depth); // warning: [host-constant-address]
  copy += larger(copy, Box::side); // warning: [host-constant-address]
  const int *where = &depth; // warning: [host-constant-address]
  return weights[i] + *where; // warning: [host-constant-address]
}

int host_side(int value) {
  cudaMemcpyToSymbol(hits, &value, sizeof(hits));
  cudaMemcpyFromSymbol(&value, table, sizeof(int));
  shared_total = limit + weights[value];
  hits++; // warning: [device-variable-on-host]
  settings.gain = 2; // warning: [device-variable-on-host]
  return table[1]; // warning: [device-variable-on-host]
}

constexpr int square(int n) { return n * n; }
constexpr int cube(int n) { return n * square(n); }
__global__ void powers(int *out) {
  static_assert(cube(2) == 8, "");
  *out = square(*out); // warning: [constexpr-host-call]
}

int roll();
inline __host__ __device__ int pick() { return roll(); } // warning: [latent-host-call]
inline __host__ __device__ int guarded() {
#ifdef __CUDA_ARCH__
  return 4;
#else
  return roll();
#endif
}
#pragma nv_exec_check_disable
inline __host__ __device__ int excused() { return roll(); }
