// options: -Wall -cl-std=CL2.0
static void put(read_write image2d_t image, int2 at) { write_imagef(image, at, (float4)(1)); }
static float4 get(read_write image2d_t image, int2 at) { return read_imagef(image, at); }
static void fence(void) { atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item); }

kernel void through_helpers(read_write image2d_t image, read_write image2d_t other, global float4 *out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  put(image, at); // note: written here
  out[0] = get(other, at);
  out[1] = get(image, at); // warning: [stale-texel]
  fence();
  out[2] = get(image, at);
}

kernel void each_texel_once(read_write image2d_t image, int n) {
  for (int x = 0; x < n; x++) write_imagef(image, (int2)(x, 0), get(image, (int2)(x, 0)) * 2);
}

kernel void one_texel_often(read_write image2d_t image, int2 at, int n) {
  while (n--) write_imagef(image, at, get(image, at) * 2); // warning: [stale-texel]
}

kernel void neighbours(read_write image2d_t image, global float4 *out, int2 at) {
  put(image, at);
  out[0] = get(image, at + (int2)(1, 0));
  barrier(CLK_LOCAL_MEM_FENCE);
  out[1] = get(image, at + (int2)(1, 0)); // warning: [missing-fence]
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  out[2] = get(image, at + (int2)(1, 0));
}

kernel void either(read_write image2d_t image, global float4 *out, int2 at, int mode) {
  if (mode) put(image, at);
  else *out = get(image, at);
}

static float4 either_inside(read_write image2d_t image, int2 at, int mode) {
  if (mode) { put(image, at); return 0; }
  return get(image, at);
}

kernel void once(read_write image2d_t image, global float4 *out, int mode) { *out = either_inside(image, 0, mode); }
