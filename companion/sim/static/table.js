// The virtual table: a wooden board whose only links to the game are simulated pins and LEDs.
import { arrived, askForCode } from "/static/api.js";
import { Board } from "/static/board.js";
import { $, html, page, remembered, say, svg } from "/static/dom.js";
import { Hand } from "/static/hand.js";
import { inBase, logical, physical } from "/static/holes.js";
import { follow } from "/static/live.js";
import { Marbles } from "/static/marbles.js";
import { tag } from "/static/marks.js";
import { offerNewGame } from "/static/new-game.js";
import { followTable } from "/static/state.js";
import "./buttons.js";
import { fitLeds } from "./leds.js";
import { pressHole, senseHoles, setCable } from "./pins.js";

const IN_THE_BOX = inBase(page.board.seats.map((seat) => seat.colour));
const board = new Board($(".board"));
const marbles = new Marbles(board);
const hand = new Hand(board, marbles, touched);
const tags = board.over.appendChild(svg("g", { class: "marks", "aria-hidden": "true" }));
let state;

const position = () => state?.marbles ?? IN_THE_BOX;

function touched(hole, lifted) {
  // Fetching a marble back from a wrong hole is no press.
  const belongs = () => position()[lifted.colour]?.includes(logical(hole));
  if (hole && page.feelsPresses && (!lifted || belongs())) pressHole(hole);
  sense();
  describe();
}

function sense(afresh) {
  if (page.feelsMarbles && state) senseHoles(board.holes, (hole) => Boolean(marbles.in(hole)), afresh);
}

function tidy(move) {
  hand.empty();
  marbles.arrange(position(), move);
  sense();
  describe();
}

// Tab goes through the marbles that can move and the holes that they can land in.
function describe() {
  $("#tidy").disabled = !marbles.astray(position()).loose.some((marble) => marble !== hand.marble);
  const ends = state?.moves.flatMap((move) => [move.from, move.to].flatMap((hole) => physical(move.colour, hole))) ?? [];
  hand.spots.describe(ends);
}

function show(next) {
  const before = state;
  state = next;
  const otherPlayers = String(Object.keys(before?.marbles ?? {})) !== String(Object.keys(state.marbles ?? {}));
  if (!before || otherPlayers || ($("#helper").checked && state.position !== before.position)) tidy(state.recent.at(-1));
  describe();

  const who = state.turn ?? state.winners[0];
  say($("#message"), state.message);
  // Wood has no numbers on it, so the holes that the message speaks of are pointed out.
  tags.replaceChildren(...state.named_holes.map((hole) => tag(board, hole)));
  $("#now").className = `${who ?? ""} ${state.refused || state.problem ? "refused" : ""}`;
  $("#whose").toggleAttribute("hidden", !who);
  $("#shape").setAttribute("href", `#${who}`);
  $("#faults").replaceChildren(...state.faults.map((fault) => html("li", {}, fault.message)));
}

$("#tidy").onclick = () => tidy();
$("#new").onclick = () => offerNewGame(state);
$("#helper").checked = remembered.get("helper", true);
$("#helper").onchange = (event) => remembered.set("helper", event.target.checked);
for (const box of document.querySelectorAll("[data-cable]")) {
  box.checked = page.cables[box.dataset.cable];
  box.onchange = () => setCable(box.dataset.cable, box.checked);
}
followTable(show, (online) => {
  if (online && !$("#offline").hidden) sense(true);
  $("#offline").hidden = online;
});
follow("/sim/events", fitLeds(board));
arrived.then(() => page.control || askForCode());
