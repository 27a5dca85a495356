// options: -Wall
__device__ void meet() { __syncthreads(); }
__device__ void reset(int &x) { x = 0; }
__device__ int same(const int &x) { return x; }

template <int Step> __device__ void fold(float *part, unsigned id) {
  if (id < Step) { part[id] += part[id + Step]; __syncthreads(); }
}

struct Tile {
  int size;
  __device__ void meet_if(bool wanted) { if (wanted) meet(); }
};

__global__ void sums(float *out, int n) {
  __shared__ float part[64];
  __shared__ bool last;
  fold<16>(part, threadIdx.x); // warning: [divergent-barrier] threads of a block
  if (threadIdx.x == 0) last = out[0] > 0;
  meet();
  if (last && blockIdx.x < n) meet();
  if (static_cast<int>(threadIdx.y) == 0) meet(); // warning: [divergent-barrier]
  int id(threadIdx.x);
  if (int(id) % 2) meet(); // warning: [divergent-barrier]
  if (same(id) == 1) meet(); // warning: [divergent-barrier]
  Tile tile{n};
  tile.meet_if(n > 0);
  tile.meet_if(id == 0); // warning: [divergent-barrier]
  while (__syncthreads_or(out[id] > 0)) out[id]--;
  int cleared = threadIdx.x;
  reset(cleared);
  if (cleared) meet();
  for (int i = threadIdx.x; i < 2 * blockDim.x; i += blockDim.x) meet();
  if (threadIdx.x == 0) return;
  __syncthreads(); // warning: [possibly-divergent]
}

#include <cooperative_groups.h>

__global__ void groups() {
  auto block = cooperative_groups::this_thread_block();
  block.sync();
  if (block.thread_rank() < 32) cooperative_groups::sync(cooperative_groups::tiled_partition<32>(block));
  if (block.thread_rank() == 0) block.sync(); // warning: [divergent-barrier]
  if (threadIdx.x & 1) cooperative_groups::sync(block); // warning: [divergent-barrier]
}
