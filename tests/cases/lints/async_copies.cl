// options: -Wall
static event_t start(local int *tile, global int *data) { return async_work_group_copy(tile, data, 64, 0); }
static void finish(event_t event) { wait_group_events(1, &event); }
static void gather(local int *tile, global int *data, size_t stride) {
  finish(async_work_group_strided_copy(tile, data, 64, stride, 0));
}

kernel void through_helpers(global int *data, local int *tile) {
  event_t first = start(tile, data);
  event_t second = start(tile + 64, data); // warning: [async-copy] without waiting
  finish(first);
  gather(tile, data, 2);
  gather(tile, data, 0); // warning: [async-copy] stride of 0
  gather(tile + get_local_id(0), data, 1); // warning: [divergent-argument]
}

kernel void several(global int *data, local int *tile, int n) {
  event_t events[3];
  events[0] = start(tile, data);
  events[1] = start(tile, data);
  events[2] = start(tile, data); // warning: [async-copy]
  wait_group_events(2, events);
}

kernel void chained(global int *data, local int *tile, int n) {
  event_t event = start(tile, data);
  async_work_group_copy(tile, data, 8, event);
  for (int i = 0; i < n; i++) event = async_work_group_copy(tile + i, data, 1, event);
  wait_group_events(1, &event);
}

kernel void double_buffered(global int *data, local int *tile, int n) {
  event_t event = start(tile, data);
  for (int i = 0; i < n; i++) {
    wait_group_events(1, &event);
    if (i + 1 < n) event = start(tile, data + 64 * i);
  }
}

kernel void same_condition(global int *data, local int *tile, int n) {
  event_t event;
  if (n) event = start(tile, data);
  if (n) finish(event);
}

kernel void leaves_early(global int *data, local int *tile, int n) {
  event_t event = start(tile, data); // warning: [possibly-unbalanced]
  if (n == 0) return;
  finish(event);
}
