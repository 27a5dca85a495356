// options: -cl-std=CL2.0
#define OVERLOADED __attribute__((overloadable))

OVERLOADED void by_access(read_only pipe int p) {}
OVERLOADED void by_access(write_only pipe int p) {}  // warning: [symbol-clash] _Z9by_access8ocl_pipe

OVERLOADED void by_packet(read_only pipe int p);
OVERLOADED void by_packet(read_only pipe int p) {}
OVERLOADED void by_packet(read_only pipe float p) {}  // warning: [symbol-clash]

OVERLOADED void by_more(read_only pipe int p, int *to) {}
OVERLOADED void by_more(read_only pipe float p, float *to) {}
