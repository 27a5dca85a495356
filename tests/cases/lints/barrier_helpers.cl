// options: -Wall
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

typedef struct { int id; int count; int2 tile; } Place;

static void sync_all(void) { SYNC; } // note: 'sync_all' calls 'barrier' here
static void outer(void) { sync_all(); }
static void sync_if(int wanted) { if (wanted) SYNC; }
static void sync_times(int times, int unrelated) { while (times--) outer(); }
static int lane(void) { return get_local_id(0); }
static int second(int a, int b) { return b; }
static void locate(Place *place, int count) { place->id = get_local_id(0); place->count = count; }
static void reset(int *x) { *x = 0; }
static void sync_count(const Place *place) { if (place->count) SYNC; }
static void sync_id(const Place *place) { if (place->id) SYNC; }
static void fence_with(int flags) { barrier(flags); }
static void always_wrong(void) { if (get_local_id(0)) SYNC; } // warning: [divergent-barrier]
static int is_first(void) { if (get_local_id(0)) return 0; return 1; }

kernel void calls(int n) {
  if (lane() == 0) outer(); // warning: [divergent-barrier]
  if (second(lane(), n)) outer();
  if (second(n, lane())) outer(); // warning: [divergent-barrier]
  if (is_first()) SYNC; // warning: [divergent-barrier]
  sync_if(n);
  sync_if(lane() & 1); // warning: [divergent-barrier]
  sync_times(n, lane());
  sync_times(lane(), n); // warning: [divergent-barrier]
  if (lane()) sync_if(0);
  fence_with(CLK_LOCAL_MEM_FENCE);
  fence_with(lane() & 1); // warning: [divergent-argument]
  always_wrong();
  always_wrong();
}

kernel void aggregates(int n) {
  Place place;
  locate(&place, n);
  if (place.count) SYNC;
  if (place.id) SYNC; // warning: [divergent-barrier]
  sync_count(&place);
  sync_id(&place); // warning: [divergent-barrier]
  Place copy = {get_local_id(0), n, (int2)(get_group_id(0), get_local_id(1))};
  for (int i = 0; i < n; i++) copy.id += i;
  if (copy.count && copy.tile.x) SYNC;
  if (copy.tile.yx.x) SYNC; // warning: [divergent-barrier]
  int slots[2] = {n, get_local_id(0)};
  if (slots[0]) SYNC;
  if (slots[1]) SYNC; // warning: [divergent-barrier]
}

kernel void pointers(int n) {
  int x = get_local_id(0);
  reset(&x);
  if (x + n) SYNC;
  int *alias = &x;
  *alias = get_local_id(0);
  if (x) SYNC; // warning: [divergent-barrier]
  int y = get_local_id(0), z = 0;
  int *either = n ? &y : &z;
  *either = 0;
  if (n && y) SYNC;
}
