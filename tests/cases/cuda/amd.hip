#define SHAPE 1, 64, 0, 0
__global__ __attribute__((amdgpu_flat_work_group_size(1, 64), amdgpu_waves_per_eu(2, 0))) void tuned();
__global__ __attribute__((amdgpu_flat_work_group_size(64, 1))) void backwards();  // error: [kernel-declaration] range
__global__ __attribute__((amdgpu_num_vgpr(1, 2))) void twice();  // error: [kernel-declaration] one argument
__device__ __attribute__((amdgpu_num_sgpr(8))) void helper();  // error: [kernel-declaration] only for kernels

extern "C" void __builtin_amdgcn_s_sleep(int);
__device__ void pause() { __builtin_amdgcn_s_sleep(1); }
void wait() { __builtin_amdgcn_s_barrier(); }  // error: [wrong-side-call]

__managed__ int shared_count;
int *from_host = &shared_count;
__device__ int *from_device = &shared_count;  // error: [wrong-side-variable] __managed__

void run() { hipLaunchKernelGGL(tuned, SHAPE); }

static_assert(sizeof(float4) == 12);  // error: [static-assert]
