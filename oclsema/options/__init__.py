"""Build options, and the devices that they are applied to."""
