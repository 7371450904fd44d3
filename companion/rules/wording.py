"""How a sentence names players, marbles and holes."""

from collections.abc import Sequence

from companion.boards.board import Board
from companion.boards.words import at, place
from companion.parsing.words import listed, sentence
from companion.rules.position import Move, Position, unreachable


class Wording:
    """By colour and hole, for programs, records and `wahoo moves`. The table has its own, for people."""

    its, it_has = "its", "it has"

    def sentence(self, clause: str) -> str:
        return sentence(clause)

    def who(self, colour: str) -> str:
        return colour

    def whose(self, colour: str) -> str:
        return f"{self.who(colour)}'s"

    def marble(self, position: Position, colour: str, hole: str, whose: str | None = None) -> str:
        return f"{whose or self.whose(colour)} marble {at(hole)}"

    def no_marble_of(self, colours: Sequence[str]) -> str:
        return f"no {listed(colours)} marble"

    def at(self, board: Board, hole: str) -> str:
        return at(hole)

    def there(self, hole: str) -> str:
        """For a hole that somebody has just pointed at."""
        return at(hole)

    def corners(self, some: Sequence[str], every: Sequence[str]) -> str:
        return listed(some)

    def goes_elsewhere(self, position: Position, takes: str, moves: Sequence[Move], wrong: str) -> str:
        """Where one marble's `moves` go, since that is not the `wrong` hole. `takes` is like "a 3 takes"."""
        targets = listed(place(move.target) for move in moves)
        return f"{takes} {moves[0].colour}'s marble from {place(moves[0].origin)} to {targets}, not {place(wrong)}"

    def unreachable(self, board: Board, colour: str, hole: str) -> str | None:
        return unreachable(board, colour, hole)


NOTATION = Wording()
