// options: -cl-std=CL2.0
int counter;
atomic_int total = ATOMIC_VAR_INIT(0);
void any_space(int *p);
void private_only(int a[]);

void f(global int *g, local int *l, constant int *c, int *p) {
  static int calls;
  any_space(g);
  any_space(l);
  any_space(c); // error: [address-space-mismatch]
  private_only(g); // error: [address-space-mismatch]
  g = p; // error: [address-space-mismatch] to_global
  g = (global int *)p;
  g = to_global(p);
  l = to_global(p); // error: [address-space-mismatch]
  to_local(c); // error: [address-space-mismatch]
  atomic_fetch_add(&total, 1);
  g[total] = total ? (int)total : min(total, 1);
  total += 1; // error: [opaque-type] use the atomic functions
}
