"""An impatient finger, which finds the controls for itself."""

import time

HELPERS = """() => {
    const seen = {posts: [], clicks: 0};
    let [pending, answered] = [0, 0];
    let gate, release;
    const real = fetch;
    window.fetch = async (path, options) => {
        if (options.method === "POST") seen.posts.push(path);
        pending++;
        try {
            await gate;
            // The table has to outlive the test.
            const response = await real(path === "/api/power-off" ? "/api/login" : path, options);
            const answer = await response.json();
            if (answer.phase) answered = answer.seq;
            return {status: response.status, json: () => answer};
        } finally {
            pending--;
        }
    };
    window.print = () => {};
    // Nobody is looking, and painting is most of the cost. A finger still meets whatever is transparent.
    const unpainted = new CSSStyleSheet();
    unpainted.replaceSync("body, dialog, ::backdrop { opacity: 0 } .board > svg:first-child { display: none }");
    document.adoptedStyleSheets = [unpainted];
    document.addEventListener("click", event => {
        seen.clicks += !event.target.closest("[type=text]");
        if (event.target.matches("a, [type=file]")) event.preventDefault();
    }, true);

    const dialogs = () => [...document.querySelectorAll("dialog[open]")];
    const titles = () => dialogs().map(dialog => dialog.querySelector("h2").textContent);
    const inPage = selector => [...document.querySelectorAll(selector)];
    const points = node => getComputedStyle(node).cursor === "pointer";
    const isControl = node => node.matches(".touch")
        ? node.tabIndex === 0
        : node.matches("button, a, select, summary, input:not(label > [type=checkbox], label > [type=radio])")
            || (points(node) && !points(node.parentNode) && !node.closest("label > *"));
    // Its first words. Holes that are alike go by one name, as do the rows of a list.
    function words(node) {
        if (node.matches("#die, .moves li")) return node.id || "a move";
        if (node.matches(".touch")) return node.ariaLabel.replace(/^.*?, /, "");
        return node.ariaLabel ?? document.createTreeWalker(node, NodeFilter.SHOW_TEXT).nextNode()?.data.trim();
    }
    const field = node => (node.control ?? node).name || "";

    // The controls on top, by name.
    function controls() {
        const all = [...(dialogs().at(-1) ?? document.querySelector("main")).querySelectorAll("*")];
        const shown = all.filter(node => node.checkVisibility() && isControl(node));
        const screen = titles().at(-1) ?? "Page";
        const name = node => [screen, field(node), words(node) || node.type].filter(Boolean).join(": ");
        const found = new Map();
        for (const node of shown) {
            let key = name(node);
            while (found.has(key) && !node.matches(".touch, .moves li, .item")) key += " again";
            found.set(key, node);
        }
        return found;
    }

    async function settle(seq = 0) {
        const table = await import("/static/state.js");
        const isBusy = () => pending || inPage("[aria-busy], dialog.sheet:not([open])").length
            || table.state.seq < Math.max(seq, answered);
        const deadline = performance.now() + 30000;
        do {
            await new Promise(resolve => setTimeout(resolve, 4));
            if (performance.now() > deadline) throw new Error("The page did not settle.");
        } while (isBusy());
        const values = inPage("input, select, details").map(node => [node.value, node.checked, node.open]);
        const marbles = inPage("dialog .marble").map(marble => marble.dataset.hole);
        return {...seen, sheets: titles(), values, marbles};
    }

    const pause = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"}));
    window.finger = {
        settle,
        hold: () => void (gate = new Promise(resolve => (release = resolve))),
        release: () => release(),
        names: () => [...controls().keys()],
        async go(path, seq) {
            while (dialogs().length) {
                pause();
                const isAsking = titles().at(-1) === "Leave without saving?";
                const dialog = dialogs().at(-1);
                const closed = new Promise(resolve => dialog.addEventListener("close", resolve, {once: true}));
                dialog.querySelector(isAsking ? ".primary" : ".shut, .close").click();
                await Promise.race([closed, new Promise(resolve => setTimeout(resolve, 30000))]);
                await settle();
            }
            await settle(seq);
            for (const name of path) {
                pause();
                controls().get(name).dispatchEvent(new MouseEvent("click", {bubbles: true}));
                await settle();
            }
        },
        // The events of a tap, with no wait for the frames that a real touch takes.
        mime([clientX, clientY], time) {
            const target = document.elementFromPoint(clientX, clientY);
            for (const type of ["pointerdown", "pointerup", "click"]) {
                const where = {clientX, clientY, bubbles: true, cancelable: true, pointerId: 1, detail: 1};
                const event = new PointerEvent(type, where);
                Object.defineProperty(event, "timeStamp", {value: 1000 * time - performance.timeOrigin});
                target.dispatchEvent(event);
            }
        },
        aim(name) {
            pause();
            Object.assign(seen, {posts: [], clicks: 0});
            const node = controls().get(name);
            node.scrollIntoView({block: "center"});
            const {x, y, width, height} = node.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        },
    };
}"""


class Finger:
    """Each tap carries the time at which it is made, so a busy machine cannot stretch the gap between two."""

    def __init__(self, page):
        self.page, self._browser, self._time = page, page.context.new_cdp_session(page), 0
        self._browser.send("Network.enable")
        page.evaluate(HELPERS)

    def delay(self, seconds):
        limits = {"offline": False, "latency": 1000 * seconds, "downloadThroughput": -1, "uploadThroughput": -1}
        self._browser.send("Network.emulateNetworkConditions", limits)

    def tap(self, point, after=None, mimed=False):
        """`after` is the seconds since the last tap."""
        self._time = time.time() if after is None else self._time + after
        if mimed:
            self.mime(point, self._time)
            return
        for kind, points in (("touchStart", [dict(zip("xy", point, strict=True))]), ("touchEnd", [])):
            self._browser.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self._time}
            )

    def __getattr__(self, helper):
        return lambda *arguments: self.page.evaluate(f"arguments_ => finger.{helper}(...arguments_)", list(arguments))
