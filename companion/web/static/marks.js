// What is drawn on the board beside the marbles: moves, the last move, and what is wrong.
import { PITCH } from "./board.js";
import { svg } from "./dom.js";
import { isBase, logical, physical } from "./holes.js";

export function ends(marbles, move) {
  const origins = physical(move.colour, move.from);
  return { origins, origin: origins.filter((hole) => marbles.in(hole)).pop() ?? origins.at(-1), end: physical(move.colour, move.to)[0] };
}

function route(board, marbles, move, ...classes) {
  const holes = [ends(marbles, move).origin, ...move.route.map((hole) => physical(move.colour, hole)[0])];
  return classes.map((name) => board.line(holes, { class: name }));
}

// The messages name holes, so the ones that matter show their names.
function label(board, hole) {
  const [x, y] = board.spot(hole);
  return svg("text", { class: "label", x, y }, logical(hole));
}

// A name beside a hole that is full, on a side where it hides no other.
export function tag(board, hole) {
  const [x, y] = board.spot(hole);
  const isBare = ([dx, dy]) => Math.max(Math.abs(x + dx), Math.abs(y + dy)) <= board.drawing.edge * PITCH && !board.nearest([x + dx, y + dy]);
  const side = [[0, -32], [0, 32], [-39, 0], [39, 0], [39, -34], [-39, 34]].find(isBare);
  const back = svg("rect", { class: "tag", x: x - 16, y: y - 9, width: 32, height: 18, rx: 9 });
  return svg("g", { transform: `translate(${side})` }, back, label(board, hole));
}

// The move just made, for whoever has to make it on the wood.
export function trail(board, marbles, move) {
  const { origin, end } = ends(marbles, move);
  const left = isBase(move.from) ? [] : [board.circle(origin, 14.5, { class: "left" }), label(board, origin)];
  return svg("g", { class: `trail ${move.colour}` }, ...route(board, marbles, move, "route edge", "route"), ...left, board.circle(end, 19.5, { class: "left" }));
}

// Routes go under the marbles, and landing holes over them.
export function hints(board, marbles, moves, isFaint) {
  const group = (move, ...parts) => svg("g", { class: `${move.colour} ${isFaint(move) ? "faint" : ""}` }, ...parts);
  const inOrder = [...moves].sort((a, b) => isFaint(b) - isFaint(a));
  const under = inOrder.flatMap((move) => group(move, ...route(board, marbles, move, "route edge")));
  const over = [];
  for (const move of inOrder) {
    const { origin, end } = ends(marbles, move);
    under.push(group(move, ...route(board, marbles, move, "route"), board.circle(origin, 19.5, { class: "movable" })));
    // A dot for each hole on the way, to count along.
    under.push(group(move, ...move.route.slice(0, -1).map((hole) => board.circle(physical(move.colour, hole)[0], 7, { class: "step" }))));
    const rings = move.captures ? ["capture-edge", "landing capture"] : ["landing"];
    const circles = rings.map((name) => board.circle(end, move.captures ? 20.5 : 16.5, { class: name }));
    over.push(group(move, ...circles, (move.captures ? tag : label)(board, end)));
  }
  return { under, over };
}

// The marbles are drawn where they belong: a cross marks each hole to empty, and a ring each one to fill.
export function repairs(board, { remove, fill }) {
  const isNamed = remove.length + fill.length <= 4;
  const marks = [];
  if (remove.length === 1 && fill.length === 1) {
    const [[x1, y1], [x2, y2]] = [board.spot(remove[0]), board.spot(fill[0])];
    const length = Math.hypot(x2 - x1, y2 - y1) - 17;
    const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
    const bend = 22 + length / 8;
    marks.push(svg("path", { class: "way-back", transform, d: `M0 0Q${length / 2} ${-2 * bend} ${length + 3} -17m-11 -3 11 3 0 -11` }));
  }
  for (const hole of remove) {
    const [x, y] = board.spot(hole);
    marks.push(board.circle(hole, 15, { class: "wrong" }), svg("path", { class: "wrong", d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` }));
  }
  for (const hole of fill) marks.push(board.circle(hole, 21, { class: "wanted" }));
  return [...marks, ...[...remove, ...fill].flatMap((hole) => (isNamed && !isBase(hole) ? tag(board, hole) : []))];
}
