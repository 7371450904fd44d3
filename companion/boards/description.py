"""A board as the numbers that somebody can count on the wood: reading them, checking them and writing them down."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, ValidationError, convert, to_builtins

from companion.boards.board import BUILT_IN, PALETTE, Board, Coordinates
from companion.boards.layout import layout
from companion.boards.plane import Point
from companion.parsing.errors import InvalidError
from companion.parsing.words import folded, listed, one_line, one_of, quoted, switch, whole_number

LONGEST_NAME = 40


class Description(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole board, as games and records carry it. A stored format."""

    seats: int
    share: int
    corner: int
    home_turn: int
    marbles: int
    colours: tuple[str, ...]
    clockwise: bool
    name: str | None = None
    coordinates: Coordinates | None = None


class Count(NamedTuple):
    what: str
    low: int
    high: int
    default: int | None = None


COUNTS = {
    "seats": Count("the arms, each with its own start, base and home", 3, 8),
    "share": Count("the track holes from one start to the next", 8, 24),
    "corner": Count("the steps from a start to the first inner corner", 2, 23),
    "home_turn": Count("the steps from a seat's last track hole on to its start", 1, 22, 2),
    "marbles": Count("the holes in one home", 3, 5, 4),
}


class MiscountError(InvalidError):
    """A description that cannot be right. `keys` are the parts to look at again, the likeliest first."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(f"{listed(keys, 'and')}: {message}")
        self.message, self.keys = message, keys


def parse_board(board: str | int | Mapping[str, object]) -> Board:
    """A built-in board by its name, or any board by its description. Raises `InvalidError`, naming what to recount."""
    if not isinstance(board, Mapping):
        return BUILT_IN[one_of(board, tuple(BUILT_IN), "a board")]
    given: dict[str, object] = {}
    for spelling, value in board.items():
        if (key := one_of(spelling, Description.__struct_fields__, "part of a board")) in given:
            raise MiscountError("It is set twice.", key)
        if value is not None:
            given[key] = value
    seats, share, corner, home_turn, marbles = (_counted(key, given) for key in COUNTS)
    if corner + home_turn > share:
        raise MiscountError(
            f"The corner is {corner} steps after one start and the turn for home {home_turn} before the next, which "
            f"does not fit in {share} holes. Count again {COUNTS['corner'].what}, and {COUNTS['share'].what}.",
            *("corner", "home_turn", "share"),
        )
    described = Board(
        colours=_colours(given.get("colours", PALETTE[:seats]), seats),
        share=share,
        corner=corner,
        home_turn=home_turn,
        marbles=marbles,
        clockwise=_clockwise(given.get("clockwise", True)),
        name=_name(given.get("name", "")),
        coordinates=_coordinates(given["coordinates"], share, marbles) if "coordinates" in given else None,
    )
    if described.coordinates:
        try:
            layout(described)
        except InvalidError as error:
            raise MiscountError(str(error), "coordinates") from None
    return described


def describe(board: Board) -> Description:
    return Description(*(getattr(board, key) for key in Description.__struct_fields__))


@lru_cache(maxsize=16)
def stored_board(stored: int | Description) -> Board:
    """The board of a stored game, checked as any other is."""
    return parse_board(stored if isinstance(stored, int) else to_builtins(stored))


def _counted(key: str, given: Mapping[str, object]) -> int:
    what, low, high, default = COUNTS[key]
    if (value := given.get(key, default)) is None:
        raise MiscountError(f"It is missing. Count {what}.", key)
    try:
        return whole_number(value, low, high)
    except InvalidError:
        raise MiscountError(
            f"{quoted(value)} is not a whole number from {low} to {high}. Count again {what}.", key
        ) from None


def _colours(value: object, seats: int) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise MiscountError(f'{quoted(value)} is not a list, like ["red", "pink", "blue"].', "colours")
    if len(value) != seats:
        message = f"There are {len(value)} colours for {seats} seats. Count again {COUNTS['seats'].what}."
        raise MiscountError(message, "colours", "seats")
    try:
        colours = tuple(one_of(colour, PALETTE, "a colour") for colour in value)
    except InvalidError as error:
        raise MiscountError(str(error), "colours") from None
    if twice := next((colour for colour in colours if colours.count(colour) > 1), None):
        raise MiscountError(f"{twice.capitalize()} is there twice, and each seat needs its own.", "colours")
    return colours


def _clockwise(value: object) -> bool:
    try:
        return switch(value)
    except InvalidError as error:
        raise MiscountError(str(error), "clockwise") from None


def _name(value: object) -> str | None:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise MiscountError(f"{quoted(value)} is not a name in quotes.", "name")
    try:
        return one_line(str(value), LONGEST_NAME, "It") or None
    except InvalidError as error:
        raise MiscountError(str(error), "name") from None


def _coordinates(value: object, share: int, marbles: int) -> Coordinates:
    given = {folded(str(part)): places for part, places in value.items()} if isinstance(value, Mapping) else {}
    parts = []
    for part, key, count in (("track", "share", share), ("base", "marbles", marbles), ("home", "marbles", marbles)):
        if not isinstance(places := given.get(part), list | tuple):
            raise MiscountError(f"It needs track, base and home, each a list of [x, y]. Add its {part}.", "coordinates")
        parts.append(tuple(_point(place, f"Hole {n} of its {part}") for n, place in enumerate(places, 1)))
        if len(places) != count:
            message = f"Its {part} has {len(places)} holes, and {key} is {count}. Count again {COUNTS[key].what}."
            raise MiscountError(message, "coordinates", key)
    return Coordinates(*parts)


def _point(value: object, what: str) -> Point:
    try:
        point: Point = convert(value, Point, strict=False)
    except ValidationError:
        raise MiscountError(f"{what} is not two numbers, like [-2.5, 6].", "coordinates") from None
    return point
