"""Syntax trees, and the OpenCL C parser."""
