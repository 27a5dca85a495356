"""A static checker for GPU kernels."""
