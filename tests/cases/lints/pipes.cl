// options: -Wall -cl-std=CL2.0
kernel void early_return(write_only pipe int out, int value) {
  reserve_id_t id = reserve_write_pipe(out, 1); // warning: [pipe-reservation] not always committed
  if (!is_valid_reserve_id(id)) return;
  if (value < 0) return; // note: returns without committing
  write_pipe(out, id, 0, &value);
  commit_write_pipe(out, id);
}

kernel void flag(read_only pipe int in, global int *data) {
  reserve_id_t id = reserve_read_pipe(in, 1);
  bool failed = is_valid_reserve_id(id) == false;
  if (!failed) read_pipe(in, id, 0, data);
  if (failed) return;
  commit_read_pipe(in, id);
}

kernel void backwards(read_only pipe int in, global int *data) {
  reserve_id_t id = reserve_read_pipe(in, 1);
  if (is_valid_reserve_id(id)) commit_read_pipe(in, id);
  else read_pipe(in, id, 0, data); // warning: [pipe-reservation] found to be invalid
}

kernel void ignores_failure(read_only pipe int in, global int *data) {
  reserve_id_t id = reserve_read_pipe(in, 1);
  if (!is_valid_reserve_id(id)) *data = -1;
  commit_read_pipe(in, id); // warning: [unchecked-reservation]
}

kernel void retries(read_only pipe int in, global int *data) {
  reserve_id_t id = reserve_read_pipe(in, 2);
  while (!is_valid_reserve_id(id)) id = reserve_read_pipe(in, 2);
  read_pipe(in, id, 1, data);
  read_pipe(in, id, 2, data); // warning: [pipe-reservation] outside
  commit_read_pipe(in, id);
  do id = reserve_read_pipe(in, 1); while (!is_valid_reserve_id(id)); // warning: [pipe-reservation] never committed
}

kernel void counted(write_only pipe int out, uint n, int value) {
  reserve_id_t id = reserve_write_pipe(out, n);
  if (!is_valid_reserve_id(id)) return;
  for (uint i = 0; i <= n; i++) write_pipe(out, id, i, &value); // warning: [pipe-reservation] outside
  commit_write_pipe(out, id);
}

kernel void short_of_one(write_only pipe int out, int value) {
  reserve_id_t id = reserve_write_pipe(out, 4);
  if (!is_valid_reserve_id(id)) return;
  for (uint i = 1; i < 4; i++) write_pipe(out, id, i, &value);
  commit_write_pipe(out, id); // warning: [pipe-reservation] never written
}

kernel void commits_in_loop(read_only pipe int in, int n) {
  reserve_id_t id = reserve_read_pipe(in, 1);
  if (!is_valid_reserve_id(id)) return;
  do commit_read_pipe(in, id); while (n--); // warning: [possibly-unbalanced] may be already committed
}

kernel void arms(read_only pipe int in, int mode) {
  reserve_id_t id = reserve_read_pipe(in, 1);
  if (!is_valid_reserve_id(id)) goto done;
  switch (mode) {
  case 0: commit_read_pipe(in, id); break;
  default: commit_read_pipe(in, id);
  }
done:;
}

kernel void never_reserved(read_only pipe int in) {
  reserve_id_t id;
  commit_read_pipe(in, id); // warning: [pipe-reservation] never reserved
  id = CLK_NULL_RESERVE_ID;
  if (is_valid_reserve_id(id)) commit_read_pipe(in, id);
}

kernel void two_pipes(read_only pipe int in, write_only pipe int out) {
  int value;
  reserve_id_t from = reserve_read_pipe(in, 1), to = reserve_write_pipe(out, 1);
  if (is_valid_reserve_id(from)) { read_pipe(in, from, 0, &value); commit_read_pipe(in, from); }
  if (is_valid_reserve_id(to)) { write_pipe(out, to, 0, &value); commit_write_pipe(out, to); }
  read_pipe(in, &value);
}

kernel void whole_group(write_only pipe int out, int value) {
  local reserve_id_t id;
  if (get_local_id(0) == 0) id = reserve_write_pipe(out, get_local_size(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_valid_reserve_id(id)) write_pipe(out, id, get_local_id(0), &value);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0 && is_valid_reserve_id(id)) commit_write_pipe(out, id);
}
