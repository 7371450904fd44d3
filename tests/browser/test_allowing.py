"""The move that no option covers."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, menu, no_sheet, play, press, set_up_on_presence_sensors, tap, top
from tests.browser.test_everyone import violations
from tests.support.process import Marbles


def test_it_is_offered_only_after_a_refusal_and_the_record_shows_an_exception(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    table.command("roll")
    phone = visit(table, JOINED)
    expect(phone.locator("#allow")).to_be_hidden()
    board = phone.locator(".board").bounding_box()
    tap(phone, "T9")
    tap(phone, "T30")
    expect(phone.locator("#allow")).to_be_visible()
    assert (phone.locator(".board").bounding_box(), violations(phone)) == (board, [])
    press(phone, "Our rules allow it")
    expect(top(phone).get_by_role("status")).to_have_text(
        "<b>Zoë</b>'s marble goes to the ringed hole, capturing 小明."
    )
    tap(phone, "blue-H1")
    expect(top(phone).get_by_role("alert")).to_have_text("A red marble cannot go in 小明's base or home.")
    assert violations(phone) == []
    press(phone, "Make this move")
    table.wait_for(position="red:B,B,T7,T30 blue:B,B,B,T12", turn="blue")
    no_sheet(phone)
    expect(phone.locator("#allow")).to_be_hidden()
    expect(phone.locator("#recent mark")).to_be_in_viewport(ratio=1)
    expect(menu(phone, "This game").get_by_role("status")).to_contain_text("T9 to T30, capturing 小明 Exception")
    press(phone, "Close", "Menu", "History")
    expect(top(phone).locator(".item")).to_contain_text("1 exception")


def test_the_menu_offers_it_for_a_roll_that_has_passed_and_it_never_spends_a_later_one(start, visit):
    table = start()
    stuck = TWO | {"position": "red:B,B,B,B blue:B,B,B,B"}
    play(table, stuck, 2)
    phone = visit(table, JOINED)
    sheet = menu(phone, "Our rules allow it")
    expect(sheet).to_contain_text("It spends <b>Zoë</b>'s 2.")
    table.command("roll", face=3)
    expect(sheet).to_contain_text("that roll is gone")
    expect(sheet.get_by_role("button", name="Make this move")).to_have_count(0)
    press(phone, "Close", "Menu", "Our rules allow it")
    tap(phone, "blue-B2")
    tap(phone, "T24")
    press(phone, "Make this move")
    table.wait_for(position="red:B,B,B,B blue:B,B,B,T24")
    no_sheet(phone)
    expect(menu(phone, "This game").locator(".moves li").last).to_contain_text("小明, with a 3: base to T24 Exception")


def test_the_move_that_the_sensors_complain_of_is_offered_ready_made(start, visit):
    table = start("--sensors", "presence", "--dice", "3")
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    wood = set_up_on_presence_sensors(table, lambda: Marbles(table, TWO["position"]))
    table.command("roll")
    wood.filled ^= {"T9", "T5"}
    wood.sense()
    press(phone, "Our rules allow it")
    expect(top(phone).get_by_role("status")).to_have_text("<b>Zoë</b>'s marble goes to the ringed hole.")
    press(phone, "Make this move")
    table.wait_for(position="red:B,B,T5,T7 blue:B,B,T12,T30", turn="blue", problem=None)
