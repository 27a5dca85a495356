// options: -Wall -cl-ext=+cl_khr_mipmap_image
#define UNUSED_OPTION 0
constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | UNUSED_OPTION;
constant sampler_t twice = CLK_ADDRESS_CLAMP | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t both = CLK_NORMALIZED_COORDS_TRUE | CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP; // warning: [sampler-flags]
constant sampler_t modes = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_ADDRESS_CLAMP; // warning: [sampler-flags]
constant sampler_t open = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t mirror = CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST; // warning: [sampler-flags] repeats

static float4 texel(read_only image2d_t image, sampler_t sampler, int2 at) {
  return read_imagef(image, sampler, at); // note: 'texel' calls 'read_imagef' here
}
static float4 corner(sampler_t sampler, read_only image2d_t image) { return texel(image, sampler, (int2)(0)); }
static float4 either(read_only image2d_t image, sampler_t sampler, int exact) {
  return exact ? texel(image, sampler, (int2)(0)) : read_imagef(image, sampler, (float2)(0.5f));
}
static float4 wrong(read_only image2d_t image) { return texel(image, smooth, (int2)(1)); } // warning: [sampler-mismatch]

kernel void through_helpers(read_only image2d_t image, sampler_t given, global float4 *out) {
  out[0] = corner(nearest, image) + corner(given, image) + wrong(image);
  out[1] = corner(smooth, image); // warning: [sampler-mismatch] CLK_FILTER_NEAREST
  out[2] = either(image, smooth, 0);
  out[3] = either(image, smooth, 1); // warning: [sampler-mismatch]
}

kernel void through_variables(read_only image2d_t image, global uint4 *out) {
  const sampler_t own = CLK_FILTER_LINEAR;
  sampler_t copy = own; // warning: [sampler-declaration]
  out[0] = read_imageui(image, own, (float2)(1)); // warning: [sampler-mismatch] integer texels
  out[1] = read_imageui(image, copy, (float2)(1)); // warning: [sampler-mismatch]
}

kernel void normalization(read_only image2d_t a, read_only image2d_t b, global float4 *out) {
  out[0] = either(a, unit, 0) + either(b, smooth, 0);
  out[1] = corner(nearest, a); // warning: [sampler-mismatch] both normalized and unnormalized
  out[2] = corner(nearest, b);
}

#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
kernel void levels(read_only image2d_t a, read_only image2d_t b, global float4 *out) {
  out[0] = read_imagef(a, unit, (float2)(0.5f), 1.0f);
  out[1] = read_imagef(b, smooth, (float2)(0.5f), 1.0f); // warning: [sampler-mismatch] mipmap
}
