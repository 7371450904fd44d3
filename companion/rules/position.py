"""Where the marbles are, and what a move does to that."""

from collections.abc import Collection
from functools import lru_cache
from math import floor

from msgspec import Struct

from companion.boards.board import BASE, CENTRE, Board, is_home, physical_hole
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
    # Fewer than the board has room for, in a short game.
    marbles_each: int = 4

    def marbles(self, colour: str) -> tuple[str, ...]:
        """The colour's holes: base, centre, track, home."""
        if colour not in self.colours:
            raise InvalidError(f"{quoted(colour)} is not in this game: {listed(self.colours, 'and')} are.")
        mask = self._masks[self.board.seat_of[colour]]
        out = [hole for hole, bit in self.board.bit_of.items() if mask & bit]
        out.sort(key=lambda hole: (hole != CENTRE, is_home(hole)))
        return (*[BASE] * (self.marbles_each - len(out)), *out)

    def after(self, move: Move) -> "Position":
        """The position once a legal move is made. It refuses one that was for marbles which lie otherwise."""
        own = self.marbles(move.colour)
        is_free = move.target not in own or (move.target == BASE and move.origin != BASE)
        if move.origin not in own or not is_free or move.target not in self.board.bit_of:
            raise IllegalError(f"{move.colour.capitalize()} cannot move from {move.origin} to {move.target} here.")
        if move.captures != (there := None if is_home(move.target) else occupant(self, move.target)):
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
    return Position(board, position.colours, tuple(masks), position.marbles_each)


def with_colours(position: Position, colours: tuple[str, ...], finished: Collection[str] = ()) -> Position:
    """Only these colours' marbles. One that was not in play has all of its own in base, or if `finished` in home."""
    board = position.board
    in_home = sum(board.bit_of[hole] for hole in board.home[-position.marbles_each :])
    masks = dict.fromkeys(finished, in_home) | {c: position._masks[board.seat_of[c]] for c in position.colours}
    kept = tuple(masks.get(colour, 0) if colour in colours else 0 for colour in board.colours)
    return Position(board, colours, kept, position.marbles_each)


def landing(move: Move) -> str:
    """The physical hole that a move ends in. For a marble that is sent back, any hole of its base will do."""
    return physical_hole(move.colour, move.target)


def is_finished(position: Position, colour: str) -> bool:
    """Whether all of a colour's marbles are in home."""
    mask = position._masks[position.board.seat_of[colour]]
    return mask <= position.board.home_bits and mask.bit_count() == position.marbles_each


def unreachable(board: Board, colour: str, hole: str) -> str | None:
    """Why no marble of that colour can stand in a hole, if none can."""
    if hole in distances(board, colour):
        return None
    return f"{colour.capitalize()} never reaches {hole}: it turns home after {board.path(colour)[-board.marbles - 1]}."


def progress(position: Position, colour: str) -> list[float]:
    """How far each of a colour's marbles has come, from 0 in base to 1 in home, the furthest first."""
    size, steps = position.board.size, distances(position.board, colour)
    come = (size if is_home(hole) else floor(steps[hole]) for hole in position.marbles(colour))
    return sorted((round((n + 1) / (size + 1), 3) for n in come), reverse=True)


def holes_to_go(position: Position, colour: str) -> int:
    """The steps that would bring all of a colour's marbles home the long way. Leaving base or the centre is one."""
    board, steps = position.board, distances(position.board, colour)
    come = sorted(floor(steps[hole]) for hole in position.marbles(colour))
    first_in_home = int(steps[board.home[0]])
    return sum(max(0, first_in_home + depth - far) for depth, far in enumerate(come))


@lru_cache(maxsize=64)
def distances(board: Board, colour: str) -> dict[str, float]:
    """Steps from a colour's start to each hole that it can stand in. The centre is just short of its last corner."""
    steps: dict[str, float] = {hole: n for n, hole in enumerate(board.path(colour))}
    return steps | {BASE: -1, CENTRE: steps[board.corners(colour)[-1]] - 0.5}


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
