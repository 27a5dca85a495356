"""Types, declarations, and what checking learns about a unit."""
