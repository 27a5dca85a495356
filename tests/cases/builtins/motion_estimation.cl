#pragma OPENCL EXTENSION cl_intel_device_side_avc_motion_estimation : enable

kernel void search(read_only image2d_t now, read_only image2d_t before, global ulong *vectors) {
  const sampler_t sampler = CLK_AVC_ME_INITIALIZE_INTEL;
  intel_sub_group_avc_ime_payload_t payload = CLK_AVC_IME_PAYLOAD_INITIALIZE_INTEL;
  payload = intel_sub_group_avc_ime_set_single_reference((short2)(0), CLK_AVC_ME_SEARCH_WINDOW_SMALL_INTEL, payload);
  intel_sub_group_avc_ime_result_t result =
      intel_sub_group_avc_ime_evaluate_with_single_reference(now, before, sampler, payload);
  vectors[get_global_id(0)] = intel_sub_group_avc_ime_get_motion_vectors(result);
  intel_sub_group_avc_ref_get_motion_vectors(result);  // error: [type-mismatch]
  payload = 0;  // error: [type-mismatch]
}
