"""Holes numbered from their owner's side, as *spots*, so that one table serves every colour.

Spot 0 is base, and home follows. Then comes the track from the start hole, and the centre is last.
"""

from functools import lru_cache

from companion.rules import Board, Position
from companion.rules.position import marble_masks


def start_spot(board: Board) -> int:
    """This spot and all later ones are exposed to capture."""
    return board.marbles + 1


@lru_cache(maxsize=8)
def seen_from(board: Board) -> tuple[tuple[int, ...], ...]:
    """For each number of seats further on, what the player there calls each of our spots."""
    size, start = board.size, start_spot(board)
    tracks = ((start + (n - seat * board.share) % size for n in range(size)) for seat in range(board.seats))
    return tuple((*range(start), *track, start + size) for track in tracks)


def spot(board: Board, colour: str, hole: str) -> int:
    return seen_from(board)[board.seat_of[colour]][board.bit_of[hole].bit_length()]


def spots_in(mask: int, view: tuple[int, ...]) -> list[int]:
    """The spots of a seat's marbles that have left base. `view` is that seat's row of `seen_from`."""
    spots = []
    while mask:
        top = mask.bit_length()
        spots.append(view[top])
        mask ^= 1 << top - 1
    return spots


def spots_out(position: Position) -> dict[int, list[int]]:
    """For each seat in play, the spots of the marbles that have left base."""
    views, masks = seen_from(position.board), marble_masks(position)
    seats = map(position.board.seat_of.__getitem__, position.colours)
    return {seat: spots_in(masks[seat], views[seat]) for seat in seats}
