struct Arguments { int count; };
typedef const Arguments Fixed;
__global__ void fine(const __grid_constant__ Arguments a, __grid_constant__ Fixed b, int *const __grid_constant__ c);
template <class T> __global__ void dependent(__grid_constant__ T a);
__global__ void changes(__grid_constant__ Arguments a);  // error: [kernel-declaration] must itself be const
__global__ void points(__grid_constant__ const int *p);  // error: [kernel-declaration]
__device__ void helper(__grid_constant__ const int n);  // error: [kernel-declaration] only for a kernel
__global__ void placed(__constant__ int n);  // error: [device-variable] a parameter cannot be __constant__

__attribute__((device(1))) void numbered();  // error: [target-mismatch] takes no arguments
__attribute__((shared(1))) int counted;  // error: [device-variable]

template <class T> struct __attribute__((device_builtin_texture_type)) Texture { int handle; };
Texture<float> image;
__device__ float fetch(Texture<float>);
__device__ float sample() { return fetch(image); }
