"""The rules that C and C++ share, as functions over operands that already have types."""
