// Headers declare the toolkit's classes ahead, to spare their users an #include.
struct CUstream_st;
struct float4;
void wait(CUstream_st *stream) { cudaStreamSynchronize(stream); }
float first(float4 v) { return v.x; }
float fifth(float4 v) { return v.v; }  // error: [no-such-member]

#define UNROLLED #pragma unroll
__device__ void clear(int *p) { UNROLLED for (int i = 0; i < 4; ++i) p[i] = 0; }
