// options: -cl-std=CL2.0
kernel void parent(global int *p, queue_t queue) {
  int n = 1, array[2];
  int (^twice)(int) = ^(int x) { return 2 * x * n; };
  ndrange_t range = ndrange_1D(1);
  *p = twice(2);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^{ *p = n; });
  enqueue_kernel(queue, 0, range, 0, NULL, NULL, ^(local void *scratch) {}, 64u);
  enqueue_kernel(queue, 0, range, ^(local void *scratch) {}); // error: [argument-count]
  enqueue_kernel(p, 0, range, ^{}); // error: [no-matching-overload] must be a queue_t
  get_kernel_work_group_size(twice); // error: [no-matching-overload]
  twice(); // error: [argument-count]
  twice = twice; // error: [invalid-block]
  ^{ n = 2; }(); // error: [not-assignable]
  ^{ *p = array[0]; }();
  ^{ twice(1); }(); // error: [invalid-block]
  ^{ if (n) return 1; return 1.0f; }(); // error: [invalid-block] already returned 'int'
  void (^later)(void); // error: [invalid-block]
}
