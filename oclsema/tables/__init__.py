"""The reader of the built-in tables."""
