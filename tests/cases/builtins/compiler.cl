#if !__has_builtin(__builtin_clz) || __has_builtin(sin) || !__has_attribute(__overloadable__)
#error the answers to __has_builtin and __has_attribute are wrong
#endif

constant float limit = -INFINITY;

kernel void compiler(global int *p, global float4 *v) {
  float2 pair = __builtin_shufflevector(v[0], v[1], 0, 7);
  float4 most = __builtin_elementwise_max(v[0], v[1]);
  p[0] = __builtin_reduce_add(convert_int4(most)) + __sync_fetch_and_add(p, 1);
  if (__builtin_expect(p[1], 0)) __builtin_memcpy(p, &pair, sizeof pair);
  p[1] = __builtin_reduce_add(p[2]);  // error: [no-matching-overload] must be a vector
}
