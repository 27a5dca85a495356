"""What to check: folders, settings, compile databases, kernels in host code, and the matrix."""
