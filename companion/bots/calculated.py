"""The expert at the games that its net never learnt. It has no weights: it works out the rolls that each side needs.

A marble needs its `costs`, and more for the chance of being captured and for standing in its own side's way. The best
move starts the way of playing the whole throw that leaves us furthest ahead, above all of whoever leads.
"""

from collections.abc import Sequence
from functools import partial
from math import exp, expm1, inf, log, sqrt
from typing import NamedTuple

from companion.bots.costs import costs
from companion.bots.own_rolls import OwnRolls
from companion.bots.partners import side
from companion.bots.reach import reach
from companion.bots.spots import seen_from, spots_in, start_spot
from companion.bots.throws import whole_throws
from companion.rules import Game, Move
from companion.rules.position import marble_masks

# How many of its own rolls it looks ahead. With two dice, planning the throw in hand is enough.
ROLLS_AHEAD = 2
# bench/tuning.py found these numbers, and those of `costs`.
# How much of a threat counts, from a hunter who rolls before the prey can, or after; with this throw, or the next.
NOW_BEFORE = 0.87
NOW_AFTER = 0.7
NEXT_BEFORE = 0.68
NEXT_AFTER = 0.31
# Ground won early is often lost again, the more so the more rivals there are to a hole.
UNSEEN = 2.58
# In rolls: what a marble that is sure to be blocked loses, what one in base saves on its `costs`, and rolling next.
BLOCKED = 3.96
SAFE_IN_BASE = 0.61
ROLLING = 0.84
# How far behind the leader a rival still matters, for each square root of the rolls to go.
LUCK = 1.37


class _Marbles(NamedTuple):
    """One colour's marbles, taken alone."""

    # The spots where they can be captured, and the rolls that each would lose by it.
    stakes: list[tuple[int, float]]
    # The `Reach` of each. Those in base share one way out, so they count as one.
    reaches: list[tuple[Sequence[float], Sequence[float]]]


def best(game: Game) -> Move:
    judge = Judge(game)
    moves, _ = max(whole_throws(game), key=lambda way: judge.lead(way[1]))
    return moves[0]


class Judge:
    """Weighs the outcomes of one throw. They differ by a marble or two, so it remembers what it has worked out."""

    def __init__(self, game: Game) -> None:
        self._board, self._rules = board, rules = game.referee.board, game.referee.rules
        colours, ours = game.position.colours, side(game, game.moves[0].colour)
        # Each seat in play, and the first seat of its side.
        self._sides = {board.seat_of[c]: min(board.seat_of[mate] for mate in side(game, c)) for c in colours}
        self._us = self._sides[board.seat_of[ours[0]]]
        self._each = game.position.marbles_each
        rivals = len(colours) - len(ours)
        self._unseen = UNSEEN * rivals / board.size
        self._costs = [costs(board, rules, rivals, ahead, self._each - 1 - ahead) for ahead in range(self._each)]
        self._reach, self._views, self._start = reach(board, rules), seen_from(board), start_spot(board)
        self._own_rolls = {
            seat: OwnRolls(board, rules, board.colours[seat], self._each, partial(self._rolls, seat))
            for seat in {board.seat_of[move.colour] for move in game.moves if rules.dice == 1}
        }
        self._known_rolls: dict[tuple[int, int], float] = {}
        self._known_marbles: dict[tuple[int, int], _Marbles] = {}
        self._known_threats: dict[tuple[int, int, int, int, bool], tuple[float, list[float]]] = {}

    def lead(self, game: Game) -> float:
        """By how many rolls our side is ahead."""
        if game.turn is None:
            # In a last round, a move can end the game for another side.
            return inf if self._board.colours[self._us] in game.winners else -inf
        masks = marble_masks(game.position)
        needs = self._needs(masks, self._board.seat_of[game.turn])
        luck = LUCK * sqrt(max(0, min(needs.values())) + 3)
        ours = needs.pop(self._us)
        for seat, own in self._own_rolls.items():
            ours += own.cost_after(masks[seat], ROLLS_AHEAD) - own.cost_after(masks[seat], 0)
        least = min(needs.values())
        return (least - luck * log(sum([exp((least - rolls) / luck) for rolls in needs.values()]))) - ours

    def _needs(self, masks: tuple[int, ...], roller: int) -> dict[int, float]:
        """The rolls that each side still needs."""
        needs = dict.fromkeys(self._sides.values(), 0.0)
        needs[self._sides[roller]] = -ROLLING
        order = [(seat, masks[seat]) for seat in sorted(self._sides, key=lambda seat: seat < roller)]
        known = self._known_threats
        for place, (prey, mask) in enumerate(order):
            rolls, stakes = self._rolls(prey, mask), self._marbles(prey, mask).stakes
            if stakes:
                threats = []
                for other, (hunter, theirs) in enumerate(order):
                    if (pair := (prey, mask, hunter, theirs, other < place)) not in known:
                        known[pair] = self._threats(*pair)
                    blocked, some = known[pair]
                    rolls += blocked
                    threats.append(some)
                for (_, stake), threat in zip(stakes, map(sum, zip(*threats, strict=True)), strict=True):
                    rolls -= stake * expm1(-threat - self._unseen)
            needs[self._sides[prey]] += rolls
        return needs

    def _threats(self, prey: int, mask: int, hunter: int, theirs: int, is_before: bool) -> tuple[float, list[float]]:
        """What one seat's marbles do to another's, or to their own: rolls lost by blocking, and the threat to each."""
        view, (hunters_out, reaches) = self._views[hunter - prey], self._marbles(hunter, theirs)
        seen = [view[spot] for spot, _ in self._marbles(prey, mask).stakes]
        if self._sides[hunter] != self._sides[prey]:
            now, later = (NOW_BEFORE, NEXT_BEFORE) if is_before else (NOW_AFTER, NEXT_AFTER)
            return 0, [sum([now * first[spot] + later * second[spot] for first, second in reaches]) for spot in seen]
        may_jump = self._rules.jump_own if hunter == prey else self._rules.jump_partner
        behind = [] if may_jump else reaches[: len(hunters_out)]
        return BLOCKED * sum([first[spot] for spot in seen for first, _ in behind]), [0] * len(seen)

    def _marbles(self, seat: int, mask: int) -> _Marbles:
        if (seat, mask) not in self._known_marbles:
            spots = self._in_order(seat, mask)
            exposed = [(spot, cost) for spot, cost in zip(spots, self._costs, strict=True) if spot >= self._start]
            stakes = [(spot, cost[0] - SAFE_IN_BASE - cost[spot]) for spot, cost in exposed]
            origins = [spot for spot, _ in exposed] + [0] * (0 in spots)
            self._known_marbles[seat, mask] = _Marbles(stakes, [self._reach[origin] for origin in origins])
        return self._known_marbles[seat, mask]

    def _rolls(self, seat: int, mask: int) -> float:
        """What one colour's marbles cost, with nobody near them."""
        if (seat, mask) not in self._known_rolls:
            spots = self._in_order(seat, mask)
            rolls = sum([cost[spot] for cost, spot in zip(self._costs, spots, strict=True)])
            self._known_rolls[seat, mask] = rolls - SAFE_IN_BASE * spots.count(0)
        return self._known_rolls[seat, mask]

    def _in_order(self, seat: int, mask: int) -> list[int]:
        """Every marble's spot, in the order in which they are likely to get home."""
        spots, start = spots_in(mask, self._views[seat]), self._start
        out = sorted([spot for spot in spots if spot >= start], key=self._costs[0].__getitem__)
        return [spot for spot in spots if spot < start] + out + [0] * (self._each - len(spots))
