import random
from itertools import islice
from statistics import mean

import pytest

from companion.rules import BOARDS, Game, Referee, parse_position, rule_set, why_not
from companion.rules.game import with_streak
from companion.rules.reasons import why_not_here
from companion.rules.wording import NOTATION
from tests.rules import by_the_book
from tests.rules.drawn import Evening, any_evening, any_game, any_roll

SEATS = BOARDS[48].colours
SEEDS = range(6)


def marbles(position):
    return {colour: sorted(position.marbles(colour)) for colour in position.colours}


def plain(move):
    return move.colour, move.origin, move.target, move.captures


def play(rng, game):
    while game.phase != "over":
        game = game.moved(rng.choice(game.moves)) if game.moves else game.rolled(any_roll(rng, game))
        yield game


def any_throws(rng, evening, count):
    """Each as the game before the roll and after it, and between the two moves of some as well."""
    for _ in range(count):
        before = with_streak(any_game(rng, evening), rng.choice([0, 0, 1, 2, 3]))
        game = before.rolled(any_roll(rng, before))
        yield before, game
        if game.moves and (second := game.moved(rng.choice(game.moves))).left:
            yield second, second


def answer(game):
    afters = {plain(move): game.moved(move) for move in game.moves}
    assert len({move[:3] for move in afters}) == len(game.moves)
    outcomes = {move: (list(g.winners), g.turn, list(g.left), g.streak) for move, g in afters.items()}
    return outcomes or (game.turn, game.streak)


def agree_with_the_book(rng, evenings, throws):
    for _ in range(evenings):
        evening = any_evening(rng)
        book = by_the_book.Book(evening.description, evening.referee.rules, evening.teams)
        for before, game in any_throws(rng, evening, throws):
            asked = before.turn, game.roll, before.left, before.streak
            assert answer(game) == book.answer(marbles(game.position), *asked), (evening, str(game.position), asked)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_engine_agrees_with_a_pip_by_pip_reading_on_any_board_under_any_rules(seed):
    agree_with_the_book(random.Random(seed), evenings=20, throws=40)


@pytest.mark.parametrize("rules", ["basic", "traditional", "pressman", "aggravation", "two-dice"])
def test_and_under_each_rule_set_which_takes_the_quick_way_through_a_game(rules):
    rng = random.Random(rules)
    for evening in (any_evening(rng, rule_set(rules)) for _ in range(8)):
        book = by_the_book.Book(evening.description, evening.referee.rules, evening.teams)
        for before, game in any_throws(rng, evening, 60):
            asked = before.turn, game.roll, before.left, before.streak
            assert answer(game) == book.answer(marbles(game.position), *asked)
            assert game.moves == evening.referee.legal_moves(game.position, *asked[:2], left=asked[2], streak=asked[3])


@pytest.mark.parametrize("seed", SEEDS)
def test_marbles_are_conserved_and_no_hole_holds_two(seed):
    rng = random.Random(seed)
    for evening in (any_evening(rng) for _ in range(3)):
        game = any_game(rng, evening)
        # A plain list of marbles, moved as each move says, cannot lose one or hide two in one bit.
        wood = marbles(game.position)
        for _ in range(250):
            if not game.moves:
                game = game.rolled(any_roll(rng, game))
                continue
            move = rng.choice(game.moves)
            position, game = game.position.after(move), game.moved(move)
            assert position == game.position
            wood = by_the_book.made(wood, plain(move))
            out = [(c if hole[0] == "H" else "", hole) for c in wood for hole in wood[c] if hole != "B"]
            assert len(out) == len(set(out))
            assert {colour: sorted(holes) for colour, holes in wood.items()} == marbles(game.position)
            assert parse_position(str(game.position), game.referee.board, evening.marbles) == game.position
            if game.winners:
                break


@pytest.mark.parametrize("seed", SEEDS)
def test_all_seats_behave_alike_under_rotation(seed):
    rng = random.Random(seed)
    evening = any_evening(rng)
    board = evening.referee.board
    by = rng.randrange(1, board.seats)

    def turned(name):
        if isinstance(name, list | tuple):
            return type(name)(map(turned, name))
        if name in board.colours:
            return board.colours[(board.colours.index(name) + by) % board.seats]
        return f"T{(int(name[1:]) + by * board.share) % board.size}" if str(name)[0] == "T" else name

    referee = Referee(board, evening.referee.rules, turned(evening.teams) or False)
    for game in (any_game(rng, evening) for _ in range(60)):
        roll = any_roll(rng, game)
        sides = " ".join(f"{turned(c)}:{','.join(turned(holes))}" for c, holes in marbles(game.position).items())
        other = Game.new(referee, position=parse_position(sides, board, evening.marbles), turn=turned(game.turn))
        ours, theirs = answer(game.rolled(roll)), answer(other.rolled(roll))
        if isinstance(ours, dict):
            ours = {turned(move): (set(turned(won)), *turned(rest)) for move, (won, *rest) in ours.items()}
            assert ours == {move: (set(won), *rest) for move, (won, *rest) in theirs.items()}
        else:
            assert turned(ours) == theirs


@pytest.mark.parametrize("rules", ["basic", "traditional", "pressman"])
@pytest.mark.parametrize("size", BOARDS)
def test_a_one_is_always_playable_in_the_first_three_rule_sets(rules, size):
    rng = random.Random(size)
    for teams in (False, True):
        evening = Evening({}, Referee(BOARDS[size], rule_set(rules), teams), SEATS, [], 4)
        for game in (any_game(rng, evening) for _ in range(200)):
            assert game.rolled(1).moves, (str(game.position), game.turn)


@pytest.mark.parametrize("rules", ["basic", "traditional", "aggravation", "two-dice"])
def test_a_game_on_any_board_comes_to_an_end(rules):
    rng = random.Random(rules)
    for evening in (any_evening(rng, rule_set(rules)) for _ in range(4)):
        first = Game.new(evening.referee, colours=evening.colours, marbles=evening.marbles)
        *_, last = islice(play(rng, first), 100_000)
        assert sorted(last.winners) in ([sorted(team) for team in evening.teams] or [[c] for c in evening.colours])
        assert all(by_the_book.is_finished(last.position.marbles(colour)) for colour in last.winners)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_refusal_has_a_reason_and_no_legal_move_has_one(seed):
    rng = random.Random(seed)
    for evening in (any_evening(rng) for _ in range(5)):
        referee = evening.referee
        for before, game in any_throws(rng, evening, 3):
            legal = {plain(move)[:3] for move in game.moves}
            asked = referee, game.position, before.turn, game.roll
            for colour, holes in marbles(game.position).items():
                path = referee.board.path(colour)
                for origin in set(holes):
                    at = path.index(origin) if origin in path else 0
                    for target in {"B", "C", *path[at : at + 13 : rng.randint(1, 3)], *(move[2] for move in legal)}:
                        reason = why_not(*asked, origin, target, colour=colour, left=before.left, streak=before.streak)
                        assert (reason is None) == ((colour, origin, target) in legal)
                        assert reason is None or (reason[0].isupper() and reason[-1] == "." and "None" not in reason)
            used = {(m.colour, hole) for m in game.moves for hole in (m.origin, *m.route)}
            for name in referee.board.holes:
                if not any(name == hole or name.startswith(f"{colour}-{hole}") for colour, hole in used):
                    assert why_not_here(game, name, NOTATION)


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
