"""The New game sheet."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, menu, no_sheet, play, press, top, unfold
from tests.browser.test_everyone import violations


def test_a_new_game_takes_names_seats_and_house_rules_and_three_taps_repeat_it(start, visit):
    table = start()
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    sheet.get_by_label("Red's name").fill("<b>Zoë</b>")
    sheet.get_by_text("Our rules").tap()
    sheet.get_by_role("radio", name="Partners").check()
    sheet.locator("summary", has_text="House rules").tap()
    sheet.get_by_label("You may pass your partner's marbles.").check()
    sheet.get_by_role("group", name="Rolling again").get_by_label("1", exact=True).uncheck()
    sheet.get_by_label("Pressman").check()
    sheet.get_by_role("button", name="Start").tap()
    wanted = {"rules": "pressman", "house": {"bonus_rolls": [6], "jump_partner": True}, "teams": True}
    wanted |= {"names": {"red": "<b>Zoë</b>"}}
    table.wait_for(seq=1, **wanted)

    other = visit(table, JOINED)
    menu(other, "New game").get_by_role("button", name="Start").tap()
    table.wait_for(seq=2, **wanted)
    rules = menu(other, "Our rules").get_by_role("listitem")
    expect(rules.filter(has_text="House rule")).to_contain_text(
        ["roll again after playing a 6", "may pass your partner"]
    )
    expect(rules.filter(has_text="any roll to leave the centre")).to_be_visible()


def test_the_form_keeps_house_rules_and_absent_names_and_refuses_only_what_it_shows(start, visit):
    table = start()
    play(table, TWO | {"position": "yellow:B,B,B,T20 green:B,B,B,B", "turn": "yellow", "names": {"yellow": "Pop"}}, 3)
    table.post("/api/game", TWO)
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    expect(sheet.get_by_label("Yellow's name")).to_have_value("Pop")
    unfold(sheet)
    sheet.get_by_label("From a corner you may ride, one corner a pip, as far").check()
    for rules in ("Pressman", "Traditional"):
        sheet.get_by_label(rules).check()
    for face in "16":
        sheet.get_by_role("group", name="Out of the centre").get_by_label(face, exact=True).uncheck()
    press(phone, "Start")
    expect(sheet.get_by_role("alert")).to_contain_text("Out of the centre")
    expect(sheet.get_by_role("alert")).not_to_contain_text("_")
    sheet.get_by_label("The centre hole is not used").check()
    press(phone, "Start")
    table.wait_for(house={"centre_entry": "off", "arrows": "ride"}, names=TWO["names"])


def test_six_pick_teams_and_a_short_game_which_come_back_and_any_two_may_play(start, visit):
    table = start("--board", "six-72")
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    expect(sheet).to_contain_text("the six-72 board")
    expect(sheet.get_by_role("button", name="Count your board")).to_be_hidden()
    expect(sheet.get_by_role("radio")).to_have_count(0)
    sheet.get_by_label("Orange's name").fill("Pop")
    sheet.get_by_label("Who plays purple").select_option("easy")
    sheet.get_by_text("Our rules").tap()
    sheet.get_by_role("radio", name="2 teams of 3").check()
    sheet.get_by_role("radio", name="2", exact=True).check()
    press(phone, "Red , red", "Blue , blue", "Pop")
    assert violations(phone) == []
    press(phone, "Start")
    teams = [["red", "purple", "orange"], ["yellow", "blue", "green"]]
    wanted = {"teams": teams, "marbles_each": 2, "names": {"orange": "Pop"}, "bots": {"purple": "easy"}}
    seq = table.wait_for(**wanted)["seq"]
    no_sheet(phone)

    sheet = menu(phone, "New game")
    expect(sheet.locator("summary").first).to_have_text("Our rules Traditional, 2 teams of 3, 2 marbles")
    press(phone, "Start")
    table.wait_for(seq=seq + 1, **wanted)
    no_sheet(phone)

    sheet = menu(phone, "New game")
    for colour in ("Blue", "Green", "Purple", "Orange", "Yellow"):
        sheet.get_by_role("checkbox", name=colour).uncheck()
    press(phone, "Start")
    expect(sheet.get_by_role("alert")).to_have_text("Choose at least two players.")
    sheet.get_by_role("checkbox", name="Yellow").check()
    press(phone, "Start")
    table.wait_for(colours=["red", "yellow"], teams=False)


def test_only_rules_that_can_apply_are_offered_and_an_endless_turn_is_refused_in_the_forms_words(start, visit):
    table = start()
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    unfold(sheet)

    def rule(title):
        return sheet.get_by_role("group", name=title, exact=True)

    def offered():
        controls = (rule("Doubles"), rule("Leaving base").get_by_label("7"), rule("Capturing"))
        return [control.is_visible() for control in controls]

    assert offered() == [False, False, True]
    sheet.get_by_role("radio", name="Two dice Two dice").check()
    assert offered() == [True, True, False]
    rule("Leaving base").get_by_label("7").check()
    for face in "12345":
        rule("Rolling again").get_by_label(face, exact=True).check()
    press(phone, "Start")
    expect(sheet.get_by_role("alert")).to_contain_text("Rolling again: every roll would earn another")
    expect(rule("Rolling again")).to_be_in_viewport()
    sheet.get_by_role("radio", name="Basic").check()
    press(phone, "Start")
    table.wait_for(rules="basic", house={"bonus_rolls": [1, 2, 3, 4, 5]})


def test_what_was_typed_and_the_last_choices_stay_where_they_fit_a_board_that_is_counted(unwired, visit):
    table = unwired
    table.post("/api/game", {"board": "six-72", "names": {"red": "Ann", "orange": "Pop"}, "teams": True, "marbles": 3})
    table.post("/api/board", {"board": {"seats": 3, "share": 12, "corner": 4, "marbles": 3, "name": "<i>Oak</i>"}})
    phone = visit(table, JOINED)
    sheet = menu(phone, "New game")
    expect(sheet).to_contain_text("<i>Oak</i>")
    expect(sheet.locator("summary").first).to_have_text("Our rules Traditional")
    sheet.get_by_label("Blue's name").fill("Cy")
    press(phone, "Count your board")
    expect(top(phone).locator(".hole").first).to_be_attached()
    press(phone, "Close", "Start")
    table.wait_for(board=36, names={"red": "Ann", "blue": "Cy"}, teams=False, marbles_each=3)
    expect(phone.locator(".player")).to_have_count(3)
