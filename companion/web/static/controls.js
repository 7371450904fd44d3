// Playing by the board and the main button: roll, tap a marble, tap where it lands.
import { get, post } from "./api.js";
import { Board } from "./board.js";
import { $, capital, html, page, say, svg } from "./dom.js";
import { note, showFirstDie } from "./glance.js";
import { inBase } from "./holes.js";
import { Keys } from "./keys.js";
import { offerNewGame, openLater } from "./later.js";
import { Marbles } from "./marbles.js";
import { ends, hints, repairs, trail } from "./marks.js";
import { mySeat, token } from "./pieces.js";
import { confirmed, Sheet } from "./sheet.js";
import { Spots } from "./spots.js";
import { state } from "./state.js";

let drawn, board, marbles, spots, marks, moves, buttonsFor;
// The hole of the marble that was tapped.
let picked = null;
// The holes of a move that was refused since the game last changed.
let refused = null;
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
const isMover = (marble) => moves.some((move) => move.colour === marble?.colour);
const open = () => (picked ? from(picked) : moves);

async function tap(hole) {
  // A team-mate's marble may be both a mover and a victim. A first tap on it picks it up.
  const landing = !picked && from(hole).length ? [] : open().filter((move) => ends(marbles, move).targets.includes(hole));
  if (landing.length === 1) return play(landing[0]);
  if (landing.length) return note("More than one marble can land there: tap yours first.");
  if (from(hole).length || !(picked || marbles.in(hole))) {
    picked = from(hole).length && hole !== picked ? hole : null;
    note();
    return draw();
  }
  const { seq } = state;
  const tried = picked && !isMover(marbles.in(hole)) ? { from: picked, to: hole } : { from: hole };
  const { reason, error } = await get(`/api/why?${new URLSearchParams(tried)}`);
  note(reason ?? error);
  if (reason && state.seq === seq) refused = tried;
  offerException();
}

// Most families never need it, so it shows only once the table has refused a move.
function offerException() {
  const { problem } = state;
  if (state.refused) refused ??= {};
  // One marble is missing from its hole, and one hole is full that should not be.
  const sensed = problem?.fill.length === 1 && problem.remove.length === 1 ? { from: problem.fill[0], to: problem.remove[0] } : null;
  $("#allow").hidden = !(state.can_allow && (sensed ?? refused));
  $("main").classList.toggle("refusing", !$("#allow").hidden && !page.seat);
  $("#allow").onclick = () => openLater("Our rules allow it", "allow", sensed ?? refused);
}

export function setBoard() {
  board = new Board($(".board"), mySeat());
  marbles = new Marbles(board);
  board.over.append((marks = svg("g", { class: "marks", "aria-hidden": "true" })));
  spots = new Spots(board, marbles, tap);
  // Holes are smaller than fingers, so a near miss goes to the hole that makes sense.
  board.node.onclick = (event) => {
    if (!event.detail || !state) return;
    const useful = open().flatMap((move) => [ends(marbles, move).origin, ends(marbles, move).end]);
    const hole = board.aim(board.point(event), useful);
    if (hole) tap(hole);
  };
}

function draw() {
  marbles.arrange(state.marbles ?? inBase(page.board.seats.map((seat) => seat.colour)), state.recent.at(-1));
  board.showSeats(state.colours, state.turn ? [state.turn] : state.winners);
  const bright = state.choice ?? state.advice?.index;
  const isFaint = (move) => (picked ? !open().includes(move) : bright !== undefined && move !== moves[bright]);
  const { under, over } = hints(board, marbles, state.problem ? [] : moves, isFaint);
  board.under.replaceChildren(...(state.last_move ? [trail(board, marbles, state.last_move)] : []), ...under);
  marks.replaceChildren(...over, ...(state.problem ? repairs(board, state.problem) : []));

  const landings = open().map((move) => ends(marbles, move).end);
  const own = marbles.all.filter(isMover).map((marble) => marble.hole);
  const more = (hole) => (hole === picked ? ", picked up" : from(hole).length ? ", can move" : landings.includes(hole) ? ", land here" : "");
  spots.describe([...own, ...landings], more);
  showButton();
}

// A large button for each move. `then` is told of a tap.
function moveButtons(some, then = () => {}) {
  const one = (move) => html("button", { class: "line", click: () => (then(), play(move)) }, token(move.colour), html("span", {}, capital(move.words)));
  return some.map(one);
}

function listMoves() {
  const { seq } = state;
  const sheet = new Sheet("Choose a move", html("div", { class: "move-buttons" }, ...moveButtons(open(), () => sheet.close())));
  sheet.follow((now) => now.seq, (now) => now.seq !== seq && sheet.close());
}

// A phone with one seat acts only on that seat's turn.
const isWaiting = () => Boolean(page.seat) && page.seat !== state.turn;

function showButton() {
  const rolling = !isWaiting() && (state.phase === "opening" || state.phase === "roll");
  const [first, second] = open();
  let [label, action] = ["New game", offerNewGame];
  if (isWaiting()) [label, action] = [state.turn ? "Not your turn yet" : "Wait for a new game", () => note(state.turn ? `It is ${state.labels[state.turn]}'s turn.` : "Somebody with the table code starts a game.")];
  else if (rolling) [label, action] = [state.bots[state.turn] ? "Roll for the computer" : "Roll", () => command("/api/roll")];
  else if (first && !second) [label, action] = [`Move ${first.words}`, () => play(first)];
  else if (first) [label, action] = ["Choose a move", listMoves];
  say($("#go"), label);
  $("#go").onclick = action;
  $("#go").classList.toggle("long", label.length > 32);
  $("#go").classList.toggle("primary", !second && !isWaiting());
  $("#go").classList.toggle("choosing", Boolean(second) && !isWaiting());
  const listed = second && !isWaiting() ? open() : [];
  const key = JSON.stringify(listed);
  if (key !== buttonsFor) $("#moves").replaceChildren(...moveButtons(listed));
  buttonsFor = key;
  const focused = document.activeElement.closest("#go, #faces");
  $("#go").hidden = rolling && state.own_die;
  $("#faces").hidden = !$("#go").hidden;
  if (focused?.hidden) $($("#go").hidden ? "#faces button" : "#go").focus();
  $("#undo").setAttribute("aria-disabled", !keys.first && !state.can_undo);
  $("#bar").classList.toggle("own-die", state.own_die);
  $("#retype").hidden = !state.own_die || Boolean(page.seat && !keys.first);
  say($("#retype"), keys.first ? `Not a ${keys.first}?` : "Wrong number?");
  $("#retype").setAttribute("aria-disabled", !keys.first && !state.entered_rolls.length);
}

export function showControls() {
  if (state.seq !== drawn) picked = refused = null;
  drawn = state.seq;
  moves = state.moves.map((move, index) => ({ ...move, route: state.routes[index], words: state.move_words[index] }));
  keys.expect(state.dice, state.seq);
  draw();
  offerException();
}

function undo() {
  const { seq, can_undo, undo_asks } = state;
  if (keys.first) return keys.hold(null);
  if (!can_undo) return note("There is no move to take back.");
  if (!undo_asks) return command("/api/undo");
  confirmed(`Take back this ${undo_asks.loses}?`, undo_asks.question, "Take it back", () => post("/api/undo", { seq, sure: true }), (now) => now.seq);
}

// The messages say to press the die, so its picture does what the main button does.
function tapDie() {
  if ($("#go").hidden) note(state.dice > 1 ? "Throw your own dice, and tap both numbers below." : "Throw your own die, and tap its number below.");
  else if (open().length > 1 && !isWaiting()) note("Tap a marble, then the hole where it lands.");
  else $("#go").onclick();
}

function retype() {
  if (keys.first) keys.hold(null);
  else if (state.entered_rolls.length) openLater(`What did the ${state.entered_rolls.at(-1).face.length ? "dice" : "die"} show?`, "retype");
  else note("There is no roll to correct.");
}

const keys = new Keys($("#faces"), (face) => command("/api/roll", { face }), (first) => (showFirstDie(first), showButton()));
$("#undo").onclick = () => state && undo();
$("#die").onclick = () => state && tapDie();
$("#retype").onclick = retype;
