"""Tokens to nodes, by recursive descent. What a name is, the parser asks of an `Oracle`."""
