"""What is said aloud."""

import random
import re

import pytest

from companion.table.events import Adjust, MakeMove, Roll
from companion.table.lessons import due
from tests.support.listener import next_gesture
from tests.support.rig import Rig

NAMES = {"red": "Ida", "yellow": "Nana", "blue": "Max", "green": "Sam"}
TWO_CAPTURES = "red:B,T5,T17,T30 yellow:B,B,B,T8 blue:B,B,B,T20 green:B,B,B,B"


def said(rig):
    """Without any tip."""
    state = rig.state
    return state["speech"].removesuffix(state["tip"]["text"]).strip() if state["tip"] else state["speech"]


@pytest.mark.parametrize(
    ("pace", "game"),
    [("normal", {}), ("relaxed", {"marbles": 2, "bots": {"yellow": "easy"}}), ("normal", {"rules": "two-dice"})],
)
def test_a_whole_game_is_played_from_speech_and_the_die_button_alone(pace, game):
    rig, rng, offered = Rig("none", names=NAMES, turn=None, seed=3, **game), random.Random(1), 0
    rig.send(Adjust(pace=pace))
    for _ in range(5000):
        if not (gesture := next_gesture(speech := rig.state["speech"])):
            break
        assert not re.search(r"\b([THB]\d+|red|yellow|blue|green)\b", speech, re.IGNORECASE), speech
        offered += "has still to choose" not in speech and bool(re.search("capturing it|That captures", speech))
        rig.tap("die", 2 if gesture == "hold" else rng.uniform(0.05, 0.5), then=7 if gesture != "tap" else 1)
    winner = rig.state["winners"][0]
    assert f"{NAMES[winner]} wins the game" in speech
    assert sum(bool(past.move.captures) for past in rig.table.match.past) >= offered > 0


@pytest.mark.parametrize("sensors", ["none", "press", "presence"])
def test_every_capture_on_offer_is_said_however_far_the_choice_has_stepped(sensors):
    rig = Rig(sensors, TWO_CAPTURES, [3], names=NAMES)
    rig.tap("die")
    assert "Ida rolled a 3" in said(rig)
    assert all(f"your {which} marble 3" in said(rig) for which in ("front", "middle", "back"))
    for _ in range(5):
        assert ("Nana's" in said(rig), "Max's" in said(rig), "captur" in said(rig)) == (True, True, True)
        rig.tap("die", then=3.1)


def test_a_turn_a_capture_and_a_refusal_are_said():
    rig = Rig("press", TWO_CAPTURES, [3, 2], names=NAMES)
    assert said(rig) == "It is Ida's turn: press the die."
    rig.tap("die")
    rig.press("red-B1")
    assert rig.state["speech"] == "It takes a 1 or 6 to leave base."
    rig.send(MakeMove("T17", "T20"))
    assert said(rig).startswith("Ida captures Max's marble. Check the marbles")
    rig.restart()
    assert said(rig) == (
        "Ida captures Max's marble. Ida, move your middle marble 3, onto Max's, then Nana rolls. Press the die."
    )


def test_each_roll_for_the_lead_is_said():
    rig = Rig("none", dice=[4, 6], turn=None, colours=["red", "blue"], names={"red": "Ida", "blue": "Max"})
    rig.send(Roll())
    assert said(rig) == "Ida rolled a 4. Max, press the die to roll for the lead."
    rig.send(Roll())
    assert said(rig) == "Max rolled a 6. Max takes the lead: press the die."


def test_lifting_a_marble_or_waiting_after_a_win_does_not_start_the_speech_again():
    rig = Rig("presence", "red:T44,H2,H3,H4 blue:B,B,B,B", [3])
    rig.tap("die")
    before = said(rig)
    rig.sense(off=["T44"])
    rig.wait(0.5)
    assert said(rig) == before
    rig.sense(on=["red-H1"])
    rig.wait(0.5)
    before = rig.state["speech"]
    rig.wait(10)
    assert rig.state["speech"] == before
    assert before.startswith("Red wins the game.")


def test_marbles_that_only_the_lights_would_show_are_said():
    rig = Rig("none", "red:B,B,T5,T20 blue:B,B,B,T30", [3, 2], names={"red": "Ida"}, bots={"blue": "easy"})
    for seconds in (0.1, 1, 0.1):
        rig.tap("die", seconds, then=3)
    rig.tap("undo")
    assert said(rig).endswith("Move blue's front marble back 2 holes, then move Ida's front marble back 3 holes.")
    rig = Rig("presence", "red:B,T1,T2,T3 blue:B,B,B,B", names={"red": "Ida"})
    rig.sense(off=["T1", "T2", "T3"])
    rig.wait(10)
    after = "hole after Ida's start"
    assert said(rig).endswith(f"Ida's marbles go in the first {after}, the second {after} and the third {after}.")


def test_presence_sensors_need_the_captured_marble_in_its_base_and_the_voice_says_so():
    rig = Rig("presence", TWO_CAPTURES, [3])
    rig.tap("die")
    assert said(rig).endswith("A captured marble goes back to its base.")


def test_a_second_move_that_needs_no_choice_does_not_bring_the_roll_back():
    rig = Rig("none", "red:B,B,T7,T45 blue:B,B,B,B", [2, 5], rules="two-dice")
    rig.tap("die")
    rig.send(MakeMove("T45", "H1"))
    assert (rig.state["turn"], "rolled" in said(rig), due(rig.table)) == ("blue", False, "undo")


def test_a_computer_wins_under_the_name_that_it_was_called_by():
    rig = Rig("none", "red:T46,H2,H3,H4 blue:B,B,B,B", [1], bots={"red": "easy"})
    rig.tap("die")
    assert "Red wins the game." in said(rig)


def lessons_of(rig, *gestures):
    for seconds in gestures:
        yield due(rig.table)
        rig.tap("die", seconds, then=3)


def test_each_gesture_is_taught_once_when_it_is_first_needed_and_again_on_request():
    rig = Rig("none", "red:B,B,T5,T20 blue:B,B,B,T30", [2, 2, 2, 2, 2])
    rig.wait(3)
    assert list(lessons_of(rig, 0.1, 1, 0.1, 0.1, 1, 0.1)) == ["roll", "choose", "undo", "lone move", None, None]
    rig.tap("undo")
    assert rig.state["tip"]["gesture"] == "reveal"
    assert rig.state["speech"].endswith("Hold undo down, and the lights show every marble.")
    rig.send(Adjust(teach=True))
    assert rig.table.settings.taught == frozenset()


def test_a_tip_that_nobody_had_time_to_read_comes_again():
    rig = Rig("press", "red:B,B,B,B blue:B,B,B,B", [2, 2])
    assert list(lessons_of(rig, 0.1, 0.1, 0.1)) == ["roll", "roll", None]


def test_a_game_that_came_back_and_is_left_alone_teaches_how_to_start_another():
    rig = Rig("none", TWO_CAPTURES)
    before = rig.state
    rig.restart()
    assert rig.state["tip"] == before["tip"]
    rig.wait(16)
    assert rig.state["tip"]["gesture"] == "new game"
