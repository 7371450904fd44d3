"""Three phones with different rights, a voice, and an evening's end."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import JOINED, has_said, menu, no_sheet, play, press, reload, tap, top
from tests.browser.test_everyone import violations
from tests.browser.test_getting_in import scan
from tests.support.process import until

NAMES = {"red": "Ida", "yellow": "<i>Nana</i>", "blue": "Max"}
THREE = {"position": "red:B,B,T7,T20 yellow:B,B,B,T14 blue:B,B,B,T10", "turn": "red", "names": NAMES}
NEARLY = THREE | {"position": "red:T44,H2,H3,H4 yellow:B,B,B,T14 blue:B,B,B,T45"}

# A headless browser has no voices. The stand-in queues as the standard says, and speaks until it is told to end.
VOICE = """
    const queue = [];
    window.voice = {said: [], mostQueued: 0, queue, end: () => queue.shift().onend({})};
    speechSynthesis.speak = utterance => {
        voice.said.push(utterance.text);
        voice.mostQueued = Math.max(voice.mostQueued, queue.push(utterance));
    };
    speechSynthesis.cancel = () => queue.splice(0).forEach(cut => setTimeout(cut.onerror, 0, {error: "interrupted"}));
"""


def controls(page):
    return page.locator("main button:visible:not(.player)").all_inner_texts()


@pytest.mark.slow
def test_a_parent_a_child_and_a_watcher_each_have_their_own_rights(start, visit):
    table = start("--sensors", "none", "--dice", "3,2")
    table.post("/api/game", THREE)
    parent, watcher = visit(table, JOINED), visit(table)
    assert controls(parent) == controls(watcher) == ["Undo", "Roll", "Menu"]
    menu(parent, "Seats")
    press(parent, "Ida")
    expect(top(parent).get_by_label("Name", exact=True)).to_have_value("Ida")
    found = violations(parent)
    press(parent, "Give this seat")
    card = top(parent).locator(".card")
    until(lambda: card.evaluate("image => image.naturalWidth"))
    child = visit(table, f"/#{scan(card.screenshot()).partition('#')[2]}")
    until(lambda: controls(child) == ["Roll", "Menu"])
    assert found + violations(parent) == []
    press(parent, "Close")

    press(watcher, "Roll")
    expect(watcher.get_by_label("Table code")).to_be_visible()
    press(child, "Roll", "Choose a move")
    expect(top(child).locator(".move-buttons button")).to_have_text(
        ["Back marble 3 holes, onto Max's", "Front marble 3 holes"]
    )
    press(child, "Back marble")
    table.wait_for(turn="yellow", position="red:B,B,T10,T20 yellow:B,B,B,T14 blue:B,B,B,B")
    reload(child)
    press(child, "Not your turn yet")
    has_said(child, "It is <i>Nana</i>'s turn.")
    press(child, "Menu")
    titles = [text.partition("\n")[0] for text in top(child).locator(".entry").all_inner_texts()]
    assert titles == ["This phone", "Our rules", "This game", "History", "Coach", "Use the table code"]
    press(child, "Coach")
    top(child).get_by_role("checkbox").tap()
    table.wait_for(coach=["red"])

    top(parent).get_by_label("Who plays").select_option("easy")
    top(parent).get_by_label("Helped").check()
    press(parent, "Save")
    expect(top(parent).locator(".entry").first).to_contain_text("Computer: easy, helped")
    table.command("undo")
    top(child).get_by_role("checkbox").tap()
    expect(child.locator("#code")).to_contain_text("seat has changed hands")


def test_the_voice_is_off_until_asked_for_and_says_only_what_is_newest(start, visit):
    table = start("--dice", "3,2,2")
    table.post("/api/game", THREE)
    phone = visit(table, JOINED)
    phone.add_init_script(VOICE)
    reload(phone)

    def is_saying(text):
        until(lambda: phone.evaluate("voice.queue[0]?.text") == text, lambda: phone.evaluate("voice.said"))

    speech = table.command("roll")["speech"]
    expect(phone.locator("#message")).to_contain_text("rolled a 3")
    assert phone.evaluate("voice.said") == []
    menu(phone, "This phone").get_by_label("Speak aloud").check()
    is_saying(speech)
    press(phone, "Close", "Where are my marbles?")
    is_saying(table.get("/api/seats/red/marbles")["speech"])
    tap(phone, "T14")
    is_saying("That marble is <i>Nana</i>'s, and it is Ida's turn.")

    # The table's own refusal is heard to its end, though the snapshot has gone back to the choices.
    table.press("red-B1")
    is_saying("It takes a 1 or 6 to leave base.")
    until(lambda: phone.evaluate("import('/static/state.js').then(({state}) => !state.refused)"))
    is_saying("It takes a 1 or 6 to leave base.")
    phone.evaluate("voice.end()")
    is_saying(speech)

    table.command("move", **{"from": "T7", "to": "T10"})
    is_saying(table.command("roll")["speech"])
    assert (phone.evaluate("voice.mostQueued"), violations(phone)) == (1, [])
    reload(phone)
    is_saying(table.state["speech"])
    menu(phone, "This phone").get_by_label("Speak aloud").uncheck()
    is_saying(None)
    expect(phone.locator("#where")).to_be_hidden()


def test_a_win_has_its_recap_the_rest_play_on_to_a_last_round_and_names_are_picked_and_merged(start, visit):
    table = start()
    play(table, NEARLY | {"names": {"red": "Ida Mae"}}, 3)
    play(table, NEARLY, 1, 2)
    phone = visit(table, JOINED)
    rows = phone.locator("#recap tbody tr")
    expect(rows).to_have_text(["Ida10 in 21", "<i>Nana</i>00 in 00", "Max00 in 00"])
    found = violations(phone)
    menu(phone, "Play on")
    expect(phone.locator("#advice")).to_have_text("Ida has won. Playing on for places.")
    expect(rows).to_have_count(0)
    press(phone, "Menu", "Last round", "Start the last round")
    no_sheet(phone)
    for face in (2, 3):
        table.command("roll", face=face)
        if moves := table.state["moves"]:
            table.command("move", **moves[0])
    expect(phone.locator("#message")).to_contain_text("Ida wins the game, ahead of <i>Nana</i>, then Max")
    sheet = menu(phone, "This game")
    expect(sheet.locator(".moves li")).to_contain_text(["play on for places", "The last round begins"])

    press(phone, "Close", "Menu", "History", "Wins", "Two names")
    top(phone).get_by_label("This name").select_option("Ida Mae")
    top(phone).get_by_label("is the same person as").select_option("Ida")
    press(phone, "Merge them")
    expect(top(phone)).to_contain_text("Ida Mae counts as Ida.")
    found += violations(phone)
    press(phone, "Close")
    expect(top(phone).locator("tbody tr").first).to_have_text("Ida22")
    press(phone, "Two names", "Part them", "Close", "Close", "Menu", "New game")
    top(phone).get_by_label("Red's name").tap()
    press(phone, "Ida Mae")
    top(phone).get_by_label("Who plays red").select_option("helped")
    press(phone, "Start")
    table.wait_for(names=NAMES | {"red": "Ida Mae"}, helped=["red"])
    assert found == []


def test_the_page_has_what_a_home_screen_needs(start, visit):
    table = start()
    phone = visit(table)
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    icons = {f"/static/{icon['src']}": icon["sizes"] for icon in manifest["icons"]}
    assert phone.locator("[rel=apple-touch-icon]").get_attribute("href") in icons
    for path, sizes in icons.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(table.open("GET", path).read())).size) == sizes
