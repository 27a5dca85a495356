// options: -Wall
constant sampler_t unchecked = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t clamped = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static void clear(write_only image2d_t image, int x, int y) { write_imagef(image, (int2)(x, y), (float4)(0)); }
static void clear_inside(write_only image2d_t image, int2 at) {
  if (all(at >= 0)) write_imagef(image, at, (float4)(0));
}

kernel void writes(write_only image2d_t image, read_only image2d_t other) {
  int width = get_image_width(image), height = get_image_height(image);
  clear(image, width - 1, height - 1);
  clear(image, height, get_image_height(other));
  clear(image, 0, height); // warning: [coordinate-range] y coordinate
  clear(image, -2, 0); // warning: [coordinate-range] negative
  clear_inside(image, (int2)(-1));
  write_imagef(image, get_image_dim(image), (float4)(0)); // warning: [coordinate-range] width
  write_imagef(image, get_image_dim(image) - 1, (float4)(0));
  for (int x = 0; x < width; x++) clear(image, x, 0);
  for (int x = 0; x <= width; x++) clear(image, x, 0); // warning: [coordinate-range]
  for (int x = width; x >= 0; x--) clear(image, x, 0); // warning: [coordinate-range]
  for (int x = 0; x <= width; x++) if (x < width) clear(image, x, 0);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) clear(image, x, y - 1); // warning: [coordinate-range]
}

kernel void reads(read_only image2d_t image, read_only image2d_array_t stack, global float4 *out, int x, int y) {
  int2 at = (int2)(0, 0);
  at.y -= 1;
  out[0] = read_imagef(image, clamped, at);
  out[1] = read_imagef(image, unchecked, at); // warning: [coordinate-range]
  out[2] = read_imagef(image, unchecked, (float2)(-0.5f, 0)); // warning: [coordinate-range]
  if (at.y >= 0) out[3] = read_imagef(image, at);
  if (x) at.y = 0;
  out[4] = read_imagef(image, at);
  out[5] = read_imagef(stack, unchecked, (int4)(0, 0, -1, -1));
  out[6] = read_imagef(stack, (int4)(0, 0, get_image_array_size(stack), 0)); // warning: [coordinate-range] layers
  int2 forgot = (x, y); // warning: [comma-coordinate]
  out[7] = read_imagef(image, forgot);
  out[8] = read_imagef(image, clamped, (int2)(x, y) + (1, 0)); // warning: [comma-coordinate]
  out[9] = read_imagef(image, x); // warning: [scalar-coordinate]
  out[10] = read_imagef(image, (int2)(x)) + read_imagef(image, (int2)x) + read_imagef(image, 0);
}
