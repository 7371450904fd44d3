"""Keyboards and screen readers."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, no_sheet, shows, top
from tests.support.process import until

AUDIT = """async options => {
    const {violations, passes} = await axe.run({resultTypes: ["violations"], ...options});
    if (!violations.length && !passes.length) throw new Error("Axe found nothing to check.");
    return violations.map(({id, nodes}) => [id, nodes.slice(0, 3).map(node => node.html.slice(0, 120))]);
}"""
# The dark scheme changes nothing but colours.
RULES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for scheme, options in RULES.items():
        page.emulate_media(color_scheme=scheme)
        found += [(scheme, *violation) for violation in page.evaluate(AUDIT, options)]
    return found


@pytest.mark.slow
def test_axe_finds_nothing_on_any_page_or_sheet_light_or_dark(start, visit):
    table = start("--dice", "3,3,2")
    table.post("/api/game", TWO | {"position": "red:T44,H2,H3,H4 blue:B,B,B,B"})
    for position in (TWO["position"], None):
        table.command("move", **table.command("roll")["moves"][0])
        if position:
            table.post("/api/game", TWO)
    table.command("roll")
    table.post("/api/settings", {"coach": ["blue"]})
    table.post("/sim/cables", {"lights": False})
    phone = visit(table, JOINED)
    found = {"page": violations(phone)}
    # What to tap, and the last thing that then arrives.
    sheets = [
        {"New game": ".seat", "Our rules": ".lengths", "House rules": ".numbers"},
        {"The rules in force": ".rules"},
        {"This game": ".chances", "The die in this game": ".rolls"},
        {"History": ".item", "Wins": "table", "The die": ".rolls"},
        {"Fix the board": ".marble"},
        {"Coach": ".chances"},
        {"Lights, sound": "input", "Ignore a broken hole": ".marble"},
        {"Invite": ".card", "Change the code": "input"},
    ]
    phone.locator("#menu").click()
    found["menu"] = violations(phone)
    for steps in sheets:
        while phone.locator("dialog[open]").count():
            phone.keyboard.press("Escape")
        phone.locator("#menu").click()
        for name, content in steps.items():
            top(phone).get_by_text(name).first.click()
            expect(top(phone).locator(content).first).to_be_visible()
            found[name] = violations(phone)
    wood = visit(table, "/sim")
    expect(wood.locator("#code")).to_be_visible()
    found["code"] = violations(wood)
    wood.keyboard.press("Escape")
    found["virtual table"] = violations(wood)
    assert {name: faults for name, faults in found.items() if faults} == {}


def tab_to(page, name):
    for _ in range(60):
        page.keyboard.press("Tab")
        said = page.evaluate("(e => e.ariaLabel ?? e.textContent)(document.activeElement)")
        if said.startswith(name) and page.evaluate("document.activeElement !== document.body"):
            return
    raise AssertionError(f"Tab never reached {name}")


def test_a_keyboard_alone_starts_a_game_fixes_the_board_rolls_moves_and_undoes(start, visit):
    table = start("--dice", "6")
    page = visit(table, JOINED, has_touch=False, is_mobile=False, reduced_motion="no-preference")

    def use(*names):
        for name in names:
            tab_to(page, name)
            page.keyboard.press("Enter")

    use("New game")
    page.locator(".seat").first.wait_for()
    use("Start")
    expect(page.locator("#go")).to_have_text("Roll")
    no_sheet(page)
    use("Menu", "Fix the board", "red base, red marble")
    for key in ["ArrowRight"] * 2:
        page.keyboard.press(key)
    hole = page.evaluate("document.activeElement.dataset.touch")
    page.keyboard.press("Enter")
    use("Play on")
    until(lambda: f"red:B,B,B,{hole} " in table.state["position"])
    no_sheet(page)
    shows(page, table.state["position"])
    use("Roll")
    expect(page.locator("#go")).to_have_text("Choose a move")
    use(f"{hole}, red marble, can move", f"T{int(hole[1:]) + 6}, empty, land here")
    shows(page, table.wait_for(phase="roll")["position"])
    use("Undo")
    table.wait_for(phase="move")


def test_each_turn_is_announced_once(start, visit):
    table = start("--dice", "2")
    table.post("/api/game", TWO | {"position": "red:B,B,B,B blue:B,B,B,B"})
    phone = visit(table)
    phone.get_by_role("status").evaluate("""region => {
        window.said = [];
        new MutationObserver(() => said.push(region.innerText)).observe(region, {childList: true, subtree: true});
    }""")
    table.post("/api/settings", {"brightness": 30})
    table.command("roll")
    expect(phone.locator("#turn")).to_have_text("小明's turn")
    (said,) = phone.evaluate("said")
    assert " ".join(said.split()).startswith("小明's turn <b>Zoë</b> cannot move with a 2, so it is 小明's turn: press")
