// options: -Wall
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

kernel void halving(local int *sums) {
  int id = get_local_id(0);
  for (int half_size = get_local_size(0) / 2; half_size > 0; half_size >>= 1) {
    if (id < half_size) { // note: this condition differs
      sums[id] += sums[id + half_size];
      SYNC; // warning: [divergent-barrier]
    }
    SYNC;
  }
}

kernel void both_arms(void) {
  if (get_local_id(0) % 2)
    SYNC; // warning: [divergent-barrier]
  else
    SYNC; // warning: [divergent-barrier]
}

kernel void switches(int mode) {
  switch (mode) { case 0: SYNC; case 1: SYNC; break; default: SYNC; }
  switch (get_local_id(0)) {
  case 0: mode++; break;
  case 1: SYNC; // warning: [divergent-barrier]
  }
  SYNC;
  if (mode) SYNC; // warning: [possibly-divergent]
}

kernel void jumps(global int *data, int n) {
  if (data[get_global_id(0)]) goto skip;
  SYNC; // warning: [possibly-divergent]
skip:
  SYNC;
again:
  SYNC;
  if (--n) goto again;
}

kernel void loops(global int *data, int n) {
  for (int i = get_local_id(0); i < n; i += get_local_size(0)) data[i] = 0;
  SYNC;
  for (int i = 0; i < n; i++) {
    SYNC;
    if (data[get_global_id(0)]) continue;
    SYNC; // warning: [possibly-divergent]
  }
  for (int i = 0; i < n; i++) {
    SYNC; // warning: [possibly-divergent]
    if (data[get_global_id(0)]) break;
  }
  int count = 0;
  while (data[get_global_id(0) + count]) count++;
  SYNC;
  do SYNC; while (count--); // warning: [possibly-divergent]
}

kernel void endless(local int *state) {
  for (;;) {
    SYNC;
    if (get_local_id(0)) continue;
    *state += 1;
  }
}

kernel void returns(global int *data, uint n) {
  if (n == 0 || get_group_id(0) >= n || data[get_group_id(0)] < 0) return;
  SYNC;
  if (get_global_id(0) >= n) return; // note: some return early
  SYNC; // warning: [possibly-divergent]
}

kernel void leader_leaves(void) {
  if (get_local_id(0) == 0) return;
  SYNC; // warning: [divergent-barrier]
}

kernel void decided_by_one(global int *counter) {
  local int ticket;
  if (get_local_id(0) == 0) ticket = atomic_inc(counter);
  SYNC;
  if (ticket == 3) SYNC;
  if (atomic_inc(counter) == 3) SYNC; // warning: [possibly-divergent]
}

kernel void overwritten(int n) {
  int x = get_local_id(0);
  x = n;
  if (x) SYNC;
  bool wanted = n > 2 && get_local_id(0) > 0;
  if (wanted) SYNC; // warning: [possibly-divergent]
}

kernel void switched_off(void) {
  int tracing = 0;
  if (tracing && get_local_id(0)) SYNC;
  if (0) { if (get_local_id(0)) SYNC; }
}
