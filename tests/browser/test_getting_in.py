import io

import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import JOINED, TWO, menu, reload, top
from tests.support.process import CODE, until, wahoo


def scan(picture):
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    return found.text


def test_a_watcher_types_the_code_once_in_any_letter_case(start, visit):
    table = start("--dice", "3")
    table.post("/api/game", TWO)
    phone = visit(table)
    phone.get_by_role("button", name="Roll").tap()
    for code in ("wrong", CODE.swapcase()):
        assert table.state["phase"] == "roll"
        phone.get_by_label("Table code").fill(code)
        phone.keyboard.press("Enter")
        if code == "wrong":
            expect(phone.locator("#code .error")).to_have_text("That is not the table code.")
    table.wait_for(phase="move")
    reload(phone)
    phone.get_by_role("button", name="Move front marble 3 holes").tap()
    table.wait_for(turn="blue")


def test_the_printed_card_lets_a_phone_in_that_phone_shows_the_card_and_a_new_code_shuts_others_out(
    start, visit, tmp_path
):
    table = start(code=None)
    address = f"http://wahoo.local:{table.port}"
    assert (
        wahoo(
            tmp_path, "qr", "--state-dir", table.folder, "--url", address, "--output", tmp_path / "card.svg"
        ).returncode
        == 0
    )
    printer = visit(table).context.new_page()
    printer.goto((tmp_path / "card.svg").as_uri())
    link = scan(printer.screenshot())
    old = link.partition("#code=")[2]

    first = visit(table, link.removeprefix(address))
    assert first.url == f"{address}/"
    sheet = menu(first, "Invite")
    until(lambda: sheet.locator(".card").evaluate("image => image.naturalWidth"))
    assert scan(sheet.locator(".card").screenshot()) == link
    second = visit(table, link.removeprefix(address))

    sheet.locator("summary").tap()
    sheet.get_by_label("New code").fill("granny 1950")
    sheet.get_by_role("button", name="Change the code").tap()
    top(first).get_by_role("button", name="Change it").tap()
    expect(top(first).get_by_role("img", name="GRANNY1950")).to_be_visible()
    menu(second, "Invite")
    expect(second.get_by_label("Table code")).to_be_visible()
    assert "GRAN" in wahoo(tmp_path, "qr", "--state-dir", table.folder).stdout
    assert old not in table.output
    assert "GRANNY" not in table.output.upper()


def test_printing_gives_the_card_alone_at_its_true_size_even_from_a_dark_page(start, visit):
    table = start()
    phone = visit(table, JOINED, color_scheme="dark")
    sheet = menu(phone, "Invite")
    until(lambda: sheet.locator(".card").evaluate("image => image.naturalWidth"))
    phone.evaluate("() => { window.print = () => (window.printed = true); }")
    sheet.get_by_role("button", name="Print the card").tap()
    assert phone.evaluate("window.printed")

    (paper,) = pypdfium2.PdfDocument(phone.pdf(format="A4", print_background=True))
    dots_a_mm = 4
    picture = paper.render(scale=dots_a_mm * 25.4 / 72).to_pil()
    (found,) = zxingcpp.read_barcodes(picture)
    assert found.text == f"http://wahoo.local:{table.port}/#code=MARBLE7"
    left, top, right, bottom = picture.convert("L").point(lambda level: level < 250).getbbox()
    assert [(right - left) / dots_a_mm, (bottom - top) / dots_a_mm] == pytest.approx([104, 147], abs=1)


def test_the_pages_policy_stops_a_script_that_was_slipped_into_it(start, browser):
    context = browser.new_context()
    page = context.new_page()
    page.goto(f"http://wahoo.local:{start().port}/")
    blocked = page.evaluate("""() => new Promise(resolve => {
        addEventListener("securitypolicyviolation", event => resolve(event.blockedURI));
        document.body.append(Object.assign(document.createElement("script"), {text: "window.slipped = true"}));
    })""")
    assert (blocked, page.evaluate("window.slipped")) == ("inline", None)
    context.close()
