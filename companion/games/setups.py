"""From a request for a new game to the entry that starts it."""

from typing import Any

from msgspec import Struct, structs

from companion.bots.players import level_named
from companion.games.entries import Started
from companion.parsing.words import listed, one_line, sentence
from companion.rules import Board, Game, InvalidError, Referee, parse_board, parse_position, rule_set
from companion.rules.dice import FACES
from companion.rules.notation import parse_colour, parse_marbles, seated
from companion.rules.plain import OPTIONS
from companion.rules.ruleset import RULE_SETS, house_value, rule_set_name
from companion.rules.teams import parse_teams, simplest

LONGEST_NAME = 24


class GameRequest(Struct, frozen=True):
    rules: str | None = None
    house: dict[str, Any] | None = None
    colours: list[str] | None = None
    teams: bool | list[list[str]] | None = None
    bots: dict[str, str] | None = None
    position: str | None = None
    turn: str | None = None
    names: dict[str, str] | None = None
    own_die: bool | None = None
    seq: int | None = None
    board: int | str | dict[str, Any] | None = None
    marbles: int | None = None
    helped: list[str] | None = None


def setup_for(request: GameRequest, defaults: Started) -> Started:
    """A game that people are asking for. Raises `InvalidError`, in the words of the new-game form."""
    for key, faces in (request.house or {}).items():
        # Any other mistake in a house rule was typed, and then its key is the better name.
        if key in OPTIONS and faces in ([], list(FACES)):
            try:
                house_value(key, faces)
            except InvalidError as error:
                raise InvalidError(f"{OPTIONS[key].title}: {error}") from None
    return any_setup(request, defaults)


def any_setup(request: GameRequest, defaults: Started) -> Started:
    board = defaults.board if request.board is None else parse_board(request.board)
    marbles = parse_marbles(request.marbles, board)
    rules = defaults.rules if request.rules is None else rule_set_name(request.rules)
    # The config's house rules belong to the config's rule set.
    usual = request.house is None and rules == defaults.rules
    options = defaults.options if usual else rule_set(rules, request.house)

    colours = None if request.colours is None else seated(request.colours, board)
    position = None if request.position is None else parse_position(request.position, board, marbles)
    if position and colours not in (None, position.colours):
        raise InvalidError(f"The position has {listed(position.colours, 'and')}, and 'colours' says otherwise.")

    referee = Referee(board, options, parse_teams(False if request.teams is None else request.teams, board))
    game = Game.new(referee, colours=colours, position=position, turn=request.turn, marbles=marbles)
    if game.winners:
        raise InvalidError(sentence(f"that game is already won by {listed(game.winners, 'and')}"))
    turn = None if request.turn is None else game.turn
    colours, start = game.position.colours, str(position) if position else None
    bots = {parse_colour(colour, board): level_named(level) for colour, level in (request.bots or {}).items()}
    if absent := [colour for colour in bots if colour not in colours]:
        raise InvalidError(f"The computer is to play {absent[0]}, which is not in this game.")
    bots = {colour: bots[colour] for colour in colours if colour in bots}  # So that equal games are stored alike.
    names = _names(request.names or {}, colours, board)
    teams, fewer = simplest(referee.teams, board, colours), marbles if marbles < board.marbles else None
    own_die, helped = bool(request.own_die), _helped(request.helped or [], colours, board)
    setup = Started(0, rules, options, colours, teams, start, turn, names, bots, own_die, marbles=fewer, helped=helped)
    return setup.on(board)


def _helped(given: list[str], colours: tuple[str, ...], board: Board) -> tuple[str, ...]:
    helped = [parse_colour(text, board) for text in given]
    if absent := [colour for colour in helped if colour not in colours]:
        raise InvalidError(f"{absent[0].capitalize()} is to be helped, but is not in this game.")
    return tuple(colour for colour in colours if colour in helped)


def tidy_name(text: str, colour: str) -> str:
    return one_line(text, LONGEST_NAME, f"{colour.capitalize()}'s name")


def _names(given: dict[str, str], colours: tuple[str, ...], board: Board) -> dict[str, str]:
    names: dict[str, str] = {}
    for key, text in given.items():
        colour = parse_colour(key, board)
        name = tidy_name(text, colour)
        if name and colour not in colours:
            raise InvalidError(f"{colour.capitalize()} has a name, but is not in this game.")
        names[colour] = name
    return {colour: names[colour] for colour in colours if names.get(colour)}


def house_rules(setup: Started) -> dict[str, object]:
    """Where a game's rules differ from the rule set that it names."""
    usual = structs.asdict(RULE_SETS[setup.rules])
    return {key: value for key, value in structs.asdict(setup.options).items() if value != usual[key]}
