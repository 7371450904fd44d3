"""Names, totals, and what follows a player or a family from game to game."""

from dataclasses import replace

import pytest

from companion.config.values import Config
from companion.games.players import labels
from companion.games.record import Summary
from companion.games.scorebook import totals
from companion.rules import rule_set
from companion.table import play
from companion.table.draft import Draft
from companion.table.events import Adjust, MakeMove, Roll, Undo
from companion.table.inputs import sensors
from tests.support.rig import Rig

FOUR = ("red", "yellow", "blue", "green")
TWO = "red:B,B,T7,T20 blue:B,B,B,B"


def game(names, winners=("red",), colours=("red", "blue"), **more):
    return Summary("basic", colours, names, winners, 1, {colour: [0] * 6 for colour in colours}, **more)


def rows(*games):
    return {player.label: (player.wins, player.games) for player in totals(games, {})}


@pytest.mark.parametrize(
    ("one", "other", "people"),
    [
        ("O'Neil", "O\u2019Neil", 1),
        ("O\u00b4Neil", "o\u02bcneil", 1),
        ("Mary-Jo", "Mary \u2013 Jo.", 1),
        ("Nan \u2764", "Nan\u2764\ufe0f", 1),
        ("Zoë", "Zoe", 2),
        ("Ann 1", "Ann 2", 2),
        (":)", ":(", 2),
        ("🐶", "🐱", 2),
    ],
)
def test_a_name_is_one_row_however_a_phone_punctuates_it(one, other, people):
    assert len(rows(game({"red": one, "blue": "Bo"}), game({"red": other, "blue": "Bo"}))) == people + 1


def test_opponents_of_one_name_keep_their_win_and_loss_and_partners_of_one_name_are_one_player():
    assert rows(game({"red": "John", "blue": "john"})) == {"John (red)": (1, 1), "john (blue)": (0, 1)}
    pairs = game({"red": "Ann", "blue": "Ann", "yellow": "Bo", "green": "Bo"}, ("red", "blue"), FOUR)
    assert rows(pairs) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_a_computer_seat_has_one_name_and_a_person_of_that_name_is_someone_else():
    played = game({}, bots={"blue": "easy"})
    assert labels(played) == Rig("none", TWO, bots={"blue": "easy"}).state["labels"]
    assert list(rows(played)) == list(labels(played).values()) == ["Red", "Computer (easy)"]
    assert len(totals([game({"red": "Computer (easy)"}, bots={"blue": "easy"})], {})) == 2


def test_the_coach_stays_with_its_player_through_a_change_of_seats_an_undo_and_a_game_sat_out():
    rig = Rig("none", TWO, names={"red": "Ann", "blue": "Bo"})
    rig.send(Adjust(coach={"red": True}))
    rig.new_game(names={"red": "Bo", "green": "ann"})
    assert rig.state["coach"] == ["green"]
    rig.send(Undo())
    assert rig.state["coach"] == ["red"]
    rig.new_game(names={"red": "Cy"})
    assert rig.state["coach"] == []
    rig.new_game(names={"yellow": "Ann"})
    assert rig.state["coach"] == ["yellow"]
    rig.send(Adjust(coach={"yellow": False, "blue": True}))
    rig.new_game(names={"red": "Ann"})
    assert rig.state["coach"] == ["blue"]


@pytest.mark.parametrize("change", [{"T9": True}, frozenset({"T4", "T9"})])
def test_ignoring_one_hole_does_not_make_a_doubt_about_another_permanent(change):
    rig = Rig("press", TWO)
    rig.press(*["T4"] * sensors.FLICKER_EDGES, then=0.05)
    rig.send(Adjust(ignored=change))
    assert (rig.state["ignored"], rig.state["doubted"]) == (["T4", "T9"], ["T4"])
    rig.wait(2 * sensors.MENDED_AFTER)
    assert rig.state["ignored"] == ["T9"]


def test_a_rematch_keeps_the_rules_that_were_chosen_until_the_config_is_edited():
    def rematch(**config):
        rig.table = replace(rig.table, defaults=Config(**config).defaults)
        offered = rig.state["next_game"]
        play.rematch(draft := Draft(rig.table, rig.now))
        rig.table = replace(draft.table, saving=rig.table.saving)
        assert offered == {key: rig.state[key] for key in ("rules", "house")}
        return offered["rules"], offered["house"], rig.state["names"]

    rig = Rig("none", TWO, rules="pressman", names={"red": "Ann"})
    assert rematch() == rematch() == ("pressman", {}, {"red": "Ann"})
    assert rematch(house=rule_set(house={"jump_own": True})) == ("traditional", {"jump_own": True}, {"red": "Ann"})
    assert rematch(rules="basic", house=rule_set("basic")) == ("basic", {}, {"red": "Ann"})


def test_a_partners_marble_is_credited_to_the_roller():
    rig = Rig("press", "red:B,B,B,B yellow:B,B,B,B blue:B,B,B,T30 green:B,B,B,B", [3], teams=True)
    rig.send(Roll())
    rig.send(MakeMove("T30", "T33"))
    assert [(move["colour"], move["roller"]) for move in rig.state["recent"]] == [("blue", "red")]
    assert rig.state["partners"] == [("red", "blue"), ("yellow", "green")]
