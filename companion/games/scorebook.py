"""Everyone's totals over all games, and the names that the family has said are one person."""

from collections.abc import Iterable

from msgspec import Struct, field, structs

from companion.games.players import Seating, labels, name_key, name_keys, namesakes, seat_name
from companion.games.record import Summary
from companion.parsing.words import quoted
from companion.rules import IllegalError

# Each name that the family has merged, and the name that it counts under.
Merges = dict[str, str]
# What tells one row of the totals from another: a name, a level of the computer, a colour.
_Key = tuple[str | None, str | None, str | None]


def _counts_under(name: str, merges: Merges) -> str:
    """The name at the end of a chain of merges."""
    into = next((into for spelling, into in merges.items() if name_key(spelling) == name_key(name)), None)
    return name if into is None else _counts_under(into, merges)


def person_key(name: str, merges: Merges) -> str:
    """The same for all the names of one person."""
    return name_key(_counts_under(name, merges))


def merged(merges: Merges, name: str, into: str) -> Merges:
    if person_key(name, merges) == person_key(into, merges):
        raise IllegalError(f"{quoted(name)} and {quoted(into)} are one player already.")
    return merges | {_counts_under(name, merges): into}


def parted(merges: Merges, name: str) -> Merges:
    rest = {spelling: into for spelling, into in merges.items() if name_key(spelling) != name_key(name)}
    if rest == merges:
        raise IllegalError(f"{quoted(name)} has not been merged into another name.")
    return rest


class Player(Struct):
    """A name, or a colour that was played with no name. `games` counts only finished ones."""

    name: str | None = None
    colour: str = ""
    label: str = ""
    games: int = 0
    wins: int = 0
    rolls: list[int] = field(default_factory=lambda: [0] * 6)
    # The name is somebody's, and not a level of the computer.
    is_named: bool = False


def _rows(game: Seating) -> dict[str, _Key]:
    """The row of the totals that each seat counts in."""
    keys, alike = name_keys(game), namesakes(game)
    return {
        colour: (
            keys.get(colour),
            None if colour in keys else game.bots.get(colour),
            colour if seat_name(game, colour) is None or colour in alike else None,
        )
        for colour in game.colours
    }


def _with_merges(game: Summary, merges: Merges) -> Summary:
    names = {colour: _counts_under(name, merges) for colour, name in game.names.items()}
    return Summary(game.rules, game.colours, names, *structs.astuple(game)[3:])


def _totals(games: Iterable[Summary], merges: Merges) -> dict[_Key, Player]:
    players: dict[_Key, Player] = {}
    for game in (_with_merges(game, merges) for game in games):
        called, results = labels(game), dict[_Key, bool]()
        for colour, key in _rows(game).items():
            player = players.setdefault(key, Player(is_named=colour in game.names))
            player.name, player.colour, player.label = seat_name(game, colour), colour, called[colour]
            player.rolls = [total + count for total, count in zip(player.rolls, game.rolls[colour], strict=True)]
            # One row may have several seats: partners, or the computer.
            results[key] = colour in game.winners or results.get(key, False)
        for key, won in results.items():
            players[key].games += bool(game.winners)
            players[key].wins += won
    return players


def totals(games: Iterable[Summary], merges: Merges) -> list[Player]:
    """Of games given oldest first, so that the latest spelling of a name is the one shown."""
    players = _totals(games, merges).values()
    return sorted(players, key=lambda player: (-player.wins, player.games, player.name is None))


def wins_by_seat(game: Summary, games: Iterable[Summary], merges: Merges) -> dict[str, int]:
    """How many of `games` each player of `game` has won."""
    players, rows = _totals(games, merges), _rows(_with_merges(game, merges))
    return {colour: players[key].wins for colour, key in rows.items() if key in players}
