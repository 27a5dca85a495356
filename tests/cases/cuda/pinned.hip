__attribute__((hip_pinned_shadow)) int table;  // warning: [pinned-shadow]
__attribute__((hip_pinned_shadow)) __device__ int both;  // error: [device-variable]
__global__ void reads(int *out) { *out = table; }  // error: [wrong-side-variable]
