// options: -Wall -cl-std=CL2.0
static reserve_id_t take(read_only pipe int in, uint count) { return reserve_read_pipe(in, count); }
static void take_into(read_only pipe int in, reserve_id_t *id) { *id = reserve_read_pipe(in, 1); }
static bool got(reserve_id_t id) { return is_valid_reserve_id(id); }
static int peek(read_only pipe int in, reserve_id_t id, uint index) {
  int value;
  read_pipe(in, id, index, &value);
  return value;
}
static void release(read_only pipe int in, reserve_id_t id) { commit_read_pipe(in, id); }
static void release_if_valid(read_only pipe int in, reserve_id_t id) { if (got(id)) release(in, id); }
static void drop_one(read_only pipe int in) { release_if_valid(in, take(in, 1)); }
static void twice(read_only pipe int in, reserve_id_t id) {
  release(in, id);
  release(in, id); // warning: [pipe-reservation] already committed
}
void elsewhere(read_only pipe int in, reserve_id_t id);

kernel void proper(read_only pipe int in, global int *out) {
  reserve_id_t id = take(in, 2);
  if (got(id)) *out = peek(in, id, 1);
  release_if_valid(in, id);
  take_into(in, &id);
  if (got(id)) release(in, id);
  drop_one(in);
  drop_one(in);
}

kernel void improper(read_only pipe int in, read_only pipe int other, global int *out) {
  reserve_id_t id = take(in, 2);
  *out = peek(in, id, 0); // warning: [unchecked-reservation]
  *out = peek(in, id, 2); // warning: [pipe-reservation] outside
  *out = peek(other, id, 0); // warning: [pipe-reservation] of 'in' on 'other'
  drop_one(in); // warning: [minimum-limit] 2 active
  release(in, id); // note: committed here
  *out = peek(in, id, 0); // warning: [pipe-reservation] already committed
  take_into(other, &id); // warning: [pipe-reservation] never committed
}

kernel void handed_over(read_only pipe int in) { elsewhere(in, take(in, 1)); }

kernel void reported_once(read_only pipe int in) {
  reserve_id_t id = take(in, 1);
  if (got(id)) twice(in, id);
}

int offset_by_one(read_only pipe int in, reserve_id_t id) {
  int sum = 0;
  for (int i = 0; i < 2; i++) sum += peek(in, id, i - 1);
  return sum;
}
