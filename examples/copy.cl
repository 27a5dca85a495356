// Wrong on purpose: the pixel is written back to the image that it came from.

kernel void copy(read_only image2d_t src, write_only image2d_t dst) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float4 pixel = read_imagef(src, at);
  write_imagef(src, at, pixel);
}
