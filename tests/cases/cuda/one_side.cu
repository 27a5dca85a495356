// options: --cuda-host-only
// A free function that can never be called is an error on both sides. The rest show only on the caller's.
void on_host();
int host_variable;
struct Counter { void reset(); };
__device__ void device(Counter &counter) {
  on_host();  // error: [wrong-side-call]
  counter.reset();
  auto address = &on_host;
  host_variable = 1;
}
