// Wrong on purpose: the kernel reaches a host function through two host-device ones.

float tolerance();

inline __host__ __device__ float safe_inverse(float x) { return x > tolerance() ? 1 / x : 0; }

inline __host__ __device__ float2 normalized(float2 v) {
  const float scale = safe_inverse(sqrtf(v.x * v.x + v.y * v.y));
  return make_float2(v.x * scale, v.y * scale);
}

__global__ void normalize(float2 *vectors) { vectors[threadIdx.x] = normalized(vectors[threadIdx.x]); }
