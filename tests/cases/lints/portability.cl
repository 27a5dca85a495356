// options: -Wall
typedef float float3x3[9]; // warning: [reserved-name]
struct shape { int quad; int quads; }; // warning: [reserved-name]
enum { uniform }; // warning: [reserved-name]
static int mask(int xor) { return xor; } // warning: [reserved-name] PowerVR

static float step(float x) { return x; } // warning: [builtin-redefined]
static float work_group_any(float x) { return x; }
__attribute__((overloadable)) static float dot(float a, float b, float c) { return a * b * c; }

inline int called(void) { return 1; } // warning: [inline-without-static]
inline int uncalled(void) { return 1; }
extern inline int external(void) { return called(); }

static int odd(int n);
static int even(int n) { return n ? odd(n - 1) : 1; }
static int odd(int n) { return n ? even(n - 1) : 0; } // warning: [recursion] leads back
static int later(void);
static int sooner(void) { return later(); }
static int later(void) { return external(); }

ulong widths(ulong limit, size_t count) {
  size_t fine = min(count, get_global_id(0) + 1) + max(count * 2, sizeof(int)) + min(min(count, count), count);
  fine += min(limit, limit + count) + clamp((ulong)count, 0UL, limit);
  fine += clamp(count, 0UL, count); // warning: [address-width]
  return max(get_local_size(0) - 1, limit); // warning: [address-width]
}
