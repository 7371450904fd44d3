"""An open page shows nothing stale or false."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, menu, play, press, shows, tap, top


def test_this_game_follows_play_and_stays_with_its_game_when_another_starts(start, visit):
    table = start()
    play(table, TWO, 3)
    table.post("/api/settings", {"coach": ["red"]})
    phone = visit(table, JOINED)
    sheet = menu(phone, "This game")
    rows = sheet.locator(".moves li")
    expect(rows).to_have_count(2)
    move = table.command("roll", face=2)["moves"][0]
    expect(rows.last).to_contain_text("rolled")
    shows(phone, table.command("move", **move)["position"])
    expect(rows.last).to_contain_text(f"{move['from']} to {move['to']}")
    table.command("undo")
    shows(phone, table.command("undo")["position"])
    expect(rows).to_have_count(2)
    table.command("move", **table.state["moves"][-1])
    game = table.state["game"]

    table.post("/api/game")
    expect(sheet.get_by_role("heading", level=2)).to_have_text("An earlier game")
    expect(sheet.locator(".legend bdi")).to_have_text(list(TWO["names"].values()))
    assert sheet.get_by_role("link", name="Export").get_attribute("href").startswith(f"/api/games/{game}?")


def test_with_the_coach_open_a_change_makes_no_request_and_ignoring_a_hole_names_only_that_hole(start, visit):
    table = start()
    play(table, TWO, 3)
    table.post("/api/settings", {"coach": ["red"]})
    phone, requests = visit(table, JOINED), []
    line = menu(phone, "Coach").locator("polyline").first
    expect(line).to_be_attached()
    phone.on("request", lambda request: "/api/" in request.url and requests.append(request))
    table.command("move", **table.command("roll", face=2)["moves"][0])
    phone.wait_for_function("line => document.querySelector('.chances polyline').points.length === 5")
    assert requests == []

    press(phone, "Close", "Menu", "Lights, sound", "Ignore a broken hole")
    table.post("/api/settings", {"ignored": ["T3"]})
    expect(top(phone).get_by_role("status")).to_have_text("Ignored: T3.")
    tap(phone, "T20")
    expect(top(phone).get_by_role("status")).to_have_text("Ignored: T20, T3.")
    assert [request.post_data_json for request in requests] == [{"ignored": {"T20": True}}]


def test_sheets_say_that_the_table_is_away_recover_and_the_page_takes_up_another_board(start, visit):
    table = start()
    play(table, TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B"}, 3)
    loaded, fresh = (visit(table) for _ in range(2))
    expect(menu(loaded, "History").get_by_role("button", name="won")).to_be_visible()
    table.stop()
    press(loaded, "Wins")
    menu(fresh, "Our rules")
    for phone in (loaded, fresh):
        expect(top(phone).get_by_text("Offline.")).to_be_visible()
    expect(top(loaded)).not_to_contain_text("No game")
    table = start(port=table.port)
    expect(top(loaded).locator("tbody tr")).to_have_count(2)
    expect(top(fresh)).to_contain_text("Home takes an exact count")

    table.stop()
    position = "red:B,B,B,T52 blue:B,B,B,B"
    start("--board", "56", port=table.port).post("/api/game", {"position": position, "turn": "red"})
    expect(loaded.locator("main .hole")).to_have_count(89)
    shows(loaded, position)


def test_partners_are_shown_and_the_roller_is_credited_with_a_partners_marble(start, visit):
    table = start()
    names = {"red": "Grandma", "yellow": "Grandpa", "blue": "Great-Grandma", "green": "W" * 24}
    position = "red:H1,H2,H3,H4 yellow:B,B,B,B blue:B,B,B,T30 green:B,B,B,B"
    play(table, {"position": position, "turn": "red", "teams": True, "names": names}, 3, 2)
    phone = visit(table)
    expect(phone.locator("#recent li")).to_have_text(["Grandma, with a 3:Great-Grandma's front marble 3"])
    expect(phone.locator(".player bdi")).to_have_text([names[c] for c in ("red", "blue", "yellow", "green")])
    is_whole = "name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 2"
    assert phone.locator(".player bdi").evaluate_all(f"all => all.map({is_whole})") == [True, True, True, False]

    sheet = menu(phone, "This game")
    expect(sheet).to_contain_text(f"Grandma and Great-Grandma against Grandpa and {'W' * 24}")
    expect(sheet.locator(".moves li")).to_contain_text(["Grandma, with a 3: Great-Grandma's marble", "no move"])
    for summary in ("Chance of winning", "The die in this game"):
        sheet.get_by_text(summary).tap()
    expect(sheet.locator(".legend")).to_be_visible()
    fits = "all => all.every(node => node.getBoundingClientRect().right <= 360)"
    assert sheet.locator(".chart, .chances, .legend b, .rolls").evaluate_all(fits)
    press(phone, "Close", "Menu", "History", "The die")
    expect(top(phone).locator(".chart")).to_have_count(4)
    assert top(phone).locator(".chart").evaluate_all(fits)
