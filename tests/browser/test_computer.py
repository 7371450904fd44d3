import re

from playwright.sync_api import expect

from companion.bots.coach import advise, chances
from companion.rules import Game, Referee, parse_position
from tests.browser.pages import JOINED, menu, top
from tests.support.process import lit


def test_a_computer_is_seated_from_the_phone_rolls_by_itself_and_wants_the_same_move_after_a_restart(start, visit):
    table = start("--dice", "2,5,6")
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    for colour in ("Yellow", "Green"):
        sheet.get_by_role("checkbox", name=colour).uncheck()
    sheet.get_by_label("Who plays blue").select_option("expert")
    sheet.get_by_role("button", name="Start").tap()
    phone.get_by_role("button", name="Roll", exact=True).tap()
    expect(phone.locator("#message")).to_contain_text("The computer, as blue, rolled a 6")
    expect(phone.locator("#turn")).to_have_text("Computer (expert)'s turn")
    moves = table.state["moves"]
    table.stop()
    table = start(port=table.port)
    table.wait_for(moves=moves, bots={"blue": "expert"})
    table.wait_for_leds(lambda leds: "T24" in lit(leds))
    phone.get_by_role("button", name="Move a marble out").tap()
    table.wait_for(position="red:B,B,B,B blue:B,B,B,T24")


def test_the_coach_gives_its_reason_and_charts_the_chances_in_the_game_and_its_replay(start, visit):
    position = "red:B,B,T5,T30 blue:B,B,T33,H4"
    first = Game.new(Referee(), position=parse_position(position), turn="red")
    advice = advise(first.rolled(3))
    table = start("--dice", "3")
    table.post("/api/game", {"position": position, "turn": "red"})
    table.command("roll")
    phone = visit(table, JOINED)
    expect(phone.locator("#advice")).not_to_contain_text("Coach")
    sheet = menu(phone, "Coach")
    sheet.get_by_role("checkbox", name="Red").check()
    which = {"T5": "back", "T30": "front"}[advice.move.origin]
    expect(phone.locator("#advice")).to_have_text(
        re.compile(rf"Coach: {which} marble 3 holes.*\. It {advice.reason}\.")
    )

    def figures(game):
        return [f"{100 * chance:.0f}%" for chance in (round(each, 3) for each in chances(game).values())]

    table.command("move", **{"from": "T5", "to": "T8"})
    expect(sheet.locator(".legend b")).to_have_text(figures(first.rolled(3).moved(first.rolled(3).moves[0])))
    phone.keyboard.press("Escape")
    menu(phone, "This game").get_by_role("button", name="Back").tap()
    expect(top(phone).locator(".chances polyline")).to_have_count(2)
    expect(top(phone).locator(".legend b")).to_have_text(figures(first))
