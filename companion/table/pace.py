"""How long the buttons' gestures take, in seconds, at each pace."""

from msgspec import Struct


class Timings(Struct, frozen=True):
    hold_to_play: float
    # Any sooner after undo went down, a die press is two players reaching at once.
    hold_to_chord: float
    hold_to_reveal: float
    hold_to_overrule: float
    hold_to_power_off: float
    # How long a button must have been left alone before it acts for a new player.
    rest: float


TIMINGS = {
    "normal": Timings(0.6, 0.25, 1.0, 3.0, 3.0, rest=0.0),
    "relaxed": Timings(1.5, 0.8, 2.0, 5.0, 5.0, rest=1.5),
}
