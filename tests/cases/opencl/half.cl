void storage(global half *h, global float *f) {
  *f = vload_half(0, h + 1);
  *f = *h; // error: [half-precision] use vload_half
  h[1] = 0; // error: [half-precision] use vstore_half
  half x; // error: [half-precision]
  *f = 1.0h; // error: [half-precision]
}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half number(half x) { return x * 2.0h; }
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
void again(half x); // error: [half-precision]
