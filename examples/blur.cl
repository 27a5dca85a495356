// A 3x3 binomial blur.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float weights[3] = {0.25f, 0.5f, 0.25f};

kernel void blur(read_only image2d_t src, write_only image2d_t dst) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (any(at >= get_image_dim(dst)))
    return;

  float4 sum = 0.0f;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      sum += weights[x + 1] * weights[y + 1] * read_imagef(src, nearest, at + (int2)(x, y));
  write_imagef(dst, at, sum);
}
