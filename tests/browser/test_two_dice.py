"""Two dice, and the other rules that change what a tap does."""

from playwright.sync_api import expect

from tests.browser.fingers import Finger
from tests.browser.pages import JOINED, TWO, menu, no_sheet, play, press, shows, tap, top
from tests.browser.test_everyone import violations

TWO_DICE = TWO | {"rules": "two-dice"}


def spent(phone):
    return phone.locator("#die .die").evaluate_all("all => all.map(die => die.matches('.spent'))")


def test_a_throw_is_played_as_two_moves_and_the_page_and_the_record_show_each(start, visit):
    table = start("--dice", "3,5,2,2")
    table.post("/api/game", TWO_DICE | {"position": "red:B,B,T7,T20 blue:B,B,T12,T30"})
    phone = visit(table, JOINED)
    press(phone, "Roll")
    expect(phone.locator("#die")).to_have_attribute("aria-label", "<b>Zoë</b> rolled 3 and 5")
    assert spent(phone) == [False, False]
    tap(phone, "T25")
    expect(phone.locator("#die")).to_have_text("3 left")
    assert (spent(phone), violations(phone)) == ([False, True], [])
    tap(phone, "T10")
    expect(phone.locator("#recent li")).to_contain_text(["3 and 5:back marble 3", "3 and 5:front marble 5"])
    press(phone, "Roll")
    expect(phone.locator("#die")).to_have_attribute("aria-label", "小明 rolled 2 and 2")
    tap(phone, "T32")
    expect(phone.locator("#die")).to_have_text("2 left")
    assert spent(phone) == [True, False]

    sheet = menu(phone, "This game")
    moves = ["The start", "3 and 5: T20 to T25", "3 and 5: then T7 to T10", "2 and 2: T30 to T32"]
    expect(sheet.locator(".moves li")).to_contain_text(moves)
    table.command("move", **{"from": "T12", "to": "T14"})
    expect(sheet.locator(".moves li")).to_contain_text([*moves, "then T12 to T14"])
    sheet.get_by_text("The die in this game").tap()
    expect(sheet.locator(".rolls.blue p")).to_contain_text(["0 sixes in 2 rolls", "1 double in 1 throw"])


def test_a_quick_finger_enters_doubles_once_and_either_die_can_be_corrected(start, visit):
    table = start()
    table.post("/api/game", {"rules": "two-dice", "colours": ["red", "blue"], "own_die": True})
    phone = visit(table, JOINED, hasty=True)
    finger = Finger(phone)

    def enter(sheet, *faces):
        """The rolls that stand after those taps, which come 0.15 s apart."""
        points = [finger.aim(f"{sheet}: Enter a {face}") for face in faces]
        for n, point in enumerate(points):
            finger.tap(point, after=0.15 if n else None)
            finger.settle()
        return [roll["face"] for roll in table.state["entered_rolls"]]

    assert enter("Page", 5, 5) == [5], "the lead takes one die"
    assert enter("Page", 2)[-1] == 2
    seq = table.state["seq"]
    assert enter("Page", 4, 4, 4)[-1] == [4, 4]
    assert table.state["seq"] == seq + 1
    enter("Page", 6)
    expect(phone.locator("#message")).to_have_text("A 6. Now tap the other die's number.")
    finger.go(["Page: Not a 6?"])
    assert enter("Page", 2, 3)[-1] == [2, 3]
    finger.go(["Page: Wrong number?"])
    assert enter("What did the dice show?", 3, 3)[-1] == [3, 3]
    no_sheet(phone)

    enter("Page", 1)
    table.command("roll", face=[2, 4])
    finger.settle(table.state["seq"])
    assert enter("Page", 5, 2)[-1] == [5, 2], "half a roll is dropped when another phone enters it"
    finger.go(["Page: Menu", "Menu: This game"])
    expect(top(phone).locator(".moves")).to_contain_text("corrected from 2 and 3")


def test_a_streak_shows_only_where_it_matters_and_a_tap_sends_the_marble_back(start, visit):
    table = start()
    game = TWO | {"position": "red:B,B,B,T7 blue:B,B,B,B", "house": {"entry_rolls": [1]}}
    play(table, game, 6, 6)
    phone = visit(table, JOINED)
    shows(phone, "red:B,B,B,T19 blue:B,B,B,B")
    expect(phone.locator("#advice")).not_to_contain_text("lucky")
    play(table, game | {"house": game["house"] | {"third_bonus": "sends_back"}}, 6, 6)
    expect(phone.locator("#advice")).to_have_text("Two lucky rolls running: a third sends a marble back.")
    press(phone, "Enter a 6")
    expect(phone.locator("#go")).to_have_text("Move front marble back to base")
    tap(phone, "red-B2")
    table.wait_for(position="red:B,B,B,B blue:B,B,B,B", turn="blue")


def test_a_stuck_player_picks_among_team_mates_and_a_first_tap_never_captures_one(start, visit):
    table = start("--board", "six-72")
    position = "red:H1,H2,H3,H4 yellow:B,B,B,B blue:B,B,B,T30 green:B,B,B,B purple:B,B,B,T36 orange:B,B,B,B"
    teams = [["red", "blue", "purple"], ["yellow", "green", "orange"]]
    house = {"partner_capture": "always"}
    table.post("/api/game", {"position": position, "turn": "red", "teams": teams, "house": house, "own_die": True})
    table.command("roll", face=6)
    phone = visit(table, JOINED)
    for hole in ("T36", "purple-B1", "T48"):
        tap(phone, hole)
    table.wait_for(position=position.replace("B,B,B,T36", "B,B,T36,T48"))
