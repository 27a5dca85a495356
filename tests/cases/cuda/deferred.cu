void on_host();
__device__ void on_device();

inline __host__ __device__ void never_emitted() { on_host(); on_device(); throw 1; }
static __host__ __device__ void host_only_use() { on_host(); }
void host_user() { host_only_use(); }

inline __host__ __device__ void defined_later(int n);
template <class T> __host__ __device__ void recursive(T n) {
  if (n) recursive(n - 1);
  defined_later(n);  // note: called by 'recursive<int>'
}
__global__ void kernel() {  // note: 'kernel' is emitted because it is a kernel
  recursive(3);  // note: called by 'kernel'
}
inline __host__ __device__ void defined_later(int n) {
  on_host();  // error: [wrong-side-call]
  int window[n];  // error: [host-only-feature] variable-length array
  try {} catch (...) {}  // error: [host-only-feature] 'try'
}

// On the host a kernel's name is only its stub, so this emits nothing that the kernel calls.
inline __host__ __device__ void device_only_use() { on_device(); }
__global__ void other() { device_only_use(); }
void launch() { other<<<1, 1>>>(); }

struct Guard { __host__ __device__ ~Guard() { on_device(); } };  // error: [wrong-side-call]
void scope() {  // note: 'scope' is emitted because it has external linkage
  Guard guard;  // note: called by 'scope'
}

template <class T> __host__ __device__ void forced(T) { on_host(); }  // error: [wrong-side-call]
template __host__ __device__ void forced(int);

// An error that was deferred does not hide those behind it. One that was not, does.
inline __host__ __device__ void behind() { throw 1; }  // error: [host-only-feature]
inline void between() { behind(); }
inline __host__ __device__ void before() { between(); }  // error: [wrong-side-call]
__global__ void reaches() { before(); }
inline __host__ __device__ void hidden() { throw 1; }
inline void hides() { hidden(); }
__host__ __device__ void external() { hides(); }  // error: [wrong-side-call]
