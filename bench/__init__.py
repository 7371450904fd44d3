"""Runs that are too long, too timed or too privileged for `make test`. `docs/measurements.md` has their results."""
