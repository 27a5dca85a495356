#define IS(expression, type) _Static_assert(__builtin_types_compatible_p(__typeof__(expression), type), "")

void types(float4 f, double2 d, uchar8 u, int3 i) {
  IS(f < 1, int4);
  IS(d == d, long2);
  IS(!u, char8);
  IS(u << i.x, uchar8);
  IS(i.hi, int2);
  IS(u.s7610, uchar4);
  IS((float4)(f.xy, 1, 2).zw, float2);
  IS(i ? 1 : 2.0f, float3);
  _Static_assert(sizeof(i) == 16 && vec_step(i) == 4, "");
}

void operators(float4 f, int4 i, uchar4 u, float2 g) {
  f * 0.5; // error: [invalid-operands] give the constant an f suffix
  u + 1; // error: [invalid-operands] cast it to uchar
  f + i; // error: [invalid-operands] convert_float4
  f + g; // error: [invalid-operands] lengths differ
  f % 2; // error: [invalid-operands] use fmod
  f++; // error: [invalid-operands]
  1 << i; // error: [invalid-operands]
  u ? f : f; // error: [invalid-operands]
  f.x ? 1 : 2; // error: [invalid-operands]
  if (i) {} // error: [invalid-operands] use any() or all()
  f = i; // error: [type-mismatch] use convert_float4
  f = (float4)i; // error: [invalid-cast]
  as_int(g); // error: [invalid-cast] needs a value of 4 bytes
}

void components(float3 v, float4 w) {
  v.w; // error: [no-such-member] it has 3 components
  v.xq; // error: [no-such-member]
  w.xyzwx; // error: [no-such-member]
  w.xx = 1; // error: [not-assignable]
  &w.x; // error: [not-assignable]
  w = (float4)(1, 2, 3); // error: [invalid-initializer] needs 4 components, not 3
  w = (float4)((int2)(1), 2, 3); // error: [invalid-initializer]
  float4 zero = {0}; // error: [invalid-initializer] write (float4)(value)
  float4 zeros[2] = {0};
}

void one_mistake(void) {
  int4 at =
      (float3)(1, 2, 3,
               0); // error: [invalid-initializer]
}
