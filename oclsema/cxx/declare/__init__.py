"""Declarations and statements, each checked as soon as it is parsed."""
