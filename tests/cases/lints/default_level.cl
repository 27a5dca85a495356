// Without -Wall, only what is certain is reported.
inline int quad(int uniform) { return uniform; }

kernel void guarded(global int *data, uint n) {
  local int tile[20000];
  if (get_local_id(0) >= 16) return;
  if (get_global_id(0) >= n) return;
  data[get_global_id(0)] = quad(tile[0]);
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void split(void) {
  if (get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE); // warning: [divergent-barrier]
}
