"""Nothing is destroyed unasked."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, NAMES, TWO, carry, go_back, menu, no_sheet, play, press, reload, shows, top


def test_undo_asks_before_it_takes_a_game_or_a_result_and_the_question_lapses_if_play_goes_on(start, visit):
    table = start("--dice", "2,2")
    table.post("/api/game")
    table.post("/api/game", TWO | {"position": "red:B,B,B,B blue:B,B,B,H4"})
    seq = table.command("roll")["seq"]
    phone = visit(table, JOINED)
    press(phone, "Undo", "Cancel", "Undo")
    expect(top(phone)).to_contain_text(table.state["undo_asks"]["question"])
    assert (table.state["seq"], table.state["names"]) == (seq, NAMES)
    table.command("roll")
    no_sheet(phone)

    play(table, TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B"}, 3)
    table.stop()
    table = start(port=table.port)
    reload(phone)
    expect(phone.locator("#turn")).to_contain_text("wins!")
    press(phone, "Undo")
    expect(top(phone).get_by_role("heading")).to_have_text("Take back this result?")
    assert table.state["phase"] == "over"
    press(phone, "Take it back")
    table.wait_for(winners=[])


def test_a_game_under_way_is_named_before_it_is_replaced_and_is_resumed_or_removed_from_history(start, visit):
    table = start()
    play(table, TWO, 3)
    first = table.state
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    expect(sheet.get_by_text("A game is under way. You can resume it later from History.")).to_be_in_viewport()
    sheet.get_by_label("Red's name").fill("Ann")
    phone.keyboard.press("Enter")
    expect(sheet.get_by_label("Blue's name")).to_be_focused()
    phone.keyboard.press("Enter")
    phone.touchscreen.tap(180, 3)
    expect(sheet.get_by_label("Red's name")).to_have_value("Ann")
    assert table.state["seq"] == first["seq"]

    play(table, TWO | {"names": {"red": "Ann"}}, 2)
    phone.keyboard.press("Escape")
    menu(phone, "History")
    press(phone, "小明", "Resume this game", "Resume it")
    table.wait_for(position=first["position"], names=NAMES)
    no_sheet(phone)

    def is_counted():
        return "Ann" in [player["name"] for player in table.get("/api/players")["players"]]

    menu(phone, "History")
    press(phone, "Ann", "Remove from the totals", "Remove it")
    expect(top(phone).get_by_role("button", name="Put back")).to_be_visible()
    assert not is_counted()
    press(phone, "Close", "Removed games", "Ann", "Put back")
    expect(top(phone).get_by_role("button", name="Remove from")).to_be_visible()
    assert is_counted()


def test_the_editor_opens_on_the_game_in_hand_keeps_placed_marbles_and_follows_play(start, visit):
    table = start("--dice", "3,2")
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    menu(phone, "New game")
    press(phone, "Take over")
    shows(phone, TWO["position"])
    carry(phone, "T30", "T31")
    phone.touchscreen.tap(180, 3)
    for leave in (lambda: press(phone, "Close"), lambda: phone.keyboard.press("Escape"), lambda: go_back(phone)):
        leave()
        expect(top(phone).get_by_role("heading")).to_have_text("Leave without saving?")
        press(phone, "Cancel")
        shows(phone, "red:B,B,T7,T9 blue:B,B,T12,T31")
        phone.wait_for_function("() => history.state?.dialogs === 2")
    press(phone, "All to base", "All to base")
    shows(phone, "red:B,B,B,B blue:B,B,B,B")
    press(phone, "Close")
    expect(top(phone).get_by_role("heading")).to_have_text("New game")
    press(phone, "Close")

    sheet = menu(phone, "Fix the board")
    carry(phone, "T30", "T31")
    carry(phone, "T9", "T20")
    table.command("roll")
    table.command("move", **{"from": "T9", "to": "T12"})
    shows(phone, "red:B,B,T7,T12 blue:B,B,B,T31")
    expect(sheet.get_by_role("alert")).to_contain_text("1 change of yours no longer fitted")
    press(phone, "Play on")
    table.wait_for(position="red:B,B,T7,T12 blue:B,B,B,T31", turn="blue")


def test_an_earlier_roll_that_had_no_move_is_corrected_and_the_same_face_records_nothing(start, visit):
    table = start()
    play(table, TWO | {"position": "red:B,B,B,B blue:B,B,B,B"}, 2, 3)
    seq = table.state["seq"]
    phone = visit(table, JOINED)
    press(phone, "Wrong number?")
    top(phone).locator("footer").get_by_role("button", name="Enter a 3").tap()
    no_sheet(phone)
    assert table.state["seq"] == seq
    press(phone, "Wrong number?")
    top(phone).get_by_label("<b>Zoë</b>'s 2").check()
    press(phone, "Enter a 6")
    table.wait_for(phase="move", turn="red", roll=6)
