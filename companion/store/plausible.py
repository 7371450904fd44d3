"""How far text with no checksum can be believed: whether a table could have written it."""

from typing import Any

import msgspec
from msgspec import structs

from companion.bots.players import LEVELS
from companion.games.entries import Entry, Moved, Started
from companion.games.formats import options_in_use
from companion.games.match import Match
from companion.games.record import Summary, summary
from companion.rules import parse_position, rule_set
from companion.rules.ruleset import RULE_SETS
from companion.store.folder import UNREADABLE

ENTRY: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)
_FIELDS = msgspec.json.Decoder(dict[str, Any])
_WAYS_TO_MOVE = ("sensor", "button", "phone", "taken")


def is_plausible_entry(data: bytes) -> bool:
    """Decoding and the rules both forgive much: an unknown field is ignored, and so is letter case."""
    try:
        entry, fields = ENTRY.decode(data), _FIELDS.decode(data)
        if not fields.keys() <= {"kind", *entry.__struct_encode_fields__}:
            return False
        if isinstance(entry, Started):
            return fields["options"].keys() == options_in_use(entry.options).keys() and _is_plausible_start(entry)
    except UNREADABLE:
        return False
    return not isinstance(entry, Moved) or entry.by in _WAYS_TO_MOVE


def _is_plausible_start(setup: Started) -> bool:
    board = setup.board
    return (
        setup.rules in RULE_SETS
        and setup.on(board) == setup
        and setup.options == rule_set(house=structs.asdict(setup.options))
        and setup.colours == tuple(colour for colour in board.colours if colour in setup.colours)
        and (setup.position is None or parse_position(setup.position, board, setup.marbles).colours == setup.colours)
        and {*setup.names, *setup.bots, *setup.helped} <= set(setup.colours)
        and set(setup.bots.values()) <= set(LEVELS)
    )


def agrees(text: str | bytes, match: Match) -> bool:
    """Whether a stored summary is of this game, in all that it holds of it."""
    try:
        stored, given = msgspec.json.decode(text, type=Summary), _FIELDS.decode(text).keys()
    except UNREADABLE:
        return False
    stored, replayed = stored.removed or stored, summary(match)
    fields = set(Summary.__struct_fields__) - {"corrections", "removed"}
    same = all(getattr(stored, field) == getattr(replayed, field) for field in given & fields)
    return same and given <= set(Summary.__struct_fields__)
