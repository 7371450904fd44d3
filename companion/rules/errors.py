class IllegalError(ValueError):
    """What was asked makes sense, but the rules do not allow it now. The text is a sentence for a player."""
