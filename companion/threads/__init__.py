"""The two pieces that our threads are built from."""
