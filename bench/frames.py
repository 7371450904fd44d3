"""Telling frames apart. The probed daemon loads this, so it imports nothing."""


def is_tumbling(strip):
    """A tumbling die is one lit pip on its rim and nothing else, which no other frame is."""
    lit = [index for index in range(0, len(strip), 3) if any(strip[index : index + 3])]
    return len(lit) == 1 and lit[0] >= len(strip) - 21
