from itertools import permutations

import pytest

from companion.faults.sensors import BROKEN
from companion.table.events import Adjust, MakeMove, Report, Roll
from tests.support.rig import Rig, base, marbles_of

TWO = "red:B,B,T7,T20 blue:B,B,B,T30"
CAPTURE = "red:B,B,T7,T20 blue:B,B,B,T10"
# With a 5, red can capture blue on T5 or in the centre, and the same holes are filled either way.
TWINS = "red:B,B,B,T0 blue:B,B,C,T5"


def rolled(position, face, *more, **request):
    rig = Rig("presence", position, [face, *more], **request)
    rig.tap("die")
    return rig


def problem(rig):
    found = rig.state["problem"]
    return found and (set(found["remove"]), set(found["fill"]))


def test_a_move_counts_once_the_whole_board_has_shown_it_for_a_tenth_of_a_second():
    rig = rolled(TWO, 3)
    rig.carry("T7", "T10", then=0.099)
    assert rig.position == TWO
    rig.wait(0.002)
    assert rig.red == "B,B,T10,T20"


def test_any_marble_of_the_base_may_enter():
    rig = rolled(TWO, 6)
    rig.carry("red-B1", "T0")
    assert rig.red == "B,T0,T7,T20"


def test_counting_along_records_only_the_final_move_and_keeps_only_its_hint():
    rig = rolled(TWO, 3)
    for origin, target in [("T7", "T8"), ("T8", "T9")]:
        rig.carry(origin, target, then=30)
        assert (problem(rig), rig.lit(), rig.state["seq"]) == (None, {"T7", "T8", "T9", "T10"}, 2)
    rig.carry("T9", "T10")
    assert (rig.red, rig.state["seq"]) == ("B,B,T10,T20", 3)


def test_a_marble_carried_low_over_its_other_landing_hole_records_nothing_there():
    rig = rolled("red:B,B,B,T0 blue:B,B,B,B", 5)
    rig.carry("T0", "C", then=0.09)
    rig.carry("C", "T5")
    assert (rig.red, rig.state["seq"]) == ("B,B,B,T5", 3)


def test_a_lifted_marble_shows_only_its_hints_and_going_back_records_nothing():
    rig = rolled(TWO, 3)
    rig.sense(off=["T20"])
    assert rig.lit() == {"T20", "T21", "T22", "T23"}
    rig.wait(20)
    rig.sense(on=["T20"])
    rig.wait(1)
    assert (rig.state["seq"], problem(rig), {"T7", "T20"} <= rig.lit()) == (2, None, True)


def test_after_a_sleeve_the_lights_guide_and_then_show_each_marbles_colour():
    rig = rolled(TWO, 3)
    rig.sense(off=["T7", "T30", "blue-B2"])
    rig.wait(1.49)
    assert problem(rig) is None
    rig.wait(0.02)
    assert problem(rig) == (set(), {"T7", "T30", "blue-B2"})
    assert {hole: rig.hues(hole) for hole in rig.lit()} == {"T7": {"red"}, "T30": {"blue"}, "blue-B2": {"blue"}}
    rig.sense(on=["T7", "T30"])
    assert problem(rig) == (set(), {"blue-B2"})
    rig.sense(on=["blue-B4"])
    rig.wait(0.2)
    assert (rig.state["seq"], rig.lit(at_least=255), rig.hues("T30")) == (2, rig.active, {"blue"})
    rig.wait(3)
    assert "T10" in rig.lit()


@pytest.mark.parametrize(
    "order",
    [o for o in permutations(["-T7", "-T10", "+T10", "+blue-B4"]) if o[0][0] == "-" and o[-1][0] == "+"
     and o.index("+T10") > max(o.index("-T7"), o.index("-T10")) and o.index("+blue-B4") > o.index("-T10")]
    + [("-T7", "+blue-B4")],
    ids=" ".join,
)  # fmt: skip
def test_a_capture_in_any_order_is_one_move_once_the_victim_is_in_its_base(order):
    rig = rolled(CAPTURE, 3)
    for count, change in enumerate(order, 1):
        assert (rig.state["seq"], problem(rig)) == (2, None)
        rig.sense(**{"on" if change[0] == "+" else "off": [change[1:]]})
        rig.wait(5)
        if "+blue-B4" not in order[:count]:
            assert rig.hues("blue-B4") == {"blue"}
    assert (rig.position, rig.state["seq"]) == ("red:B,B,T10,T20 blue:B,B,B,B", 3)


@pytest.mark.parametrize("hole", ["C", "T5"])
def test_of_two_captures_that_fill_the_same_holes_the_one_touched_is_made(hole):
    rig = rolled(TWINS, 5)
    rig.carry(hole, "blue-B3")
    rig.carry("T0", hole)
    assert rig.red == f"B,B,B,{hole}"


def test_lifting_the_marble_that_was_spared_leaves_the_capture_and_swapping_the_two_asks():
    rig = rolled(TWINS, 5)
    rig.carry("C", "blue-B3")
    rig.carry("T0", "C")
    rig.carry("T5", "T5", then=5)
    assert (rig.red, rig.state["seq"]) == ("B,B,B,C", 3)
    rig.sense(off=["C"])
    rig.carry("T5", "C")
    rig.sense(on=["T5"])
    rig.wait(1)
    rig.carry("T5", "T5")
    assert rig.red == "B,B,B,T5"


@pytest.mark.parametrize("answer", ["lift", "phone", "button"])
def test_if_neither_was_touched_both_blink_until_one_is_lifted_or_chosen(answer):
    rig = rolled(TWINS, 5)
    rig.carry("T0", "blue-B4", then=30)
    assert (rig.position, problem(rig), rig.lit(), rig.hues("C")) == (TWINS, None, {"C", "T5"}, {"red", None})
    if answer == "lift":
        rig.carry("T5", "T5")
    elif answer == "phone":
        rig.send(MakeMove("T0", "T5"))
    else:
        for seconds in (0.1, 0.1, 0.7):
            rig.tap("die", seconds)
    rig.wait(5)
    assert (rig.red, problem(rig), rig.state["seq"]) == ("B,B,B,T5", None, 3)


@pytest.mark.parametrize(
    ("origin", "target", "message"),
    [
        (
            "T20",
            "T24",
            "A 3 takes red's front marble 3 holes, not 4: "
            "move red's marble back 4 holes, to the fourth hole before blue's start.",
        ),
        (
            "T7",
            "T10",
            "Red's own middle marble is in the way: "
            "move red's marble back 3 holes, to the fifth hole before yellow's start.",
        ),
        (
            "T30",
            "T33",
            "That marble is blue's, and it is red's turn: "
            "move blue's marble back 3 holes, to the sixth hole after blue's start.",
        ),
        ("red-B1", "T0", "It takes a 1 or 6 to leave base: empty red's start and put red's marble in base."),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason_and_putting_it_back_clears_it(origin, target, message):
    rig = rolled("red:B,T7,T9,T20 blue:B,B,B,T30", 3)
    rig.carry(origin, target, then=1.6)
    assert (rig.message, problem(rig), rig.tunes[-1]) == (message, ({target}, {origin}), "refusal")
    assert (rig.lit(), rig.hues(target)) == ({origin, target}, {"white"})
    rig.carry(target, origin)
    assert (problem(rig), rig.state["seq"]) == (None, 2)


def test_going_straight_on_to_a_legal_move_clears_a_refusal():
    rig = rolled(TWO, 3)
    rig.carry("T7", "T11", then=2)
    rig.carry("T11", "T10")
    assert (problem(rig), rig.red) == (None, "B,B,T10,T20")


def test_after_a_move_before_the_roll_the_die_shows_the_fault_at_once_and_does_not_roll():
    rig = Rig("presence", TWO, [3])
    rig.carry("T7", "T10", then=0.2)
    rig.button("die", True)
    assert (
        rig.message == "Red has to roll first: move red's marble back 3 holes, to the fifth hole before yellow's start."
    )
    assert "roll first" in str(rig.send(Roll()))
    rig.button("die", False)
    rig.carry("T10", "T7", then=5)
    assert rig.state["roll"] is None


def test_before_the_next_roll_a_move_can_be_moved_back_or_replaced_and_afterwards_not():
    rig = rolled(TWO, 3, 2)
    rig.carry("T7", "T10")
    rig.carry("T10", "T7")
    assert (rig.position, rig.state["phase"], rig.state["roll"]) == (TWO, "move", 3)
    rig.carry("T7", "T10")
    rig.sense(off=["T10", "T20"], on=["T7", "T23"])
    rig.wait(0.5)
    assert rig.red == "B,B,T7,T23"
    rig.tap("die")
    rig.carry("T23", "T20", then=2)
    assert (rig.red, problem(rig)) == ("B,B,T7,T23", ({"T20"}, {"T23"}))


def test_packing_up_after_a_win_does_not_take_it_back():
    rig = rolled("red:T44,H2,H3,H4 blue:B,B,B,B", 3)
    rig.carry("T44", "red-H1")
    rig.carry("red-H1", "T44", then=5)
    assert (rig.state["winners"], problem(rig)) == (("red",), None)


@pytest.mark.parametrize("after_landing", [-0.5, -0.05, 0, 0.05, 0.15, 0.4])
def test_a_die_press_as_the_marble_lands_gives_the_move_and_then_the_roll(after_landing):
    rig = rolled(TWO, 3, 2)
    rig.sense(off=["T7"])
    rig.wait(1)
    acts = [lambda: rig.sense(on=["T10"]), lambda: rig.button("die", True)]
    for act in acts[:: 1 if after_landing >= 0 else -1]:
        before = rig.frame
        act()
        rig.wait(abs(after_landing))
    assert after_landing < 0 or rig.frame.die != before.die
    rig.wait(1)
    assert (rig.red, rig.state["roll"], rig.state["roller"]) == ("B,B,T10,T20", 2, "blue")


def test_a_die_press_long_before_the_marble_lands_is_forgotten():
    rig = rolled(TWO, 3, 2)
    rig.sense(off=["T7"])
    rig.tap("die", then=1)
    rig.sense(on=["T10"])
    rig.wait(5)
    assert (rig.red, rig.state["roll"]) == ("B,B,T10,T20", 3)


def test_no_roll_follows_a_marble_that_only_hovered():
    rig = rolled("red:B,B,B,T0 blue:B,B,B,T30", 5, 2)
    rig.carry("T0", "C", then=0.12)
    rig.tap("die", then=0)
    rig.carry("C", "T5", then=2)
    assert rig.red == "B,B,B,T5"


def test_a_new_game_guides_the_marbles_and_ignores_the_empty_seats():
    rig = Rig("presence", TWO)
    rig.new_game(colours=["red", "blue"], turn="red")
    rig.sense(on=["green-B1", "yellow-H2"])
    rig.wait(0.01)
    assert problem(rig) == ({"T7", "T20", "T30"}, {"red-B3", "red-B4", "blue-B4"})
    rig.sense(off=["T7", "T20", "T30"], on=base("red") | base("blue"))
    rig.tap("die")
    assert rig.state["roll"]


def test_after_an_undo_the_board_that_still_shows_the_move_does_not_replay_it():
    rig = rolled(CAPTURE, 3)
    rig.carry("T7", "blue-B4")
    rig.tap("undo", then=60)
    assert (rig.position, problem(rig)) == (CAPTURE, ({"blue-B4", "T10"}, {"T7", "T10"}))
    rig.carry("blue-B1", "blue-B1")
    assert rig.position == CAPTURE
    rig.carry("T10", "T7")
    rig.carry("blue-B4", "T10")
    rig.carry("T20", "T23")
    assert rig.red == "B,B,T7,T23"


def test_undoing_a_move_that_replaced_another_takes_back_only_that_one():
    rig = rolled("red:B,B,B,T0 blue:B,B,B,B", 5)
    rig.carry("T0", "C")
    rig.carry("C", "T5")
    rig.tap("undo")
    rig.carry("T5", "C")
    assert rig.red == "B,B,B,C"


def test_undoing_a_capture_points_at_the_hole_whose_marble_must_change():
    rig = rolled(CAPTURE, 3)
    rig.carry("T7", "blue-B4")
    rig.tap("undo", then=2)
    assert rig.message == (
        "That is taken back: move red's marble back 3 holes, to the fifth hole before yellow's start, "
        "and put blue's in its place."
    )
    assert [rig.hues(hole) for hole in ("blue-B4", "T7", "T10")] == [{"white"}, {"red"}, {"white", "blue"}]


def test_a_move_into_an_ignored_hole_is_sent_to_the_die_whose_hold_does_not_roll_as_well():
    rig = rolled("red:B,B,B,T7 blue:B,B,B,T30", 3, 2)
    rig.send(Adjust(ignored=frozenset({"T10"})))
    rig.sense(off=["T7"])
    assert "tap the die" in rig.message
    for seconds in (0.1, 0.1, 0.8):
        rig.tap("die", seconds, then=1)
    assert (rig.red, rig.state["roll"]) == ("B,B,B,T10", 3)


@pytest.mark.parametrize("seconds", [0.05, 0.1, 0.16])
def test_a_chattering_sensor_does_not_flash_the_hints(seconds):
    rig, dark = rolled(TWO, 3), 0
    for count in range(14):
        rig.sense(**{"on" if count % 2 else "off": ["T7"]})
        rig.wait(seconds)
        dark += "T20" not in rig.frame.holes
    assert dark == 1


def test_after_an_undo_the_marble_may_go_straight_to_another_landing_hole():
    rig = rolled("red:B,B,B,T0 blue:B,B,B,B", 5)
    rig.carry("T0", "C")
    rig.tap("undo")
    rig.carry("C", "T5")
    assert rig.red == "B,B,B,T5"


def test_a_move_chosen_by_phone_is_not_taken_back_by_the_board_that_has_yet_to_follow():
    rig = rolled(TWO, 3)
    rig.send(MakeMove("T7", "T10"))
    rig.wait(5)
    assert (rig.red, problem(rig)) == ("B,B,T10,T20", ({"T7"}, {"T10"}))
    rig.carry("T7", "T10")
    assert rig.message == "It is blue's turn: press the die."


def test_with_the_cable_out_play_goes_on_and_sensing_resumes_without_a_phantom_move():
    rig = rolled(TWO, 3, 2)
    rig.send(Report("sensors", BROKEN))
    for seconds in (0.1, 0.1, 0.7, 0.1):
        rig.tap("die", seconds)
    assert (rig.red, rig.state["roll"], problem(rig)) == ("B,B,T10,T20", 2, None)
    rig.send(Report("sensors", "ok"))
    rig.sense()
    rig.wait(2)
    assert (rig.red, problem(rig)) == ("B,B,T10,T20", ({"T7"}, {"T10"}))
    rig.carry("T7", "T10")
    rig.carry("T30", "T32")
    assert "T32" in rig.position


def test_a_stuck_sensor_is_ignored_by_a_long_hold_named_and_believed_again_once_mended():
    rig = Rig("presence", TWO, [3])
    rig.sense(on=["T40"])
    rig.wait(2)
    assert "hold the die for 3 s" in rig.message
    rig.tap("die", 3.1)
    assert (problem(rig), "T40" in rig.state["health"]["sensors"]) == (None, True)
    rig.tap("die")
    rig.carry("T7", "T10", then=600)
    assert (rig.red, rig.state["ignored"]) == ("B,B,T10,T20", ["T40"])
    rig.sense(off=["T40"])
    rig.wait(10)
    assert rig.state["health"]["sensors"] == "ok"


def test_a_long_hold_does_not_excuse_a_marble_in_the_wrong_hole():
    rig = Rig("presence", TWO)
    rig.carry("T7", "T8")
    rig.tap("die", 5)
    assert problem(rig) == ({"T8"}, {"T7"})


@pytest.mark.parametrize(("position", "stuck"), [(TWO, "T10"), (CAPTURE, "blue-B4")])
@pytest.mark.parametrize("before_the_roll", [True, False])
def test_a_sensor_that_is_stuck_on_does_not_turn_a_lifted_marble_into_a_move(position, stuck, before_the_roll):
    rig = Rig("presence", position, [3])
    for act in [lambda: rig.sense(on=[stuck]), lambda: rig.send(Roll())][:: 1 if before_the_roll else -1]:
        act()
        rig.wait(2)
    rig.carry("T7", "T7")
    assert (rig.position, rig.state["seq"]) == (position, 2)


def test_counting_on_past_the_landing_hole_is_told_as_that():
    rig = rolled(TWO, 3)
    rig.carry("T7", "T10")
    rig.carry("T10", "T11", then=2)
    assert (
        rig.message == "A 3 takes red's back marble 3 holes, not 4: "
        "move red's marble back 1 hole, to the second hole before yellow's start."
    )


def test_the_die_steps_first_to_the_move_that_is_under_way():
    rig = rolled(TWO, 3)
    rig.sense(off=["T20"])
    for seconds in (0.1, 0.1, 0.7):
        rig.tap("die", seconds)
    assert rig.red == "B,B,T7,T23"


def test_one_dead_sensor_does_not_stop_a_phone():
    rig = Rig("presence", TWO, [3])
    rig.sense(off=["T30"])
    rig.wait(1.5)
    assert (rig.send(Roll()), rig.send(MakeMove("T7", "T10")), rig.red) == (None, None, "B,B,T10,T20")


@pytest.mark.parametrize(("lifted", "seconds"), [(["T30"], 1), (["T7", "T30"], 60)])
def test_a_phone_does_not_roll_past_a_marble_just_lifted_or_two_knocked_off(lifted, seconds):
    rig = Rig("presence", TWO, [3])
    rig.sense(off=lifted)
    rig.wait(seconds)
    assert ("sixth hole after blue's start" in str(rig.send(Roll())), rig.state["roll"], rig.state["ignored"]) == (
        True,
        None,
        [],
    )


def test_a_marble_that_was_taken_for_a_dead_sensor_is_led_back_and_not_ignored_twice():
    rig = rolled("red:B,B,B,T2 blue:B,B,B,B", 3, 2)
    rig.carry("T2", "T5")
    rig.sense(off=["T5"])
    rig.wait(2)
    rig.send(Roll())
    rig.sense(on=["C"])
    rig.wait(2)
    assert (problem(rig), rig.hues("T5"), "empty the centre" in str(rig.send(Roll()))) == (
        ({"C"}, {"T5"}),
        {"red"},
        True,
    )
    rig.carry("C", "T5", then=11)
    assert (problem(rig), rig.state["ignored"], rig.send(Roll())) == (None, [], None)


def test_pulling_the_cable_in_mid_move_brings_back_every_hint():
    rig = rolled(TWO, 3)
    rig.sense(off=["T7"])
    rig.send(Report("sensors", BROKEN))
    assert {"T10", "T23"} <= rig.lit()


def test_a_flickering_sensor_is_named_and_moves_are_read_through_it():
    rig = rolled(TWO, 3)
    for count in range(40):
        rig.sense(**{"off" if count % 2 else "on": ["T40"]})
        if count == 20:
            rig.sense(off=["T7"], on=["T10"])
        rig.wait(0.05)
    assert (rig.red, "T40" in rig.state["health"]["sensors"]) == ("B,B,T10,T20", True)


@pytest.mark.parametrize(("position", "hole"), [(TWO, "T10"), (CAPTURE, "blue-B4")])
def test_lifting_a_marble_is_never_taken_for_its_move_into_an_ignored_hole(position, hole):
    rig = rolled(position, 3)
    rig.send(Adjust(ignored=frozenset({hole})))
    rig.sense(off=["T7"])
    rig.wait(5)
    assert rig.position == position


def test_a_move_from_an_ignored_hole_is_read_from_its_landing():
    rig = rolled(TWO, 3)
    rig.send(Adjust(ignored=frozenset({"T7"})))
    rig.sense(on=["T10"])
    rig.wait(0.2)
    assert rig.active - {"T7"} == set(marbles_of(rig.table.game.position))
