// The push buttons, under a pointer or a key. They go down and come up, so that holds work.
import { $ } from "/static/dom.js";
import { setButton } from "./pins.js";

function push(name, down) {
  const button = $(`#${name}`);
  if (button.classList.contains("down") === down) return;
  button.classList.toggle("down", down);
  setButton(name, down);
}

const held = new Map();

function buttonFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || $("dialog[open]")) return null;
  if (key.toLowerCase() === "u") return "undo";
  if (key.toLowerCase() === "p" && $("#play")) return "play";
  if (key === "Enter") return target.closest(".push")?.id;
  // Space belongs to a control that was reached by keyboard. After a click it is the die's again.
  return key === " " && !(byKeyboard && target.matches("button:not(.push), summary, input")) ? "die" : null;
}

let byKeyboard = false;
addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("keydown", (event) => {
  byKeyboard ||= event.key === "Tab";
  const name = buttonFor(event);
  if (!name) return;
  event.preventDefault();
  held.set(event.code, name);
  push(name, true);
});
addEventListener("keyup", (event) => {
  if (!held.has(event.code)) return;
  event.preventDefault();
  push(held.get(event.code), false);
  held.delete(event.code);
});

for (const button of document.querySelectorAll(".push")) {
  const name = button.id;
  button.onpointerdown = (event) => {
    if (event.button) return;
    button.setPointerCapture(event.pointerId);
    push(name, true);
  };
  button.onlostpointercapture = () => push(name, false);
  button.oncontextmenu = (event) => event.preventDefault();
  // A screen reader clicks with no pointer or key.
  button.onclick = (event) => {
    if (event.detail === 0 && !held.size) for (const down of [true, false]) push(name, down);
  };
  addEventListener("blur", () => push(name, false));
}
