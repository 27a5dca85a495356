// options: -cl-std=CL1.1
int both(global int *p, int n, float x) {
  n = p && n;
  return p && x; // error: [invalid-operands] before OpenCL C 1.2
}
