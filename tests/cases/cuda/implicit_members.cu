struct Host { Host() {} Host(const Host &) {} };
struct Device { __device__ Device() {} };
struct HoldsHost { Host part; };
struct HoldsDevice : Device {};
struct Torn : Device { Host part; };
struct Inherits : Host { using Host::Host; };

__device__ void device(HoldsHost &given) {
  HoldsDevice fine;
  HoldsHost made;  // error: [wrong-side-call]
  HoldsHost copied = given;  // error: [wrong-side-call]
  Inherits inherited;  // error: [wrong-side-call]
}
void host() {
  HoldsHost fine;
  HoldsDevice made;  // error: [wrong-side-call]
  Torn torn;  // error: [deleted-function] a __host__ function for one base or member
}

struct Pool {
  __host__ void operator delete(void *);
  __device__ void operator delete(void *, unsigned long);
};
__host__ __device__ void release(Pool *pool) { delete pool; }
struct HostPool { void operator delete(void *); };
__device__ void release(HostPool *pool) { delete pool; }  // error: [wrong-side-call]
