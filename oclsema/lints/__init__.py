"""Warnings about code that builds, but is undefined or will not build elsewhere."""
