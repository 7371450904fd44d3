"""The reader for a switch under each hole."""
