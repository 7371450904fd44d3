from collections.abc import Iterable

from companion.faults.fault import Fault
from companion.parsing.words import listed

BROKEN = Fault(
    "chain-broken",
    "The sensor chain is not answering",
    "check its cable, and choose moves by button or phone meanwhile",
)
SPI_LATE = Fault("spi-late", "The sensors are still starting", "wait a moment")
SPI_OFF = Fault(
    "spi-off",
    "SPI is off or closed to this user, so the sensors cannot be read",
    "run 'sudo raspi-config nonint do_spi 0', join the spi group and restart",
)


def jammed(holes: Iterable[str]) -> Fault:
    cause = f"A switch is stuck down under {listed(sorted(holes), 'and')}"
    return Fault("switch-jammed", cause, "free it, or choose by button or phone")


def ignored(holes: Iterable[str]) -> Fault:
    cause = f"The sensor under {listed(sorted(holes), 'and')} is ignored until it is mended"
    return Fault("sensor-ignored", cause, "choose moves there by button or phone")
