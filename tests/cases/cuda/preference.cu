struct OnHost {}; struct OnDevice {}; struct OnBoth {};
__host__ OnHost side();
__device__ OnDevice side();
void host_only();  // note: 'host_only' is declared here, without __device__
__device__ void device_only();

void host() {
  OnHost chosen = side();
  OnHost (*address)() = side;
  device_only();  // error: [wrong-side-call] the __device__ function 'device_only' cannot be used in the __host__ function 'host'
}
__global__ void kernel() {
  OnDevice chosen = side();
  OnDevice (*address)() = side;
  host_only();  // error: [wrong-side-call]
}

// The same side wins over a better conversion on the wrong one.
__device__ OnDevice rank(float);
__host__ OnHost rank(int);
__host__ __device__ void both() {
#ifdef __CUDA_ARCH__
  OnDevice chosen = rank(1);
#else
  OnHost chosen = rank(1.0f);
#endif
}

constexpr int inferred(int v) { return v; }
#pragma clang force_cuda_host_device begin
template <class T> struct Forced { int get() { return 1; } };
#pragma clang force_cuda_host_device end
__device__ int implicit() { return inferred(1) + Forced<int>().get() + [] { return 1; }(); }

struct Counter { Counter(); void reset(); Counter &operator++(); operator int(); ~Counter(); };
__device__ void members(Counter &counter, Counter *other) {
  counter.reset();  // error: [wrong-side-call]
  ++counter;  // error: [wrong-side-call]
  int value = counter;  // error: [wrong-side-call]
  new Counter;  // error: [wrong-side-call]
  delete other;  // error: [wrong-side-call] ~Counter
}

__host__ __device__ void clash();
__device__ void clash();  // error: [target-mismatch]
struct Shape { __device__ int area(); };
int Shape::area() { return 0; }  // error: [target-mismatch]
template <class T> __device__ void generic(T);
template <> void generic(int);  // error: [target-mismatch]
