"""`wahoo arena`: computer players against each other."""

import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click
import msgspec

from companion.cli.rule_flags import house_rules, rule_flags, team_lists
from companion.config.board_file import read_board
from companion.rules import InvalidError, Referee, rule_set
from companion.rules.teams import parse_teams

if TYPE_CHECKING:
    from companion.bots.arena import Contest, Tally

# Games between two looks at the progress bar, and in one errand for another process.
BATCH = 20


@click.command()
@click.option(
    "--seats",
    show_default="expert,random,random,random, as far as there are seats",
    metavar="LEVEL,...",
    help="Two or more of random, easy, normal and expert, in order of play.",
)
@click.option("--games", default=1000, type=click.IntRange(1), show_default=True, help="How many to play.")
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same games.")
@rule_flags
@click.option("--jobs", default=1, type=click.IntRange(1, 64), show_default=True, help="Processes to play in.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    seats: str | None,
    games: int,
    seed: int,
    rules: str,
    board: str,
    teams: bool,
    team: tuple[str, ...],
    marbles: int | None,
    house: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """Play computer players against each other.

    Everyone moves up a seat after each game. With --teams, those who sit opposite are partners.
    """
    # Imported here, as every `wahoo` command loads this module and the table should start quickly.
    from companion.bots.arena import Contest, interval
    from companion.bots.players import level_named

    try:
        wood = read_board(board)
        referee = Referee(wood, rule_set(rules, house_rules(house)), parse_teams(team_lists(teams, team), wood))
        levels = ("expert", "random", "random", "random")[: wood.seats] if seats is None else seats.split(",")
        contest = Contest(referee, tuple(map(level_named, levels)), seed, marbles)
        # One game that does not count finds any mistake in the seating, and loads the tables before the clock starts.
        contest.play([-1])
    except InvalidError as error:
        raise click.ClickException(str(error)) from None

    tally, seconds = contest.play([]), 0.0
    with click.progressbar(length=games, label="Playing", show_pos=True, file=sys.stderr) as bar:
        for more, elapsed in _batches(contest, games, jobs):
            tally, seconds = tally.plus(more), elapsed
            bar.update(more.games)

    intervals = [interval(wins, games) for wins in tally.wins]
    if as_json:
        click.echo(msgspec.json.encode(tally._asdict() | {"seconds": seconds, "intervals": intervals}))
        return
    click.echo(f"{'seat':<9}{'wins':>9}{'share':>8}   95% interval")
    for n, (level, wins, (low, high)) in enumerate(zip(contest.levels, tally.wins, intervals, strict=True), 1):
        click.echo(f"{n} {level:<7}{wins:>9,}{wins / games:>8.1%}   {low:.1%} to {high:.1%}")
    click.echo(f"{games:,} {'game' if games == 1 else 'games'} and {tally.moves:,} moves in {seconds:.1f} s.")
    if tally.unfinished:
        click.echo(f"Nobody won {tally.unfinished:,} of them: these rules can trap a marble for ever.")


def _batches(contest: "Contest", games: int, jobs: int) -> Iterator[tuple["Tally", float]]:
    """Each batch's result as it comes, with the seconds of play so far."""
    batches = (range(first, min(first + BATCH, games)) for first in range(0, games, BATCH))
    if jobs == 1:
        start = time.perf_counter()
        yield from ((contest.play(batch), time.perf_counter() - start) for batch in batches)
        return
    import multiprocessing
    import signal

    # Ctrl-C reaches every process. Only this one answers it, by ending the pool.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        start = time.perf_counter()
        yield from ((tally, time.perf_counter() - start) for tally in pool.imap_unordered(contest.play, batches))
