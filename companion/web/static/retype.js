// Correcting a roll that was entered by hand.
import { post } from "./api.js";
import { html, say } from "./dom.js";
import { die, faces, person } from "./pieces.js";
import { group, option } from "./sheet.js";

export default function retype(sheet) {
  let shown;
  const which = Object.assign(group("Which roll?"), { className: "stacked" });
  const about = html("p");
  const back = () => Number(which.querySelector(":checked")?.value ?? 0);
  const keys = html("div", { class: "faces" }, ...faces((face) => sheet.settle(() => post("/api/roll", { seq: shown.seq, face, correct: true, back: back() }))));
  sheet.body.append(which, about, html("footer", {}, keys));

  function explain() {
    const roll = shown.entered_rolls.at(-1 - back());
    const later = back() ? " Later rolls that no longer fit must be entered again." : "";
    say(about, roll ? `A ${roll.face} was entered. The record will show the correction.${later}` : "There is no roll to correct.");
  }

  function draw(now) {
    if (shown && !sheet.isSettling) sheet.warn("The game has moved on: look again.");
    shown = now;
    const rolls = [...now.entered_rolls].reverse().map(({ colour, face }, n) => {
      const choice = option("radio", "back", n, n === 0, die(face, colour), html("span", {}, person(colour, now.labels), `'s ${face}${n ? "" : ", the last"}`));
      choice.lastChild.className = "line";
      return choice;
    });
    which.replaceChildren(which.firstChild, ...rolls);
    which.hidden = rolls.length < 2;
    keys.hidden = !rolls.length;
    explain();
  }
  which.onchange = explain;
  sheet.follow((now) => now.seq, draw);
}
