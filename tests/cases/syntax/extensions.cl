// What Clang reads beyond C99. None of it is an error.
__extension__ typedef long wide;
;
__asm__("nop");
int renamed(void) __asm__("other") __attribute__((const));
int old_style(a, b) int a; float b; { return a + b; }
[[maybe_unused]] constant int unused = 1;
_Static_assert(sizeof(wide) == 8, "two " "parts");

struct __attribute__((aligned(4))) first { int a;; _Static_assert(1, ""); char last };
struct second { char c; int i; } __attribute__((packed));
_Static_assert(sizeof(struct second) == 5, "an attribute after the brace is the type's");
enum small : uchar { ONE __attribute__((unused)) = 1, TWO, };
_Static_assert(sizeof(enum small) == 1, "");

kernel void statements(global int *p, [[maybe_unused]] int n) {
  int a [[maybe_unused]], __attribute__((unused)) b, *__attribute__((aligned(8))) c;
  int table[4] = {[0] 1, [1 ... 2] = 2}, none[2] = {};
  struct first s = {a: 1};
  _Alignas(16) __typeof__(n) copy = ({ int t = n; t + 1; }) ?: 2;
  *p = _Generic(n, int: 1, default: 2) + __builtin_offsetof(struct second, i) + __alignof__ n + _Alignof(int);
  *p = __builtin_types_compatible_p(wide, long) + __builtin_astype(1.0f, int) + __extension__ 1;
  __asm__ volatile("" : "=r"(a) : [in] "r"(n) : "memory");
  *p = ({ __label__ done; goto done; done: 1; }) + ({ __label__ done; goto done; done: 2; });
  switch (n) {
  case 1 ... 3:
    int after_label = 1;
    __attribute__((fallthrough));
  default:
  }
end:
}

kernel void chains(global int *p, int n) {
  if (n) if (n > 1) *p = 1; else *p = 2;
  if (n) while (n) if (n--) *p = 1; else *p = 2; else *p = 3;
  if (n) again: *p = 1; else for (;;) if (n) break;
}
