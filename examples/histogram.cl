// Wrong on purpose, though it compiles: only the work-items that clear a bin reach the first barrier.

#define BINS 32

kernel void histogram(global const uchar *bytes, uint count, global uint *totals) {
  local uint bins[BINS];
  const size_t item = get_local_id(0);
  if (item < BINS) {
    bins[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
    atomic_inc(&bins[bytes[i] * BINS / 256]);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item < BINS)
    atomic_add(&totals[item], bins[item]);
}
