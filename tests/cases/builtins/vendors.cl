// options: -cl-ext=+cl_arm_integer_dot_product_int8,+cl_own_name
#if !defined cl_own_name || !defined cl_intel_subgroups || defined cl_khr_subgroups
#error an extension macro is wrong
#endif

kernel void vendors(read_only image2d_t src, write_only image2d_t dst, global uint *p, char4 bytes) {
  uint4 block = intel_sub_group_block_read4(src, (int2)(0));
  intel_sub_group_block_write4(dst, (int2)(0), block);
  intel_sub_group_block_write(p, intel_sub_group_shuffle(block.x, 1));
  intel_sub_group_block_write4(src, (int2)(0), block);  // error: [image-access]
  p[0] = amd_bytealign(p[1], p[2], 1u) + amd_bfe(p[3], 8u, 8u) + amd_sad4(block, block, 0);
  p[1] = arm_dot(bytes, bytes);
  p[2] = arm_dot_acc_sat(bytes, bytes, 0);  // error: [unavailable] cl_arm_integer_dot_product_accumulate_saturate_int8
}
