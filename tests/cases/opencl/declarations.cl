struct later;
struct point { int x, y; int x; }; // error: [redefinition]
struct bits { int flag : 1; }; // error: [forbidden-construct]
union point; // error: [conflicting-declaration]
typedef unsigned int uint;
typedef int ushort; // error: [conflicting-declaration]

int twice(int);
int twice(const int n) { return 2 * n; }
int again(void) { return 1; }
int again(void) { return 2; } // error: [redefinition]
int shared(int);
static int shared(int); // error: [conflicting-declaration]
void log_all(int count, ...); // error: [forbidden-construct]
typedef void (*callback)(void); // error: [forbidden-construct]

void f(struct later *p, int n) {
  int n; // error: [redefinition]
  int uint = 1, min = uint;
  point q; // error: [unknown-type] write 'struct point'
  flaot4 v; // error: [unknown-type] did you mean 'float4'
  v.x = q.x + 1; // Neither mistake is reported again.
  struct later object; // error: [incomplete-type]
  p->x; // error: [incomplete-type]
  short long mixed; // error: [invalid-type]
  register int fast; // error: [storage-class]
  min = twice; // error: [forbidden-construct]
}
