"""What the status page shows without a tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import TWO, centre, reload, set_up_on_presence_sensors, shows
from tests.support.process import Marbles

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (1920, 1080)]


def test_on_every_screen_it_all_fits_without_scrolling_even_with_long_names_and_faults(start, visit):
    table = start("--dice", "3,5", "--board", "56")
    position = "red:B,B,T7,T9 yellow:B,B,B,B blue:B,B,T12,T30 green:B,B,B,T20"
    names = dict.fromkeys(["red", "yellow", "blue", "green"], "W" * 24)
    table.post("/api/game", {"position": position, "turn": "red", "names": names})
    table.command("roll")
    table.command("move", **{"from": "T9", "to": "T12"})
    table.command("roll")
    table.post("/sim/cables", {"lights": False, "sensors": False})
    phone = visit(table)
    expect(phone.locator("#faults li")).to_have_count(2)
    expect(phone.locator("#faults")).to_contain_text("check its USB cable")
    for width, height in SCREENS:
        phone.set_viewport_size({"width": width, "height": height})
        for part in (".board", "#die", "#turn", "#message", "#players", "#recent li >> nth=0", "#bar", "#faults"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.999)
        assert phone.locator("#turn").evaluate("h1 => h1.scrollWidth <= h1.clientWidth"), "a name hides 's turn"
        assert phone.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
        assert phone.locator(".board").bounding_box()["width"] > 0.75 * min(width, height)


def test_eight_players_with_two_dice_fit_every_screen_and_so_does_their_win(start, visit):
    colours = ["red", "yellow", "blue", "green", "purple", "orange", "white", "black"]
    table = start("--board", "eight-112")
    position = " ".join(f"{colour}:H3,H4" for colour in colours).replace("red:H3", "red:T109").replace("w:H3", "w:B")
    game = {"position": position, "turn": "red", "marbles": 2, "teams": [colours[::2], colours[1::2]]}
    table.post("/api/game", game | {"names": dict.fromkeys(colours, "W" * 24), "rules": "two-dice", "own_die": True})
    phone = visit(table)
    expect(phone.locator(".player.red")).to_contain_text("1 of 2 home")

    def fits(board):
        for width, height in SCREENS:
            phone.set_viewport_size({"width": width, "height": height})
            for part in (".board", "#now", "#players", ".player >> nth=7", "#bar"):
                expect(phone.locator(part)).to_be_in_viewport(ratio=0.999)
            assert phone.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
            assert phone.locator(".board").bounding_box()["width"] > board * min(width, height)

    table.command("roll", face=[1, 2])
    table.command("move", **{"from": "T109", "to": "T110"})
    expect(phone.locator("#die")).to_have_text("2 left")
    fits(board=0.75)
    table.command("move", **{"from": "T110", "to": "H2"})
    expect(phone.locator("#turn")).to_contain_text("team wins!")
    fits(board=0.6)


def test_two_long_names_in_the_message_leave_the_board_still_and_the_keys_of_an_own_die_large(start, visit, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/settings.json").write_text('{"taught": ["roll"]}')  # A tip may take a little room, once.
    table = start("--dice", "3")
    names = {"red": "Great-Grandma Wilhelmina", "blue": "Maximilian Featherstones"}
    game = {"position": "red:B,B,B,B blue:B,B,B,B", "turn": "red", "names": names}
    table.post("/api/game", game)
    phone = visit(table)
    board = phone.locator(".board").bounding_box()
    table.command("roll")
    expect(phone.locator("#turn")).to_contain_text(names["blue"])
    assert phone.locator(".board").bounding_box() == board
    phone.set_viewport_size({"width": 640, "height": 360})
    expect(phone.locator("#bar")).to_be_in_viewport(ratio=0.999)

    table.post("/api/game", game | {"own_die": True})
    table.command("roll", face=2)
    expect(phone.locator("#message")).to_contain_text("cannot move with a 2")
    for width, height in SCREENS:
        phone.set_viewport_size({"width": width, "height": height})
        expect(phone.locator("#bar")).to_be_in_viewport(ratio=0.999)
        keys = phone.locator("#faces button").evaluate_all("all => all.map(key => key.getBoundingClientRect())")
        assert [min(key["width"], key["height"]) >= 44 for key in keys] == [True] * 6


def test_it_shows_names_as_text_progress_shapes_and_the_last_moves(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO | {"position": "red:B,T7,T9,H4 blue:B,B,T12,T30"})
    phone = visit(table)
    expect(phone.locator("#turn")).to_have_text("<b>Zoë</b>'s turn")
    expect(phone.locator(".player.red")).to_contain_text("1 of 4 home")
    table.command("roll")
    table.command("move", **{"from": "T9", "to": "T12"})
    expect(phone.locator("#turn")).to_have_text("小明's turn")
    move = "front marble on the track by 3"
    expect(phone.locator("#recent li")).to_contain_text([f"<b>Zoë</b>, with a 3:{move}\u00d7, capturing 小明"])
    assert set(phone.locator(".marble use:last-child").evaluate_all("all => all.map(u => u.href.baseVal)")) == {
        "#red",
        "#blue",
    }


def test_the_board_turns_to_bring_your_colour_nearest_and_stays_so(start, visit):
    table = start()
    table.post("/api/game", TWO)
    phone = visit(table)
    nearest = centre(phone, "red-H1")
    phone.locator(".player.blue").tap()
    assert centre(phone, "blue-H1") == pytest.approx(nearest)
    reload(phone)
    shows(phone, TWO["position"])
    assert centre(phone, "blue-H1") == pytest.approx(nearest)


@pytest.mark.parametrize(("motion", "stops"), [("no-preference", [4]), ("reduce", [])])
def test_a_marble_travels_its_route_and_a_win_showers_more_unless_motion_is_reduced(start, visit, motion, stops):
    table = start("--dice", "3,3")
    table.post("/api/game", TWO | {"position": "red:B,B,B,T3 blue:B,B,B,B"})
    table.command("roll")
    phone = visit(table, reduced_motion=motion)
    assert bool(phone.evaluate("document.getAnimations().length")) == bool(stops)
    phone.evaluate(
        "() => { const real = Element.prototype.animate; window.stops = [];"
        "Element.prototype.animate = function (frames, timing) {"
        "stops.push(frames.transform?.length); return real.call(this, frames, timing); }; }"
    )
    table.command("move", **{"from": "T3", "to": "T6"})
    shows(phone, "red:B,B,B,T6 blue:B,B,B,B")
    assert phone.evaluate("stops") == stops

    table.post("/api/game", TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B"})
    table.command("roll")
    expect(phone.locator("#go")).to_have_text("Move marble on the track by 3 holes, into home")
    phone.locator("#stage").evaluate("""stage => new MutationObserver(() => {
        window.shower ||= Boolean(document.querySelector(".confetti .red"));
    }).observe(stage, {childList: true})""")
    table.command("move", **{"from": "T44", "to": "H1"})
    expect(phone.locator("#turn")).to_have_text("<b>Zoë</b> wins!")
    # The shower's code is fetched at the win.
    phone.evaluate("import('/static/confetti.js').then(() => new Promise(resolve => setTimeout(resolve)))")
    assert phone.evaluate("Boolean(window.shower)") is bool(stops)


def test_a_wrong_board_shows_what_to_move_where_and_why(start, visit):
    table = start("--sensors", "presence")
    table.post("/api/game", TWO)
    phone = visit(table)
    wood = set_up_on_presence_sensors(table, lambda: Marbles(table, TWO["position"]))
    wood.filled ^= {"T9", "T14"}
    wood.sense()
    expect(phone.locator("#message")).to_contain_text(
        "has to roll first: move <b>Zoë</b>'s marble back 5 holes, to the"
    )
    for mark, hole in (("circle.wrong", "T14"), (".wanted", "T9")):
        assert phone.locator(mark).get_attribute("cx") == phone.locator(f'[data-touch="{hole}"]').get_attribute("cx")
    expect(phone.locator(".way-back")).to_be_visible()


def test_it_says_when_it_is_offline_and_comes_back_by_itself(start, visit):
    table = start()
    phone = visit(table)
    table.stop()
    expect(phone.locator("#offline")).to_be_visible()
    start(port=table.port).post("/api/game", {"turn": "green"})
    expect(phone.locator("#turn")).to_have_text("Green's turn")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_stream_that_is_slow_to_open_is_given_longer_each_time(start, visit):
    waits = visit(start()).evaluate("""async () => {
        const {follow} = await import("/static/live.js");
        const waits = [];
        window.EventSource = class extends EventTarget { close() {} };
        const real = setTimeout;
        let timeUp;
        window.setTimeout = (then, wait) => void (waits.push(wait), (timeUp = then));
        follow("/api/events", () => {});
        while (waits.length < 4) timeUp();
        window.setTimeout = real;
        return waits;
    }""")
    assert waits == [1500, 3000, 6000, 6000]


def test_a_phone_that_sleeps_through_a_restart_and_a_new_game_shows_the_present_as_it_wakes(start, visit):
    table = start()
    table.post("/api/game", TWO)
    phone = visit(table)
    # No timer ever fires from here on, so it is the waking itself that reconnects.
    phone.evaluate("() => { window.setTimeout = () => 0; }")
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    table.kill()
    start(port=table.port).post("/api/game", {"position": "yellow:B,B,B,C green:B,B,B,T3", "turn": "green"})
    shows(phone, TWO["position"])
    phone.evaluate(sleep, False)
    shows(phone, "yellow:B,B,B,C green:B,B,B,T3")
    expect(phone.locator("#turn")).to_have_text("Green's turn")


def test_the_first_load_is_at_most_60_kb_as_sent_and_all_from_the_table(unwired, visit):
    table = unwired
    largest = {"seats": 8, "share": 24, "corner": 10, "marbles": 5}
    position = table.post("/api/game", {"board": largest, "turn": "red"})["position"]
    phone, requests = visit(table, "/"), []
    phone.on("requestfinished", lambda request: requests.append(request))
    phone.route("**", lambda route: route.continue_())  # Routing switches the cache off.
    reload(phone)
    shows(phone, position)
    assert {request.url.split("/")[2] for request in requests} == {f"wahoo.local:{table.port}"}
    # The icon of the load before can arrive late, and must not count twice.
    sizes = {request.url: request.sizes() for request in requests}.values()
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) + len(str(table.state))
    print(f"first load: {total} bytes in {len(sizes)} requests")
    assert 15_000 < total <= 60_000
