// The table's tip, with how a mouse and keys do the same here, and a ring round the buttons that it takes.
import { $, say } from "/static/dom.js";

const HERE = {
  roll: ["Click Die, or press Space.", "die"],
  "own die": ["Click Die for each pip, then keep the mouse or Space down on it.", "die"],
  choose: ["Click Die to tap it. Keep the mouse or Space down to hold it.", "die"],
  undo: ["Click Undo, or press U.", "undo"],
  reveal: ["Keep the mouse down on Undo, or hold U.", "undo"],
  "new game": ["Hold U, and press Space.", "undo", "die"],
  "power off": ["Hold U, then Space as well. That stops the program.", "undo", "die"],
};

export function teach(tip) {
  const [here, ...buttons] = HERE[tip?.gesture] ?? [];
  say($("#tip"), [tip?.text, here].filter(Boolean).join(" "));
  for (const button of document.querySelectorAll(".push")) button.classList.toggle("taught", buttons.includes(button.id));
}
