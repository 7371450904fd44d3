"""What the timed trials share: running a daemon under probes, and reporting against a target."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from companion.sim.pico import Pico
from tests.support.pretend_pi import PretendPi
from tests.support.process import WAHOO, Daemon

HERE = Path(__file__).parent
misses = []


def report(what, value, target, unit, detail=""):
    verdict = "ok" if value <= target else f"MISSED by {value - target:.3g} {unit}"
    print(f"{what}: {value:.3g} {unit} (target {target:.3g}): {verdict}. {detail}", flush=True)
    misses.extend([what] * (value > target))


def report_p99(what, seconds, target):
    times = sorted(1000 * value for value in seconds)
    detail = f"Median {median(times):.3g}, worst {times[-1]:.3g}, of {len(times)}."
    report(f"{what}, p99", times[-(len(times) // 100) - 1], target, "ms", detail)


@contextmanager
def scratch():
    # Beside the checkout's other build products, as the temporary folder may be in memory.
    (tools := HERE.parent / ".tools").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=tools) as name:
        yield Path(name)


@contextmanager
def running(home, *flags, **options):
    table = Daemon(home, *flags, **options)
    try:
        yield table.ready()
    finally:
        table.stop()


def probed_wahoo(home):
    (home / "marks").write_text("")
    return [sys.executable, "-m", "bench.probed", home / "marks", "--"]


def probed(home, *flags):
    return running(home, *flags, command=probed_wahoo(home))


@contextmanager
def on_real_lgpio(home, *flags, wahoo=WAHOO):
    """A daemon without --sim, with its stand-in Pi, and a simulated Pico in this process."""
    pi, pico = PretendPi(home / "pi"), Pico(88)
    pi.switch_spi_on()
    pico.start()
    (home / "table.toml").write_text(f'[wiring]\npico = "{pico.usb.port()}"')
    try:
        with running(home, "--config", home / "table.toml", *flags, command=[*pi.prefix, *wahoo], sim=False) as table:
            yield table, pi, pico
    finally:
        pico.stop()


def marks(home):
    lines = (line.split() for line in (home / "marks").read_text().splitlines())
    return sorted((float(when), what) for when, what in lines)


def gaps(events, cause, effect):
    """For each effect, the time since the last cause, if there has been one since the effect before."""
    since = None
    for when, what in events:
        if what == cause:
            since = when
        elif what == effect and since is not None:
            yield when - since
            since = None
