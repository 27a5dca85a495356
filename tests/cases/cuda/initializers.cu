struct OnHost {}; struct OnDevice {};
__device__ OnDevice pick(int);
__host__ OnHost pick(float);
__device__ int device_only();
int host_only();

OnHost plain = pick(1);
template <class T> OnHost variable_template = pick(T());
template <class T> struct Holder { static OnHost member; };
template <class T> OnHost Holder<T>::member = pick(T());
OnHost *used[] = {&variable_template<int>, &Holder<int>::member};

int called = 1 + device_only();  // error: [wrong-side-call] in the initializer of the __host__ variable 'called'
int through_lambda = [] __device__ { return 1; }();  // error: [wrong-side-call]
struct Built { __device__ Built(int); };
Built built(1);  // error: [wrong-side-call]

void with_default(int = device_only());  // error: [wrong-side-call]
void user() { with_default(); }
__host__ __device__ void fine_here(int = device_only());
__device__ void device_user() { fine_here(); }
struct Defaulted { int value = host_only(); };  // error: [wrong-side-call]
__device__ void constructs() { Defaulted made; }

struct Empty { __device__ Empty() {} };
struct Busy { int n; __device__ Busy() { n = 1; } };
struct Constant { int n = 3; };
__device__ Empty empty;
__constant__ Constant constant;
__constant__ float table[] = {1, 2 * 3.0f};
__device__ int (*entry)() = device_only;
__device__ int dynamic = device_only();  // error: [device-variable]
__device__ Busy busy;  // error: [device-variable]
__shared__ Constant shared;  // error: [device-variable]
__device__ void statics() { static int first = device_only(); }  // error: [device-variable]

constexpr __device__ int lanes() { return 32; }
template <int N> struct Tile { static constexpr int each = N / lanes(); };
static_assert(Tile<64>::each != 2);  // error: [static-assert]
