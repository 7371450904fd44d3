// The new-game sheet. It opens on the last game's settings, so that the usual game is one more tap.
import { get, post } from "./api.js";
import { html, say } from "./dom.js";
import { openLater } from "./later.js";
import { OurRules } from "./our-rules.js";
import { fateOfGame } from "./pieces.js";
import { Seats } from "./seats.js";
import { button, footer, option } from "./sheet.js";
import { state } from "./state.js";

export default function newGame(sheet) {
  let showBoard;
  async function ask() {
    const [choices, next] = await Promise.all([get("/api/choices"), get("/api/board")]);
    return choices.error ? choices : { ...next, choices };
  }
  const draw = (answer) => (showBoard ??= fill(sheet.style("wide"), answer.choices, () => reload()))(answer);
  const reload = sheet.load(ask, draw, (now) => now.board_id);
}

// Returns the function that fits the form to a board.
function fill(sheet, choices, onCounted) {
  let board;
  const seats = new Seats(choices);
  const rules = new OurRules(choices);
  const boardTitle = html("span");
  const count = button("Count your board", () => openLater("Count your board", "count-board", onCounted));
  const ownDie = option("checkbox", "own_die", "on", state.own_die, html("span"), html("small", {}, "And enter each roll here."));
  const underWay = html("p", { class: "under-way", role: "status" });
  const form = html(
    "form",
    { class: "body", submit: (event) => event.preventDefault(), input: () => ((sheet.isEdited = () => true), refresh()) },
    html("div", { class: "which-board" }, boardTitle, count),
    seats.node,
    rules.node,
    ownDie,
    button("Take over a game under way", takeOver),
    footer(underWay, button("Start", () => sheet.settle(start), "primary")),
  );

  const refusal = () => (seats.playing.length < 2 ? "Choose at least two players." : rules.refusal());

  async function start(position, turn) {
    const error = refusal();
    if (error) return { error };
    const wanted = { ...seats.request(), ...rules.request(), own_die: form.own_die.checked, position, turn };
    // The `seq` lets only one of two phones start. Computers at play would make it stale again and again.
    const answer = await post("/api/game", { ...wanted, seq: state.bots[state.turn] ? null : state.seq });
    if (answer.error) return answer;
    seats.remember();
    sheet.close();
    return answer;
  }

  function takeOver() {
    sheet.warn(refusal());
    if (!refusal()) openLater("Take over a game", "take-over", seats.labels, start, { board, marbles: rules.request().marbles });
  }

  function refresh() {
    seats.refresh();
    rules.show(board, seats.labels);
    say(ownDie.lastChild.firstChild, `We throw our own ${rules.dice > 1 ? "dice" : "die"}`);
  }

  sheet.body.append(form);
  const warning = (now) => (now.under_way ? `A game is under way. ${fateOfGame(now)}` : "");
  sheet.follow(warning, (now) => say(underWay, warning(now)));
  return (next) => {
    board = next.board;
    boardTitle.replaceChildren("On ", html("bdi", {}, next.title));
    count.hidden = next.wired;
    seats.offer(board.colours);
    refresh();
  };
}
