#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <opencl-c.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pair { uint8_t tag; int64_t value; };

_Static_assert(offsetof(struct pair, value) == 8 and alignof(uint32_t) == 4, "layout");
_Static_assert(sizeof(intptr_t) == sizeof(size_t) && UINT64_C(1) << 63 == INT64_MAX + UINT64_C(1), "widths");
_Static_assert(INT16_MIN == SHRT_MIN && FLT_MANT_DIG == 24, "limits");

kernel void clear(global uint32_t *out) {
  bool any = out != NULL;
  if (any == true) *out = UINT32_MAX;
}
