"""The config: its values, and reading them from a file."""
