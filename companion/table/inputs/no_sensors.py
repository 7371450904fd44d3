"""A table with no sensors: moves come from the die button and from phones."""

from dataclasses import dataclass
from typing import ClassVar

from companion.table.inputs.reader import Reader


@dataclass(frozen=True)
class NoSensors(Reader):
    kind: ClassVar[str] = "none"
    has_sensors: ClassVar[bool] = False
