// options: -cl-std=CL3.0 -cl-ext=-all
double wide; // error: [unavailable] cl_khr_fp64
int counter; // error: [invalid-address-space] __opencl_c_program_scope_global_variables
void image(image2d_t in); // error: [unavailable] __opencl_c_images
void pointer(generic int *p); // error: [unavailable] __opencl_c_generic_address_space
float4 scaled(float4 v) { return v * 0.5; }
