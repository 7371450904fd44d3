"""A throw of two dice at a table with sensors."""

from tests.support.rig import Rig

START = "red:B,B,T7,T20 blue:B,B,B,T40"
NEXT_ROLL = (2, 4)


def thrown(sensors, position=START, dice=(3, 5), **request):
    rig = Rig(sensors, position, [*dice, *NEXT_ROLL], rules="two-dice", **request)
    rig.tap("die")
    return rig


def rolls_after(seconds, rig):
    rig.wait(seconds)
    rig.tap("die")
    return rig.state["roll"] == NEXT_ROLL
