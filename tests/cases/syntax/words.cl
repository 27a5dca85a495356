// Words that are not what their place needs.
INLINE float scale(float x) { return 2 * x; } // error: [unknown-type] 'INLINE'
real offset(float x) { return x; } // error: [unknown-type] 'real'
void fill(global item *p) { *p = 0; } // error: [unknown-type] 'item'
untyped(void) { return 1; } // error: [implicit-int]

kernel void k(global float *p) {
  vec3 *v = 0; // error: [unknown-type] 'vec3'
  *p = (scalar)1 + *v; // error: [unknown-type] 'scalar'
  int local = 1; // error: [keyword-as-name] 'local'
  local = local + 1;
  *p = scale(local);
  *p = 2 @ 1; // error: [stray-character]
  asm volatile("nop"); // error: [gnu-keyword] '__asm__'
  goto *p; // error: [syntax] computed
  *p = __builtin_astype(float, 1); // error: [syntax] an expression and a type
}
