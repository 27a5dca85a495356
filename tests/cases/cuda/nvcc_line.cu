// options: nvcc
// What nvcc builds and Clang rejects is accepted when the command line is nvcc's.
#ifdef __CUDA_ARCH__
#define ROTATE(x) __funnelshift_l(x, x, 1)
#else
#define ROTATE(x) (x << 1 | x >> 31)
#endif
unsigned on_host(unsigned x) { return ROTATE(x); }

extern __shared__ int single;

struct Particle { __device__ void move(); };
void Particle::move() {}
float damp(float);
__device__ float damp(float x) { return x / 2; }
template <class T> __global__ void step(T *p) { p->move(); damp(single); }
template void step<Particle>(Particle *);

void log_it();
__device__ void only_device();
__global__ void wrong() { log_it(); }  // error: [wrong-side-call]
void also_wrong() { only_device(); }  // error: [wrong-side-call]
