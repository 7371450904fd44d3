"""The marbles that a short game does without. A family may leave them in their bases, or take them off the board."""

from companion.boards.board import BASE
from companion.games.match import under_way
from companion.rules import Position
from companion.table.inputs.presence.occupancy import difference, spares
from companion.table.state import Table


def is_being_set_up(table: Table, last_seen: Position | None) -> bool:
    match = under_way(table.match)
    is_new = match.news in ("started", "restored", "corrected") and last_seen != match.game.position
    return last_seen is None or is_new or match.game.phase == "opening"


def counted(table: Table) -> dict[str, int] | None:
    """The spares, taking each marble too many in a base for one. None if the table has them so already."""
    position, filled = under_way(table.match).game.position, (table.sensors.active or frozenset()) - table.ignored
    room, known = table.board.marbles - position.marbles_each, spares(table, position)
    found = {}
    for colour in position.colours if room else ():
        surplus = len(filled.intersection(table.board.physical(colour, BASE))) - position.marbles(colour).count(BASE)
        if surplus > 0:
            found[colour] = min(surplus, room)
    return None if found == known else found


def tidied(table: Table) -> dict[str, int] | None:
    """The same, where spares were only taken away or only brought back, and nothing else is amiss."""
    position, found = under_way(table.match).game.position, counted(table)
    change, known = difference(table, position), spares(table, position)
    if found is None or change.extra or change.missing or len({n > 0 for n in change.bases.values()}) != 1:
        return None
    is_all = all(found.get(colour, 0) - known.get(colour, 0) == n for colour, n in change.bases.items())
    return found if is_all else None
