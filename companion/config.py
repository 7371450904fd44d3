"""The one config file. Every key is optional; `docs/configuration.md` describes them."""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from companion.devices.wiring import led_route, route
from companion.rules import BOARDS, Board, InvalidError, RuleSet, rule_set
from companion.rules.board import board_sized
from companion.rules.ruleset import DEFAULT_RULES, house_rule, rule_set_name
from companion.rules.words import choose, listed, quoted, switch, whole_number
from companion.table.entries import Started
from companion.table.step import SENSORS
from companion.toml_input import read_toml

_SPI_PINS = range(7, 12)


class Pins(Struct, frozen=True):
    die: int = 17
    undo: int = 27
    load: int = 25
    buzzer: int = 18
    chip: int | None = None

    @property
    def buttons(self) -> dict[str, int]:
        """Undo is first, as it is in the gestures that take both."""
        return {"undo": self.undo, "die": self.die}


class Web(Struct, frozen=True):
    host: str | None = None
    port: int = 8080
    names: tuple[str, ...] = ()

    def listens_on(self, sim: bool) -> str:
        return self.host or ("127.0.0.1" if sim else "::")


class Config(Struct, frozen=True):
    board: Board = BOARDS[48]
    sensors: str = "press"
    rules: str = DEFAULT_RULES
    house: RuleSet = RuleSet()
    lights: bool = True
    brightness: int = 60
    sound: bool = True
    pico: str | None = None
    colour_order: str = "GRB"
    led_order: tuple[str, ...] = ()
    sensor_order: tuple[str, ...] = ()
    pins: Pins = Pins()
    web: Web = Web()

    @property
    def defaults(self) -> Started:
        """The game that starts when nobody asks for anything else."""
        return Started(self.board.size, self.rules, self.house, self.board.colours)


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InvalidError(f"{quoted(value)} is not a name in quotes.")
    return value.strip()


def _texts(value: object) -> tuple[str, ...]:
    return tuple(_text(item) for item in (value if isinstance(value, list) else [value]))


def _host_names(value: object) -> tuple[str, ...]:
    """Each may be pasted from a browser's address bar, and several may share one pair of quotes."""
    names = []
    for text in ",".join(_texts(value)).lower().replace(",", " ").split():
        if not (found := re.fullmatch(r"(?:https?://)?([a-z0-9_-]+(?:\.[a-z0-9_-]+)*)\.?(?::\d+)?(?:/.*)?", text)):
            raise InvalidError(f"{quoted(text)} is not a host name, like 'table.lan'.")
        names.append(found[1])
    return tuple(names)


def _pin(value: object) -> int:
    if isinstance(value, str):
        value = value.strip().upper().removeprefix("GPIO").removeprefix("BCM")
    if (pin := whole_number(value, 2, 27)) in _SPI_PINS:
        raise InvalidError(f"Pins 7 to 11 belong to SPI. The nearest free one is {6 if pin < 9 else 12}.")
    return pin


def _house(key: str, value: object) -> object:
    try:
        return house_rule(key, value)[1]
    except InvalidError as error:
        raise InvalidError(str(error).removeprefix(f"{key}: ")) from None


# Each key, and what reads its value.
_KEYS: dict[str, Callable[[Any], object]] = {
    "board": board_sized,
    "sensors": partial(choose, choices=SENSORS, what="a kind of sensor"),
    "rules": rule_set_name,
    "lights": switch,
    "brightness": partial(whole_number, low=1, high=100),
    "sound": switch,
    **{f"house.{key}": partial(_house, key) for key in RuleSet.__struct_fields__},
    **{f"pins.{name}": _pin for name in ("die", "undo", "load", "buzzer")},
    "pins.chip": partial(whole_number, low=0, high=999),
    "wiring.pico": _text,
    "wiring.colour_order": partial(choose, choices=("GRB", "RGB", "BRG", "RBG", "GBR", "BGR"), what="a colour order"),
    "wiring.led_order": _texts,
    "wiring.sensor_order": _texts,
    "web.host": lambda value: _text(value).lower(),
    "web.port": partial(whole_number, low=0, high=65535),
    "web.names": _host_names,
}
_SECTIONS = ("house", "pins", "wiring", "web")


def own_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "wahoo/config.toml"


def default_path() -> Path | None:
    return next((path for path in (own_path(), Path("/etc/wahoo/config.toml")) if path.exists()), None)


def load_config(path: Path | None, flags: Mapping[str, object] | None = None, *, relearning: bool = False) -> Config:
    """The file's settings under the command line's `flags`. Raises `InvalidError`, naming file and key.

    With `relearning`, the orders in the file are passed over: they may be for another board.
    """
    overrides = {
        key: _read(f"--{key.rpartition('.')[2]}", _KEYS[key], value)
        for key, value in (flags or {}).items()
        if value is not None
    }
    try:
        settings = _settings(read_toml(path) if path else {}) | overrides
        stale = ("wiring.led_order", "wiring.sensor_order") if relearning else ()
        return _config({key: value for key, value in settings.items() if key not in stale})
    except InvalidError as error:
        raise InvalidError(f"{path}: {error}") from None


def _read(key: str, reader: Callable[[Any], object], value: object) -> Any:
    try:
        return reader(value)
    except InvalidError as error:
        raise InvalidError(f"{key}: {error}") from None


def _settings(document: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name, content in document.items():
        if isinstance(content, dict) and name.lower() not in _KEYS:
            section = _read(f"[{name}]", partial(choose, choices=_SECTIONS, what="a section"), name)
            written = {f"{section}.{key}": value for key, value in content.items()}
        else:
            written = {name: content}
        for spelling, value in written.items():
            if (key := _key(spelling)) in settings:
                raise InvalidError(f"{spelling}: It is set twice.")
            settings[key] = _read(key, _KEYS[key], value)
    return settings


def _key(spelling: str) -> str:
    """The key that was meant. A near miss is matched on its last word, as it may be in the wrong section."""
    if (key := spelling.strip().lower().replace("-", "_")) in _KEYS:
        return key
    from difflib import get_close_matches

    if key in _SECTIONS:
        raise InvalidError(f"{spelling}: This is a section. Write [{key}] on a line of its own, then its keys.")
    by_word = {known.rpartition(".")[2]: known for known in _KEYS}
    if not (near := get_close_matches(key.rpartition(".")[2][:40], by_word, 1, 0.61)):
        beside = (word for word, known in by_word.items() if known.rpartition(".")[0] == key.rpartition(".")[0])
        raise InvalidError(f"{spelling[:60]}: There is no such key. Choose {listed(beside)}.")
    section, _, word = by_word[near[0]].rpartition(".")
    where = f" under [{section}]" if section else " above the first [section]"
    raise InvalidError(
        f"{spelling[:60]}: There is no such key. Did you mean {word!r}{where * (section != key.rpartition('.')[0])}?"
    )


def _config(settings: dict[str, Any]) -> Config:
    def section(name: str) -> dict[str, Any]:
        return {key.rpartition(".")[2]: v for key, v in settings.items() if key.rpartition(".")[0] == name}

    config = Config(**section(""), **section("wiring"), pins=Pins(**section("pins")), web=Web(**section("web")))
    used = {name: getattr(config.pins, name) for name in ("die", "undo", "load", *["buzzer"] * config.sound)}
    for name, pin in section("pins").items():
        if name in used and (others := [other for other in used if other != name and used[other] == pin]):
            raise InvalidError(f"pins.{name}: Pin {pin} is also pins.{others[0]}. Each needs its own.")

    def order(key: str, names: tuple[str, ...]) -> Any:
        return _read(key, partial(_order, names=names, board=config.board), settings.get(key, names))

    return structs.replace(
        config,
        house=rule_set(config.rules, section("house")),
        led_order=order("wiring.led_order", led_route(config.board)),
        sensor_order=order("wiring.sensor_order", route(config.board)),
    )


def _order(written: tuple[str, ...], names: tuple[str, ...], board: Board) -> tuple[str, ...]:
    if written == names:
        return names
    order = tuple(choose(name, names, f"on the {board.size} board") for name in written)
    twice, missing = [name for name in names if order.count(name) > 1], [n for n in names if n not in order]
    faults = [f"has {listed(twice[:5], 'and')} more than once"] if twice else []
    if missing:
        more = [f"{len(missing) - 5} more"] if missing[5:] else []
        faults.append(f"lacks {listed([*missing[:5], *more], 'and')}")
    if faults:
        raise InvalidError(f"It {', and '.join(faults)}. It needs each of the {board.size} board's {len(names)} once.")
    return order
