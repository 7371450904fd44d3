// The box itself: brightness, sound, sensors to ignore, and power.
import { post } from "./api.js";
import { Board } from "./board.js";
import { html, page, svg } from "./dom.js";
import { Marbles } from "./marbles.js";
import { repairs } from "./marks.js";
import { mySeat } from "./pieces.js";
import { button, confirmed, field, option, sheet } from "./sheet.js";
import { Spots } from "./spots.js";

export function openSettings(current) {
  const state = current();
  const dialog = sheet("Table");
  // A control that the table refused goes back to the truth.
  const set = async (change, restore) => (await dialog.check(post("/api/settings", change))) || restore();

  if (state.health.lights !== "off") {
    const slider = html("input", { type: "range", min: 1, max: 100, value: state.brightness });
    slider.onchange = () => set({ brightness: slider.valueAsNumber }, () => (slider.value = current().brightness));
    dialog.body.append(field("Brightness", slider));
  }
  if (state.sound !== null) {
    const sound = option("checkbox", "sound", "on", state.sound, "Sound");
    sound.onchange = ({ target }) => set({ sound: target.checked }, () => (target.checked = current().sound));
    dialog.body.append(sound);
  }
  if (state.sensors !== "none") dialog.body.append(button("Ignore a broken hole", () => ignoreHoles(current())));
  const powerOff = async () => {
    await confirmed("Power off?", "The game will be here when the table is plugged in again.", "Power off", () => post("/api/power-off"));
    dialog.close();
    sheet("Powering off", html("p", {}, "Wait until the Pi's green light has stopped blinking, then pull the plug."));
  };
  dialog.body.append(button("Power off", powerOff));
}

function ignoreHoles(state) {
  const holder = html("div", { class: "board" });
  const said = html("p", { role: "status" });
  const about = html("p", {}, "Tap a hole whose sensor is broken. Tap it again once it is mended.");
  const dialog = sheet("Broken holes", holder, html("div", { class: "beside" }, about, said));
  dialog.classList.add("with-board");
  const board = new Board(holder, mySeat());
  const marbles = new Marbles(board);
  const marks = board.over.appendChild(svg("g", { class: "marks" }));
  const spots = new Spots(board, marbles, toggle);
  let ignored;

  function show({ problem, ...next }) {
    ignored = next.ignored;
    const suspects = problem ? [...problem.remove, ...problem.fill] : [];
    marbles.arrange(next.marbles ?? {});
    marks.replaceChildren(...repairs(board, { remove: ignored, fill: [] }), ...repairs(board, { remove: [], fill: suspects }));
    spots.describe([page.board.seats[0].start, ...ignored, ...suspects], (hole) => (ignored.includes(hole) ? ", ignored" : ""));
    said.textContent = ignored.length ? `Ignored: ${ignored.join(", ")}.` : "No hole is ignored.";
  }

  async function toggle(hole) {
    const wanted = ignored.includes(hole) ? ignored.filter((other) => other !== hole) : [...ignored, hole];
    const answer = hole && (await dialog.check(post("/api/settings", { ignored: wanted })));
    if (answer) show(answer);
  }

  board.node.onclick = (event) => event.detail && toggle(board.nearest(board.point(event)));
  show(state);
}
