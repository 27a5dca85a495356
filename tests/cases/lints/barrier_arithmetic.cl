// options: -Wall
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define GROUP(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

kernel void cancels(uint n) {
  size_t size = get_local_size(0), id = get_local_id(0);
  if (get_global_id(0) - id < n) SYNC;
  if (get_global_id(0) / size < n) SYNC;
  if (id < size) SYNC;
  if (get_global_id(0) < n * size) SYNC;
  for (size_t i = id; i < 4 * size; i += size) SYNC;
  for (size_t i = id; i < ((n + size - 1) & ~(size - 1)); i += size) SYNC;
  for (size_t i = id; i < n; i += size) SYNC; // warning: [possibly-divergent]
  if (id < 128) SYNC; // warning: [possibly-divergent]
  if (id < 16) SYNC; // warning: [divergent-barrier]
}

kernel GROUP(128, 1) void known_row(uint n) {
  if (get_global_id(1) >= n) return;
  if (get_local_id(0) >= 128) return;
  if (get_global_id(0) >= 1024) return;
  if (get_global_id(0) >> 7 == n) SYNC;
  if ((get_global_id(0) & ~127) == n) SYNC;
  for (int i = get_local_id(0); i < 512; i += 128) SYNC;
  for (int i = get_local_id(0); i < 500; i += 128) SYNC; // warning: [possibly-divergent]
  if (get_local_id(0) < 127) SYNC; // warning: [divergent-barrier]
  if (get_local_id(0) <= 127) SYNC;
  if (get_local_id(0) != 128) SYNC;
  if (get_local_id(0) / 64) SYNC; // warning: [divergent-barrier]
}

kernel GROUP(8, 8) void known_tile(void) {
  int flat = get_local_id(1) * 8 + get_local_id(0);
  if (flat < 64) SYNC;
  if (flat < 56) SYNC; // warning: [divergent-barrier]
}

kernel GROUP(1, 1) void alone(uint n) {
  if (get_global_id(0) < n) SYNC;
}

kernel void by_size(global int *data) {
  int value = get_local_size(0) == 1 ? data[get_global_id(0)] : data[get_group_id(0)];
  if (value) SYNC;
}
