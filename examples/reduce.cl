// Sums each work-group's share of an array. The group's size must be a power of two.

#ifndef T
#define T float
#endif

kernel void reduce(global const T *values, ulong count, global T *sums, local T *partial) {
  const size_t item = get_local_id(0);
  T sum = 0;
  for (ulong i = get_global_id(0); i < count; i += get_global_size(0))
    sum += values[i];
  partial[item] = sum;

  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step)
      partial[item] += partial[item + step];
  }
  if (item == 0)
    sums[get_group_id(0)] = partial[0];
}
