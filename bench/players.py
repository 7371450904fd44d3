"""How strong the computer players are, how quick, and how far the coach's chances can be trusted.

Name the parts to run: targets, ladder, rules, boards, calibration, house-calibration, time.
It exits 1 if any misses its mark.
"""

import argparse
import random
import sys
import time
from collections import Counter
from functools import partial
from itertools import islice
from multiprocessing import Pool
from statistics import quantiles

from msgspec.structs import asdict

from companion.bots.arena import Contest, interval
from companion.bots.coach import CALIBRATED_RULE_SETS, MOST_HOUSE_RULES, chances, has_chances
from companion.bots.players import choose_move
from companion.bots.trained import UNTAUGHT
from companion.rules import BOARDS, Game, Referee, RuleSet, parse_board, rule_set
from companion.rules.ruleset import RULE_SETS
from tests.rules.drawn import any_evening, any_roll, any_rules

HOME_MADE = {"centre_entry": "first", "centre_exit_rolls": [1], "bonus_rolls": [6], "bonus_without_move": True}
SEED = 2026
# Players, and whether they are partners.
TABLES = {"two": (2, False), "four": (4, False), "partners": (4, True)}


def contest(pool, label, referee, levels, games):
    """Prints the first seat's share of the wins, and returns it with the foot of its interval."""
    batches = [range(first, min(first + 100, games)) for first in range(0, games, 100)]
    wins = sum(tally.wins[0] for tally in pool.imap(Contest(referee, levels, SEED).play, batches))
    low, high = interval(wins, games)
    print(f"{label:<44}{wins / games:6.1%} ({low:.1%} to {high:.1%}) of {games:,}", flush=True)
    return wins / games, low


def targets(pool):
    for label, referee, target in (
        ("traditional, 48", Referee(), 0.70),
        ("home-made, 56", Referee(BOARDS[56], rule_set(house=HOME_MADE)), 0.76),
    ):
        share, _ = contest(pool, f"expert, 3 random: {label}", referee, ("expert", *["random"] * 3), 10_000)
        yield share >= target


def ladder(pool):
    for level, rival in (("easy", "random"), ("normal", "random"), ("normal", "easy"), ("expert", "normal")):
        for players in (2, 4):
            levels = (level, *[rival] * (players - 1))
            _, low = contest(pool, f"{level}, {players - 1} {rival}", Referee(), levels, 1000)
            yield level == "easy" or low > 1 / players


def rules(pool):
    for name in CALIBRATED_RULE_SETS:
        options = RULE_SETS[name]
        for table, (players, teams) in TABLES.items():
            levels = ("expert", "normal") * 2 if teams else ("expert", *["normal"] * (players - 1))
            _, low = contest(
                pool, f"expert, normal: {name}, {table}", Referee(rules=options, teams=teams), levels, 1000
            )
            yield low > (1 + teams) / players


def boards(pool):
    """The games that the net never learnt."""
    five = {"seats": 4, "share": 14, "corner": 5, "marbles": 5}
    for label, referee in {
        "six-84": Referee(parse_board("six-84")),
        "two-dice": Referee(rules=rule_set("two-dice")),
        "two-dice, sum": Referee(rules=rule_set("two-dice", {"dice_use": "sum"})),
        "aggravation, six-72": Referee(parse_board("six-72"), rule_set("aggravation")),
        "five marbles": Referee(parse_board(five)),
    }.items():
        for players in (2, referee.board.seats):
            levels = ("expert", *["normal"] * (players - 1))
            _, low = contest(
                pool, f"expert, {players - 1} normal: {label}", referee, levels, 1600 if label == "six-84" else 400
            )
            yield low > 1 / players


def named_rules(number):
    """Numbers run through each rule set that the net learnt, each table and both boards."""
    settings = [(b, RULE_SETS[r], t) for b in BOARDS.values() for r in CALIBRATED_RULE_SETS for t in TABLES.values()]
    board, options, (players, teams) = settings[number % len(settings)]
    return Game.new(Referee(board, options, teams), colours=board.colours[:: 4 // players])


def house_rules(number):
    """As many made-up house rules as the coach gives chances under, for any two to four seats or partners."""
    rng = random.Random(f"house rule/{number}")
    board, (players, teams) = rng.choice([*BOARDS.values()]), rng.choice([(3, False), *TABLES.values()])
    keys = set(RuleSet.__struct_fields__) - {*UNTAUGHT, "dice_use", "bonus_doubles"}
    while True:
        made_up = asdict(any_rules(rng))
        house = {key: made_up[key] for key in rng.sample(sorted(keys), MOST_HOUSE_RULES)}
        if made_up["dice"] == 2:
            continue
        referee = Referee(board, rule_set(rng.choice(CALIBRATED_RULE_SETS), house), teams)
        game = Game.new(referee, colours=rng.sample(board.colours, players))
        # With a 1, no marble is trapped in the centre.
        if has_chances(game) and 1 in referee.rules.centre_exit_rolls:
            return game


def any_board(number):
    evening = any_evening(random.Random(f"board/{number}"))
    return Game.new(evening.referee, colours=evening.colours, marbles=evening.marbles)


def moments(level, number, start=named_rules):
    """Every moment of a game after the roll for the lead."""
    rng, game = random.Random(f"fresh/{level}/{number}"), start(number)
    while game.phase != "over":
        game = game.moved(choose_move(level, game, rng)) if game.moves else game.rolled(any_roll(rng, game))
        if game.phase != "opening":
            yield game


def forecasts(level, start, number):
    """By decile: how many chances were given, their sum, and how many came true."""
    *games, end = moments(level, number, start)
    given, said, won = Counter(), Counter(), Counter()
    # Neighbouring moments say much the same, so a sample loses little.
    for game in games[number % 29 :: 29]:
        for colour, chance in chances(game).items():
            decile = min(int(chance * 10), 9)
            given[decile] += 1
            said[decile] += chance
            won[decile] += colour in end.winners
    return given, said, won


def calibration(pool, start=named_rules, games=7200):
    for level in ("expert", "normal", "random"):
        results = pool.map(partial(forecasts, level, start), range(games))
        given, said, won = (sum(counts, Counter()) for counts in zip(*results, strict=True))
        print(f"{games:,} games between {level} players\ndecile    chances   said    won    gap, with 95% margin")
        for decile in sorted(given):
            count = given[decile]
            gap = (won[decile] - said[decile]) / count
            # The chances of one game stand or fall together, so the margin counts games.
            spread = sum((w[decile] - s[decile] - gap * g[decile]) ** 2 for g, s, w in results) ** 0.5 / count
            shares = f"{said[decile] / count:7.1%}{won[decile] / count:7.1%}{100 * gap:+7.1f} ± {196 * spread:.1f}"
            print(f"{10 * decile:>2}-{10 * decile + 10:<4}{count:>10,}{shares}", flush=True)
            yield abs(gap) <= 0.05


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def timing(pool):
    decisions, elsewhere, forecasts = [], [], []
    for number in range(90):
        # Timed on the positions of another level's games, so that the expert meets each for the first time.
        for game in moments("random", number):
            if game.moves[1:]:
                decisions.append(timed(choose_move, "expert", game, random.Random(0)))
            elif game.phase == "roll":
                forecasts.append(timed(chances, game))
        for game in islice(moments("random", number, any_board), 600):
            if game.moves[1:]:
                elsewhere.append(timed(choose_move, "expert", game, random.Random(0)))
    for label, seconds in {"expert's decisions": decisions, "on any board": elsewhere, "chances": forecasts}.items():
        cuts = quantiles(seconds, n=100)
        times = f"median {cuts[49] * 1e3:.2f} ms, p99 {cuts[98] * 1e3:.2f} ms, most {max(seconds) * 1e3:.0f} ms"
        print(f"{len(seconds):,} {label}: {times}")
        yield cuts[98] <= 0.020


PARTS = {
    "time": timing,
    "targets": targets,
    "ladder": ladder,
    "rules": rules,
    "boards": boards,
    "calibration": calibration,
    "house-calibration": partial(calibration, start=house_rules, games=1800),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--jobs", type=int, default=2)
    flags = parser.parse_args()
    if unknown := set(flags.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with Pool(flags.jobs) as pool:
        missed = [part for part in flags.parts if False in list(PARTS[part](pool))]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
