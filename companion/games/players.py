"""Who the players are: what each seat is called, and who is the same from one game to the next."""

import re
import unicodedata
from functools import lru_cache

from companion.games.entries import Started
from companion.games.record import Summary

Seating = Started | Summary
# Keyboards offer these for an apostrophe, though Unicode does not class them as punctuation.
_APOSTROPHES = re.compile("[`\u00b4\u02b9-\u02bf]")
_EMOJI_STYLES = "\ufe0e\ufe0f"


@lru_cache(maxsize=256)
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


def name_keys(game: Seating) -> dict[str, str]:
    return {colour: name_key(name) for colour, name in game.names.items()}


def namesakes(game: Seating) -> set[str]:
    """The seats whose name an opponent has too."""
    keys = name_keys(game)
    return {
        colour
        for side in sides(game)
        for colour in side
        if any(key == keys.get(colour) for other, key in keys.items() if other not in side)
    }


def seat_name(game: Seating, colour: str) -> str | None:
    return game.names.get(colour) or (f"Computer ({game.bots[colour]})" if colour in game.bots else None)


def labels(game: Seating) -> dict[str, str]:
    """What every page calls each seat."""
    named = {colour: seat_name(game, colour) or colour.capitalize() for colour in game.colours}
    return named | {colour: f"{named[colour]} ({colour})" for colour in namesakes(game)}


def called(game: Seating) -> dict[str, str]:
    """The labels of the seats that have a name."""
    return {colour: label for colour, label in labels(game).items() if colour in game.names} if game.names else {}


def reseated(
    colours: frozenset[str], names: frozenset[str], old: Started, new: Started
) -> tuple[frozenset[str], frozenset[str]]:
    """The chosen colours of one game, as those of the same players in the next.

    `names` has the `name_key` of each chosen player, and so remembers one who sits a game out. A seat with no name
    hands its choice to any newcomer who takes it.
    """
    was, now = name_keys(old), name_keys(new)
    names = names.difference(was.values()).union(was[colour] for colour in colours if colour in was)
    stayed = {colour for colour in was if was[colour] == now.get(colour)}
    nameless = {colour for colour in colours if colour not in was and now.get(colour) not in was.values()}
    arrived = {colour for colour in now if colour not in stayed and now[colour] in names}
    return (colours & stayed | nameless | arrived).difference(new.bots), names


def changed_hands(old: Started, new: Started) -> list[str]:
    """The seats that somebody has left, or that somebody else now has. One that was empty had no holder to lose."""

    def holder(setup: Started, colour: str) -> object:
        return colour in setup.colours and (name_keys(setup).get(colour), colour in setup.bots)

    return [colour for colour in old.colours if holder(old, colour) != holder(new, colour)]
