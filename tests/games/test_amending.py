"""Games played by a monkey who mistypes, undoes, fixes, starts again and resumes."""

import json
import random

import msgspec
import pytest

from companion.games import amending
from companion.games.entries import Earlier, Started
from companion.games.match import Throw, apply
from companion.games.record import Record, match_of, record_of, steps, summary
from companion.games.twins import same_game
from companion.parsing.json_input import decode
from companion.rules import BOARDS
from companion.table import play
from companion.table.draft import Draft
from companion.table.events import Correct, MakeMove, Resume, Retype, Roll, Undo
from companion.web.chart import Chart
from tests.support.rig import Rig

POSITIONS = [
    "red:B,B,T7,T20 yellow:B,B,B,B",
    "red:T44,H2,H3,H4 blue:B,B,B,B",
    "red:B,B,B,B yellow:B,B,B,T14 blue:B,B,B,B green:B,C,H1,H4",
]
NAMES = ["Zoë", "O\u2019Neil", '{"kind"', "小明", "W" * 24, "👨‍👩‍👧", "john", "John"]


def new_game(rig):
    rng, position = rig.random, rig.random.choice(POSITIONS)
    colours = [side.split(":")[0] for side in position.split()]
    rig.new_game(
        position=position,
        turn=rng.choice([None, "red"]),
        rules=rng.choice(["basic", "traditional", "pressman"]),
        house=rng.choice([{}, {"bonus_rolls": []}, {"bonus_without_move": True}]),
        teams=len(colours) == 4 and rng.random() < 0.5,
        names={colour: rng.choice(NAMES) for colour in colours[1:]},
        bots=rng.choice([{}, {}, {"red": "easy"}]),
        own_die=rng.random() < 0.7,
    )


def monkey(seed, changes=80):
    rig = Rig(random.Random(seed).choice(["none", "press"]), seed=seed, board=list(BOARDS)[seed % 2])
    rng = rig.random
    new_game(rig)
    for _ in range(changes):
        match, chance = rig.table.match, rng.random()
        if chance < 0.02:
            new_game(rig)
        elif chance < 0.04:
            play.rematch(draft := Draft(rig.table, rig.now))
            rig.table, rig.rows = draft.table, rig.rows + [save.row for save in draft.effects]
        elif chance < 0.06:
            rig.send(Resume(amending.copied(match, Earlier(1, 0.0))))
        elif chance < 0.16:
            rig.send(Undo(sure=True))
        elif chance < 0.24:
            turn = match.game.turn if match.game.turn and rng.random() < 0.7 else "red"
            rig.send(Correct(rng.choice([str(match.game.position), *POSITIONS]), turn, rng.random() < 0.8))
        elif chance < 0.45 and (entered := amending.entered_rolls(match)):
            assert rig.send(Retype(rng.randint(1, 6), rng.randrange(len(entered)))) is None
        elif rig.table.moves:
            move = rng.choice(rig.table.moves)
            rig.send(MakeMove(move.origin, move.target, move.colour))
        else:
            rig.send(Roll(rng.randint(1, 6) if match.setup.own_die else None))
        yield rig


def as_format_1(entry):
    """Without the fields that an earlier release ignores."""
    return Started(*msgspec.structs.astuple(entry)[:10]) if isinstance(entry, Started) else entry


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_exported_imports_and_any_release_resumes_the_same_game(seed):
    for rig in monkey(seed):
        match = rig.table.match
        record = record_of(match, None)
        again = match_of(decode(msgspec.json.encode(record), Record))
        assert (record_of(again, None), summary(again)) == (record, summary(match))
        throws = [(step.before.turn, step.face) for step in match.backwards() if isinstance(step, Throw)]
        assert summary(match).rolls == {c: [throws.count((c, f)) for f in range(1, 7)] for c in match.setup.colours}
        old = None
        for row in rig.rows[rig.rows[-1].replay_from - 1 :]:
            old = apply(old, as_format_1(row.entry), row.seq)
        assert (record_of(old, None), len(old.shelved)) == (record, len(match.shelved))


@pytest.mark.parametrize("seed", range(2))
def test_a_phone_that_is_sent_only_what_is_new_has_the_whole_game_and_chart(seed):
    chart, seen, held_steps, held_points = Chart(), None, [], []
    for rig in monkey(seed, 60):
        match, seq = rig.table.match, rig.table.seq
        if seen is None or seen[0] != match.start:
            seen = match.start, None
        if rig.random.random() < 0.3:
            continue  # The phone missed this one.
        first = match.standing_since(seen[1] or 0)
        held_steps[first:] = steps(match, first)
        answer = json.loads(chart.answer(match, seq, seen[1]))
        held_points[answer["from"] :] = answer["chances"]
        assert (held_steps, held_points) == (steps(match), json.loads(Chart().answer(match, seq))["chances"])
        seen = match.start, seq


def test_an_export_from_before_an_undo_is_the_same_game_and_another_days_is_not():
    def exported(rig, day):
        return record_of(rig.table.match, msgspec.convert(f"2026-12-{day}T10:00:00Z", Record.__annotations__["played"]))

    rig = Rig("press", POSITIONS[0], [3, 2, 4])
    for command in (Roll(), MakeMove("T7", "T10"), Roll()):
        rig.send(command)
    early, another_days = exported(rig, 25), exported(rig, 26)
    for command in (Undo(), MakeMove("T20", "T23"), Roll(), Roll()):
        assert rig.send(command) is None
    other = Rig("press", POSITIONS[0], [5])
    other.send(Roll())
    later = exported(rig, 25)
    assert [same_game(later, game) for game in (early, another_days, exported(other, 25))] == [True, False, False]
