"""What a person sees and does on the two pages."""

import time

from playwright.sync_api import expect

from companion.boards.board import logical
from companion.table.inputs.presence.reader import SETTLE
from tests.support.process import CODE, until

JOINED = f"/#code={CODE}"
NAMES = {"red": "<b>Zoë</b>", "blue": "小明"}
TWO = {"position": "red:B,B,T7,T9 blue:B,B,T12,T30", "turn": "red", "names": NAMES}


def play(table, game, *faces):
    """With an own die, and taking the first move each time."""
    table.post("/api/game", game | {"own_die": True})
    for face in faces:
        if moves := table.command("roll", face=face)["moves"]:
            table.command("move", **moves[0])


def top(page):
    """The sheet that is open, or else the page itself."""
    return page.locator("main, dialog[open]").last


def menu(page, item):
    page.locator("#menu").click()
    top(page).get_by_role("button", name=item).click()
    return page.locator("dialog[open]").last


def press(page, *names):
    """Taps these buttons in turn, each as soon as it is on top."""
    for name in names:
        top(page).get_by_role("button", name=name).first.tap()


def unfold(sheet):
    """Opens all the rules of the New game sheet."""
    for title in ("Our rules", "House rules"):
        sheet.locator("summary", has_text=title).first.tap()


def no_sheet(page):
    expect(page.locator("dialog[open]")).to_have_count(0)


def history_settles(page):
    """The page takes a closed dialog out of the browser's history a moment later, which aborts any other navigation."""
    page.wait_for_function("() => (history.state?.dialogs ?? 0) === document.querySelectorAll('dialog[open]').length")


def reload(page):
    history_settles(page)
    page.reload()


def go_back(page):
    history_settles(page)
    page.go_back()


def has_said(page, message):
    """Whether or not it is still showing."""
    until(lambda: message in page.evaluate("messages"), lambda: f"{message} after {page.evaluate('messages')}")


def set_up_on_presence_sensors(table, put_down):
    """Returns what `put_down` does, once the table has seen its marbles fill the empty board."""
    until(lambda: table.state["problem"])
    result = put_down()
    table.wait_for(problem=None)
    time.sleep(2 * SETTLE)
    return result


def tap(page, hole):
    page.touchscreen.tap(*centre(page, hole))


def centre(page, hole):
    spot = top(page).locator(f'[data-touch="{hole}"]')
    spot.wait_for()
    until(lambda: not page.evaluate("[...document.querySelectorAll('dialog')].some(d => d.getAnimations().length)"))
    box = spot.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def carry(page, origin, target):
    drag(page, centre(page, origin), centre(page, target))


def marbles(page):
    """(colour, physical hole) for each marble drawn on the board."""
    return top(page).locator(".marble").evaluate_all("all => all.map(m => [m.classList[1], m.dataset.hole])")


def shows(page, position):
    wanted = sorted((side.split(":")[0], hole) for side in position.split() for hole in side.split(":")[1].split(","))
    until(lambda: sorted((c, logical(hole)[1]) for c, hole in marbles(page)) == wanted, lambda: marbles(page))
