import random

from companion.rules import BOARDS, Game, Referee, parse_position, rule_set
from tests.rules.drawn import any_evening, any_game, any_roll


def rolled(position, roll, *, turn="red", rules="traditional", teams=False, **house):
    referee = Referee(BOARDS[48], rule_set(rules, house), teams)
    return Game.new(referee, position=parse_position(position), turn=turn).rolled(roll)


def odd_choices(seed, evenings, each):
    """Crowded games waiting for a move or for a second one, on made-up boards and under made-up house rules."""
    rng = random.Random(seed)
    for _ in range(evenings):
        evening = any_evening(rng)
        for _ in range(each):
            game = any_game(rng, evening)
            game = game.rolled(any_roll(rng, game))
            while game.moves:
                yield game
                game = game.moved(rng.choice(game.moves))
