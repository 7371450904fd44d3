"""Which colours each filled hole may hold, from the order in which holes were emptied and filled.

A marble that is set down is one of those lifted since they were last all down. That misses a swap so fast that the
hole never reads empty, so this is evidence for `explain.py` to weigh, and never the last word.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

Shades = frozenset[str]
# Stands for every colour.
ANY: Shades = frozenset({"any"})


@dataclass(frozen=True)
class Colours:
    # A hole that is not listed, or has no colours, is taken on trust.
    held: Mapping[str, Shades] = field(default_factory=dict)
    # The table will not believe these holes' colours until they have been emptied.
    unproven: frozenset[str] = frozenset()
    # Since every marble was last down: the colours lifted, the holes filled, and how many marbles are still up.
    hand: Shades = frozenset()
    refilled: frozenset[str] = frozenset()
    aloft: int = 0

    @staticmethod
    def known(places: Mapping[str, str], unproven: frozenset[str] = frozenset()) -> "Colours":
        return Colours({hole: frozenset({colour}) for hole, colour in places.items()}, unproven)

    def after(self, emptied: Collection[str], filled: Collection[str]) -> "Colours":
        held, hand = dict(self.held), self.hand
        for hole in emptied:
            hand = hand.union(held.pop(hole, ()), ANY if hole in self.unproven else ())
        refilled = self.refilled.difference(emptied).union(filled)
        # Each sensor samples on its own beat, so a marble can be seen to land before it is seen to leave.
        held |= dict.fromkeys(refilled if self.aloft < 0 else filled, hand)
        unproven, aloft = self.unproven.difference(emptied), self.aloft + len(emptied) - len(filled)
        return Colours(held, unproven, hand, refilled, aloft) if aloft else Colours(held, unproven)

    def suspecting(self, holes: Iterable[str]) -> "Colours":
        return replace(self, unproven=self.unproven.union(holes))

    def trusting(self, holes: Collection[str]) -> "Colours":
        held = {hole: shades for hole, shades in self.held.items() if hole not in holes}
        return replace(self, held=held, unproven=self.unproven.difference(holes))

    def only(self, hole: str, colours: Collection[str | None]) -> bool:
        """Whether no other colour can have gone into the hole."""
        return all(colour in colours for colour in self.held.get(hole, ()))

    def may_hold(self, hole: str, colour: str) -> bool:
        """Whether there is evidence that the colour went into the hole."""
        return not self.held.get(hole, frozenset()).isdisjoint((colour, *ANY))

    def in_doubt(self, places: Mapping[str, str]) -> tuple[frozenset[str], frozenset[str]]:
        """Of the holes in `places`, those that seem to hold another colour, and those that merely could."""
        others = {hole for hole, colour in places.items() if (shades := self.held.get(hole)) and shades != {colour}}
        mixed = {hole for hole in others - self.unproven if self.may_hold(hole, places[hole])}
        return self.unproven.intersection(places) | (others - mixed), frozenset(mixed)
