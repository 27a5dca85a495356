"""Expressions: their types and values, and the functions that they call."""
