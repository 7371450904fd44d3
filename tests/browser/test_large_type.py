"""With text at 200%, however it came to be. `make screenshots` keeps a picture of each screen."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, menu, play, press, tap, top
from tests.browser.test_everyone import violations

# The controls on top that are small, cut off or covered once scrolled to. A board's holes are too many to be large.
FAULTS = """() => {
    const screen = [...document.querySelectorAll("main, dialog[open]")].at(-1);
    const all = screen.querySelectorAll("button, a, select, summary, input, .moves li, #die");
    const controls = [...all].map(node => node.closest(".option") ?? node).filter(node => node.checkVisibility());
    const faults = controls.flatMap(node => {
        node.scrollIntoView({block: "center"});
        const {left, right, top, width, height} = node.getBoundingClientRect();
        const hit = document.elementFromPoint(left + width / 2, top + height / 2);
        const why = Math.min(width, height) < 43.9 ? "small"
            : left < 0 || right > innerWidth + 0.5 || (node.matches("button") && node.scrollWidth > width + 1) ? "cut"
            : node.contains(hit) ? null : "covered";
        return why ? [[why, node.outerHTML.slice(0, 70), width, height]] : [];
    });
    const scrollers = [document.documentElement, ...screen.querySelectorAll(".body")];
    const wide = scrollers.filter(node => node.scrollWidth > node.clientWidth + 1).map(() => "too wide");
    for (const node of scrollers) node.scrollTop = 0;
    return controls.length ? [...faults, ...wide] : ["no controls"];
}"""
# What to tap, from the menu on, and the last thing that then arrives.
SHEETS = [
    {"New game": ".seat", "Our rules": ".lengths", "House rules": ".numbers", "Take over": ".marble"},
    {"New game": ".seat", "Count your board": ".answer button"},
    {"Last round": ".primary"},
    {"Seats": ".entry", "小明": "select", "Give this seat": ".card"},
    {"This phone": "input"},
    {"The rules in force": ".rules"},
    {"This game": ".moves li", "The die in this game": ".rolls"},
    {"History": ".item", "The die": ".rolls", "Wins": "table", "Two names": "select"},
    {"Fix the board": ".marble"},
    {"Coach": "input"},
    {"Lights, sound": ".option"},
    {"Invite": ".card", "Change the code": "input"},
]


@pytest.mark.slow
def test_every_control_is_reachable_and_large_and_each_move_has_a_button(unwired, visit):
    table, found = unwired, {}
    play(table, TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B"}, 3)
    phone = visit(table, JOINED)
    phone.evaluate("document.documentElement.style.fontSize = '200%'")

    def look(name):
        found[name := f"{len(found) + 1:02} {name}"] = phone.evaluate(FAULTS)
        if folder := os.environ.get("SCREENSHOTS"):
            phone.screenshot(path=f"{folder}/{name}.png", full_page=" page " in name)

    expect(phone.locator("#recap")).to_be_visible()
    look("page at a win")
    table.post("/api/game", TWO | {"position": "red:B,B,T7,T20 blue:B,B,T10,T30", "own_die": True})
    expect(phone.locator("#faces")).to_be_visible()
    look("page with six keys")
    press(phone, "Enter a 3")
    moves = phone.locator("#moves button")
    expect(moves).to_have_text(["Back marble 3 holes, onto 小明's", "Front marble 3 holes"])
    expect(moves.last).to_be_in_viewport(ratio=1)
    phone.locator(".board").scroll_into_view_if_needed()
    tap(phone, "T30")
    expect(phone.locator("#allow")).to_be_visible()
    look("page with a choice")
    assert violations(phone) == []
    moves.last.tap()
    table.wait_for(position="red:B,B,T7,T23 blue:B,B,T10,T30")

    press(phone, "Menu")
    look("menu")
    for steps in SHEETS:
        while phone.locator("dialog[open]").count():
            phone.keyboard.press("Escape")
        phone.locator("#menu").dispatch_event("click")
        for name, content in steps.items():
            top(phone).get_by_text(name).first.dispatch_event("click")
            expect(top(phone).locator(content).first).to_be_visible()
            look(name)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("size", [(180, 320), (640, 360)], ids=["zoomed", "asked for on its side"])
def test_so_it_is_with_eight_players_when_the_page_is_zoomed_or_large_type_is_asked_for(unwired, visit, size):
    colours = ["red", "yellow", "blue", "green", "purple", "orange", "white", "black"]
    unwired.post("/api/game", {"board": "eight-112", "turn": "red", "names": dict.fromkeys(colours, "W" * 24)})
    phone = visit(unwired, JOINED, viewport=dict(zip(("width", "height"), size, strict=True)))
    if size[0] > size[1]:
        menu(phone, "This phone").get_by_label("Large type").check()
        press(phone, "Close")
        assert phone.locator("#message").evaluate("node => getComputedStyle(node).fontSize") == "32px"
    assert phone.evaluate(FAULTS) == []
    expect(menu(phone, "New game").locator(".seat")).to_have_count(8)
    assert phone.evaluate(FAULTS) == []
