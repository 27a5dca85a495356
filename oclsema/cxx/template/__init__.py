"""Templates. To instantiate one is to read it again with its parameters bound."""
