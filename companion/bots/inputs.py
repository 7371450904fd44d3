"""What the net is told about a position, from one colour's side, and which row of weights each thing feeds.

`train/batch.py` does the same for thousands of positions at once, and a test holds the two together.
"""

from collections.abc import Iterator
from typing import NamedTuple

from companion.bots.spots import seen_from, spots_out, start_spot
from companion.bots.survey import survey
from companion.rules import BOARDS, Position, Referee, RuleSet
from companion.rules.dice import FACES
from companion.rules.position import marble_masks
from companion.rules.referee import team_mates

# The net is for `BOARDS` alone, and those differ only in their tracks.
SEATS, MARBLES, HOME_BITS = BOARDS[48].seats, BOARDS[48].marbles, BOARDS[48].home_bits
FIRST_EXPOSED = start_spot(BOARDS[48])
SPOTS = max(len(board.bit_of) for board in BOARDS.values())
SHORTCUTS = ("none", "first corner", "several corners", "arrows")
# Another colour is so many seats clockwise from us, unless it is our partner.
PARTNER = SEATS
# For each colour: in play, to roll, progress, its square, marbles in base and at home, and four threats.
MEASURES = 10


def traits(rules: RuleSet) -> tuple[float, ...]:
    """The house rules as numbers, after a constant for the net's bias."""
    return (
        1,
        len(rules.entry_rolls) / len(FACES),
        len(rules.bonus_rolls) / len(FACES),
        len(rules.centre_exit_rolls) / len(FACES),
        rules.bonus_without_move,
        rules.jump_own,
        rules.centre_exit == "continue",
        rules.jump_partner,
        rules.partner_capture != "never",
        not rules.stuck_moves_partner,
        rules.finished_player == "sits_out",
    )


# The rows of weights, in order: measures, traits, each way to fill the home row, and then blocks of spots.
TRAIT_ROWS = (PARTNER + 1) * MEASURES
HOME_ROWS = TRAIT_ROWS + len(traits(RuleSet()))
SPOT_ROWS = HOME_ROWS + HOME_BITS + 1
ROWS = SPOT_ROWS + len(BOARDS) * (1 + len(SHORTCUTS)) * SPOTS


def spot_blocks(referee: Referee) -> tuple[int, int]:
    """The first rows of two blocks that each marble feeds: its board's, and one for that board with these shortcuts."""
    rules = referee.rules
    centre = {"off": "none", "first": "first corner"}.get(rules.centre_entry, "several corners")
    shortcuts = SHORTCUTS.index(centre if rules.arrows == "off" else "arrows")
    first = SPOT_ROWS + list(BOARDS).index(referee.board.size) * (1 + len(SHORTCUTS)) * SPOTS
    return first, first + (1 + shortcuts) * SPOTS


class View(NamedTuple):
    """One colour's inputs: rows that count once each, and runs of measures by their first row."""

    rows: list[int]
    measures: list[tuple[int, tuple[float, ...]]]


def views(referee: Referee, position: Position, turn: str) -> Iterator[View]:
    """The view of each colour in play, with `turn` about to roll."""
    out = spots_out(position)
    worth = survey(referee.board, referee.rules).worth
    threats = _threats(referee, out)
    roller, blocks = referee.board.seat_of[turn], spot_blocks(referee)
    has_partners = bool(team_mates(referee, turn))
    standing = {}
    for seat, spots in out.items():
        progress = sum(worth[spot] for spot in spots) / MARBLES
        home = (marble_masks(position)[seat] & HOME_BITS).bit_count()
        standing[seat] = (1, seat == roller, 2 * progress, 2 * progress**2, 1 - len(spots) / MARBLES, home / MARBLES)

    for seat, spots in out.items():
        rows = [block + spot for block in blocks for spot in spots + [0] * (MARBLES - len(spots))]
        rows.append(HOME_ROWS + (marble_masks(position)[seat] & HOME_BITS))
        measures = []
        for other in out:
            offset = (other - seat) % SEATS
            relation = PARTNER if has_partners and offset == SEATS // 2 else offset
            measures.append((relation * MEASURES, standing[other] + threats[seat, other] + threats[other, seat]))
        yield View(rows, measures)


def _threats(referee: Referee, out: dict[int, list[int]]) -> dict[tuple[int, int], tuple[float, ...]]:
    """The worth that one seat has within another's reach, now and soon. Within its own, it is in its own way."""
    worth, now, soon = survey(referee.board, referee.rules)
    turned = seen_from(referee.board)
    exposed = {seat: [spot for spot in spots if spot >= FIRST_EXPOSED] for seat, spots in out.items()}
    threats: dict[tuple[int, int], tuple[float, ...]] = {}
    for hunter, spots in out.items():
        # Marbles in base share one way out, so they count as one.
        origins = exposed[hunter] if len(spots) == MARBLES else [0, *exposed[hunter]]
        for prey, targets in exposed.items():
            view = turned[hunter - prey]
            at_once = later = 0.0
            for target in targets:
                stake, seen = worth[target], view[target]
                for origin in origins:
                    at_once += stake * now[origin][seen]
                    later += stake * soon[origin][seen]
            threats[prey, hunter] = (4 * at_once, 4 * later)
    return threats
