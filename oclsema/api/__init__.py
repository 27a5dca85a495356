"""Runs units and merges their findings; the public functions and result types."""
