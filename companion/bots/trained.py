"""The expert at the games that its net learnt: it takes the move whose position the net likes best."""

from math import exp

from companion.bots.inputs import views
from companion.bots.net import Net
from companion.bots.partners import loyal_moves, side
from companion.rules import BOARDS, Game, Move, RuleSet
from companion.rules.teams import simplest

# The net met every value of the other options, and only the default of these.
UNTAUGHT = ("centre_exit_to", "bonus_for_entering", "bonus_for_capture", "third_bonus", "dice")
_DEFAULTS = RuleSet()


def knows(game: Game) -> bool:
    """Whether the net was trained on such games."""
    referee, position = game.referee, game.position
    board, rules = referee.board, referee.rules
    usual = BOARDS.get(board.size)
    return (
        usual is not None
        and (board.seats, board.arm, board.marbles) == (usual.seats, usual.arm, usual.marbles)
        and position.marbles_each == board.marbles
        and all(getattr(rules, option) == getattr(_DEFAULTS, option) for option in UNTAUGHT)
        and (isinstance(referee.teams, bool) or isinstance(simplest(referee.teams, board, position.colours), bool))
    )


def outlook(net: Net, game: Game, turn: str | None) -> dict[str, float]:
    """Each colour's chance of winning from the game's position, if `turn` is about to roll."""
    colours = game.position.colours
    if turn is None:
        return {colour: float(colour in game.winners) for colour in colours}
    bias = net.bias(game.referee.rules)
    scores = {
        colour: net.score(bias, view)
        for colour, view in zip(colours, views(game.referee, game.position, turn), strict=True)
    }
    odds = {colour: exp(sum(map(scores.__getitem__, side(game, colour)))) for colour in colours}
    return as_chances(game, odds)


def as_chances(game: Game, odds: dict[str, float]) -> dict[str, float]:
    """A pair's odds are listed under both of its colours."""
    total = sum(odds.values()) / len(side(game, game.position.colours[0]))
    return {colour: odds[colour] / total for colour in odds}


def best(net: Net, game: Game) -> tuple[Move, dict[str, float]]:
    """The best move, and everyone's chances after it."""
    outcomes = ((move, game.moved(move)) for move in loyal_moves(game))
    judged = ((move, outlook(net, after, after.turn)) for move, after in outcomes)
    return max(judged, key=lambda pair: pair[1][pair[0].colour])
