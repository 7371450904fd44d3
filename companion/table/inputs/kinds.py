"""Every kind of sensor, by its name in the config."""

from companion.table.inputs.no_sensors import NoSensors
from companion.table.inputs.presence.reader import PresenceReader
from companion.table.inputs.press.reader import PressReader
from companion.table.inputs.reader import Reader

_ALL: tuple[Reader, ...] = (NoSensors(), PressReader(), PresenceReader())
# Each in its starting state.
READERS = {reader.kind: reader for reader in _ALL}
