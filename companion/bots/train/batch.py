"""The inputs of `companion.bots.inputs`, for many positions at once. Arrays run by position, then by seat."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.bots.inputs import (
    FIRST_EXPOSED,
    HOME_BITS,
    HOME_ROWS,
    MARBLES,
    MEASURES,
    PARTNER,
    SEATS,
    SPOTS,
    TRAIT_ROWS,
    spot_blocks,
    traits,
)
from companion.bots.spots import seen_from
from companion.bots.survey import survey
from companion.rules import Game, Referee
from companion.rules.position import marble_masks

Array = NDArray[Any]

_SEAT = np.arange(SEATS)
# _AROUND[seat, n] is the seat n places clockwise, and _OFFSET[a, b] how many places b is from a.
_AROUND = (_SEAT[:, None] + _SEAT) % SEATS
_OFFSET = (_SEAT - _SEAT[:, None]) % SEATS


class Batch(NamedTuple):
    rows: Array
    # Measures and traits, which feed the rows before HOME_ROWS.
    amounts: Array
    playing: Array
    teams: Array

    def take(self, chosen: Array) -> "Batch":
        return Batch(*(array[chosen] for array in self))


class Describer:
    """Holds the surveys of a list of settings, padded to the larger board."""

    def __init__(self, referees: Sequence[Referee]) -> None:
        self._blocks = np.array([spot_blocks(referee) for referee in referees])
        self._traits = np.array([traits(referee.rules) for referee in referees], np.float32)
        self._turned = np.zeros((len(referees), SEATS, SPOTS), np.intp)
        self._worth = np.zeros((len(referees), SPOTS), np.float32)
        # By setting, offset, the prey's spot and the hunter's. Now and soon make one complex number, to halve look-ups.
        self._threat = np.zeros((len(referees), SEATS, SPOTS, SPOTS), np.complex64)
        for n, referee in enumerate(referees):
            worth, now, soon = map(np.array, survey(referee.board, referee.rules))
            spots, turned = len(worth), np.array(seen_from(referee.board))
            self._turned[n, :, :spots], self._worth[n, :spots] = turned, worth
            self._threat[n, :, :spots, :spots] = 4 * worth[:, None] * (now + 1j * soon).T[turned]

    def describe(self, settings: Array, games: Sequence[Game]) -> Batch:
        """`settings` says which of the referees each game has. A finished game gets inputs that mean nothing."""
        count, seats = len(games), games[0].referee.board.seat_of
        masks = np.array([marble_masks(game.position) for game in games], np.int64)
        roller = np.array([seats[game.turn] if game.turn else 0 for game in games])
        teams = np.array([game.referee.teams for game in games])
        seatings: dict[tuple[str, ...], int] = {}
        seating = [seatings.setdefault(game.position.colours, len(seatings)) for game in games]
        playing = np.array([[colour in colours for colour in seats] for colours in seatings])[seating]

        setting = settings[:, None, None]
        spots = self._turned[setting, _SEAT[:, None], _bit_numbers(masks)]
        home = masks & HOME_BITS
        progress = self._worth[setting, spots].sum(2) / MARBLES
        in_base, at_home = 1 - np.bitwise_count(masks) / MARBLES, np.bitwise_count(home) / MARBLES
        standing = np.stack([playing, roller[:, None] == _SEAT, 2 * progress, 2 * progress**2, in_base, at_home], 2)
        threats = self._threats(settings, spots, playing).view(np.float32).reshape(count, SEATS, SEATS, 2)

        measures = np.zeros((count, SEATS, PARTNER + 1, MEASURES), np.float32)
        measures[:, :, :SEATS, :-4] = (standing * playing[:, :, None]).astype(np.float32)[:, _AROUND]
        measures[:, :, :SEATS, -4:-2] = threats[:, _SEAT[:, None], _AROUND]
        measures[:, :, :SEATS, -2:] = threats[:, _AROUND, _SEAT[:, None]]
        measures[teams, :, PARTNER] = measures[teams, :, SEATS // 2]
        measures[teams, :, SEATS // 2] = 0
        amounts = np.empty((count, SEATS, HOME_ROWS), np.float32)
        amounts[:, :, :TRAIT_ROWS] = measures.reshape(count, SEATS, -1)
        amounts[:, :, TRAIT_ROWS:] = self._traits[settings, None]

        blocks = [spots + first[:, None, None] for first in self._blocks[settings].T]
        return Batch(np.concatenate([*blocks, HOME_ROWS + home[:, :, None]], 2), amounts, playing, teams)

    def _threats(self, settings: Array, spots: Array, playing: Array) -> Array:
        """By position, prey and hunter."""
        # Base marbles come last. All but the first of them, and empty seats, hunt from home: that is, not at all.
        idle = np.repeat(~playing[:, :, None], MARBLES, 2)
        idle[:, :, 1:] |= spots[:, :, :-1] == 0
        origins = np.where(idle, FIRST_EXPOSED - 1, spots)
        tables = (settings[:, None, None] * SEATS + _OFFSET) * SPOTS * SPOTS
        total = np.zeros(tables.shape, np.complex64)
        for prey in range(MARBLES):
            lines = tables + spots[:, :, None, prey] * SPOTS
            for hunter in range(MARBLES):
                total += self._threat.take(lines + origins[:, None, :, hunter])
        return total


def _bit_numbers(masks: Array) -> Array:
    """Each mask's set bits, counted from 1, then a 0 for each marble in base."""
    numbers = []
    for _ in range(MARBLES):
        lowest = masks & -masks
        numbers.append(np.frexp(lowest)[1])
        masks = masks ^ lowest
    return np.stack(numbers, 2)
