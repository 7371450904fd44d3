"""A game in a few figures for each player."""

from msgspec import Struct

from companion.games import players
from companion.games.match import Match
from companion.games.record import summary
from companion.rules.dice import FACES


class Line(Struct, frozen=True):
    colour: str
    label: str
    # Marbles that this player sent back, and that this player lost.
    captures: int
    lost: int
    # Each of two dice counts as a roll.
    rolls: int
    sixes: int
    # In all games, this one too. None if it is not in the totals.
    wins: int | None


def recap(match: Match, wins: dict[str, int]) -> list[Line]:
    """`wins` is by seat."""
    rolls, labels = summary(match).rolls, players.labels(match.setup)
    captures = [(past.before.roller, past.move.captures) for past in match.past if past.move and past.move.captures]
    return [
        Line(
            colour,
            labels[colour],
            captures=sum(roller == colour for roller, _ in captures),
            lost=sum(victim == colour for _, victim in captures),
            rolls=sum(rolls[colour]),
            sixes=rolls[colour][FACES.index(6)],
            wins=wins.get(colour),
        )
        for colour in match.setup.colours
    ]
