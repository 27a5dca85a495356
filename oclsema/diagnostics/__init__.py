"""The catalog of codes, and the sink that receives findings."""
