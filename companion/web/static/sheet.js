// Sheets: the dialogs that hold everything that is a tap away.
import { showDialog } from "./back.js";
import { html, say } from "./dom.js";
import { person, token } from "./pieces.js";
import { returns, state, watchers } from "./state.js";

const [SLOW, RETRY_EVERY] = [700, 2000];
let count = 0;

export class Sheet {
  // Whether it holds work that a stray tap must not lose.
  isEdited = () => false;
  // Called in place of closing while it is edited, if the work is worth a question.
  askToLeave = null;
  isSettling = false;
  #error = html("p", { class: "error", role: "alert" });
  #unloaded = html("p", { class: "error unloaded", role: "alert" });
  #slow = html("small");
  #waits = 0;
  #watchers = [];

  constructor(title, ...content) {
    const id = `sheet-${count++}`;
    const shut = html("button", { class: "shut", type: "button", "aria-label": "Close", click: () => node.close() }, "×");
    const away = html("p", { class: "offline" }, html("b", {}, "Offline."), " Trying again.");
    this.title = html("h2", { id }, title);
    this.body = html("div", { class: "body" }, ...content);
    const node = html("dialog", { class: "sheet", "aria-labelledby": id }, html("header", {}, this.title, this.#slow, shut), away, this.#unloaded, this.#error, this.body);
    this.node = node;
    this.closed = new Promise((resolve) => {
      // Every way out comes through here, and a browser lets a page refuse only some of them.
      node.onclose = () => {
        if (this.askToLeave && this.isEdited()) {
          showDialog(node);
          return this.askToLeave();
        }
        for (const watcher of this.#watchers) watchers.delete(watcher);
        node.remove();
        resolve();
      };
    });
    // Closing on the press would hand the rest of the tap to the board behind. A drag that only ends out there is no tap.
    let pressed;
    node.onpointerdown = (event) => (pressed = event.target);
    node.onclick = (event) => {
      if (event.target === node && pressed === node && !this.isEdited()) node.close();
    };
    document.body.append(node);
    showDialog(node);
  }

  style(...names) {
    this.node.classList.add(...names);
    return this;
  }

  close() {
    this.askToLeave = null;
    this.node.close();
  }

  warn(text = "") {
    say(this.#error, text);
  }

  // Show why the table refused, if it did. Resolves to the answer if it did not.
  async check(request) {
    const answer = await this.#wait(request);
    this.warn(answer.error);
    return answer.error ? null : answer;
  }

  // As `check`, for the request that ends the sheet. It is not made again while its answer is awaited.
  async settle(ask) {
    if (this.isSettling) return null;
    this.isSettling = true;
    const answer = await this.check(ask());
    this.isSettling = false;
    if (answer) this.close();
    return answer;
  }

  // Call `draw` now, and whenever the part of the snapshot that `pick` gives has changed.
  follow(pick, draw) {
    let drawn;
    const watcher = () => {
      const key = JSON.stringify([pick(state)]);
      if (key === drawn) return;
      drawn = key;
      draw(state);
    };
    this.#watchers.push(watcher);
    watchers.add(watcher);
    watcher();
  }

  // Draw what `ask` fetches. It is asked again until the table answers, when the table has been away, when `pick`
  // of the snapshot changes, and when the function that this returns is called: with true, if what was drawn is gone.
  load(ask, draw, pick = () => null) {
    let [isAsking, isStale, drawn, timer] = [false, false];
    const refresh = async () => {
      isStale = isAsking;
      if (isAsking || !this.node.isConnected) return;
      clearTimeout(timer);
      isAsking = true;
      const answer = await this.#wait(ask());
      isAsking = false;
      if (!this.node.isConnected) return;
      say(this.#unloaded, answer.error ?? "");
      if (answer.error && (!answer.status || answer.status >= 500)) timer = setTimeout(refresh, RETRY_EVERY);
      if (!answer.error && drawn !== JSON.stringify(answer)) {
        drawn = JSON.stringify(answer);
        draw(answer);
      }
      if (isStale) refresh();
    };
    this.follow((now) => [returns, pick(now)], refresh);
    return (isBlank) => {
      if (isBlank) drawn = null;
      return refresh();
    };
  }

  async #wait(request) {
    const timer = setTimeout(() => say(this.#slow, "Waiting…"), SLOW);
    this.#waits++;
    this.node.setAttribute("aria-busy", true);
    const answer = await request;
    clearTimeout(timer);
    if (!--this.#waits) {
      say(this.#slow, "");
      this.node.removeAttribute("aria-busy");
    }
    return answer;
  }
}

export const button = (label, click, className = null) => html("button", { type: "button", class: className, click }, label);
export const field = (label, control) => html("label", { class: "field" }, label, control);
export const group = (legend, ...controls) => html("fieldset", {}, html("legend", {}, legend), ...controls);
export const footer = (...buttons) => html("footer", {}, ...buttons);

export function option(type, name, value, checked, ...label) {
  return html("label", { class: "option" }, html("input", { type, name, value, checked }), html("span", {}, ...label));
}

export function playerOption(type, name, colour, checked, names) {
  const label = option(type, name, colour, checked, token(colour), person(colour, names));
  label.lastChild.className = "line";
  return label;
}

// Ask before destroying something. Resolves to the table's answer, or to null if it was not done.
// The question lapses when the table has been away, or `about` of the snapshot has changed, as it may no longer be true.
export async function confirmed(title, question, label, ask, about = () => null) {
  const sheet = new Sheet(title, html("p", {}, ...[question].flat()));
  const subject = (now) => JSON.stringify([returns, about(now)]);
  const asked = subject(state);
  let answer = null;
  const yes = () => (answer = Promise.resolve(answer).then((done) => done ?? sheet.settle(ask)));
  sheet.body.append(footer(button("Cancel", () => sheet.close()), button(label, yes, "primary")));
  sheet.follow(subject, (now) => subject(now) !== asked && sheet.close());
  await sheet.closed;
  return answer;
}
