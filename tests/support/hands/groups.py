"""The boards, rules and seatings that the clumsy hands play. A group gives the new game for each seed."""

import random
from itertools import product

from companion.boards.board import PALETTE
from companion.rules.ruleset import CHOICES, RULE_SETS

FOUR_SEATS = [
    {"colours": ["red", "blue"]},
    {"colours": ["red", "yellow", "green"]},
    {"teams": False},
    {"teams": True},
]
SIX_SEATS = [
    {"teams": False},
    {"teams": [["red", "blue", "purple"], ["yellow", "green", "orange"]]},
    {"colours": ["red", "yellow", "purple"]},
    {"teams": True},
]
FIVE_MARBLES = [
    {"seats": 4, "share": 14, "corner": 5, "marbles": 5},
    {"seats": 4, "share": 16, "corner": 6, "marbles": 5},
]


def _every(seatings, boards, rule_sets, **more):
    """A group that goes through them all in turn."""
    games = [
        {**seats, "board": board, "rules": rules, **more}
        for seats, board, rules in product(seatings, boards, rule_sets)
    ]
    return lambda seed: games[seed % len(games)]


def _at_random(seed):
    rng = random.Random(f"mixed {seed}")
    seats = rng.randint(3, 8)
    share, home_turn = rng.randint(8, min(24, 112 // seats)), rng.choice((1, 2, 2, 3))
    colours, marbles = rng.sample(PALETTE, seats), rng.randint(3, 5)
    board = {"seats": seats, "share": share, "corner": rng.randint(2, share - home_turn), "home_turn": home_turn}
    playing = rng.sample(colours, rng.choice((seats, rng.randint(2, seats))))
    size = rng.choice([size for size in range(1, len(playing)) if len(playing) % size == 0])
    return {
        "board": board | {"colours": colours, "marbles": marbles, "clockwise": rng.random() < 0.5},
        "colours": playing,
        "teams": size > 1 and [playing[first : first + size] for first in range(0, len(playing), size)],
        "marbles": rng.choice((marbles, rng.randint(2, marbles))),
        "rules": "traditional",
        "house": _house_rules(rng),
    }


def _house_rules(rng):
    usual = RULE_SETS["traditional"]
    switches = [key for key in usual.__struct_fields__ if isinstance(getattr(usual, key), bool)]
    return {
        **{key: rng.choice(values) for key, values in CHOICES.items()},
        **{key: rng.random() < 0.5 for key in switches},
        "dice": rng.choice((1, 2)),
        "entry_rolls": rng.choice(([1, 6], [6], [1, 2, 6])),
        "bonus_rolls": rng.choice(([1, 6], [6])),
        # A 1 always fits, so no marble is trapped in the centre for ever.
        "centre_exit_rolls": rng.choice(([1], [1, 6], [1, 2, 3, 4, 5, 6])),
    }


GROUPS = {
    "classic": _every(FOUR_SEATS, (48, 56), ("basic", "traditional", "pressman")),
    "six-seats": _every(SIX_SEATS, ("six-72", "six-84"), ("aggravation", "traditional", "pressman")),
    "five-marbles": _every(FOUR_SEATS, FIVE_MARBLES, ("traditional", "pressman", "aggravation")),
    "two-dice": _every(FOUR_SEATS, (48, 56, "six-72"), ("two-dice",)),
    "two-dice-sum": _every(FOUR_SEATS, (48, 56, "six-72"), ("two-dice",), house={"dice_use": "sum"}),
    "mixed": _at_random,
}
