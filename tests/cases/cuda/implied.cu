// Calls and uses that the source does not spell out.
#include <missing_interval.h>

namespace list { struct Range {}; int *begin(Range); int *end(Range); }
__device__ void loop(list::Range range) {
  for (int each : range) {}  // error: [wrong-side-call] 'list::begin'
}

int operator""_px(unsigned long long);
__device__ int width() { return 4_px; }  // error: [wrong-side-call]

struct OnDevice { __device__ ~OnDevice(); };
void keeps() { static OnDevice kept; }  // error: [wrong-side-call]

extern const int elsewhere;
__device__ int valueless() { return elsewhere; }  // error: [wrong-side-variable]

void host();
template <class T> __host__ __device__ void other_unit() { host(); }
extern template __host__ __device__ void other_unit<int>();
__global__ void kernel() { other_unit<int>(); }

// The namespace of an unknown type may have a `square` of its own.
template <class T> struct Interval {};
template <class T> __device__ Interval<T> square(Interval<T>);
void squares(missing::interval<float> x) { square(x); }

struct Owner { Owner(const Owner &); };
__device__ void captures(Owner &owner) { auto kept = [owner] {}; }  // error: [wrong-side-call]

// An argument of unknown type does not keep the kernels behind a template from being checked.
struct Sample { float weight(); };
template <class T> __global__ void weigh(T *p) { p->weight(); }  // error: [wrong-side-call]
template <class T> void weigh_all(const int *counts) { weigh<T><<<1, 1>>>(nullptr); }
void start(missing::buffer &counts) { weigh_all<Sample>(counts.data()); }

// A constructor of the wrong side does not hide what is behind it.
__device__ void device();
inline __host__ __device__ void behind() { device(); }  // error: [wrong-side-call]
struct Front { __device__ Front() { behind(); } };
__host__ __device__ void makes() { Front front; }  // error: [wrong-side-call]
