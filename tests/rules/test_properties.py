import random
from statistics import mean

import pytest

from companion.rules import BOARDS, Game, Referee, parse_position, rule_set, why_not
from companion.rules.dice import FACES
from companion.rules.reasons import why_not_here
from companion.rules.ruleset import CHOICES, RULE_SETS
from tests.rules import by_the_book

SEATS = by_the_book.SEATS
SEEDS = range(6)


def any_house(rng):
    house = {key: rng.choice(values) for key, values in CHOICES.items()}
    house |= {key: rng.random() < 0.5 for key in ("bonus_without_move", "jump_own", "jump_partner")}
    house |= {key: rng.sample(FACES, rng.randint(1, 5)) for key in ("entry_rolls", "bonus_rolls", "centre_exit_rolls")}
    return house | {"stuck_moves_partner": rng.random() < 0.5}


def any_referee(rng, house=True):
    rules = rule_set(house=any_house(rng)) if house else rng.choice(list(RULE_SETS.values()))
    return Referee(rng.choice(list(BOARDS.values())), rules, teams=rng.random() < 0.5)


def any_game(rng, referee):
    """A crowded position that nobody has won, with marbles bunched where the rules are tricky."""
    board = referee.board
    colours = SEATS if referee.teams else rng.sample(SEATS, rng.randint(2, 4))
    corner = int(rng.choice(board.corners("red"))[1:])
    likely = ["C", *board.corners("red"), *(f"T{(corner + n) % board.size}" for n in range(-6, 7))]
    taken, sides = set(), []
    for colour in colours:
        holes = ["H1", "H2", "H3", "H4"] if referee.teams and not sides and rng.random() < 0.2 else []
        while len(holes) < 4:
            hole = rng.choice(rng.choice([["B"], likely, likely, board.path(colour), board.path(colour)[-8:]]))
            if hole == "B" or (hole not in {*taken, *holes} and hole in ("C", *board.path(colour))):
                holes.append(hole)
        taken |= {hole for hole in holes if hole[0] != "H"}
        sides.append(f"{colour}:{','.join(holes)}")
    position = parse_position(" ".join(sides), board)
    return (
        any_game(rng, referee)
        if referee.winners(position)
        else Game.new(referee, position=position, turn=rng.choice(colours))
    )


def marbles(position):
    return {colour: position.marbles(colour) for colour in position.colours}


def plain(moves):
    return [(move.colour, move.origin, move.target, move.captures) for move in moves]


def play(rng, game):
    while game.phase != "over":
        game = game.moved(rng.choice(game.moves)) if game.moves else game.rolled(rng.choice(FACES))
        yield game


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tables_agree_with_a_pip_by_pip_reading_under_any_house_rules(seed):
    rng = random.Random(seed)
    for _ in range(6):
        referee = any_referee(rng)
        for game in (any_game(rng, referee) for _ in range(60)):
            for roll in FACES:
                size, where = referee.board.size, marbles(game.position)
                expected = by_the_book.legal(size, referee.rules, referee.teams, where, game.turn, roll)
                assert sorted(plain(game.rolled(roll).moves), key=str) == sorted(expected, key=str)


@pytest.mark.parametrize("seed", SEEDS)
def test_marbles_are_conserved_and_no_hole_holds_two(seed):
    rng = random.Random(seed)
    referee = any_referee(rng, house=seed % 2)
    game = any_game(rng, referee)
    # A plain list of marbles, moved as each move says, cannot lose one or hide two in one bit.
    wood = {colour: list(holes) for colour, holes in marbles(game.position).items()}
    while game.phase != "over":
        game = game.rolled(rng.choice(FACES))
        if not game.moves:
            continue
        move = rng.choice(game.moves)
        game = game.moved(move)
        if move.captures:
            wood[move.captures][wood[move.captures].index(move.target)] = "B"
        wood[move.colour][wood[move.colour].index(move.origin)] = move.target
        out = [(c if hole[0] == "H" else "", hole) for c in wood for hole in wood[c] if hole != "B"]
        assert len(out) == len(set(out))
        assert {c: sorted(h) for c, h in wood.items()} == {c: sorted(h) for c, h in marbles(game.position).items()}
        assert parse_position(str(game.position), referee.board) == game.position
    assert all(sorted(wood[colour]) == ["H1", "H2", "H3", "H4"] for colour in game.winners)


@pytest.mark.parametrize("seed", SEEDS)
def test_all_seats_behave_alike_under_rotation(seed):
    rng = random.Random(seed)
    referee = any_referee(rng)
    size = referee.board.size

    def turned(name, by):
        if name in SEATS:
            return SEATS[(SEATS.index(name) + by) % 4]
        return f"T{(int(name[1:]) + by * size // 4) % size}" if name and name[0] == "T" else name

    def outcomes(game, by):
        afters = [game.moved(move) for move in game.moves]
        rows = [(*row, after.turn) for row, after in zip(plain(game.moves), afters, strict=True)]
        return {tuple(turned(name, by) for name in row) for row in rows} or turned(game.turn, by)

    for game in (any_game(rng, referee) for _ in range(60)):
        by, roll = rng.randint(1, 3), rng.choice(FACES)
        sides = (f"{turned(c, by)}:{','.join(turned(h, by) for h in hs)}" for c, hs in marbles(game.position).items())
        other = Game.new(referee, position=parse_position(" ".join(sides), referee.board), turn=turned(game.turn, by))
        assert outcomes(other.rolled(roll), 0) == outcomes(game.rolled(roll), by)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_one_is_always_playable_in_the_three_rule_sets(seed):
    rng = random.Random(seed)
    for _ in range(400):
        game = any_game(rng, any_referee(rng, house=False))
        assert game.rolled(1).moves, (game.referee, str(game.position), game.turn)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_refusal_has_a_reason_and_no_legal_move_has_one(seed):
    rng = random.Random(seed)
    referee = any_referee(rng)
    for game in (any_game(rng, referee) for _ in range(12)):
        roll = rng.choice(FACES)
        rolled = game.rolled(roll)
        legal = {row[:3] for row in plain(rolled.moves)}
        for colour, holes in marbles(game.position).items():
            for origin in holes:
                for target in ("B", "C", *referee.board.path(colour)):
                    reason = why_not(referee, game.position, game.turn, roll, origin, target, colour=colour)
                    assert (reason is None) == ((colour, origin, target) in legal)
                    assert reason is None or (reason[0].isupper() and reason.endswith(".") and "None" not in reason)
        used = {(m.colour, hole) for m in rolled.moves for hole in (m.origin, *m.route)}
        for name in referee.board.holes:
            if not any(name == hole or name.startswith(f"{colour}-{hole}") for colour, hole in used):
                assert str(why_not_here(rolled, name)).endswith(".")


@pytest.mark.parametrize(
    ("rules", "expected"), [("basic", (171, 441, 405)), ("traditional", (149, 350, 343)), ("pressman", (121, 250, 260))]
)
def test_random_games_last_as_long_as_the_rules_page_says(rules, expected):
    rng = random.Random(1)
    for (colours, teams), rolls in zip(
        [(("red", "blue"), False), (SEATS, False), (SEATS, True)], expected, strict=True
    ):
        first = Game.new(Referee(rules=rule_set(rules), teams=teams), colours=colours, turn="red")
        lengths = [sum(game.phase != "move" for game in play(rng, first)) for _ in range(100)]
        assert mean(lengths) == pytest.approx(rolls, rel=0.1)
