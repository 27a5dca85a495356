#define IS(expression, type) _Static_assert(__builtin_types_compatible_p(__typeof__(expression), type), "")
#define OVERLOADED __attribute__((overloadable))

OVERLOADED char pick(int);
OVERLOADED short pick(float);
OVERLOADED long pick(global float *);
OVERLOADED float pick(const global float *);

void calls(int i, uint u, float f, float4 v, uchar c, global float *p, const global float *q, global uint *n) {
  IS(pick(c), char);
  IS(pick(p), long);
  IS(pick(q), float);
  IS(pow(v, 2), float4);
  IS(max(v, 0), float4);
  IS(atomic_max(n, i), uint); // The overload whose pointer fits wins, though the other takes an int.
  pick(1.0); // error: [ambiguous-call]
  sqrt(i); // error: [ambiguous-call] cast argument 1 to float
  min(u, i); // error: [ambiguous-call] cast argument 2 to uint
  max(f, 0); // error: [ambiguous-call] cast argument 2 to float
  dot(v); // error: [argument-count]
  atomic_inc(&i); // error: [address-space-mismatch]
  get_global_idd(0); // error: [undeclared-name] did you mean 'get_global_id'
  work_group_all(1); // error: [unavailable] needs -cl-std=CL2.0
  i(); // error: [invalid-operands]
}

OVERLOADED int pick(int); // error: [conflicting-declaration]
int sqrt(float x); // error: [conflicting-declaration] built in
