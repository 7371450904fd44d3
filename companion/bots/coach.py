"""The coach: the expert's move with a reason for it, and everyone's chance of winning."""

from functools import lru_cache
from operator import ne

from msgspec import Struct
from msgspec.structs import astuple

from companion.bots import trained
from companion.bots.explanations import explanation
from companion.bots.net import shipped
from companion.bots.players import expert_move
from companion.rules import Game, Move, RuleSet
from companion.rules.agreed import Agreed
from companion.rules.game import lead_contenders, move_due
from companion.rules.referee import agreed_by
from companion.rules.ruleset import RULE_SETS
from companion.rules.wording import NOTATION, Wording

# The net knows only games between experts, who hunt the leader. Between weaker players a lead is safer, so the odds are
# raised to this power. docs/computer-players.md says how it was chosen.
_SHARPEN = 1.2
# Under rules that are further from these, the chances are out by more than 5 points.
CALIBRATED_RULE_SETS = ("basic", "traditional", "pressman")
MOST_HOUSE_RULES = 1


class Advice(Struct, frozen=True):
    """`reason` completes "This move ...", and is a fact about the move that the rules can check."""

    move: Move
    reason: str


def advise(game: Game, say: Wording = NOTATION) -> Advice:
    """The best move in a game that is waiting for one."""
    move_due(game)
    move = expert_move(game)
    return Advice(move, explanation(game, move, say))


def has_chances(game: Game) -> bool:
    """Whether `chances` has been shown to be calibrated for such games. Help or another ending stops that."""
    return trained.knows(game) and _is_near_a_rule_set(game.referee.rules) and agreed_by(game.referee) == Agreed()


@lru_cache(maxsize=16)
def _is_near_a_rule_set(rules: RuleSet) -> bool:
    changes = (sum(map(ne, astuple(rules), astuple(RULE_SETS[name]))) for name in CALIBRATED_RULE_SETS)
    return min(changes) <= MOST_HOUSE_RULES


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
