struct inner { int a[2]; int b; };
struct outer { int n; union { int i; float f; }; struct inner inner; };

void f(struct inner given) {
  struct inner elided[] = {1, 2, 3, 4, [3].a[1] = 1, 2, 3};
  _Static_assert(sizeof elided == 5 * sizeof given, "");
  char text[] = "abc", braced[] = {"ab"};
  _Static_assert(sizeof text == 4 && sizeof braced == 3, "");
  struct outer o = {.f = 1.5f, given, .n = 2};
  struct outer misspelt = {.iner = given}; // error: [no-such-member] did you mean 'inner'
  int past[2] = {[2] = 1}; // error: [invalid-initializer]
  int many[1] = {1, 2}; // warning: [excess-initializer]
  int copy[2] = given.a; // error: [invalid-initializer]
  int wrong[] = {given}; // error: [type-mismatch]
  int unknown[]; // error: [incomplete-type]
}
