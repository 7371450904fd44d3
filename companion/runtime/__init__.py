"""The loop that owns the table, its threads, and start-up."""
