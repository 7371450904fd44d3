"""One tap is one action, however impatient the finger and however slow the network."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.fingers import Finger
from tests.browser.pages import JOINED, TWO, centre, go_back, has_said, menu, no_sheet, play, shows, top
from tests.support.process import CODE, until

STUCK = TWO | {"position": "red:B,B,B,B blue:B,B,B,B"}
PARTNERS = TWO | {"position": f"{TWO['position']} yellow:B,B,B,B green:B,B,B,B", "teams": True}
NEARLY_WON = TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B", "own_die": True}
# Real touches throughout, and the delay for every control that posts, take minutes: `make taps` has them.
# Else one control of each route has both.
THOROUGH = bool(os.environ.get("THOROUGH"))
MEANT_TO_REPEAT = ("Back", "Step", "Forward")

# Each of these opens the same sheet as the red seat's entry does.
ALIKE = ("Seats: Yellow", "Seats: 小明", "Seats: Green")


class Walk:
    """Taps twice on every control that can be reached.

    The second tap, made once the first has had its whole effect, must change nothing. A control that posts is tried
    again under 500 ms of delay, and must then end as it did before.
    """

    def __init__(self, table, finger):
        self.table, self.finger, self.done, self._delayed = table, finger, {}, set()

    def through(self, set_up, path=()):
        self._set_up, self._at = set_up, None
        self._is_changed = True
        self._explore(path)

    def _go(self, path):
        if self._is_changed:
            self._set_up()
        if self._is_changed or self._at != path:
            self.finger.go(path, self.table.state["seq"])
        self._at, self._is_changed = path, False

    def _explore(self, path):
        self._go(path)
        for name in self.finger.names():
            if name not in self.done and not name.endswith(MEANT_TO_REPEAT) and not name.startswith(ALIKE):
                self._try(path, name)

    def _try(self, path, name):
        finger = self.finger
        self._go(path)
        before, point = finger.names(), finger.aim(name)
        # Only a real touch moves a slider.
        mimed = not (THOROUGH or name.endswith("range"))
        finger.tap(point, mimed=mimed)
        once = self.done[name] = finger.settle()
        finger.tap((point[0] + 4, point[1] + 4), after=0.3, mimed=mimed)
        assert finger.settle() == once, name
        assert len(once["posts"]) <= 1, name
        after = finger.names()
        self._is_changed = bool(once["posts"])
        self._at = path if after == before and not name.endswith(("marble", "Helped")) else None

        kind = name if THOROUGH else str(once["posts"])
        if once["posts"] and kind not in self._delayed:
            self._delayed.add(kind)
            self._go(path)
            point = finger.aim(name)
            finger.delay(0.5)
            finger.tap(point)
            finger.tap(point, after=0.15)
            late = finger.settle()
            finger.delay(0)
            assert (late["posts"], late["sheets"]) == (once["posts"], once["sheets"]), name
            self._is_changed = True
        if once["sheets"] and set(after) - set(before) - set(self.done):
            self._explore((*path, name))


@pytest.mark.slow
def test_no_control_acts_twice_or_hands_a_second_tap_to_what_was_under_it(start, visit):
    table = start("--dice", ",".join("3" * 100))
    play(table, NEARLY_WON, 3)
    play(table, TWO, 3)
    won, unfinished = sorted(game["id"] for game in table.get("/api/games")["games"])
    walk = Walk(table, Finger(visit(table, JOINED, hasty=True)))

    def before_a_roll(removed=None):
        table.post("/api/game", PARTNERS)
        table.post("/api/settings", {"coach": [], "ignored": [], "sound": True, "brightness": 10})
        for game in (won, unfinished):
            table.post(f"/api/games/{game}/removed", {"removed": game == removed})

    walk.through(before_a_roll)
    walk.through(lambda: (before_a_roll(), table.command("roll")))
    for path in ((), ("Page: Menu",)):
        walk.through(lambda: play(table, STUCK, 2, 3), path)
    for again in ("Page: Undo", "Page: Menu", "Menu: History"):
        del walk.done[again]
    walk.through(lambda: (before_a_roll(removed=unfinished), play(table, NEARLY_WON, 3)))
    house_rules = ("Page: Menu", "Menu: New game", "New game: Our rules", "New game: House rules")
    walk.through(lambda: table.post("/api/game", TWO | {"rules": "two-dice"}), house_rules)
    walk.through(before_a_roll, house_rules[:-1])
    del walk.done["The red seat: Save"]
    walk.through(before_a_roll, ("Page: Menu", "Menu: Seats", "Seats: <b>Zoë</b>", "The red seat: helped: Helped"))
    # That marble cannot leave base, and the refusal brings another control.
    refused = ("Page: red marble", "Page: Our rules allow it", "Our rules allow it: blue marble")
    del walk.done["Our rules allow it: Make this move"]
    blue_is_out = TWO | {"position": "red:B,B,T7,T9 blue:T12,T13,T14,T30"}
    for path in (refused, refused[:1]):
        walk.through(lambda: (table.post("/api/game", blue_is_out), table.command("roll")), path)
    assert walk.done["Our rules allow it: Make this move"]["posts"] == ["/api/move"]
    assert {
        "Page: Our rules allow it",
        "Menu: Our rules allow it",
        "New game: swap: Yellow",
        "New game: entry_rolls: 7",
    } < set(walk.done)
    print(f"{len(walk.done)} controls")
    posted = {path.rpartition("/")[2] for outcome in walk.done.values() for path in outcome["posts"]}
    in_play = {"game", "roll", "move", "undo", "position", "reveal"}
    assert posted == in_play | {"settings", "power-off", "code", "resume", "removed", "last-round", "seat"}


def test_quick_play_is_not_taken_for_a_double_tap(start, visit):
    table = start("--dice", "1")
    table.post("/api/game", TWO)
    table.command("roll")
    phone = visit(table, JOINED, hasty=True)
    finger = Finger(phone)

    def quickly(*points):
        for n, point in enumerate(points):
            finger.tap(point, after=0.15 if n else None)

    quickly(centre(phone, "T9"), centre(phone, "T10"))
    shows(phone, "red:B,B,T7,T10 blue:B,B,T12,T30")
    finger.go(["Page: Menu", "Menu: Fix the board"])
    finger.aim("Fix the board: Close")
    quickly(*(centre(phone, hole) for hole in ("T7", "T8", "red-B1", "T7", "red-B2", "T6")))
    shows(phone, "red:T6,T7,T8,T10 blue:B,B,T12,T30")
    finger.go(["Page: Menu", "Menu: Fix the board"])
    for _ in range(3):
        table.post("/api/position", {"seq": table.state["seq"], "position": TWO["position"], "turn": "blue"})
    finger.go(["Page: Menu", "Menu: This game"], table.state["seq"])
    quickly(*[finger.aim("This game: Back")] * 4)
    expect(top(phone).get_by_role("status")).to_have_text("The start")


def test_a_key_pressed_twice_or_held_and_a_tap_that_meets_a_late_answer_act_once(start, visit):
    table = start("--dice", "2,2,2,2")
    seq = table.post("/api/game", STUCK)["seq"]
    phone = visit(table, JOINED, hasty=True, reduced_motion="no-preference")
    finger = Finger(phone)
    phone.locator("#go").focus()
    for _ in range(3):
        phone.keyboard.down("Enter")
        finger.settle()
    phone.keyboard.up("Enter")
    assert table.state["seq"] == seq + 1

    point = finger.aim("Page: die")
    finger.delay(0.5)
    finger.tap(point)
    finger.settle()
    finger.tap(point, after=0.7)
    assert (finger.settle()["posts"], table.state["seq"]) == (["/api/roll"], seq + 2)


def test_two_phones_that_tap_at_once_under_delay_make_one_roll_one_game_and_two_coaches(start, visit):
    table = start("--dice", "2,2")
    table.post("/api/game", STUCK)
    fingers = [Finger(visit(table, JOINED, hasty=True)) for _ in range(2)]

    def together(path, *names):
        seq = table.state["seq"]
        for finger in fingers:
            finger.go(path, seq)
            finger.hold()
        for finger, name in zip(fingers, names, strict=True):
            finger.tap(point := finger.aim(name))
            finger.tap(point, after=0.2)
        for finger in fingers:
            finger.delay(0.5)
            finger.release()
        for finger in fingers:
            finger.settle()
            finger.delay(0)
        return table.state["seq"] - seq

    assert together([], "Page: Roll", "Page: Roll") == 1
    assert together(["Page: Menu", "Menu: New game"], "New game: Start", "New game: Start") == 1
    together(["Page: Menu", "Menu: Coach"], "Coach: coach: <b>Zoë</b>", "Coach: coach: 小明")
    assert table.state["coach"] == ["blue", "red"]
    for finger in fingers:
        expect(top(finger.page).locator("input:checked")).to_have_count(2)


def test_a_request_that_is_never_answered_is_given_up_and_the_remote_works_again(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    phone.clock.install()
    unanswered = []
    phone.route("**/api/roll", lambda route: unanswered.append(route), times=1)
    phone.locator("#go").tap()
    until(lambda: phone.evaluate("1") and unanswered)
    phone.clock.run_for(8000)
    has_said(phone, "Waiting for the table…")
    has_said(phone, "The table is not answering.")
    phone.locator("#go").tap()
    table.wait_for(phase="move")


def test_a_roll_that_met_the_code_box_is_dropped_by_joining_with_the_link_and_back_closes_one_sheet(start, visit):
    table = start()
    seq = table.post("/api/game", TWO)["seq"]
    phone = visit(table, hasty=True)
    finger = Finger(phone)
    for button in ("Join", "Just watch"):
        finger.go(["Page: Roll"])
        phone.get_by_label("Table code").fill("Grüße")
        finger.tap(point := finger.aim(f"Join in: {button}"))
        if button == "Join":
            expect(top(phone).get_by_role("alert")).to_have_text("A table code has no “ü” in it.")
        else:
            phone.wait_for_function("() => !history.state")
        finger.tap(point, after=0.2)
        assert finger.settle()["posts"] == []
    finger.go(["Page: Roll"])
    phone.evaluate(f"location.hash = 'code={CODE}'")
    no_sheet(phone)
    assert (finger.settle()["posts"], table.state["seq"]) == (["/api/roll", "/api/login"], seq)

    finger.go(["Page: Menu", "Menu: Table", "Table: Power off"])
    for left in (["Table"], []):
        go_back(phone)
        expect(phone.locator("dialog[open] h2")).to_have_text(left)
    assert finger.settle()["sheets"] == []
    menu(phone, "Our rules").get_by_role("button", name="Close").tap()
    phone.wait_for_function("() => !history.state")
