"""Counting a board on the phone."""

from playwright.sync_api import expect

from tests.browser.pages import JOINED, menu, no_sheet, press, top
from tests.browser.test_everyone import violations
from tests.support.process import until


def open_count(phone):
    menu(phone, "New game")
    top(phone).get_by_text("Count your board").first.tap()
    expect(top(phone).locator(".total b")).to_have_count(2)


def numbered(phone, *holes):
    """The picture numbers just these, from 1, and all of them are in view."""
    lit = "all => all.map(node => [node.dataset.hole, node.textContent])"
    wanted, found = [[hole, str(n + 1)] for n, hole in enumerate(holes)], top(phone).locator(".counted")
    until(lambda: found.evaluate_all(lit) == wanted, lambda: found.evaluate_all(lit))
    assert found.evaluate_all("""all => all.every(node => {
        const [own, wood] = [node, node.closest(".board")].map(each => each.getBoundingClientRect());
        return own.left > wood.left && own.right < wood.right && own.top > wood.top && own.bottom < wood.bottom;
    })""")


def track(*numbers):
    return [f"T{number}" for number in numbers]


def test_a_family_counts_its_board_and_finds_its_numbers_there_again(unwired, visit):
    table = unwired
    phone, other = visit(table, JOINED), visit(table)
    open_count(phone)
    found = violations(phone)
    press(phone, "Count ours", "One more")
    numbered(phone, *track(0, 12, 24, 36, 48))
    press(phone, "Next")
    top(phone).get_by_label("Anticlockwise").check()
    press(phone, "Next", "One more", "One more")
    numbered(phone, *track(*range(1, 15)))
    found += violations(phone)
    press(phone, "Next")
    numbered(phone, *track(1, 2, 3, 4, 5))
    press(phone, "Next", "One more")
    numbered(phone, *track(68, 69, 0))
    press(phone, "Next", "One more")
    numbered(phone, *(f"red-H{n}" for n in range(1, 6)))
    press(phone, "Next")
    for colour in ("Pink", "Blue", "Black"):
        top(phone).get_by_role("button", name=colour, exact=True).tap()
    found += violations(phone)
    press(phone, "Next")
    expect(top(phone).locator(".total")).to_have_text("70 holes round the track, 121 in all")
    top(phone).get_by_label("Name").fill("<b>Opa's</b>")
    expect(top(phone).get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)
    assert found + violations(phone) == []
    press(phone, "Save")

    expect(other.locator(".hole")).to_have_count(121)
    counts = {"seats": 5, "share": 14, "corner": 5, "home_turn": 3, "marbles": 5, "clockwise": False}
    rest = {"colours": ["pink", "blue", "black", "green", "purple"], "name": "<b>Opa's</b>", "coordinates": None}
    assert table.get("/api/board")["board"] == counts | rest
    expect(top(phone).get_by_label("Pink's name")).to_be_visible()
    open_count(other)
    expect(top(other).locator(".so-far")).to_contain_text("<b>Opa's</b>: 5 seats, 14 holes from start to start")
    expect(top(other).get_by_role("button", name="Ours as saved")).to_have_attribute("aria-pressed", "true")


def test_a_count_that_cannot_be_right_leads_back_to_the_number_and_is_not_saved_or_lost(unwired, visit):
    table = unwired
    phone = visit(table, JOINED)
    open_count(phone)
    press(phone, "8 seats", "Count ours", "Next", "Next", "Next", *["One more"] * 8)
    expect(top(phone).locator(".miscount")).to_contain_text("The corner is 13 steps")
    assert violations(phone) == []
    press(phone, *["Next ("] * 4)
    expect(top(phone).get_by_role("button", name="Save")).to_be_disabled()
    press(phone, "Close", "Cancel", "Recount to the next start", "One more")
    numbered(phone, *track(*range(1, 16)))
    expect(top(phone).locator(".miscount")).to_be_empty()
    # One tap too many on Back saves nothing.
    for _ in range(4):
        top(phone).locator("footer button").first.tap()
    assert table.get("/api/board")["title"] == "the 48 board"
    press(phone, "Back", "6 seats 84 holes", "Use this board")
    until(lambda: table.get("/api/board")["title"] == "the six-84 board")


def test_every_hasty_tap_on_a_stepper_counts_and_a_late_picture_is_never_drawn(unwired, visit):
    phone = visit(unwired, JOINED, hasty=True)
    phone.evaluate("async () => void (await import('/static/later.js')).openLater('Count', 'count-board')")
    press(phone, "Count ours")
    numbered(phone, *track(0, 12, 24, 36))
    held = []
    phone.route("**/api/board/picture?*", lambda route: held.append(route))
    top(phone).locator(".total").evaluate("""total => {
        window.totals = [];
        new MutationObserver(() => totals.push(total.firstChild.textContent)).observe(total, {childList: true});
    }""")
    phone.keyboard.press("Shift")
    more = top(phone).get_by_role("button", name="One more").bounding_box()
    for _ in range(6):
        phone.touchscreen.tap(more["x"] + 20, more["y"] + 20)
    expect(top(phone).locator("output")).to_have_text("8seats, the most")
    # The picture of five seats comes only now.
    held.pop(0).continue_()
    while not phone.evaluate("totals.length"):
        until(lambda: phone.wait_for_timeout(20) or held or phone.evaluate("totals.length"))
        if held:
            held.pop().continue_()
    numbered(phone, *track(*range(0, 96, 12)))
    assert phone.evaluate("totals") == ["96"]
    phone.keyboard.press("Escape")
    press(phone, "Leave")
    no_sheet(phone)
