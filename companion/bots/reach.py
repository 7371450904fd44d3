"""Where a lone marble may land: with its player's next throw, and with the one after."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.bots.journey import steps, targets
from companion.rules import Board, RuleSet
from companion.rules.dice import Roll, every_roll, faces_of, plays_each_die, ways_to_count


class Reach:
    """Each answer is a chance for every spot, worked out when it is first asked for."""

    def __init__(self, board: Board, rules: RuleSet) -> None:
        self._rules, self._spots, self._steps = rules, len(board.bit_of), steps(board, rules)
        rolls = every_roll(rules)
        alike = Counter(roll if isinstance(roll, int) else (min(roll), max(roll)) for roll in rolls)
        self._chances: dict[Roll, float] = {roll: count / len(rolls) for roll, count in alike.items()}
        counts = {count for roll in alike for group in ways_to_count(rules, roll, ()) for count in group}
        self._targets = {count: targets(board, rules, count) for count in counts}
        self._now: dict[int, dict[int, float]] = {}
        self._rows: dict[int, tuple[Sequence[float], Sequence[float]]] = {}

    def __getitem__(self, origin: int) -> tuple[Sequence[float], Sequence[float]]:
        """Now, and next."""
        if origin not in self._rows:
            now, after = array("f", [0]) * self._spots, array("f", [0]) * self._spots
            for spot, chance in self._at_once(origin).items():
                now[spot] = chance
            rolls = sum(step.weight for step in self._steps[origin])
            for weight, _, reached in self._steps[origin]:
                for stop in reached or (origin,):
                    for spot, chance in self._at_once(stop).items():
                        after[spot] += chance * weight / rolls / (len(reached) or 1)
            self._rows[origin] = now, after
        return self._rows[origin]

    def _at_once(self, origin: int) -> dict[int, float]:
        if origin not in self._now:
            chances: dict[int, float] = {}
            for roll, chance in self._chances.items():
                for spot in set(self._landings(origin, roll)):
                    chances[spot] = chances.get(spot, 0) + chance
            self._now[origin] = chances
        return self._now[origin]

    def _landings(self, origin: int, roll: Roll) -> Iterator[int]:
        for group in ways_to_count(self._rules, roll, ()):
            if reached := [spot for count in group for spot in self._targets[count][origin]]:
                yield from reached
                break
        if plays_each_die(self._rules):
            for first, second in (faces_of(roll), faces_of(roll)[::-1]):
                for stop in self._targets[first][origin]:
                    yield from self._targets[second][stop]


@lru_cache(maxsize=4)
def reach(board: Board, rules: RuleSet) -> Reach:
    return Reach(board, rules)
