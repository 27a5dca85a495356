// options: -Wall --expt-relaxed-constexpr
constexpr int square(int n) { return n * n; }
__global__ void powers(int *out) { *out = square(*out); }
