"""The same players on another board, as far as it has room for them."""

from companion.games import players
from companion.games.entries import Started
from companion.rules import Board
from companion.rules.teams import parse_teams, simplest


def carried_to(setup: Started, board: Board) -> Started:
    """`setup` is a rematch, and so has no position."""
    if board == setup.board:
        return setup
    seat = _seats(setup, board)
    anonymous = setup.colours == setup.board.colours and not (setup.names or setup.bots or setup.teams or setup.helped)
    colours = tuple(colour for colour in board.colours if anonymous or colour in seat.values())
    # Teams that have lost a player would be uneven.
    partners = players.partners(setup) if len(seat) == len(setup.colours) else []
    teams = parse_teams([[seat[colour] for colour in team] for team in partners], board) if partners else False
    was = {new: old for old, new in seat.items()}
    return Started(
        0,
        setup.rules,
        setup.options,
        colours,
        teams=simplest(teams, board, colours),
        names={colour: setup.names[was[colour]] for colour in colours if was.get(colour) in setup.names},
        bots={colour: setup.bots[was[colour]] for colour in colours if was.get(colour) in setup.bots},
        own_die=setup.own_die,
        configured=setup.configured,
        marbles=setup.marbles if setup.marbles and setup.marbles < board.marbles else None,
        helped=tuple(colour for colour in colours if was.get(colour) in setup.helped),
    ).on(board)


def _seats(setup: Started, board: Board) -> dict[str, str]:
    """Each keeps their colour if the board has it, or takes a free one. Computers are the first to be left out."""
    staying = sorted(setup.colours, key=lambda c: (c in setup.bots, c not in setup.names, c not in board.colours))
    staying = [colour for colour in setup.colours if colour in staying[: board.seats]]
    free = (colour for colour in board.colours if colour not in staying)
    return {colour: colour if colour in board.colours else next(free) for colour in staying}
