// options: -fopenmp
__device__ void on_gpu();
inline __host__ __device__ void unused() { on_gpu(); }
static __host__ __device__ void unused_static() { on_gpu(); }
inline __host__ __device__ void for_kernel() { on_gpu(); }
__global__ void kernel() { for_kernel(); }
void launch() { kernel<<<1, 1>>>(); }

void not_on_host() {}
#pragma omp declare target to(not_on_host) device_type(nohost)
void caller() { not_on_host(); }  // error: [openmp-device-type]

__host__ __device__ void discarded() { on_gpu(); }
#pragma omp declare target to(discarded) device_type(nohost)
