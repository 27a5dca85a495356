typedef size_t index_t;
typedef struct { int n; struct { bool flags[2]; } inner; } settings;
typedef struct { global int *p; } view;

kernel void fine(global void *g, local float4 *l, constant int c[], long n, global bool *b) {}
kernel int result(void) { return 0; } // error: [invalid-kernel]
static kernel void hidden(void) {} // error: [invalid-kernel]
kernel void sized(index_t n) {} // error: [kernel-parameter] size_t
kernel void nested(settings s) {} // error: [kernel-parameter] member 'flags'
kernel void viewed(view v) {} // error: [kernel-parameter] needs -cl-std=CL2.0
kernel void twice(global int *global *p) {} // error: [kernel-parameter]
kernel void waits(event_t e) {} // error: [kernel-parameter]

__attribute__((reqd_work_group_size(8, 8, 1), vec_type_hint(float4))) kernel void hinted(void) {}
__attribute__((reqd_work_group_size(8, 0, 1))) kernel void empty(void) {} // error: [invalid-attribute]
__attribute__((work_group_size_hint(1, 1, 1))) void plain(void) {} // error: [invalid-attribute]
