"""The command. It reads arguments, and imports the rest on demand."""
