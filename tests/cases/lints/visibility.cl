// options: -Wall
static void put(local int *tile, int value) { tile[get_local_id(0)] = value; }
static void meet_globally(void) { barrier(CLK_GLOBAL_MEM_FENCE); }

kernel void reverse(global int *data) {
  local int tile[64];
  put(tile, data[get_global_id(0)]); // note: written here
  meet_globally(); // warning: [missing-fence] CLK_LOCAL_MEM_FENCE
  data[get_global_id(0)] = tile[63 - get_local_id(0)]; // note: read here
}

kernel void neighbour(global int *data, global int *out) {
  size_t i = get_global_id(0);
  data[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE); // warning: [missing-fence] CLK_GLOBAL_MEM_FENCE
  out[i] = data[i + 1];
}

kernel void reduce_in_place(global int *data) {
  size_t i = get_global_id(0);
  for (size_t step = get_local_size(0) / 2; step; step /= 2) {
    if (get_local_id(0) < step) data[i] += data[i + step];
    barrier(CLK_LOCAL_MEM_FENCE); // warning: [missing-fence]
  }
}

kernel void own_data(global int *data, global int *other, int n) {
  size_t i = get_global_id(0);
  for (int round = 0; round < n; round++) {
    data[i] += other[i + 1] + data[i + n];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void fenced_once(global int *data, global int *out) {
  data[get_global_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = data[get_global_id(0) + 1];
}

kernel void fenced_apart(global int *data, global int *out) {
  data[get_global_id(0)] = 1;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = data[get_global_id(0) + 1];
}

static int keep(global int *data, int i) {
  data[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  return data[i];
}

kernel void own_index(global int *data) { keep(data, get_global_id(0)); }
