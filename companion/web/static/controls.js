// Playing by the board and the main button: roll, tap a marble, tap where it lands.
import { get, post } from "./api.js";
import { Board } from "./board.js";
import { $, page, say, svg } from "./dom.js";
import { note } from "./glance.js";
import { inBase } from "./holes.js";
import { openLater } from "./later.js";
import { Marbles } from "./marbles.js";
import { ends, hints, repairs, trail } from "./marks.js";
import { offerNewGame } from "./new-game.js";
import { faces, journey, mySeat } from "./pieces.js";
import { confirmed } from "./sheet.js";
import { Spots } from "./spots.js";
import { state } from "./state.js";

let drawn, board, marbles, spots, marks, moves;
// The hole of the marble that was tapped.
let picked = null;
const SLOW = 1500;
// The `seq` of a command that has no answer yet.
let asked = null;

// A second tap before the answer would only be told that it is stale.
async function command(path, more) {
  const { seq } = state;
  if (asked === seq) return;
  asked = seq;
  const slow = setTimeout(() => state.seq === seq && note("Waiting for the table…"), SLOW);
  const { error, status } = await post(path, { seq, ...more });
  clearTimeout(slow);
  if (asked === seq) asked = null;
  // An answer can be lost on its way back from a command that was carried out.
  if (status || state.seq === seq) note(error);
}

const play = ({ colour, from, to }) => command("/api/move", { colour, from, to });
const from = (hole) => moves.filter((move) => ends(marbles, move).origins.includes(hole));
const open = () => (picked ? from(picked) : moves);

async function tap(hole) {
  const landing = open().filter((move) => ends(marbles, move).end === hole);
  if (landing.length === 1) return play(landing[0]);
  if (landing.length) return note("More than one marble can land there: tap yours first.");
  if (from(hole).length || !(picked || marbles.in(hole))) {
    picked = from(hole).length && hole !== picked ? hole : null;
    note();
    return draw();
  }
  const ownMarble = marbles.in(hole)?.colour === moves[0]?.colour;
  const { reason, error } = await get(`/api/why?${picked && !ownMarble ? `from=${picked}&to=${hole}` : `from=${hole}`}`);
  note(reason ?? error);
}

export function setBoard() {
  board = new Board($(".board"), mySeat());
  marbles = new Marbles(board);
  board.over.append((marks = svg("g", { class: "marks", "aria-hidden": "true" })));
  spots = new Spots(board, marbles, tap);
  // Holes are smaller than fingers, so a near miss goes to the hole that makes sense.
  board.node.onclick = (event) => {
    if (!event.detail || !state) return;
    const point = board.point(event);
    const useful = open().flatMap((move) => [ends(marbles, move).origin, ends(marbles, move).end]);
    const hole = board.nearest(point, board.holes, 0.42) ?? board.nearest(point, useful, 0.95) ?? board.nearest(point);
    if (hole) tap(hole);
  };
}

function draw() {
  marbles.arrange(state.marbles ?? inBase(page.board.seats.map((seat) => seat.colour)), state.recent.at(-1));
  board.showSeats(state.colours, [state.turn, ...state.winners]);
  const bright = state.choice ?? state.advice?.index;
  const isFaint = (move) => (picked ? !open().includes(move) : bright !== undefined && move !== moves[bright]);
  const { under, over } = hints(board, marbles, state.problem ? [] : moves, isFaint);
  board.under.replaceChildren(...(state.last_move ? [trail(board, marbles, state.last_move)] : []), ...under);
  marks.replaceChildren(...over, ...(state.problem ? repairs(board, state.problem) : []));

  const landings = open().map((move) => ends(marbles, move).end);
  const own = marbles.all.filter((marble) => marble.colour === moves[0]?.colour).map((marble) => marble.hole);
  const more = (hole) => (hole === picked ? ", picked up" : from(hole).length ? ", can move" : landings.includes(hole) ? ", land here" : "");
  spots.describe([...own, ...landings], more);
  showButton();
}

function showButton() {
  const rolling = state.phase === "opening" || state.phase === "roll";
  const [first, second] = open();
  let [label, action] = ["New game", offerNewGame];
  if (rolling) [label, action] = [state.bots[state.turn] ? "Roll for the computer" : "Roll", () => command("/api/roll")];
  else if (first && !second) [label, action] = [`Move ${journey(first)}`, () => play(first)];
  else if (first) [label, action] = [picked ? "Tap where it lands" : "Tap a marble", () => spots.focus(ends(marbles, first)[picked ? "end" : "origin"])];
  say($("#go"), label);
  $("#go").onclick = action;
  $("#go").classList.toggle("primary", !second);
  const focused = document.activeElement.closest("#go, #faces");
  $("#go").hidden = rolling && state.own_die;
  $("#faces").hidden = !$("#go").hidden;
  if (focused?.hidden) $($("#go").hidden ? "#faces button" : "#go").focus();
  $("#undo").setAttribute("aria-disabled", !state.can_undo);
  $("#bar").classList.toggle("own-die", state.own_die);
  $("#retype").hidden = !state.own_die;
  $("#retype").setAttribute("aria-disabled", !state.entered_rolls.length);
}

export function showControls() {
  if (state.seq !== drawn) picked = null;
  drawn = state.seq;
  moves = state.moves.map((move, index) => ({ ...move, route: state.routes[index] }));
  draw();
}

function undo() {
  const { seq, can_undo, undo_asks } = state;
  if (!can_undo) return note("There is no move to take back.");
  if (!undo_asks) return command("/api/undo");
  confirmed(`Take back this ${undo_asks.loses}?`, undo_asks.question, "Take it back", () => post("/api/undo", { seq, sure: true }), (now) => now.seq);
}

// The messages say to press the die, so its picture does what the main button does.
function tapDie() {
  if ($("#go").hidden) note("Throw your own die, and tap its number below.");
  else if (open().length > 1) note("Tap a marble, then the hole where it lands.");
  else $("#go").onclick();
}

$("#faces").append(...faces((face) => command("/api/roll", { face })));
$("#undo").onclick = () => state && undo();
$("#die").onclick = () => state && tapDie();
$("#retype").onclick = () => (state.entered_rolls.length ? openLater("What did the die show?", "retype") : note("There is no roll to correct."));
