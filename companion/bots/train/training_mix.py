"""The games that the expert learns from: mostly the usual ones, with enough odd house rules to cope with any."""

import random

from companion.rules import BOARDS, Game, Referee, RuleSet, rule_set
from companion.rules.dice import FACES
from companion.rules.ruleset import CHOICES

# A tight centre and a free extra roll on sixes, as on many home-made boards.
HOME_MADE = {"centre_entry": "first", "centre_exit_rolls": [1], "bonus_rolls": [6], "bonus_without_move": True}
# Board, rules, and their share of the games in hundredths. The rest are one each of made-up house rules.
USUAL = (
    (48, rule_set("traditional"), 24),
    (48, rule_set("pressman"), 12),
    (48, rule_set("basic"), 8),
    (56, rule_set("traditional", HOME_MADE), 16),
    (56, rule_set("traditional"), 4),
    (56, rule_set("pressman"), 3),
    (56, rule_set("basic"), 3),
)
PARTNERS = 0.25
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 4)
# Named one by one, as a new rule set or option must not change what a seed teaches. See `trained.knows`.
TAUGHT_RULE_SETS = ("basic", "traditional", "pressman")
TAUGHT_CHOICES = ("centre_entry", "centre_exit", "arrows", "partner_capture", "finished_player")
HOUSE_RULES: dict[str, tuple[object, ...]] = {
    **{option: CHOICES[option] for option in TAUGHT_CHOICES},
    **dict.fromkeys(("bonus_without_move", "jump_own", "jump_partner", "stuck_moves_partner"), (False, True)),
    "entry_rolls": ((6,), (1,), (1, 6), (5, 6), (1, 2, 6), FACES),
    "bonus_rolls": ((), (6,), (6,), (1, 6), (1, 3, 6)),
    "centre_exit_rolls": ((1,), (6,), (1, 6), FACES),
}


def _made_up(rng: random.Random) -> RuleSet:
    house = {key: rng.choice(values) for key, values in HOUSE_RULES.items() if rng.random() < 0.5}
    return rule_set(rng.choice(TAUGHT_RULE_SETS), house)


class TrainingMix:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        odd = [(rng.choice(list(BOARDS)), _made_up(rng), 1) for _ in range(100 - sum(share for *_, share in USUAL))]
        self.referees = [Referee(BOARDS[size], rules) for size, rules, _ in (*USUAL, *odd)]
        self._pairs = [Referee(referee.board, referee.rules, teams=True) for referee in self.referees]
        self._shares = [share for *_, share in (*USUAL, *odd)]

    def deal(self) -> tuple[int, Game]:
        """A new game, and which of `referees` has its board and rules."""
        rng = self._rng
        (setting,) = rng.choices(range(len(self._shares)), self._shares)
        referee = (self._pairs if rng.random() < PARTNERS else self.referees)[setting]
        colours = list(referee.board.colours)
        if not referee.teams:
            players = rng.choice(PLAYERS)
            colours = colours[::2] if players == 2 and rng.random() < 0.7 else rng.sample(colours, players)
        return setting, Game.new(referee, colours=colours, turn=rng.choice(colours))
