"""Reading positions like `red:B,B,T4,H4 blue:B,B,C,T30`, and writing moves."""

import re
from collections.abc import Iterable

from companion.boards.board import BOARDS, Board, is_home
from companion.boards.words import place
from companion.parsing.errors import InvalidError
from companion.parsing.words import one_of, quoted, whole_number
from companion.rules.position import Move, Position, unreachable

LONGEST_POSITION = 1000
FEWEST_MARBLES = 2


def parse_colour(text: object, board: Board) -> str:
    return one_of(text, board.colours, "a colour")


def parse_hole(text: str, board: Board) -> str:
    hole = text.strip().upper()
    if hole not in board.bit_of:
        raise InvalidError(
            f"{board.title[0].upper()}{board.title[1:]} has no hole {quoted(text.strip())}. "
            f"Its holes are B, T0 to T{board.size - 1}, C and H1 to {board.home[-1]}."
        )
    return hole


def seated(colours: Iterable[object], board: Board) -> tuple[str, ...]:
    """The colours of a game, checked, in order of play."""
    named: list[str] = []
    for text in colours:
        if (colour := parse_colour(text, board)) in named:
            raise InvalidError(f"{colour.capitalize()} is named twice.")
        named.append(colour)
    if len(named) < 2:
        raise InvalidError("A game needs at least two colours.")
    return tuple(colour for colour in board.colours if colour in named)


def parse_marbles(marbles: object, board: Board) -> int:
    """How many each colour plays with. With None, all that the board has room for."""
    try:
        return board.marbles if marbles is None else whole_number(marbles, FEWEST_MARBLES, board.marbles)
    except InvalidError as error:
        raise InvalidError(f"marbles: {error}") from None


def starting_position(colours: Iterable[str], board: Board, marbles: int | None = None) -> Position:
    return Position(board, seated(colours, board), (0,) * board.seats, parse_marbles(marbles, board))


def parse_position(text: str, board: Board = BOARDS[48], marbles: int | None = None) -> Position:
    """Read a position, forgiving letter case and spare spaces. Raises `InvalidError` with the cause.

    `marbles` is how many each colour has in a short game.
    """
    marbles = parse_marbles(marbles, board)
    if len(text) > LONGEST_POSITION:
        raise InvalidError(f"A position has at most {LONGEST_POSITION} characters.")
    parts = re.sub(r" ?([:,]) ?", r"\1", " ".join(text.split())).split()
    sides = [part.partition(":") for part in parts]
    for name, colon, _ in sides:
        if not colon:
            raise InvalidError(f"{quoted(name)} is not a colour with its holes, like red:B,B,T4,H4.")
    colours = seated((name for name, _, _ in sides), board)

    masks = dict.fromkeys(board.colours, 0)
    for name, _, holes in sides:
        colour = parse_colour(name, board)
        for hole in _marbles(colour, holes, board, marbles):
            bit = board.bit_of[hole]
            rivals = (colour,) if is_home(hole) else colours
            if any(masks[rival] & bit for rival in rivals):
                where = f"{colour}'s {hole}" if is_home(hole) else place(hole)
                raise InvalidError(f"Two marbles are in {where}, and a hole holds one.")
            masks[colour] |= bit
    return Position(board, colours, tuple(masks.values()), marbles)


def _marbles(colour: str, text: str, board: Board, marbles: int) -> list[str]:
    names = text.split(",") if text else []
    holes = [parse_hole(name, board) for name in names]
    if len(holes) != marbles:
        raise InvalidError(f"{colour.capitalize()} needs {marbles} marbles, and has {len(holes)}.")
    for hole in holes:
        if reason := unreachable(board, colour, hole):
            raise InvalidError(reason)
    return holes


def marbles_by_colour(position: Position) -> dict[str, tuple[str, ...]]:
    """A position for a program that would rather not read the notation."""
    return {colour: position.marbles(colour) for colour in position.colours}


def move_fields(move: Move) -> dict[str, object]:
    """A move as every JSON interface gives it."""
    return {"colour": move.colour, "from": move.origin, "to": move.target, "captures": move.captures}


def move_words(move: Move) -> str:
    capture = f", capturing {move.captures}" if move.captures else ""
    return f"{move.colour} from {place(move.origin)} to {place(move.target)}{capture}"
