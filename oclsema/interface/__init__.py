"""What a checked unit shows to the host program and to a back end."""
