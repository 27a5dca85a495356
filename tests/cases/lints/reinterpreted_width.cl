// options: -Wall
// A built-in with no declared parameters may stand beside a size.
kernel void k(global ulong *p, uint2 halves) {
  p[get_global_id(0)] = max(as_ulong(halves), 1UL);
}
