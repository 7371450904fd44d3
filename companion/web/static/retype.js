// Correcting a roll that was entered by hand.
import { post } from "./api.js";
import { html, say } from "./dom.js";
import { Keys } from "./keys.js";
import { dice, facesOf, person, rollWords } from "./pieces.js";
import { button, group, option } from "./sheet.js";

export default function retype(sheet) {
  let shown;
  const which = Object.assign(group("Which roll?"), { className: "stacked" });
  const about = html("p", { role: "status" });
  const back = () => Number(which.querySelector(":checked")?.value ?? 0);
  const holder = html("div", { class: "faces" });
  const keys = new Keys(holder, (face) => sheet.settle(() => post("/api/roll", { seq: shown.seq, face, correct: true, back: back() })), explain);
  const again = button("Start again", () => keys.hold(null));
  sheet.body.append(which, about, again, html("footer", {}, holder));

  function explain() {
    const roll = shown.entered_rolls.at(-1 - back());
    const later = back() ? " Later rolls that no longer fit must be entered again." : "";
    again.hidden = !keys.first;
    if (keys.first) say(about, `A ${keys.first}. Now tap the other die's number.`);
    else if (!roll) say(about, "There is no roll to correct.");
    else say(about, `A ${rollWords(roll.face, "and a")} ${roll.face.length ? "were entered: tap both right numbers" : "was entered"}. The record will show the correction.${later}`);
  }

  function choose() {
    keys.expect(facesOf(shown.entered_rolls.at(-1 - back())?.face).length, `${shown.seq} ${back()}`);
    explain();
  }

  function draw(now) {
    if (shown && !sheet.isSettling) sheet.warn("The game has moved on: look again.");
    shown = now;
    const rolls = [...now.entered_rolls].reverse().map(({ colour, face }, n) => {
      const choice = option("radio", "back", n, n === 0, ...dice(face, colour), html("span", {}, person(colour, now.labels), `'s ${rollWords(face)}${n ? "" : ", the last"}`));
      choice.lastChild.className = "line";
      return choice;
    });
    which.replaceChildren(which.firstChild, ...rolls);
    which.hidden = rolls.length < 2;
    holder.hidden = !rolls.length;
    choose();
  }
  which.onchange = choose;
  sheet.follow((now) => now.seq, draw);
}
