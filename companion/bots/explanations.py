"""A few true words about a move. The net cannot say why it likes one, so these come from the rules instead."""

from collections.abc import Iterator

from companion.boards.board import BASE, CENTRE, is_home
from companion.bots.partners import side
from companion.rules import Game, Move, Position
from companion.rules.dice import every_roll
from companion.rules.wording import NOTATION, Wording


def explanation(game: Game, move: Move, say: Wording = NOTATION) -> str:
    """The most telling thing that is true of a legal move. "Reach" is what one roll could capture."""
    return next(_explanations(game, move, say))


def _explanations(game: Game, move: Move, say: Wording) -> Iterator[str]:
    after, ours = game.moved(move), side(game, move.colour)
    if move.colour in after.winners:
        yield "wins the game"
    if move.captures and move.captures not in ours:
        yield f"captures {say.who(move.captures)}"
    if len(game.moves) == 1:
        yield "is the only move"
    if move.target == BASE:
        yield "is the price of a third bonus roll"
    if is_home(move.target):
        yield "moves deeper into home" if is_home(move.origin) else "brings a marble home"
    if move.target == CENTRE:
        yield "takes the centre"
    if move.origin == CENTRE:
        yield "leaves the centre"
    if move.origin == BASE:
        yield "brings a marble out"
    path = game.referee.board.path(move.colour)
    if path.index(move.target) - path.index(move.origin) > len(move.route):
        yield "rides the corners"

    hunters = _hunters(game, after.position, ours, move.target)
    for colour in _hunters(game, game.position, ours, move.origin):
        if colour not in hunters:
            yield f"gets out of {say.whose(colour)} reach"
    for partner in ours[1:]:
        could = {option.route for option in _options(game, game.position, partner)}
        freed = {option.route for option in _options(game, after.position, partner)} - could
        if not move.captures and any(move.origin in route for route in freed):
            yield f"makes way for {say.who(partner)}"
    next_moves = [option for option in _options(game, after.position, move.colour) if option.origin == move.target]
    for option in next_moves:
        if option.captures and option.captures not in ours:
            yield f"threatens {say.who(option.captures)}"
    if any(option.target == CENTRE for option in next_moves):
        yield "lines up for the centre"
    if any(is_home(option.target) for option in next_moves):
        yield "lands within a roll of home"
    if not hunters:
        yield "lands out of everyone's reach"
    yield f"gets {len(move.route)} {'holes' if move.route[1:] else 'hole'} nearer home"


def _options(game: Game, position: Position, colour: str) -> list[Move]:
    """Every move that the colour could make with its own marbles, over every roll."""
    moves = (
        move for roll in every_roll(game.referee.rules) for move in game.referee.legal_moves(position, colour, roll)
    )
    return [move for move in moves if move.colour == colour]


def _hunters(game: Game, position: Position, ours: tuple[str, ...], hole: str) -> list[str]:
    rivals = (colour for colour in position.colours if colour not in ours)
    return [rival for rival in rivals if any(move.target == hole for move in _options(game, position, rival))]
