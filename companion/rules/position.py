"""Where the marbles are, and what a move does to that."""

from functools import cache

from msgspec import Struct

from companion.boards.board import BASE, CENTRE, HOME, MARBLES, Board, physical
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, quoted
from companion.rules.errors import IllegalError


class Move(Struct, frozen=True, gc=False):
    """One marble's move. `route` is every hole that it crosses, then `target`."""

    colour: str
    origin: str
    target: str
    route: tuple[str, ...]
    captures: str | None = None


class Position(Struct, frozen=True, gc=False):
    """The marbles of the colours in play. Get one from `parse_position` or a `Game`; `str` writes it out."""

    board: Board
    colours: tuple[str, ...]
    # For each seat of the board, the bits of the holes that its marbles fill. The rest are in base.
    _masks: tuple[int, ...]

    def marbles(self, colour: str) -> tuple[str, ...]:
        """The colour's four holes: base, centre, track, home."""
        if colour not in self.colours:
            raise InvalidError(f"{quoted(colour)} is not in this game: {listed(self.colours, 'and')} are.")
        mask = self._masks[self.board.seat_of[colour]]
        out = [hole for hole, bit in self.board.bit_of.items() if mask & bit]
        out.sort(key=lambda hole: (hole != CENTRE, hole in HOME))
        return (*[BASE] * (MARBLES - len(out)), *out)

    def after(self, move: Move) -> "Position":
        """The position once a legal move is made. It refuses one that was for marbles which lie otherwise."""
        own = self.marbles(move.colour)
        if move.origin not in own or move.target in own or move.target not in self.board.bit_of:
            raise IllegalError(f"{move.colour.capitalize()} cannot move from {move.origin} to {move.target} here.")
        if move.captures != (there := None if move.target in HOME else occupant(self, move.target)):
            raise IllegalError(f"That move captures {there or 'nobody'} here, not {move.captures or 'nobody'}.")
        return with_move(self, move)

    def __str__(self) -> str:
        return " ".join(f"{colour}:{','.join(self.marbles(colour))}" for colour in self.colours)


def with_move(position: Position, move: Move) -> Position:
    """`Position.after`, unchecked and so quicker."""
    board = position.board
    bits = board.bit_of
    masks = [*position._masks]
    masks[board.seat_of[move.colour]] ^= bits[move.origin] | bits[move.target]
    if move.captures:
        masks[board.seat_of[move.captures]] ^= bits[move.target]
    return Position(board, position.colours, tuple(masks))


def landing(move: Move) -> str:
    """The physical hole that a move ends in."""
    return physical(move.colour, move.target)[0]


def progress(position: Position, colour: str) -> list[float]:
    """How far each of a colour's marbles has come, from 0 in base to 1 in home, the furthest first."""
    shares = _shares_of_the_way(position.board, colour)
    return sorted((shares[hole] for hole in position.marbles(colour)), reverse=True)


@cache
def _shares_of_the_way(board: Board, colour: str) -> dict[str, float]:
    path = board.path(colour)
    steps = {hole: board.size if hole in HOME else n for n, hole in enumerate(path)}
    # The centre counts as one step short of the last corner.
    steps |= {BASE: -1, CENTRE: path.index(board.corners(colour)[-1]) - 1}
    return {hole: round((n + 1) / (board.size + 1), 3) for hole, n in steps.items()}


def marble_masks(position: Position) -> tuple[int, ...]:
    """For each seat of the board, the sum of `Board.bit_of` over the holes that its marbles fill."""
    return position._masks


def occupant(position: Position, hole: str) -> str | None:
    """Whose marble is on a track hole or in the centre."""
    bit = position.board.bit_of[hole]
    masks = position._masks
    for mask in masks:
        if mask & bit:
            return position.board.colours[masks.index(mask)]
    return None
