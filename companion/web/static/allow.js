// "Our rules allow it": any marble to any hole, with the roll that is to be played or has just passed.
import { post } from "./api.js";
import { Board } from "./board.js";
import { html, svg } from "./dom.js";
import { isBase, logical, ownerOf } from "./holes.js";
import { Marbles } from "./marbles.js";
import { hints } from "./marks.js";
import { aMarble, mySeat, person, rollWords } from "./pieces.js";
import { button, footer } from "./sheet.js";
import { Spots } from "./spots.js";
import { state } from "./state.js";

const GONE = "The game has moved on, and that roll is gone.";

// `refused` has the holes of the move that the table would not have, as far as they are known.
export default function allow(sheet, refused = {}) {
  let shown, from, to, isGone;
  const holder = html("div", { class: "board" });
  const caption = html("p", { class: "caption", role: "status" });
  const about = html("small");
  const confirm = button("Make this move", () => (to ? sheet.settle(send) : sheet.warn(from ? "Tap the hole where it lands first." : "Tap a marble first.")), "primary");
  sheet.style("with-board").body.append(holder, html("div", { class: "beside" }, caption, about, footer(button("Cancel", () => sheet.close(), "narrow"), confirm)));
  const board = new Board(holder, mySeat());
  const marbles = new Marbles(board);
  const marks = board.over.appendChild(svg("g", { class: "marks", "aria-hidden": "true" }));
  const spots = new Spots(board, marbles, tap);
  board.node.onclick = (event) => event.detail && tap(board.aim(board.point(event), from ? [] : marbles.all.map((marble) => marble.hole)));

  const move = () => ({ colour: marbles.in(from).colour, from: logical(from), to: logical(to) });
  const send = () => (isGone ? { error: GONE } : post("/api/move", { seq: state.seq, ...move(), allow: true }));

  function tap(hole) {
    if (!hole) return;
    sheet.warn();
    const colour = marbles.in(from)?.colour;
    if (hole === from) from = to = null;
    else if (marbles.in(hole) && (!from || hole === to || (isBase(hole) && (isBase(from) || ownerOf(hole) !== colour)))) [from, to] = [hole, null];
    else if (!from) sheet.warn("Tap a marble first.");
    else if ((ownerOf(hole) ?? colour) !== colour) sheet.warn(`${aMarble(colour)} cannot go in ${shown.labels[ownerOf(hole)] ?? ownerOf(hole)}'s base or home.`);
    else if (!(isBase(hole) && isBase(from))) to = hole;
    draw();
  }

  function words() {
    if (!from) return ["Tap the marble that moves."];
    const whose = [person(marbles.in(from).colour, shown.labels), "'s marble"];
    if (!to) return [...whose, ": tap where it lands."];
    return [...whose, isBase(to) ? " goes back to base" : " goes to the ringed hole", ...(victim() ? [", capturing ", person(victim(), shown.labels)] : []), "."];
  }

  const victim = () => (isBase(to) ? null : marbles.in(to)?.colour);

  function draw() {
    const { under, over } = hints(board, marbles, to ? [{ ...move(), route: [logical(to)], captures: victim() }] : [], () => false);
    const lifted = from && !to ? [svg("g", { class: marbles.in(from).colour }, board.circle(from, 19.5, { class: "movable" }))] : [];
    board.under.replaceChildren(...under, ...lifted);
    marks.replaceChildren(...over);
    spots.describe(marbles.all.map((marble) => marble.hole), (hole) => (hole === from ? ", picked up" : hole === to ? ", lands here" : ""));
    caption.replaceChildren(...words());
  }

  function begin(now) {
    const { roll, roller } = now.allow;
    const left = now.roller === roller ? now.left : [];
    shown = now;
    marbles.arrange(now.allow.marbles);
    board.showSeats(now.colours, [roller]);
    about.replaceChildren("It spends ", person(roller, now.labels), `'s ${left.length ? rollWords(left, "or") : rollWords(roll)}. The record shows it as an exception, and Undo takes it back.`);
    // The wood's base holes need not be those that the picture has filled.
    const origin = isBase(refused.from) ? marbles.places(ownerOf(refused.from), logical(refused.from)).find((hole) => marbles.in(hole)) : refused.from;
    if (origin && marbles.in(origin)) [origin, refused.to].forEach(tap);
    draw();
  }

  // The move is meant for one roll, and must never spend another.
  function lapse() {
    isGone = true;
    if (sheet.isSettling) return;
    sheet.warn();
    sheet.body.replaceChildren(html("p", { role: "alert" }, GONE));
  }
  sheet.follow((now) => [now.game, now.allow], (now) => (shown || !now.allow ? lapse() : begin(now)));
}
