import os
import sys
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.process import until

expect.set_options(timeout=20_000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
# Chromium's own toolbar costs more for each window than our page does. This list replaces Playwright's, hence line two.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"),
    *("SpareRendererForSitePerProcess", "HttpsUpgrades", "PaintHolding", "MediaRouter", "Translate"),
)

# Some messages last only seconds, which a busy machine can sleep through.
KEEP_MESSAGES = """
    window.messages = [];
    addEventListener("DOMContentLoaded", () => {
        const node = document.querySelector("#message");
        if (node) new MutationObserver(() => messages.push(node.textContent)).observe(node, {childList: true});
    });
"""

# A test taps faster than a person, and the page would take many of its taps for repeats. Any key between ends a tap.
UNHURRIED = """
    const shift = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"}));
    addEventListener("pointerdown", shift, true);
"""


@pytest.fixture
def start(start):
    return partial(start, command=[sys.executable, Path(__file__).parents[1] / "support/thrifty.py"])


@pytest.fixture(scope="session")
def browser(program):
    names = ("chromium-headless-shell", "google-chrome", "chromium-browser", "chromium")
    path = program(os.environ.get("CHROMIUM"), *names)
    # Under a name, plain HTTP lacks what it lacks on a home network; 127.0.0.1 would hide that.
    flags = ["--host-resolver-rules=MAP wahoo.local 127.0.0.1", "--no-proxy-server", "--disable-quic"]
    flags.append(f"--disable-features={','.join(UNWANTED)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own, and fails the test on any script or policy error there.

    Nothing moves unless the test asks for it, as each frame is painted without a graphics card.
    """
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def visit(table, path="/", hasty=False, **options):
        usual = (DESK if path.startswith("/sim") else PHONE) | {"reduced_motion": "reduce"}
        contexts.append(browser.new_context(**(usual | options)))
        page = contexts[-1].new_page()
        page.add_init_script(KEEP_MESSAGES + ("" if hasty else UNHURRIED))
        page.on("pageerror", errors.append)
        page.on("console", note)
        page.goto(f"http://wahoo.local:{table.port}{path}")
        expect(page.locator("#message")).not_to_be_empty()
        if "#code=" in path:
            until(contexts[-1].cookies)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def unwired(start):
    """A table with no lights or sensors, which plays any board."""
    return start("--no-lights", "--sensors", "none")
