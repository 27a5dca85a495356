- id: oclsema
  name: oclsema
  description: Check OpenCL C, CUDA and HIP kernels, in their own files and in host code
  entry: oclsema check --allow-empty
  language: python
  files: '\.(cl|clh|ocl|opencl|cu|cuh|hip|h|hh|hpp|c|cc|cpp|cxx|py)$'
  # One process, so that a header's finding is reported once. It starts its own workers.
  require_serial: true
