__device__ void ptx(short s, float f) { asm volatile("" : "+h"(s), "=f"(f) : "l"(1L), "n"(2) : "memory"); }
void x86(int i) { asm("" : "=a"(i) : "D"(i) : "rbx", "cc"); }

__device__ void x86_on_device(int i) {
  asm("" : "=a"(i));  // error: [wrong-side-asm] constraint '=a'
  asm("" ::: "rbx");  // error: [wrong-side-asm] register 'rbx'
  __builtin_ia32_pause();  // error: [wrong-side-call]
}
__host__ __device__ void unguarded(short s) {
  asm("" : "+h"(s));  // error: [wrong-side-asm] the host
  __nvvm_read_ptx_sreg_tid_x();  // error: [wrong-side-call]
}
inline __host__ __device__ void never_on_host(short s) { asm("" : "+h"(s)); }
__global__ void kernel() { never_on_host(1); }
