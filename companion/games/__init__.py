"""What is stored: entries, a game with its history, and records. Pure."""
