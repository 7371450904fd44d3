import json
from math import comb

from playwright.sync_api import expect

from tests.browser.pages import JOINED, NAMES, menu, shows, top
from tests.support import short_game


def with_a_finished_game(start):
    table = start("--dice", short_game.DICE)
    table.post("/api/game", {"colours": ["red", "blue"], "names": NAMES})
    short_game.play_by_phone(table)
    return table


def test_a_past_game_is_listed_replayed_and_counted(start, visit):
    table = with_a_finished_game(start)
    table.post("/api/game")
    phone = visit(table)
    sheet = menu(phone, "History")
    sheet.get_by_role("button", name="<b>Zoë</b> won").tap()
    expect(top(phone).get_by_role("listitem")).to_have_count(len(short_game.SCRIPT) + 1)
    for _, _, after in list(short_game.turns())[:9]:
        top(phone).get_by_role("button", name="Forward").tap()
        shows(phone, str(after.position))
    expect(top(phone).get_by_role("status")).to_have_text("<b>Zoë</b>, with a 5: T0 to centre, capturing 小明")
    phone.keyboard.press("Escape")

    top(phone).get_by_role("button", name="Wins").tap()
    expect(top(phone).locator("tbody tr")).to_have_text(["<b>Zoë</b>11", "小明01"])
    top(phone).get_by_role("button", name="The die").tap()
    faces = [game.roll for game, _, _ in short_game.turns() if game.roller == "red"]
    expect(top(phone).locator(".rolls.red b")).to_have_text([str(faces.count(face)) for face in range(1, 7)])
    expect(top(phone).locator(".rolls.red")).to_contain_text(f"{faces.count(6)} sixes in {len(faces)} rolls")


def test_the_range_of_a_fair_die_is_the_binomials(start, visit):
    phone = visit(start())
    for rolls in (1, 12, 79, 600, 5000):
        least, most = phone.evaluate("async n => (await import('/static/dice.js')).fairRange(n)", rolls)
        ways = [comb(rolls, count) * 5 ** (rolls - count) for count in range(most + 1)]
        assert 40 * sum(ways[:least]) <= 6**rolls < 40 * sum(ways[: least + 1])
        assert 40 * sum(ways[:most]) < 39 * 6**rolls <= 40 * sum(ways)


def test_a_game_is_exported_imported_on_another_table_and_refused_if_it_was_tampered_with(start, visit, tmp_path):
    table = with_a_finished_game(start)
    phone = visit(table)
    with phone.expect_download() as download:
        menu(phone, "This game").get_by_role("link", name="Export").tap()
    download.value.save_as(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_bytes())
    record["steps"][6]["to"] = "T25"
    (tmp_path / "cheat.json").write_text(json.dumps(record))

    phone = visit(start("--state-dir", tmp_path / "other", "--board", "56"), JOINED)
    sheet = menu(phone, "History")
    for size in (100, 3_000_000):
        photo = {"name": "us.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff" + b"[" * size}
        sheet.locator("input[type=file]").set_input_files(photo)
        expect(sheet.get_by_role("alert")).to_contain_text("not an exported game" if size == 100 else "too large")
    sheet.locator("input[type=file]").set_input_files(tmp_path / "cheat.json")
    expect(sheet.get_by_role("alert")).to_have_text("Step 7: A 6 takes blue's marble from base to T24, not T25.")
    sheet.locator("input[type=file]").set_input_files(tmp_path / "game.json")
    expect(top(phone).get_by_role("heading", level=2)).to_have_text("Imported")
    expect(top(phone).locator(".hole")).to_have_count(81)
    phone.keyboard.press("Escape")
    expect(top(phone).get_by_role("button", name="<b>Zoë</b> won")).to_contain_text("imported")
