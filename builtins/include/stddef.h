#pragma once
#ifndef CLK_LOCAL_MEM_FENCE /* OpenCL C's prelude has these already. */
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif
typedef struct {
  long __longest;
} max_align_t;
#undef NULL
#ifdef __cplusplus
#define NULL 0L
#else
typedef int wchar_t;
#define NULL ((void *)0)
#endif
#undef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
