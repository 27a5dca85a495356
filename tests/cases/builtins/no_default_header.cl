// options: -cl-std=CL2.0 -cl-no-stdinc
kernel void bare(read_only pipe int in, global atomic_int *count, sampler_t sampler, queue_t queue) {
  int packet;
  read_pipe(in, &packet);
  packet = *to_private(&packet) + __builtin_popcount(1);
  get_global_id(0);  // error: [unavailable] -cl-no-stdinc
}
