// Code written for NVRTC has no standard headers, so it takes their names for itself.
typedef unsigned long long uint64_t;
struct half { unsigned short bits; };
constexpr float M_PI = 3.14159f;
__constant__ float y1, index[2];
template <class T> __device__ T max(T a, T b, T c) { return max(max(a, b), c); }
__device__ float saturate(float x) { return fminf(fmaxf(x, 0), 1); }
__device__ float3 min(float3 a, float3 b) { return make_float3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)); }
__device__ int rand() { return 4; }

__global__ void kernel(half *h, float3 *v, uint64_t *n) {
  h->bits = rand() + max(1, 2, 3);
  v->x = saturate(min(v[0], v[1]).x * M_PI + y1 + index[*n]) + FLT_MAX;
}
