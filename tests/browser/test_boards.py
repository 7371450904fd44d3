"""The picture of any board, on the phone and on the virtual table."""

import io
from itertools import combinations
from math import dist

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.boards.board import PALETTE
from companion.rules import parse_board
from tests.browser.pages import JOINED, carry, centre, marbles, menu, no_sheet, press, shows, tap, top
from tests.browser.test_everyone import violations
from tests.support.process import CODE, until

THREE = {"seats": 3, "share": 14, "corner": 5}
FIVE = {"seats": 5, "share": 12, "corner": 4, "marbles": 5, "clockwise": False, "colours": PALETTE[-5:]}
EIGHT = {"seats": 8, "share": 14, "corner": 5, "colours": PALETTE[-8:]}
LARGEST = {"seats": 8, "share": 24, "corner": 10, "marbles": 5}
BOXES = (
    "all => all.map(node => node.getBoundingClientRect()).map(b => [b.x + b.width / 2, b.y + b.height / 2, b.width])"
)


def begin(table, description, position=None, **more):
    board = parse_board(description)
    position = position or " ".join(f"{colour}:{','.join('B' * board.marbles)}" for colour in board.colours)
    game = {"board": description, "position": position, "turn": position.split(":")[0], "own_die": True}
    table.post("/api/game", game | more)
    return position


def test_a_phone_follows_from_board_to_board_and_on_each_no_holes_overlap_and_any_seat_comes_nearest(unwired, visit):
    table = unwired
    phone = visit(table)
    phone.evaluate("window.isSamePage = true")
    for description in (THREE, FIVE, "six-84", "eight-112", LARGEST):
        board = parse_board(description)
        shows(phone, begin(table, description))
        holes, wood = phone.locator(".hole").evaluate_all(BOXES), phone.locator(".board").bounding_box()
        # A marble is wider than its hole.
        marble = phone.locator(".marble use:last-child").first.evaluate("use => 33 * use.parentNode.getScreenCTM().a")
        assert len(holes) == len(board.holes)
        assert min(dist(a[:2], b[:2]) for a, b in combinations(holes, 2)) > marble
        for x, y, _ in holes:
            assert marble / 2 < min(x - wood["x"], y - wood["y"])
            assert marble / 2 < min(wood["x"] + wood["width"] - x, wood["y"] + wood["height"] - y)
        shapes = phone.locator(".marble").evaluate_all(
            "all => all.map(m => [m.classList[1], m.lastChild.href.baseVal])"
        )
        assert {tuple(pair) for pair in shapes} == {(colour, f"#{colour}") for colour in board.colours}

        first, second = board.colours[:2]
        phone.locator(f".player.{first}").tap()
        nearest = centre(phone, f"{first}-H1")
        assert (centre(phone, f"{second}-H1")[0] < nearest[0]) == board.clockwise
        phone.locator(f".player.{second}").tap()
        assert centre(phone, f"{second}-H1") == pytest.approx(nearest, abs=0.5)
        is_in_yard = """([colour, hole]) => {
            const {cx, cy} = document.querySelector(`[data-touch=${hole}]`);
            const yard = document.querySelector(`.${colour} > .yard`);
            return yard.isPointInStroke(new DOMPoint(cx.baseVal.value, cy.baseVal.value))
                || yard.isPointInFill(new DOMPoint(cx.baseVal.value, cy.baseVal.value));
        }"""
        assert all(phone.evaluate(is_in_yard, [colour, f"{colour}-B2"]) for colour in board.colours)
    assert phone.evaluate("window.isSamePage")


def luminance(picture):
    levels = np.asarray(picture.convert("RGB")) / 255
    return np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_the_eight_seat_board_every_colour_has_a_clear_shape_of_its_own(unwired, visit, scheme):
    """In the pixels of a 360 px phone with two to the point, with all hue taken out."""
    table = unwired
    phone = visit(table, device_scale_factor=2, color_scheme=scheme)
    shapes = {}
    for description in ("eight-112", EIGHT):
        shows(phone, begin(table, description))
        screen = Image.open(io.BytesIO(phone.screenshot()))
        for colour in parse_board(description).colours:
            [(x, y, touch)] = phone.locator(f'[data-touch="{colour}-B2"]').evaluate_all(BOXES)
            # The square that the shape fills, inside the marble.
            reach = touch * 11.5 / 39
            box = [2 * side for side in (x - reach, y - reach, x + reach, y + reach)]
            levels = luminance(screen.resize((18, 18), Image.Resampling.BILINEAR, box))
            dark, light = np.percentile(levels, [10, 90]) + 0.05
            assert light / dark >= 3, colour
            shapes[colour] = levels + 0.05 > (dark * light) ** 0.5
    assert set(shapes) == set(PALETTE)
    for one, other in combinations(PALETTE, 2):
        # Nor does a light shape on a dark marble count as differing from the same one dark on light.
        differing = (shapes[one] != shapes[other]).mean()
        assert min(differing, 1 - differing) > 0.12, (one, other)


def test_a_finger_that_misses_a_small_hole_altogether_still_makes_the_move(unwired, visit):
    table = unwired
    begin(table, "eight-112", "red:B,B,T1,T30 white:B,B,B,T33")
    table.command("roll", face=2)
    phone = visit(table, JOINED)
    # A tap on the edge of a marble next to a landing hole moves nothing.
    with phone.expect_request("**/api/why?from=T33"):
        phone.touchscreen.tap(*(0.65 * np.array(centre(phone, "T33")) + 0.35 * np.array(centre(phone, "T32"))))
    (x, y), neighbour = centre(phone, "T3"), centre(phone, "T4")
    phone.touchscreen.tap(x + 0.8 * dist((x, y), neighbour), y)
    table.wait_for(position="red:B,B,T3,T30 white:B,B,B,T33")


def test_two_dice_mark_each_landing_once_and_a_marble_is_sent_back_to_a_free_hole_of_its_base(unwired, visit):
    table = unwired
    house = {"third_bonus": "sends_back"}
    begin(table, "six-84", "purple:B,B,T60,T62 red:B,B,B,B", rules="two-dice", house=house)
    phone = visit(table, JOINED)
    moves = table.command("roll", face=[1, 1])["moves"]
    assert len({move["to"] for move in moves}) > 2
    expect(phone.locator(".landing")).to_have_count(len({move["to"] for move in moves}))
    for face in ([2, 2], [3, 3]):
        while moves := [move for move in table.state["moves"] if move["from"] != "B"]:
            table.command("move", **moves[-1])
        state = table.command("roll", face=face)
    if state["moves"]:
        assert [move["to"] for move in state["moves"]] == ["B"]
        tap(phone, "purple-B4")
    shows(phone, table.wait_for(turn="red")["position"])
    assert ["purple", "purple-B3"] in marbles(phone)
    ring = phone.locator(".trail .left").last.evaluate_all(BOXES)[0]
    assert ring[:2] == pytest.approx(centre(phone, "purple-B3"), abs=0.5)


def test_a_short_game_on_eight_seats_is_fixed_by_a_finger_under_a_magnifying_glass(unwired, visit):
    table = unwired
    position = " ".join(f"{colour}:B,B" for colour in PALETTE[:8])
    begin(table, "eight-112", position, marbles=2)
    phone = visit(table, JOINED)
    sheet = menu(phone, "Fix the board")
    shows(phone, position)
    for part in (".board", ".turns .option >> nth=7", "footer"):
        expect(sheet.locator(part)).to_be_in_viewport(ratio=0.99)
    finger = phone.context.new_cdp_session(phone)
    for kind, hole in (("touchStart", "black-B2"), ("touchMove", "T100"), ("touchMove", "T101")):
        point = dict(zip("xy", centre(phone, hole), strict=True))
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    wanted = sheet.locator('[data-touch="T101"]').get_attribute("cx")
    expect(sheet.locator(".loupe .wanted")).to_have_attribute("cx", wanted)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(sheet.locator(".loupe")).to_have_count(0)
    sheet.get_by_role("radio", name="White").check()
    assert violations(phone) == []
    press(phone, "Play on")
    table.wait_for(position=position.replace("black:B,B", "black:B,T101"), turn="white")

    # An untouched editor goes on to the next game's board. One with work on it keeps its own.
    no_sheet(phone)
    sheet = menu(phone, "Fix the board")
    expect(sheet.locator(".marble")).to_have_count(16)
    shows(phone, begin(table, FIVE))
    carry(phone, "teal-B5", "T7")
    begin(table, THREE)
    expect(sheet.locator(".error").last).to_contain_text("Another game")
    assert ["teal", "T7"] in marbles(phone)


def test_a_game_is_taken_over_on_another_board_than_the_one_in_play_and_an_old_one_replays_on_its_own(unwired, visit):
    table = unwired
    begin(table, "48", "red:B,B,B,T7 blue:B,B,B,B")
    table.post("/api/board", {"board": FIVE})
    phone = visit(table, JOINED)
    menu(phone, "New game")
    expect(top(phone).locator(".token.teal").first).to_be_visible()
    press(phone, "Take over")
    expect(top(phone).locator(".hole")).to_have_count(111)
    carry(phone, "teal-B5", "teal-H5")
    press(phone, "Play on")
    until(lambda: "teal:B,B,B,B,H5" in table.state["position"])
    no_sheet(phone)

    game = table.state
    begin(table, "48")
    expect(phone.locator("main .hole")).to_have_count(81)
    phone.evaluate("async id => void (await import('/static/later.js')).openLater('Game', 'replay', id)", game["game"])
    shows(phone, game["position"])


def test_the_virtual_table_follows_an_unwired_table_to_a_short_game_of_two_dice_on_another_board(unwired, visit):
    table = unwired
    wood, second = (visit(table, f"/sim#code={CODE}") for _ in range(2))
    wood.get_by_role("button", name="New game").click()
    wood.get_by_label("Red's name").fill("Ann")
    table.post("/api/board", {"board": "six-72"})
    expect(wood.locator("main .hole")).to_have_count(121)
    expect(wood.get_by_label("Red's name")).to_have_value("Ann")
    wood.get_by_role("button", name="Close").click()
    no_sheet(wood)

    for position in ("grey:B,B,T40 teal:B,B,B", "grey:B,T40 teal:B,B"):
        begin(table, FIVE, position, marbles=position.count(",") // 2 + 1, rules="two-dice", own_die=False)
        for page in (wood, second):
            shows(page, position)
    wood.locator("#die").click()
    state = table.wait_for(phase="move")
    expect(wood.locator("#thrown")).to_have_attribute("aria-label", "Grey rolled {} and {}".format(*state["roll"]))
    expect(wood.locator(".landing")).to_have_count(len({move["to"] for move in state["moves"]}))
    position = table.command("move", **state["moves"][0])["position"]
    for page in (wood, second):
        shows(page, position)
    assert violations(wood) == []


def test_a_marble_is_dragged_to_a_lit_hole_on_a_wired_virtual_table_of_six_seats(start, visit):
    table = start("--board", "six-84", "--dice", "3")
    table.post("/api/game", {"position": "orange:B,B,T71,T80 red:B,B,B,B", "turn": "orange"})
    wood = visit(table, f"/sim#code={CODE}")
    table.command("roll")
    until(wood.locator('[data-led="T83"] .light').is_visible, "a light at T83")
    carry(wood, "T80", "T83")
    table.wait_for(position="red:B,B,B,B orange:B,B,T71,T83")
