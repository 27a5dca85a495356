#define HINT unroll(full)

void loops(int n) {
#pragma clang loop HINT vectorize_width((1 + 1) * 2, fixed) interleave(assume_safety)
#pragma clang loop vectorize(enable) pipeline_initiation_interval(2)
  while (n) n--;
#pragma clang loop // error: [syntax] these options
  while (n) n--;
#pragma clang loop vectorise(enable) // error: [syntax] these options
  while (n) n--;
#pragma clang loop unroll // error: [syntax] in brackets
  while (n) n--;
#pragma clang loop pipeline(enable) // error: [syntax] disable
  while (n) n--;
#pragma clang loop vectorize_width(2, wide) // error: [syntax] 'fixed'
  while (n) n--;
#pragma clang loop unroll_count(0) // error: [invalid-attribute] 1 or more
  while (n) n--;
#pragma clang loop interleave_count(n) // error: [not-constant]
  while (n) n--;
#pragma unroll 1 + (int)(2.0f * 2) // error: [not-constant]
  while (n) n--;
#pragma clang loop distribute(enable) distribute(enable) // error: [misplaced-pragma] already
  while (n) n--;
#pragma clang loop vectorize(disable) vectorize_width(4) // error: [misplaced-pragma] disabled
  while (n) n--;
#pragma unroll
#pragma clang loop vectorize(enable)
#pragma clang loop unroll_count(2) // error: [misplaced-pragma] about unrolling
  while (n) n--;
#pragma unroll (uint)ignored
  n++;
}
