"""People come and go, and bedtime comes."""

import pytest

from companion.games.entries import LastRoundCalled, PlayedForPlaces, Reseated
from companion.games.record import match_of, record_of, summary
from companion.table.events import Adjust, MakeChange, MakeMove, Roll, Undo
from tests.support.rig import Rig, base

NAMES = {"red": "Ida", "yellow": "Nana", "blue": "Max"}
THREE = "red:B,B,T7,T20 yellow:B,B,B,T14 blue:B,B,B,T30"
NEARLY = "red:T46,H2,H3,H4 yellow:T10,H2,H3,H4 blue:T22,H2,H3,H4"


def change(rig, *seat, **what):
    return rig.send(MakeChange(Reseated(*seat, **what)))


@pytest.mark.parametrize("sensors", ["none", "press", "presence"])
@pytest.mark.parametrize(
    "entry",
    [
        Reseated("red", name="Bo"),
        Reseated("red", helped=True),
        Reseated("blue", player="easy"),
        Reseated("red", player="gone"),
        LastRoundCalled(),
    ],
    ids=repr,
)
def test_each_change_is_in_the_record_outlasts_a_restart_and_is_undone(sensors, entry):
    rig = Rig(sensors, THREE, [3], names=NAMES)
    rig.tap("die")
    facts = ("position", "turn", "roll", "moves", "names", "bots", "helped", "gone", "colours", "last_round")
    before = [rig.state[key] for key in facts]
    assert rig.send(MakeChange(entry)) is None
    after = [rig.state[key] for key in facts]
    record = record_of(rig.table.match, None)
    assert (record.version, record.names, match_of(record).game) == (2, NAMES, rig.table.game)
    rig.restart()
    assert before != after == [rig.state[key] for key in facts]
    rig.tap("undo", then=3.1)
    assert [rig.state[key] for key in facts] == before
    assert ("back" in rig.message.replace("back marble", "")) == ("gone" in repr(entry) and sensors != "presence")


def test_a_change_to_what_is_so_already_records_nothing():
    rig = Rig("none", THREE, names=NAMES)
    seq = rig.state["seq"]
    assert (change(rig, "red", "Ida", "person", False), rig.state["seq"]) == (None, seq)


def test_the_computer_takes_over_a_standing_roll_and_gives_the_seat_back():
    rig = Rig("none", THREE, [3], names=NAMES)
    rig.tap("die")
    change(rig, "red", player="normal")
    assert (rig.state["turn"], rig.state["bots"]) == ("yellow", {"red": "normal"})
    assert rig.message.startswith("Move Ida's ")
    change(rig, "red", player="person")
    assert (rig.state["bots"], rig.state["names"]) == ({}, NAMES)


def test_undo_knows_who_was_a_computer_when_the_move_was_made():
    rig = Rig("none", THREE, [2, 2], turn="yellow")
    for _ in range(2):
        rig.send(Roll())
    change(rig, "blue", player="easy")
    for _ in range(2):
        rig.send(Undo())
    assert rig.position == THREE.replace("T14", "T16")


def test_the_marbles_of_one_who_leaves_blink_until_play_goes_on_and_the_next_game_is_without_them():
    rig = Rig("none", THREE, names=NAMES)
    change(rig, "blue", player="gone")
    assert rig.message == "Take Max's marbles off the board, then Ida rolls."
    assert (rig.hues("T30"), rig.lit() >= base("blue", 3)) == ({"white"}, True)
    rig.button("undo", True)
    rig.wait(0.5)
    rig.tap("die")
    assert (rig.state["colours"], rig.state["gone"], rig.state["phase"]) == (("red", "yellow"), [], "opening")


def test_presence_sensors_wait_until_those_marbles_are_off_the_track():
    rig = Rig("presence", THREE, [2], names=NAMES)
    change(rig, "blue", player="gone")
    rig.wait(2)
    assert rig.message.startswith("The players have changed: empty the sixth hole after Max's start")
    rig.sense(off=["T30"])
    rig.wait(3)
    rig.tap("die")
    assert rig.state["roll"] == 2


def test_help_goes_on_into_the_next_game():
    rig = Rig("none", NEARLY, [1])
    change(rig, "blue", helped=True)
    rig.tap("die", then=6)
    rig.tap("die")
    assert (rig.state["phase"], rig.state["helped"]) == ("opening", ("blue",))


def test_the_coach_stays_with_its_player_and_not_with_the_seat():
    rig = Rig("none", THREE, names=NAMES)
    rig.send(Adjust(coach={"red": True}))
    change(rig, "red", player="easy")
    assert rig.state["coach"] == []


@pytest.mark.parametrize(
    ("position", "result"),
    [
        (
            "red:B,B,B,T7 yellow:B,B,B,T14 blue:B,B,B,B",
            "Ida is nearest home, and wins the game, ahead of Nana, then Max.",
        ),
        (
            "red:B,B,B,T2 yellow:B,B,B,T14 blue:B,B,B,B",
            "Ida and Nana are level after the last round, and share the win, ahead of Max.",
        ),
    ],
)
def test_a_last_round_ends_with_a_winner_and_the_record_says_so(position, result):
    rig = Rig("none", position, [2, 2, 2], names=NAMES)
    rig.send(MakeChange(LastRoundCalled()))
    assert "This is the last round." in rig.state["speech"]
    for _ in range(3):
        rig.tap("die", then=3)
    assert (rig.message, rig.tunes[-1], rig.state["ended"]) == (result, "won", "last-round")
    match = rig.table.match
    assert (record_of(match, None).ended, summary(match).has_partners) == ("last-round", False)


def test_the_win_stands_while_the_others_play_on_and_undo_ends_the_game_again():
    rig = Rig("none", NEARLY, [1, 2, 1], names=NAMES)
    rig.tap("die")
    assert rig.state["can_play_on"]
    rig.send(MakeChange(PlayedForPlaces()))
    assert (rig.state["winners"], summary(rig.table.match).winners, rig.state["turn"]) == (("red",), ("red",), "yellow")
    rig.send(Undo())
    assert (rig.state["phase"], rig.tunes.count("won")) == ("over", 2)
    rig.send(MakeChange(PlayedForPlaces()))
    for _ in range(2):
        rig.tap("die", then=3)
    assert rig.message == "Ida wins the game, ahead of Max, then Nana."
    assert "Max comes second." in rig.state["speech"]
    assert record_of(rig.table.match, None).places == [["red"], ["blue"], ["yellow"]]


def test_a_name_can_be_put_right_after_the_win_without_winning_again():
    rig = Rig("none", NEARLY, [1])
    rig.tap("die")
    change(rig, "red", name="Ida")
    assert (rig.tunes.count("won"), rig.state["undo_asks"], summary(rig.table.match).names) == (1, None, {"red": "Ida"})


@pytest.mark.parametrize("sensors", ["none", "press", "presence"])
@pytest.mark.parametrize("leaver", ["red", "blue"])
def test_somebody_can_leave_while_a_capture_is_being_put_back(sensors, leaver):
    rig = Rig(sensors, THREE.replace("T30", "T10"), [3], names=NAMES)
    rig.tap("die")
    rig.send(MakeMove("T7", "T10"))
    rig.send(Undo())
    change(rig, leaver, player="gone")
    for _ in range(2):
        off = f"Take {NAMES[leaver]}'s marbles off the board and put the marbles back where the lights show, then"
        assert rig.message.startswith(off) or sensors == "presence"
        rig.restart()
    assert rig.state["gone"] == [leaver]


def test_two_who_leave_together_are_both_named_until_play_goes_on():
    rig = Rig("none", f"{THREE} green:B,B,B,T40", [2], names=NAMES)
    for seat in ("yellow", "blue"):
        change(rig, seat, player="gone")
    rig.send(MakeChange(LastRoundCalled()))
    assert rig.message == "Take Nana's and Max's marbles off the board, then Ida rolls."
    assert rig.hues("T14") == rig.hues("T30") == {"white"}
    rig.tap("die")
    assert "off the board" not in rig.message


def test_a_marble_that_was_still_to_be_moved_outlasts_a_change_and_its_undo():
    rig = Rig("none", THREE, [2], turn="yellow", names=NAMES)
    rig.tap("die")
    rig.send(MakeChange(LastRoundCalled()))
    assert rig.message == "Nana, move your front marble 2, then Max rolls."
    change(rig, "red", player="gone")
    assert rig.message == "Take Ida's marbles off the board, then move Nana's front marble 2."
    rig = Rig("none", THREE, [2], turn="yellow", names=NAMES)
    rig.tap("die")
    change(rig, "blue", name="Bo")
    rig.tap("undo", then=3.1)
    assert rig.message == "Nana, move your front marble 2, then Max rolls."


def test_a_new_name_leaves_the_choice_where_it_was_stepped_to():
    rig = Rig("none", THREE, [3])
    for _ in range(2):
        rig.tap("die")
    change(rig, "blue", name="Max")
    assert rig.state["choice"] == 1


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (LastRoundCalled(), "The last round is called off."),
        (Reseated("blue", name="Bo"), "Max's seat is as it was."),
        (Reseated("blue", player="gone"), "Max is back in the game."),
    ],
)
def test_undo_says_which_change_it_took_back(entry, said):
    rig = Rig("none", THREE, names=NAMES)
    rig.send(MakeChange(entry))
    rig.tap("undo")
    assert rig.message == rig.state["speech"] == said


def test_a_winner_who_goes_home_while_the_others_play_on_has_still_got_home():
    rig = Rig("none", NEARLY, [1, 5, 5], names=NAMES)
    rig.tap("die")
    rig.send(MakeChange(PlayedForPlaces()))
    for player in ("gone", "person"):
        change(rig, "red", player=player)
        rig.send(Roll())
    assert rig.red == "H1,H2,H3,H4"
    change(rig, "red", player="gone")
    rig.send(MakeChange(LastRoundCalled()))
    while rig.state["turn"]:
        rig.send(Roll())
    assert rig.message.startswith("Ida wins the game")
