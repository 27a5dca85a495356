// options: -Wall -cl-std=CL3.0
static int share(int x, size_t from) { return work_group_broadcast(x, from); }
static void publish(int *flag) {
  if (get_local_id(0) == 0) *flag = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (*flag) barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void work_groups(global int *data) {
  int mine = data[get_global_id(0)];
  while (work_group_any(mine > 0)) mine = work_group_reduce_min(mine) - 1;
  if (work_group_scan_inclusive_add(1) > 3) mine = work_group_all(1); // warning: [possibly-divergent]
  mine = get_local_id(0) ? work_group_all(1) : 0; // warning: [divergent-barrier]
  mine = share(mine, get_group_id(0) % 2);
  mine = share(mine, data[get_global_id(0)]); // warning: [possibly-divergent]
  mine = share(mine, get_local_size(0)); // warning: [broadcast-range]
  mine = work_group_broadcast(mine, 0, get_local_size(1) - 1);
  mine = work_group_broadcast(mine, 0, get_local_size(1)); // warning: [broadcast-range]
  local int flag;
  publish(&flag);
}

kernel __attribute__((reqd_work_group_size(8, 2, 1))) void sized(global int *data) {
  *data = share(1, 7) + work_group_broadcast(1, 7, 1);
  *data = share(1, 8); // warning: [broadcast-range]
  *data = work_group_broadcast(1, 0, 2); // warning: [broadcast-range]
}

kernel void sub_groups(global int *data, int n) {
  int mine = data[get_global_id(0)];
  if (get_sub_group_id() < n) sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_id() == 0) barrier(CLK_LOCAL_MEM_FENCE); // warning: [divergent-barrier]
  if (get_local_id(0) < 32) sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) & 1) sub_group_barrier(CLK_LOCAL_MEM_FENCE); // warning: [divergent-barrier]
  if (sub_group_any(mine)) mine = sub_group_reduce_add(mine);
  if (sub_group_any(mine)) barrier(CLK_LOCAL_MEM_FENCE); // warning: [possibly-divergent]
  if (get_local_id(0) < get_sub_group_size()) mine = sub_group_reduce_add(mine);
  mine = sub_group_broadcast(mine, get_sub_group_size() - 1);
  mine = sub_group_broadcast(mine, get_sub_group_size()); // warning: [broadcast-range]
  mine = sub_group_broadcast(mine, get_sub_group_local_id()); // warning: [divergent-argument]
  if (get_sub_group_local_id()) mine = sub_group_non_uniform_reduce_add(mine);
}
