// options: -cl-std=CL2.0
void drain(read_only pipe int in);

void use(pipe int in, write_only pipe int out, pipe float other, global int *p, global float *f) {
  read_pipe(in, p);
  write_pipe(out, p);
  get_pipe_num_packets(out);
  drain(in);
  drain(out); // error: [pipe-access]
  drain(other); // error: [type-mismatch]
  write_pipe(in, p); // error: [pipe-access] cannot write to 'in'
  read_pipe(in, f); // error: [no-matching-overload] a pointer to 'int'
  reserve_read_pipe(in, 1.5f); // error: [no-matching-overload]
  read_pipe(in); // error: [argument-count] takes 2 or 4 arguments
}

void both(read_write pipe int p); // error: [access-qualifier]
void untyped(pipe p); // error: [invalid-type]
