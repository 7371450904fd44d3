"""Changes in mid-game that are neither a roll, a move nor a correction: a seat's, a last round, play for places."""

from msgspec import structs

from companion.bots.players import LEVELS
from companion.games.entries import Change, LastRoundCalled, PlayedForPlaces, Reseated, Started
from companion.games.setups import tidy_name
from companion.parsing.words import listed, one_of
from companion.rules import Board, Game, IllegalError, mid_game
from companion.rules.notation import parse_colour

PERSON, GONE = "person", "gone"


def seat_change(board: Board, colour: str, name: str | None, player: str | None, helped: bool | None) -> Reseated:
    """From what somebody wrote. Raises `InvalidError`."""
    colour = parse_colour(colour, board)
    player = None if player is None else one_of(player, (PERSON, *LEVELS, GONE), "somebody who can play a seat")
    return Reseated(colour, None if name is None else tidy_name(name, colour), player, helped)


def changed(setup: Started, game: Game, change: Change) -> tuple[Started, Game]:
    """Who sits where afterwards, and the game. Raises `IllegalError` or `InvalidError`."""
    match change:
        case LastRoundCalled():
            return setup, mid_game.last_round(game)
        case PlayedForPlaces():
            return setup, mid_game.play_on(game)
        case Reseated():
            return _reseated(setup, game, seat_change(setup.board, *structs.astuple(change)))


def _reseated(setup: Started, game: Game, change: Reseated) -> tuple[Started, Game]:
    seat, colours = change.colour, setup.colours
    if seat not in colours:
        raise IllegalError(f"{seat.capitalize()} is not in this game: {listed(colours, 'and')} are.")
    names, bots, helped, playing = dict(setup.names), dict(setup.bots), set(setup.helped), set(game.position.colours)
    if change.name is not None:
        names[seat] = change.name
    if change.helped is not None:
        helped = helped | {seat} if change.helped else helped - {seat}
    if change.player == GONE:
        playing.discard(seat)
    elif change.player:
        playing.add(seat)
        bots[seat] = change.player
    bots = {colour: level for colour, level in bots.items() if level != PERSON}
    game = mid_game.with_players(game, tuple(colour for colour in colours if colour in playing))
    return setup.seating(colours, names, bots, helped), mid_game.with_help(game, frozenset(helped))
