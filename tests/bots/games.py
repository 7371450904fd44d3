import random

from companion.rules import BOARDS, Game, Referee, parse_position, rule_set
from companion.rules.dice import FACES
from tests.rules.test_properties import any_game, any_referee


def rolled(position, roll, *, turn="red", rules="traditional", teams=False, **house):
    referee = Referee(BOARDS[48], rule_set(rules, house), teams)
    return Game.new(referee, position=parse_position(position), turn=turn).rolled(roll)


def odd_choices(seed, referees, each):
    """Crowded games waiting for a move, under made-up house rules, on both boards, with two to four players."""
    rng = random.Random(seed)
    for _ in range(referees):
        referee = any_referee(rng)
        games = (any_game(rng, referee).rolled(rng.choice(FACES)) for _ in range(each))
        yield from (game for game in games if game.moves)
