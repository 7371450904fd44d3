"""Boards, rules, teams and positions drawn at random."""

from contextlib import suppress
from typing import NamedTuple

from companion.boards.board import PALETTE
from companion.rules import Game, InvalidError, Referee, parse_board, parse_position, rule_set
from companion.rules.dice import FACES
from companion.rules.ruleset import CHOICES

SWITCHES = ("without_move", "for_entering", "for_capture", "doubles")


def any_description(rng):
    if rng.random() < 0.25:
        seats, share, corner, home_turn, marbles = 4, *rng.choice([(12, 4), (14, 5)]), 2, 4
    else:
        seats, share, marbles = rng.randint(3, 8), rng.choice([8, 8, 24, *range(8, 25)]), rng.randint(3, 5)
        home_turn = rng.choice([1, 2, rng.randint(1, share - 2)])
        corner = rng.choice([2, share - home_turn, rng.randint(2, share - home_turn)])
    counts = {"seats": seats, "share": share, "corner": corner, "home_turn": home_turn, "marbles": marbles}
    return counts | {"colours": rng.sample(PALETTE, seats), "clockwise": rng.random() < 0.5}


def any_rules(rng):
    while True:
        house = {key: rng.choice(values) for key, values in CHOICES.items()} | {"dice": rng.randint(1, 2)}
        house |= {f"bonus_{key}": rng.random() < 0.5 for key in SWITCHES}
        house |= {key: rng.random() < 0.5 for key in ("jump_own", "jump_partner", "stuck_moves_partner")}
        for key in ("entry_rolls", "bonus_rolls", "centre_exit_rolls"):
            house[key] = rng.sample(range(1, 6 * house["dice"] + 1), rng.randint(1, 5))
        with suppress(InvalidError):
            return rule_set(house=house)


class Evening(NamedTuple):
    description: dict
    referee: Referee
    colours: list
    # As lists, even where the referee was told `True`.
    teams: list
    marbles: int


def any_evening(rng, rules=None):
    description = any_description(rng)
    board, seats = parse_board(description), description["seats"]
    colours, teams, told = rng.sample(board.colours, rng.randint(2, seats)), [], False
    if seats > 3 and rng.random() < 0.6:
        size = rng.randint(2, seats // 2)
        everyone = rng.sample(board.colours, size * rng.randint(2, seats // size))
        told = teams = [everyone[n : n + size] for n in range(0, len(everyone), size)]
        if seats % 2 == 0 and rng.random() < 0.4:
            pairs = [list(board.colours[seat :: seats // 2]) for seat in range(seats // 2)]
            told, teams = True, rng.sample(pairs, rng.randint(2, len(pairs)))
        colours = [colour for team in teams for colour in team]
    marbles = rng.choice([board.marbles, rng.randint(2, board.marbles)])
    return Evening(description, Referee(board, rules or any_rules(rng), told), colours, teams, marbles)


def any_game(rng, evening):
    """A crowded position that nobody has won, with marbles bunched where the rules are tricky."""
    referee, board = evening.referee, evening.referee.board
    corners = board.corners(board.colours[0])
    corner = int(rng.choice(corners)[1:])
    likely = ["C", *corners, *(f"T{(corner + n) % board.size}" for n in range(-6, 7))]
    taken, sides = set(), []
    for colour in evening.colours:
        path = board.path(colour)
        holes = rng.sample(board.home, evening.marbles - rng.randint(0, 1)) if rng.random() < 0.2 else []
        while len(holes) < evening.marbles:
            hole = rng.choice(rng.choice([["B"], likely, likely, path, path[-9:]]))
            if hole == "B" or (hole not in {*taken, *holes} and hole in ("C", *path)):
                holes.append(hole)
        taken |= {hole for hole in holes if hole[0] != "H"}
        sides.append(f"{colour}:{','.join(holes)}")
    position = parse_position(" ".join(sides), board, evening.marbles)
    if referee.winners(position):
        return any_game(rng, evening)
    return Game.new(referee, position=position, turn=rng.choice(evening.colours))


def any_roll(rng, game):
    is_pair = game.referee.rules.dice == 2 and game.phase != "opening"
    return (rng.choice(FACES), rng.choice(FACES)) if is_pair else rng.choice(FACES)
