#include <algorithm>
#include <cstdio>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

__global__ void kernel(float *data, std::vector<int> *given) {
  std::vector<int> values;  // error: [wrong-side-call]
  given->push_back(1);  // error: [wrong-side-call]
  std::cout << 1;  // error: [wrong-side-variable]
  std::sort(data, data + 4);  // error: [wrong-side-call]
  data[0] = rand();  // error: [wrong-side-call]
  cudaMemcpy(data, data, 4, cudaMemcpyDeviceToHost);  // error: [wrong-side-call]
  data[1] = std::min(data[2], std::numeric_limits<float>::max());
  free(malloc(sizeof(std::string)));
}

float host(float x) {
  __syncthreads();  // error: [wrong-side-call]
  x += threadIdx.x;  // error: [wrong-side-variable]
  x += __expf(x);  // error: [wrong-side-call]
  std::vector<float> values(4, rsqrtf(x));
  std::cout << values[0] << std::endl;
  return values.front();
}
