"""Playing from a phone."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, carry, centre, has_said, menu, no_sheet, shows, tap, top
from tests.support.process import hue, lit


def test_roll_tap_a_marble_and_its_hole_undo_and_be_told_why_not(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO | {"position": "red:B,T7,T9,T20 blue:B,B,T12,T30"})
    phone = visit(table, JOINED)
    phone.get_by_role("button", name="Roll").tap()
    expect(phone.locator("#go")).to_have_text("Choose a move")
    for holes, reason in [
        (["T7"], "<b>Zoë</b>'s own middle marble is in the way."),
        (["T30"], "That marble is 小明's, and it is <b>Zoë</b>'s turn."),
        (["red-B1"], "It takes a 1 or 6 to leave base."),
        (["T9", "T15"], "A 3 takes <b>Zoë</b>'s middle marble 3 holes, not 6."),
    ]:
        for hole in holes:
            tap(phone, hole)
        has_said(phone, reason)
    tap(phone, "T12")
    shows(phone, "red:B,T7,T12,T20 blue:B,B,B,T30")
    phone.get_by_role("button", name="Undo").tap()
    table.wait_for(phase="move", roll=3)


def test_a_tap_outside_a_sheet_closes_it_and_does_not_reach_the_board(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    table.command("roll")
    phone = visit(table, JOINED)
    landing = centre(phone, "T12")
    phone.evaluate("addEventListener('click', event => (window.clicked = event.target.tagName), true)")
    menu(phone, "Lights, sound")
    phone.touchscreen.tap(*landing)
    no_sheet(phone)
    assert (phone.evaluate("clicked"), table.state["phase"]) == ("DIALOG", "move")


def test_it_lights_the_position_sets_the_box_ignores_a_hole_and_powers_off(start, visit):
    table = start()
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    menu(phone, "Light the position")
    table.wait_for_leds(lambda leds: hue(leds["holes"]["T30"]) == "blue" and len(lit(leds)) == 8)

    sheet = menu(phone, "Lights, sound")
    sheet.get_by_label("Brightness").fill("100")
    table.wait_for(brightness=100)
    table.post("/api/reveal")
    table.wait_for_leds(lambda leds: max(leds["holes"]["T30"]) == 255)
    sheet.get_by_label("Sound").uncheck()
    table.wait_for(sound=False)
    sheet.get_by_role("button", name="Ignore a broken hole").tap()
    for ignored in (["T20"], []):
        tap(phone, "T20")
        expect(top(phone).get_by_role("status")).to_have_text("Ignored: T20." if ignored else "No hole is ignored.")
        assert table.state["ignored"] == ignored
    phone.keyboard.press("Escape")
    for _ in ("ask", "confirm"):
        top(phone).get_by_role("button", name="Power off").tap()
    assert table.process.wait(20) == 0
    expect(phone.locator("#offline")).to_be_visible()


def test_a_family_enters_its_own_rolls_corrects_one_and_the_record_says_so(start, visit):
    table = start()
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    sheet.get_by_label("We throw our own die").check()
    sheet.get_by_role("button", name="Start").tap()
    phone.get_by_role("button", name="Enter a 2").tap()
    expect(phone.locator("#die")).to_have_attribute("aria-label", "Red rolled 2")
    phone.get_by_role("button", name="Wrong number?").tap()
    top(phone).get_by_role("button", name="Enter a 5").tap()
    expect(phone.locator("#die")).to_have_attribute("aria-label", "Red rolled 5")
    expect(menu(phone, "This game").get_by_role("listitem").last).to_contain_text("Entered by hand, corrected from 2")


def test_marbles_are_dragged_to_where_they_really_are_and_that_is_recorded_and_can_be_undone(start, visit):
    table = start()
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    sheet = menu(phone, "Fix the board")
    for origin, target, cause in (("T9", "T47", "where it turns home"), ("T47", "green-H1", "green's base or home")):
        carry(phone, origin, target)
        sheet.get_by_role("button", name="Play on").tap()
        expect(sheet.get_by_role("alert")).to_contain_text(cause)
    carry(phone, "green-H1", "red-H2")
    tap(phone, "blue-B1")
    tap(phone, "C")
    sheet.get_by_label("小明").check()
    sheet.get_by_role("button", name="Play on").tap()
    no_sheet(phone)
    shows(phone, table.wait_for(position="red:B,B,T7,H2 blue:B,C,T12,T30", turn="blue")["position"])
    expect(menu(phone, "This game").get_by_role("status")).to_have_text("The board was corrected, with 小明 to play")
    phone.keyboard.press("Escape")
    phone.get_by_role("button", name="Undo").tap()
    shows(phone, TWO["position"])


def test_the_same_editor_takes_over_a_game_under_way(start, visit):
    table = start()
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    sheet.get_by_role("checkbox", name="Yellow").uncheck()
    sheet.get_by_role("button", name="Take over").tap()
    carry(phone, "green-B1", "T3")
    top(phone).get_by_role("radio", name="Green").check()
    top(phone).get_by_role("button", name="Play on").tap()
    table.wait_for(position="red:B,B,B,B blue:B,B,B,B green:B,B,B,T3", turn="green", phase="roll")
    no_sheet(phone)
