"""Colours and rhythms for the lights. Nothing here repeats faster than twice a second."""

from math import cos, isinf, tau

Rgb = tuple[int, int, int]

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
COLOURS: dict[str, Rgb] = {
    "red": (255, 0, 0),
    "yellow": (255, 190, 0),
    "blue": (0, 50, 255),
    "green": (0, 255, 20),
    "purple": (120, 0, 255),
    "orange": (255, 60, 0),
    "pink": (255, 0, 65),
    "teal": (0, 255, 135),
    # An LED has no black, brown or grey, and its white means "wrong". These take the hues that are left.
    "white": (255, 75, 75),  # Peach.
    "black": (255, 0, 195),  # Magenta.
    "brown": (125, 255, 0),  # Lime.
    "grey": (0, 170, 255),  # Sky blue.
}

# How long something blinks to catch the eye.
ATTENTION = 1.5


def elapsed(now: float, since: float) -> float:
    """A restart forgets when things began, and they then count as long ago."""
    return now + 3600 if isinf(since) else now - since


def dim(colour: Rgb, level: float) -> Rgb:
    red, green, blue = colour
    return round(red * level), round(green * level), round(blue * level)


def wave(time: float, period: float, low: float) -> float:
    """A smooth level from 1 at time 0, down to `low` and back."""
    return low + (1 - low) * (0.5 + 0.5 * cos(tau * time / period))


def breathe(time: float) -> float:
    return wave(time, 2.4, 0.3)


def pulse(time: float) -> float:
    return wave(time, 0.8, 0.5)


def blink(time: float) -> bool:
    return time % 0.5 < 0.25


def chase(time: float, index: int, length: int, period: float = 1.2) -> float:
    """The level of one light in a row along which a bright spot runs."""
    return max(0.0, 1 - abs(time % period / period * (length + 2) - 1 - index))
