class InvalidError(ValueError):
    """What was given makes no sense: an unknown name, a bad value, an impossible position. The text says which."""
