"""The walk over OpenCL C, and what that language adds and forbids."""
