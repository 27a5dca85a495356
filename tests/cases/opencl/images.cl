typedef write_only image2d_t target_t;
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 fetch(image2d_t in, int2 at) { return read_imagef(in, nearest, at); }

kernel void access(read_only image2d_t in, target_t out, image3d_t volume, int2 at) {
  write_imagef(out, at, fetch(in, at));
  write_imagef(in, at, (float4)(0)); // error: [image-access] cannot write to 'in': it is a read_only image2d_t
  read_imagef(out, nearest, at); // error: [image-access] cannot read from 'out'
  fetch(out, at); // error: [image-access] argument 1 of 'fetch' needs 'read_only image2d_t'
  fetch(volume, at); // error: [type-mismatch]
  read_imagef(volume, nearest, at); // error: [no-matching-overload] argument 3
  write_imagei(out, at, (float4)(0)); // error: [no-matching-overload] use convert_int4
  get_image_depth(in); // error: [no-matching-overload]
}

kernel void both(read_write image2d_t image) {} // error: [unavailable] needs -cl-std=CL2.0
kernel void contradiction(read_only target_t out) {} // error: [access-qualifier]
kernel void buffer(write_only global int *out) {} // error: [access-qualifier]

void pointer(image2d_t *images); // error: [opaque-type]
image2d_t result(void); // error: [opaque-type]
struct holder { sampler_t sampler; }; // error: [opaque-type]
sampler_t changing = 0; // error: [invalid-address-space]

void objects(image2d_t a, image2d_t b, sampler_t s) {
  image2d_t copy; // error: [opaque-type]
  a = b; // error: [opaque-type]
  s + 1; // error: [opaque-type]
  const sampler_t real = 1.0f; // error: [type-mismatch]
}
