"""Who plays with whom."""

from collections.abc import Iterable, Sequence

from companion.boards.board import Board
from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, one_of, quoted, sentence

# False for single players, True for opposite pairs, or else each team's colours in order of play.
Teams = bool | tuple[tuple[str, ...], ...]


def parse_teams(teams: bool | Sequence[Sequence[str]], board: Board) -> Teams:
    if not isinstance(teams, list | tuple):
        if teams and board.seats % 2:
            raise InvalidError(f"With {board.seats} seats nobody sits opposite, so list each team's colours.")
        return bool(teams)
    for team in teams:
        if not isinstance(team, list | tuple):
            raise InvalidError(f'A team is a list of colours, like ["red", "blue"], not {quoted(team)}.')
    named = [[one_of(colour, board.colours, "a colour") for colour in team] for team in teams]
    everyone = [colour for team in named for colour in team]
    if twice := next((colour for colour in board.colours if everyone.count(colour) > 1), None):
        raise InvalidError(f"{twice.capitalize()} is named twice in the teams.")
    if len(named) < 2 or not all(named):
        raise InvalidError("There must be two teams or more, each with somebody in it.")
    if len({len(team) for team in named}) > 1:
        raise InvalidError(f"Teams are all of one size, and these have {listed(map(len, named), 'and')} colours.")
    return _in_order(named, board)


def _in_order(teams: Iterable[Iterable[str]], board: Board) -> tuple[tuple[str, ...], ...]:
    seat = board.seat_of.__getitem__
    return tuple(sorted((tuple(sorted(team, key=seat)) for team in teams), key=lambda team: seat(team[0])))


def sides(teams: Teams, board: Board, colours: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """The teams of those colours, where a single player is a team of one."""
    if not teams:
        return tuple((colour,) for colour in colours)
    if teams is True:
        half = board.seats // 2
        return _in_order({board.colours[board.seat_of[colour] % half :: half] for colour in colours}, board)
    return teams


def check_teams(teams: Teams, board: Board, colours: Sequence[str]) -> None:
    """Refuse teams that are not just the colours in play."""
    playing = sides(teams, board, colours)
    members = [colour for side in playing for colour in side]
    absent, spare = [c for c in members if c not in colours], [c for c in colours if c not in members]
    if teams is True and (absent or len(playing) < 2):
        if board.seats == 4:
            raise InvalidError("Partners need all 4 colours in play.")
        lacking = f", and {absent[0]} is not playing" if absent else ""
        raise InvalidError(f"Partners need two or more pairs of opposite seats{lacking}.")
    if absent:
        raise InvalidError(sentence(f"{absent[0]} is in a team, but not in this game"))
    if spare:
        raise InvalidError(sentence(f"{spare[0]} is in this game, but in no team"))


def simplest(teams: Teams, board: Board, colours: Sequence[str]) -> Teams:
    """The same teams as true or false, where that says it, so that equal games are stored alike."""
    playing = sides(teams, board, colours)
    plain = (False,) if board.seats % 2 else (False, True)
    return next((short for short in plain if sides(short, board, colours) == playing), teams)
