// options: -cl-std=CL2.0
typedef int *pointers __attribute__((ext_vector_type(4))); // error: [invalid-attribute]
__attribute__((weak)) int replaceable(int x) { return x; }
__attribute__((weak)) static void hidden(void) {} // error: [invalid-attribute] external linkage
extern void nowhere; // error: [invalid-address-space]

enum colour { RED };
void enums(int *i, uint *u) {
  enum colour *c = u;
  c = i; // error: [incompatible-pointer]
}

void calls(int n) {
  int automatic __attribute__((weak)); // error: [invalid-attribute] external linkage
  n = (max)(n, 1) + (__builtin_clz)(n);
  n = (replaceable)(n); // error: [forbidden-construct] brackets
  n = (get_global_id)(0); // error: [forbidden-construct] brackets
  n = sizeof(pipe int); // error: [syntax] a pipe
}
