#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <math_constants.h>

#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <type_traits>

namespace cg = cooperative_groups;
#define IS(expression, type) static_assert(std::is_same<decltype(expression), type>::value, #expression)

__global__ void mathematics(float f, double d, int i, unsigned u) {
  IS(sqrt(f), float);
  IS(sqrt(i), double);
  IS(std::pow(f, d), double);
  IS(fmaxf(i, d), float);
  IS(min(i, u), unsigned);
  IS(max(f, d), double);
  IS(abs(f), float);
  IS(__float2int_rn(f), int);
  sincosf(__expf(rsqrtf(f)), &f, &f);
  assert(std::isfinite(f) && f < FLT_MAX * M_PI && f != CUDART_INF_F);
  printf("%u\n", threadIdx.x + blockIdx.x * blockDim.x);
}

__global__ void warps(float *out, uint64_t *bits, cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  float4 texel = tex2D<float4>(texture, 0.5f, 1);
  surf2Dwrite(make_uchar4(1, 2, 3, 4), surface, 0, 0, cudaBoundaryModeTrap);
  IS(__shfl_down_sync(~0u, texel.x, 1), float);
  atomicAdd(out, __popc(__ballot_sync(__activemask(), texel.w > 0)));
  atomicOr(reinterpret_cast<unsigned long long *>(bits), __ldg(bits));
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  out[tile.thread_rank()] = cg::reduce(tile, tile.shfl_xor(texel.y, 1), cg::plus<float>());
  tile.sync();
}

__global__ void numbers(half *h, half2 *pairs, __nv_bfloat16 *b, cuFloatComplex *z, curandState *state) {
  h[0] = h[1] * __float2half(curand_uniform(state)) + half(1);
  h[1] = 2.0f;
  pairs[0] = __hfma2(pairs[1], __floats2half2_rn(1, 2), __halves2half2(pairs[0].y, hsqrt(h[0])));
  if (h[0] < h[1]) b[0] = __float2bfloat16(float(h[0]) + __bfloat162float(b[1]));
  z[0] = cuCmulf(z[1], make_cuFloatComplex(cuCabsf(z[0]), 0));
}
