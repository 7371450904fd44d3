"""The Pi's share of the time from the die button's contact to a lit pixel, on real lgpio."""

import random
import time

from bench.frames import is_tumbling
from bench.stopwatch import marks, on_real_lgpio, probed_wahoo, scratch
from companion.devices.scanner import QUIET_AFTER_SCANS, SCAN_EVERY
from tests.support.process import until


def presses(busy=100, quiet=30):
    """For each press, the milliseconds to its debounced edge, and from there to the frame's arrival at the Pico.

    The `quiet` ones come when the table has been left alone for long enough to scan slowly.
    """
    times, arrivals = [], []
    with scratch() as home, on_real_lgpio(home, wahoo=probed_wahoo(home)) as (table, pi, pico):
        pico.strip.publish = lambda strip: is_tumbling(strip) and arrivals.append(time.monotonic())
        for pause in [0.5] * busy + [QUIET_AFTER_SCANS * SCAN_EVERY + 0.3] * quiet:
            table.post("/api/game", {"turn": "red"})
            time.sleep(pause + random.uniform(0, 0.1))
            arrivals.clear()
            contact = time.monotonic()
            pi.push("die", True)
            time.sleep(0.1)
            arrived = until(lambda: arrivals)[0]
            pi.push("die", False)
            (edge,) = [when for when, what in marks(home) if what == "edge" and when > contact]
            times.append((1000 * (edge - contact), 1000 * (arrived - edge)))
    return times
