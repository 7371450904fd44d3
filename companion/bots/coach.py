"""The coach: the expert's move with a reason for it, and everyone's chance of winning."""

from msgspec import Struct

from companion.bots import trained
from companion.bots.explanations import explanation
from companion.bots.net import shipped
from companion.bots.players import expert_move
from companion.rules import Game, Move
from companion.rules.game import lead_contenders, move_due

# The net knows only games between experts, who hunt the leader. Between weaker players a lead is safer, so the odds are
# raised to this power. docs/computer-players.md says how it was chosen.
_SHARPEN = 1.2


class Advice(Struct, frozen=True):
    """`reason` completes "This move ...", and is a fact about the move that the rules can check."""

    move: Move
    reason: str


def advise(game: Game) -> Advice:
    """The best move in a game that is waiting for one."""
    move_due(game)
    move = expert_move(game)
    return Advice(move, explanation(game, move))


def has_chances(game: Game) -> bool:
    """Whether `chances` has been shown to be calibrated for such games. It is the same all through a game."""
    return trained.knows(game)


def chances(game: Game) -> dict[str, float]:
    """Each colour's chance of winning, among players who are evenly matched. Partners both have the pair's.

    It is empty unless the game `has_chances`.
    """
    if not has_chances(game):
        return {}
    return trained.as_chances(game, {colour: chance**_SHARPEN for colour, chance in _between_experts(game).items()})


def _between_experts(game: Game) -> dict[str, float]:
    net = shipped()
    if game.phase == "move":
        return trained.best(net, game)[1]
    if game.phase != "opening":
        return trained.outlook(net, game, game.turn)
    # The lead is worth so little that everyone still rolling for it may count as equally likely to get it.
    leads = [trained.outlook(net, game, leader) for leader in lead_contenders(game)]
    return {colour: sum(lead[colour] for lead in leads) / len(leads) for colour in game.position.colours}
