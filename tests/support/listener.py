"""A player who sees neither the lights nor the board: all that it gets is what is said aloud."""

import re


def next_gesture(speech):
    """What to do with the die: "press", "tap" or "hold", or None once the game is won. It takes any capture."""
    if "wins the game" in speech:
        return None
    offer = re.search(r"hold the die to (?:move|bring).*?\.(?: That captures)?|^.*?\?", speech)
    if offer:
        return "tap" if "captur" in speech and "captur" not in offer[0] else "hold"
    assert re.search("press the die", speech, re.IGNORECASE), speech
    return "press"
