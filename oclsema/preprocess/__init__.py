"""Bytes to tokens, for every language."""
