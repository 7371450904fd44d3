"""Who the players are: what each seat is called, when two names are one person, and everyone's totals."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct, field

from companion.games.entries import Started
from companion.games.record import Summary

Seating = Started | Summary
# Keyboards offer these for an apostrophe, though Unicode does not class them as punctuation.
_APOSTROPHES = re.compile("[`\u00b4\u02b9-\u02bf]")
_EMOJI_STYLES = "\ufe0e\ufe0f"
# What tells one row of the totals from another: a name, a level of the computer, a colour.
_Key = tuple[str | None, str | None, str | None]


def name_key(name: str) -> str:
    """The same for a name however a phone capitalises, spaces or punctuates it."""
    folded = unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", name)).casefold()
    kept = (c for c in folded if not (unicodedata.category(c).startswith(("P", "Z", "Cf")) or c in _EMOJI_STYLES))
    return "".join(kept) or folded


def partners(game: Seating) -> list[tuple[str, ...]]:
    half = len(game.colours) // 2
    if isinstance(game.teams, tuple):
        return list(game.teams)
    teams = game.has_partners if isinstance(game, Summary) else game.teams
    return [game.colours[seat::half] for seat in range(half)] if teams else []


def sides(game: Seating) -> list[tuple[str, ...]]:
    return partners(game) or [(colour,) for colour in game.colours]


def _keys(game: Seating) -> dict[str, str]:
    return {colour: name_key(name) for colour, name in game.names.items()}


def _namesakes(game: Seating) -> set[str]:
    """The seats whose name an opponent has too."""
    keys = _keys(game)
    return {
        colour
        for side in sides(game)
        for colour in side
        if any(key == keys.get(colour) for other, key in keys.items() if other not in side)
    }


def _name(game: Seating, colour: str) -> str | None:
    return game.names.get(colour) or (f"Computer ({game.bots[colour]})" if colour in game.bots else None)


def labels(game: Seating) -> dict[str, str]:
    """What every page calls each seat."""
    named = {colour: _name(game, colour) or colour.capitalize() for colour in game.colours}
    return named | {colour: f"{named[colour]} ({colour})" for colour in _namesakes(game)}


def reseated(
    colours: frozenset[str], names: frozenset[str], old: Started, new: Started
) -> tuple[frozenset[str], frozenset[str]]:
    """The chosen colours of one game, as those of the same players in the next.

    `names` has the `name_key` of each chosen player, and so remembers one who sits a game out. A seat with no name
    hands its choice to any newcomer who takes it.
    """
    was, now = _keys(old), _keys(new)
    names = names.difference(was.values()).union(was[colour] for colour in colours if colour in was)
    stayed = {colour for colour in was if was[colour] == now.get(colour)}
    nameless = {colour for colour in colours if colour not in was and now.get(colour) not in was.values()}
    arrived = {colour for colour in now if colour not in stayed and now[colour] in names}
    return (colours & stayed | nameless | arrived).difference(new.bots), names


class Player(Struct):
    """A name, or a colour that was played with no name. `games` counts only finished ones."""

    name: str | None = None
    colour: str = ""
    label: str = ""
    games: int = 0
    wins: int = 0
    rolls: list[int] = field(default_factory=lambda: [0] * 6)


def totals(games: Iterable[Summary]) -> list[Player]:
    """Of games given oldest first, so that the latest spelling of a name is the one shown."""
    players: dict[_Key, Player] = {}
    for game in games:
        keys, namesakes, called = _keys(game), _namesakes(game), labels(game)
        results: dict[_Key, bool] = {}
        for colour in game.colours:
            name = _name(game, colour)
            level = None if colour in keys else game.bots.get(colour)
            key = keys.get(colour), level, colour if name is None or colour in namesakes else None
            player = players.setdefault(key, Player())
            player.name, player.colour, player.label = name, colour, called[colour]
            player.rolls = [total + count for total, count in zip(player.rolls, game.rolls[colour], strict=True)]
            # One row may have several seats: partners, or the computer.
            results[key] = colour in game.winners or results.get(key, False)
        for key, won in results.items():
            players[key].games += bool(game.winners)
            players[key].wins += won
    return sorted(players.values(), key=lambda player: (-player.wins, player.games, player.name is None))
