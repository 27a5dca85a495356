// A typedef's name is a type only where nothing nearer hides it.
typedef struct node { int node; } node;
typedef int count;

int hidden_by_parameter(int count) { return count * 2; }
count visible_again(count);
int prototype(int count), other(count n);

kernel void scopes(global int *p) {
  { count count = 1; *p = count * 2; }
  count a = 1;
  for (int uint = 0; uint < 2; uint++) if (a) *p = uint * 2;
  uint b = (count)1.5f;
  struct node n = {.node = 1};
  { enum { count = 3 }; *p = count * n.node; }
  { typedef float a; a c = b; }
  a * 2;
  goto count;
count:
  *p = sizeof(count) * a;
  int pipe = 1, asm = pipe, typeof = asm;
}
