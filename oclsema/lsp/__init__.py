"""The editor server: `session` checks, `cursor` finds a place, and a module for each request answers it."""
