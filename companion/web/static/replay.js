// One game: its move list, and a board to step through it on.
import { get } from "./api.js";
import { Board } from "./board.js";
import { chanceChart } from "./coach.js";
import { rollChart } from "./dice.js";
import { html } from "./dom.js";
import { Marbles } from "./marbles.js";
import { trail } from "./marks.js";
import { die, journey, mySeat, named, nameOf, people, person, unseen } from "./pieces.js";
import { sheet } from "./sheet.js";

export const when = (played) => played && new Date(played).toLocaleDateString(undefined, { dateStyle: "medium" });

// A roll and the move made with it are one entry.
function entries({ marbles, steps }) {
  const all = [{ marbles }];
  for (const [index, step] of steps.entries()) {
    if (step.kind === "move" && all.at(-1).kind === "roll") Object.assign(all.at(-1), { move: step, marbles: step.marbles });
    else all.push(step.kind === "move" ? { ...step, move: step } : step);
    all.at(-1).after = index + 1;
  }
  return all;
}

function words(entry, names, stands) {
  if (!entry.kind) return ["The start"];
  if (entry.kind === "correction") return [html("span", {}, "The board was corrected, with ", person(entry.turn, names), " to play")];
  const { colour, face, move, lead, by_hand, mistyped } = entry;
  const capture = move?.captures ? [", capturing ", person(move.captures, names)] : [];
  const partner = move && move.colour !== colour ? [person(move.colour, names), "'s marble, "] : [];
  const did = move ? [...partner, journey(move), ...capture] : [lead ? "for the lead" : stands ? "rolled" : "no move"];
  const how = by_hand ? [html("small", {}, `Entered by hand${mistyped ? `, corrected from ${mistyped.join(", ")}` : ""}`)] : [];
  return [...(face ? [die(face, colour)] : []), html("span", {}, person(colour, names), unseen(face ? `, with a ${face}` : ""), ": ", ...did, ...how)];
}

export async function openReplay(id, { title = id === "current" ? "This game" : "Replay", coached } = {}) {
  const dialog = sheet(title);
  dialog.classList.add("with-board", "tall");
  const game = await dialog.check(get(`/api/games/${id}/replay`));
  if (!game) return;
  const { winners, colours } = game;
  const names = named(game);
  const all = entries(game);
  const told = (index) => words(all[index], names, all[index + 1]?.kind !== "roll");

  const holder = html("div", { class: "board" });
  const caption = html("p", { class: "line caption", role: "status" });
  const slider = html("input", { type: "range", min: 0, max: all.length - 1, "aria-label": "Step", input: () => go(slider.valueAsNumber) });
  const stepper = (label, sign, by) => html("button", { "aria-label": label, click: () => go(at + by) }, sign);
  const rows = all.map((_, index) => html("li", { class: "line", click: () => go(index) }, ...told(index)));
  const list = html("ol", { class: "moves", tabindex: 0, "aria-label": "Moves" }, ...rows);
  const charts = colours.map((colour) => rollChart(nameOf(colour, names), colour, game.rolls[colour]));
  // Only on request: it is the coach's opinion, and not everyone wants to know.
  const winning = html("details", { open: Boolean(coached) }, html("summary", {}, "Chance of winning"));
  let chart;
  winning.ontoggle = async () => {
    winning.ontoggle = null;
    const answer = await dialog.check(get(`/api/games/${id}/chances`));
    if (!answer) return;
    const last = answer.chances.length - 1;
    winning.append((chart = chanceChart(answer.sides, names, all.map((entry) => answer.chances[Math.min(last, entry.after ?? 0)]))));
    chart.show(at);
  };
  const outcome = winners.length ? [...people(winners, names), " won. "] : [];
  dialog.body.append(
    holder,
    html(
      "div",
      { class: "beside" },
      caption,
      html("div", { class: "stepper" }, stepper("Back", "‹", -1), slider, stepper("Forward", "›", 1)),
      winning,
      list,
      html("details", {}, html("summary", {}, "The die in this game"), ...charts),
      html("p", {}, ...outcome, html("a", { href: `/api/games/${id}`, download: "" }, "Export this game")),
    ),
  );

  const board = new Board(holder, mySeat(), game.board);
  board.showSeats(colours, []);
  const marbles = new Marbles(board);
  let at = 0;
  function go(index) {
    rows[at].removeAttribute("aria-current");
    at = slider.value = Math.max(0, Math.min(all.length - 1, index));
    const { move } = all[at];
    marbles.arrange(all[at].marbles, move);
    board.under.replaceChildren(...(move ? [trail(board, marbles, move)] : []));
    chart?.show(at);
    caption.replaceChildren(...told(at));
    rows[at].setAttribute("aria-current", "step");
    list.scrollTop = rows[at].offsetTop - list.clientHeight / 2;
  }
  go(id === "current" ? all.length : 0);
}
