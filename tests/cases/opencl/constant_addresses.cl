// options: -cl-std=CL2.0
// A linker can add to an address, and nothing else.
typedef struct { int a, b; } pair_t;
constant int table[2] = {1, 2};

constant long whole = (long)&table[1] + 4;
constant bool truth = (bool)table;
constant int logic = !(long)table || (long)table;
constant int offset = (int)&((pair_t *)0)->b;
constant int apart = &table[1] - table;
constant int cut = (int)&table; // error: [not-constant]
constant int cut_later = (long)(table + 1); // error: [not-constant]
constant int cut_in_a_list[] = {0, (long)"text"}; // error: [not-constant]
constant long scaled = (long)table * 2; // error: [not-constant]
constant long negated = -(long)table; // error: [not-constant]

_Static_assert((1, table), "");
_Static_assert((1, NULL), ""); // error: [static-assert]
_Static_assert((int *)0 != NULL, ""); // error: [static-assert]
_Static_assert("text" < sizeof(int), ""); // error: [not-constant]
enum { LINKED = (long)table }; // error: [not-constant]

kernel void handles(void) {
  queue_t null = 0, many[2] = {};
  queue_t empty = {}; // error: [invalid-initializer] braces
  event_t event = {0}; // error: [invalid-initializer] braces
}
