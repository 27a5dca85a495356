"""CUDA, HIP and OpenMP: which side a function is on, and where it is emitted."""
