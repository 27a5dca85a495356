constant int table[] = {1, 2, 3};
int counter; // error: [invalid-address-space] a global one needs -cl-std=CL2.0
constant int unset; // error: [invalid-initializer]

void helper(int *p, global int *g, constant int *c) {
  local int tile[4]; // error: [invalid-address-space] only a kernel
  p = g; // error: [address-space-mismatch] a pointer with no address space is private
  p = (int *)c; // error: [address-space-mismatch]
  g == c; // error: [address-space-mismatch]
  *c = 1; // error: [not-assignable]
  g = 0;
  g = NULL;
  global float *f = g; // error: [incompatible-pointer]
  int n = g; // error: [int-conversion]
  static int calls; // error: [unavailable]
}

kernel void k(global int *g, int *p) { // error: [kernel-parameter]
  local int tile[4];
  local int start = 0; // error: [invalid-initializer]
  global int value; // error: [invalid-address-space]
  if (*g) {
    local int inner; // error: [invalid-address-space] outermost block
  }
}

void by_value(global int n); // error: [invalid-address-space] is a '*' missing?
void ungeneric(generic int *p); // error: [unavailable]
