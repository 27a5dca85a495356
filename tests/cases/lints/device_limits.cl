// options: --device apple-m1
kernel void fits(global int *out) { local int tile[8192]; *out = tile[0]; }
kernel void overflows(global int *out) { local int tile[8193]; *out = tile[0]; } // warning: [device-limit] apple-m1
kernel __attribute__((reqd_work_group_size(16, 16, 1))) void tile(void) {}
kernel __attribute__((reqd_work_group_size(64, 64, 1))) void large(void) {} // warning: [device-limit] 4096 work-items
