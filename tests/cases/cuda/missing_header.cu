// Whatever the header may explain is silent. What it cannot is still an error.
#include "not_here.h"

BEGIN_LIBRARY(solver)
HOST_DEVICE int marked(int v) { return v; }
int RESTRICTED plain_or_not(Matrix *RESTRICT m);
float length(float3);
int on_host(int);
struct Solver : lib::Base<float> {
  API Solver(int);
  __device__ void step() { inherited(size_, lib::zero<float>()); }
};

__global__ void kernel(lib::Vector<float> v, Scalar *out) {
  lib::Vector<Scalar> sum(v, 1);
  Scalar *at = (Scalar *)out + marked(1) + plain_or_not(nullptr);
  float window[WIDTH];
  UNROLL for (int i = 0; i < WIDTH; ++i) window[i] = length(v) + v.get<float>(i);
  FOR_EACH(item, v) { if (item) break; }
  HOST_ONLY(on_host(1));
  on_host(1);  // error: [wrong-side-call]
}
END_LIBRARY

// A type that is not known may be const, and a pack deduced from one may have any length.
template <int... I> __device__ void each(lib::Indices<I...>) { static_assert(sizeof...(I) > 0); }
template <int... I> struct Sequence {};
template <int... I> __device__ void all(Sequence<I...>) { static_assert(sizeof...(I) > 0); }
__device__ void unknowns() {
  const Index count = 4;
  float window[(int)count];
  all(lib::make_sequence<4>());
}
struct Itself { Itself inner; } itself;
