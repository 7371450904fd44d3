"""Where the marbles belong on the wood."""

from collections.abc import Collection, Iterable

from companion.boards.board import BASE, BOARDS, Board, physical_hole
from companion.rules import Move, Position
from companion.rules.position import landing


def places(position: Position, filled: Collection[str] = ()) -> dict[str, str]:
    """The colour that belongs in each physical hole. In a base, holes that are known to be `filled` come first."""
    colours = {}
    for colour in position.colours:
        base = _base(position, colour, filled)
        for index, hole in enumerate(position.marbles(colour)):
            colours[base[index] if hole == BASE else physical_hole(colour, hole)] = colour
    return colours


def victims_base(move: Move, board: Board = BOARDS[48]) -> tuple[str, ...]:
    return board.physical(move.captures, BASE) if move.captures else ()


def holes_of(moves: Iterable[Move], board: Board = BOARDS[48]) -> set[str]:
    """The holes that making these moves, or taking them back, can fill."""
    return {
        hole
        for move in moves
        for end in (move.origin, move.target)
        for hole in (*board.physical(move.colour, end), *victims_base(move, board))
    }


def to_put_back(
    position: Position, taken_back: tuple[Move, ...], filled: Collection[str] = ()
) -> tuple[set[str], dict[str, str]]:
    """The holes to empty, and those to fill with their colours, after an undo. With no moves, the whole position."""
    belongs, landings = places(position, filled), {_left_in(move, position, filled) for move in taken_back}
    origins = [hole for move in taken_back for hole in position.board.physical(move.colour, move.origin)]
    moved = (*origins, *sorted(landings)) or belongs
    return landings - set(belongs), {hole: belongs[hole] for hole in moved if hole in belongs}


def _left_in(move: Move, position: Position, filled: Collection[str]) -> str:
    """The hole in which a move that was taken back has left its marble. In a base, the first that is not needed."""
    if move.target != BASE:
        return landing(move)
    base = _base(position, move.colour, filled)
    return base[min(position.marbles(move.colour).count(BASE), len(base) - 1)]


def _base(position: Position, colour: str, filled: Collection[str]) -> list[str]:
    return sorted(position.board.physical(colour, BASE), key=lambda hole: hole not in filled)
