"""What a family may agree in the course of a game, over and above its rules."""

from msgspec import Struct

# Each place, the first first, with the colours that share it.
Places = tuple[tuple[str, ...], ...]


class Agreed(Struct, frozen=True):
    # These colours leave base on any roll.
    helped: frozenset[str] = frozenset()
    # The sides that have finished, while the rest play on for places.
    places: Places = ()
    # The game ends when the turn comes round to this seat again.
    last_round: str | None = None

    def is_placed(self, colour: str) -> bool:
        return any(colour in side for side in self.places)
