"""Every kind of sensor, by its name in the config."""

from companion.table.inputs import no_sensors, presence, press
from companion.table.inputs.reader import Reader

_ALL: tuple[Reader, ...] = (no_sensors.NoSensors(), press.PressReader(), presence.PresenceReader())
# Each in its starting state.
READERS = {reader.kind: reader for reader in _ALL}
