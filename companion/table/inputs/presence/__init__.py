"""The reader for a sensor that tells whether each hole is filled."""
