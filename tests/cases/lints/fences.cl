// options: -Wall -cl-std=CL2.0
static void fence(cl_mem_fence_flags flags, memory_scope scope) {
  atomic_work_item_fence(flags, memory_order_acq_rel, scope);
}
static int bump(atomic_int *counter) { return atomic_fetch_add(counter, 1); }
struct tally { int limit; atomic_int counts[2]; };

kernel void arguments(global atomic_int *total) {
  fence(CLK_IMAGE_MEM_FENCE, memory_scope_work_item);
  fence(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  fence(CLK_IMAGE_MEM_FENCE, memory_scope_work_group); // warning: [fence-arguments] memory_scope_work_item
  fence(0, memory_scope_device); // warning: [fence-arguments] at least one
  int flags = CLK_LOCAL_MEM_FENCE;
  flags |= 8;
  mem_fence(flags); // warning: [fence-arguments] 9 is not
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_item); // warning: [fence-arguments]
  atomic_store_explicit(total, 0, memory_order_relaxed);
  atomic_store_explicit(total, 0, memory_order_relaxed, memory_scope_work_item); // warning: [fence-arguments]
}

kernel void spaces(global atomic_int *total, int i) {
  local atomic_int shared;
  atomic_int own;
  struct tally tally;
  atomic_init(&own, 0);
  bump(total + i);
  bump(&shared);
  bump(&own); // warning: [private-atomic]
  bump(&tally.counts[i]); // warning: [private-atomic]
  atomic_int *pointer = &own;
  atomic_load(pointer); // warning: [private-atomic]
  int expected = 0;
  atomic_compare_exchange_strong(total, &expected, 1);
}
