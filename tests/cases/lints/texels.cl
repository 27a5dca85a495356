// options: -Wall
static int4 integers(read_only image1d_t image) { return read_imagei(image, 0); }

kernel void mixed(read_only image1d_t a, read_only image1d_t b, write_only image1d_t out, int n) {
  float4 value = read_imagef(a, 0); // note: 'read_imagef' is used here
  int4 other = integers(b);
  if (n) other += integers(a); // warning: [mixed-channel-type] float and int
  other.x += read_imageui(b, 0).x; // warning: [mixed-channel-type] int and uint
  write_imagef(out, 0, value);
  write_imagei(out, 1, other); // warning: [mixed-channel-type]
}

kernel void chosen(read_only image1d_t image, global float *out, int kind) {
  switch (kind) {
  case 0: *out = read_imagef(image, 0).x; break;
  case 1: *out = integers(image).x; break;
  }
  if (kind == 2) {
    *out = read_imageui(image, 0).x;
    return;
  }
  if (kind == 3) *out = read_imagef(image, 1).x;
}

static float flexible(read_only image1d_t image, int kind) {
  return kind ? integers(image).x : read_imagef(image, 0).x;
}

kernel void chosen_in_helper(read_only image1d_t image, global float *out, int kind) {
  *out = flexible(image, kind) + flexible(image, kind);
}

kernel void switched_off(read_only image1d_t image, global float *out) {
  int raw = 0;
  if (raw) *out = integers(image).x;
  *out += read_imagef(image, 0).x;
}
