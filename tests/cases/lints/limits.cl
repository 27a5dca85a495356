// options: -Wall
kernel void half_of_it(global int *out) { local int tile[4097]; *out = tile[0]; }
kernel void all_of_it(global int *out) { local int a[4096], b[4096]; *out = a[0] + b[0]; }
kernel void with_callee(global int *out) { // warning: [minimum-limit] 32772 bytes of local memory
  local int own[4096]; // note: 'own' takes 16384
  half_of_it(out + own[0]);
}
kernel void table(global int *out) {
  constant int values[16385] = {1}; // warning: [minimum-limit] constant memory
  *out = values[*out];
}
kernel __attribute__((reqd_work_group_size(4096, 1, 1))) void large_group(void) {}

typedef constant int *Row;
constant int first[] = {1, 2}, second[] = {3, 4}, folded = 5;
static int look_up(int i) { return second[i]; }
kernel void eight(Row a, Row b, Row c, Row d, Row e, Row f, Row g, global int *out) { *out = first[*a] + folded; }
kernel void nine(Row a, Row b, Row c, Row d, Row e, Row f, Row g, global int *out) { // warning: [minimum-limit] 9 constant
  *out = look_up(first[*a]);
}
