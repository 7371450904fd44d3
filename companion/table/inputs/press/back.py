"""Telling marbles that are being put back from a move.

Some players press each marble as they set it down, some as they pick it up too, and some not at all.
"""

from companion.boards.board import BASE, logical
from companion.games.match import under_way
from companion.rules import Move
from companion.rules.position import landing
from companion.table.inputs.press.meanings import (
    colour_in,
    crosses,
    has_two_moves,
    in_victims_base,
    lands,
    starts,
    touches,
)
from companion.table.marbles import to_put_back, victims_base
from companion.table.state import PUT_BACK_ALONE, MovesMaybeBack, Replayed, Table, WholeBoardBack


def on_the_way_back(table: Table, hole: str) -> bool:
    """Whether a marble that is being put back could press this hole. With no moves to go by, any could."""
    return not table.taken_back or any(touches(move, hole) or in_victims_base(move, hole) for move in table.taken_back)


def is_putting_back(table: Table, earlier: tuple[str, ...], hole: str, touching: list[Move]) -> bool:
    """Whether the press is no part of a move. `earlier` are the presses since the undo."""
    match = under_way(table.match)
    if not table.putting_back or not on_the_way_back(table, hole):
        return False
    again = bool(touching) and earlier[-1:] == (hole,)
    if match.just_played and not match.game.left:
        return not again
    if isinstance(table.put_back, WholeBoardBack):
        ending = [move for move in touching if lands(move, hole)]
        setting_up = any(not touches(move, press) for move in ending for press in earlier)
        return not again and (not ending or (setting_up and bool(ending[0].captures) and hole not in earlier))
    # A victim that is picked up and set down presses the hole that the mover is then picked up from.
    fetched = earlier.count(hole) == 1 and any(in_victims_base(move, p) for move in table.taken_back for p in earlier)
    return not (isinstance(table.put_back, MovesMaybeBack) or _all_back(table, earlier) or (again and not fetched))


def _all_back(table: Table, presses: tuple[str, ...]) -> bool:
    """Whether every hole that a marble goes back into has been pressed for it."""
    moves = table.taken_back
    to_empty, to_fill = to_put_back(under_way(table.match).game.position, moves)
    if not {logical(hole) for hole in to_fill} <= {logical(hole) for hole in presses}:
        return False
    sources = to_empty.union(*(victims_base(move, table.board) for move in moves))
    for move in (move for move in moves if landing(move) in to_fill):
        # A first press may have been the mover being picked up. Then the other marble has yet to come.
        at = [index for index, hole in enumerate(presses) if hole == landing(move)]
        picked_up = not any(starts(move, hole) for hole in presses[: at[0]])
        if picked_up and sources.intersection(presses[at[-1] :]):
            return False
    return True


def replayed_move(table: Table, earlier: tuple[str, ...], hole: str, touching: list[Move], now: float) -> Move | None:
    """The move that the press makes for now, though it could yet turn out to be a marble on its way back."""
    match = under_way(table.match)
    if not table.putting_back or match.just_played or len(touching) != 1 or not lands(move := touching[0], hole):
        return None
    if has_two_moves(table) and any(m.captures and m != move and landing(m) in earlier for m in table.moves):
        return None  # That capture may have been the first of two moves.
    if not is_putting_back(table, earlier, hole, touching):
        return move if table.taken_back[-1:] in ((), (move,)) else None
    _, to_fill = to_put_back(match.game.position, table.taken_back)
    nobody_presses = not earlier and now >= table.shown_at + PUT_BACK_ALONE
    return move if table.taken_back[-1:] == (move,) and (hole not in to_fill or nobody_presses) else None


def cancels_replay(table: Table, hole: str) -> bool:
    """Whether the press shows that marbles were still being put back."""
    played = under_way(table.match).just_played
    if not isinstance(table.put_back, Replayed) or played is None or played.move is None:
        return False
    moves, before = table.put_back.moves, played.before.position
    if not moves:
        is_marble = logical(hole)[1] == BASE or colour_in(before, hole) is not None
        return is_marble and not (lands(played.move, hole) or in_victims_base(played.move, hole))
    return any(starts(move, hole) or (colour_in(before, hole) is None and crosses(move, hole)) for move in moves)


def is_tidying(table: Table, hole: str) -> bool:
    """Marbles get pressed as they are put back after a capture or an undo. That is no mistake."""
    played = under_way(table.match).just_played
    if any(move and in_victims_base(move, hole) for move in ([played.move] if played else table.moves)):
        return True
    return bool(table.taken_back) and on_the_way_back(table, hole)
