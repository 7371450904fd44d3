"""What each hole is worth, and which holes a marble there threatens, for a lone marble under one rule set.

It is all read off the engine's route table, which is how the players follow house rules that they have never met.
Holes are numbered as *spots*, from their owner's side, so that one survey serves every colour.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from companion.boards.board import BASE, CENTRE, HOME, MARBLES
from companion.rules import Board, Position, RuleSet
from companion.rules.dice import FACES
from companion.rules.position import marble_masks
from companion.rules.routes import route_table

# Spot 0 is base and 1 to 4 are home. The track follows from the start hole, and the centre is last.
FIRST_EXPOSED = MARBLES + 1
# How much a threat counts for each turn that it has to wait.
PATIENCE = 0.7
# Each step up the home row makes room for the next marble.
DEPTH_WORTH = 0.02

# For each spot and then each face, the spots that the roll can lead to. Spots nearest to home come first.
Steps = dict[int, list[list[int]]]


class Survey(NamedTuple):
    # The share of the journey's rolls that a marble on each spot has behind it: 0 in base, 1 on reaching home.
    worth: Sequence[float]
    # now[a][b]: the chance that a marble on spot a can land on spot b this turn. `soon` adds later turns, faded.
    now: Sequence[Sequence[float]]
    soon: Sequence[Sequence[float]]


@lru_cache(maxsize=8)
def seen_from(board: Board) -> tuple[tuple[int, ...], ...]:
    """For each number of seats further clockwise, what the player there calls each of our spots."""
    size, seats = board.size, len(board.colours)
    tracks = ((FIRST_EXPOSED + (n - seat * size // seats) % size for n in range(size)) for seat in range(seats))
    return tuple((*range(FIRST_EXPOSED), *track, FIRST_EXPOSED + size) for track in tracks)


def spot(board: Board, colour: str, hole: str) -> int:
    return seen_from(board)[board.seat_of[colour]][board.bit_of[hole].bit_length()]


def spots_out(position: Position) -> dict[int, list[int]]:
    """For each seat in play, the spots of the marbles that have left base."""
    board = position.board
    views = seen_from(board)
    out: dict[int, list[int]] = {}
    for colour in position.colours:
        seat = board.seat_of[colour]
        mask, view = marble_masks(position)[seat], views[seat]
        out[seat] = spots = []
        while mask:
            top = mask.bit_length()
            spots.append(view[top])
            mask ^= 1 << top - 1
    return out


@lru_cache(maxsize=8)
def survey(board: Board, rules: RuleSet) -> Survey:
    colour = board.colours[0]
    table = {face: route_table(board, rules, colour, face) for face in FACES}
    steps = {
        spot(board, colour, hole): [
            [spot(board, colour, way.move.target) for way in table[face][board.bit_of[hole]]] for face in FACES
        ]
        for hole in (*reversed(board.path(colour)[: -len(HOME)]), CENTRE, BASE)
    }
    spots = len(board.bit_of)
    return Survey(_worth(steps, spots), _reach(steps, spots, rules, 0), _reach(steps, spots, rules, PATIENCE))


def _worth(steps: Steps, spots: int) -> Sequence[float]:
    rolls_left = [0 if 0 < n < FIRST_EXPOSED else inf for n in range(spots)]
    # Marbles only go forward, so one sweep back from home settles the track, and a second adds the centre.
    for origin, by_face in [*steps.items()] * 2:
        best = [min(rolls_left[target] for target in targets) for targets in by_face if targets]
        rolls_left[origin] = (len(FACES) + sum(best)) / len(best)
    worth = [max(0, 1 - left / rolls_left[0]) for left in rolls_left]
    for depth in range(1, FIRST_EXPOSED):
        worth[depth] += DEPTH_WORTH * (depth - 1)
    return array("f", worth)


def _reach(steps: Steps, spots: int, rules: RuleSet, patience: float) -> Sequence[Sequence[float]]:
    reach = [array("f", [0] * spots)] * spots
    for origin, by_face in [*steps.items()] * 2:
        rows, waiting = [], 0.0
        for face, targets in zip(FACES, by_face, strict=True):
            again = face in rules.bonus_rolls and (targets or rules.bonus_without_move)
            fade = 1 if again else patience
            if not targets:
                waiting += fade
                continue
            onward = map(max, *(reach[target] for target in targets)) if targets[1:] else reach[targets[0]]
            row = [fade * chance for chance in onward]
            for target in targets:
                row[target] = 1 if target >= FIRST_EXPOSED else 0
            rows.append(row)
        tries = len(FACES) - waiting
        reach[origin] = array("f", [sum(column) / tries for column in zip(*rows, strict=True)])
    return reach
