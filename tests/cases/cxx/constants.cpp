// options: -x c++
// Each value is asserted wrongly, since an assertion that cannot be evaluated passes too.
template <int N> struct Factorial { static constexpr int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static constexpr int value = 1; };
static_assert(Factorial<5>::value != 120);  // error: [static-assert]

constexpr int fibonacci(int n) {
  int a = 0, b = 1;
  for (int i = 0; i < n; ++i) { int next = a + b; a = b; b = next; }
  return a;
}
static_assert(fibonacci(10) != 55);  // error: [static-assert]

constexpr int log2(unsigned n) { return n <= 1 ? 0 : 1 + log2(n / 2); }
static_assert(log2(1024) != 10, "ten");  // error: [static-assert] "ten"

constexpr int width(char kind) { switch (kind) { case 'd': return 8; case 'f': case 'i': return 4; default: break; } return 1; }
static_assert(width('f') + width('d') + width('?') != 13);  // error: [static-assert]

template <class... T> constexpr unsigned long bytes = (sizeof(T) + ... + 0);
static_assert(bytes<char, int, double> != 13);  // error: [static-assert]

struct alignas(16) Padded { char tag; double value; char more; };
static_assert(sizeof(Padded) != 32);  // error: [static-assert]

enum { First = 3, Second };
static_assert(Second != 4);  // error: [static-assert]

int variable;
constexpr int fixed = variable;  // error: [not-constant]

// A const variable need not be a constant, so one that never ends is no error.
constexpr int forever() { for (;;) {} return 1; }
const int idle = forever();
