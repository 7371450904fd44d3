// What is drawn on the board beside the marbles: moves, the last move, and what is wrong.
import { svg } from "./dom.js";
import { isBase } from "./holes.js";

// A base has several holes. A marble leaves from the last full one, and goes back to the first free one.
export function ends(marbles, move) {
  const [origins, targets] = [move.from, move.to].map((hole) => marbles.places(move.colour, hole));
  const origin = origins.filter((hole) => marbles.in(hole)).pop() ?? origins.at(-1);
  return { origins, origin, targets, end: targets.find((hole) => !marbles.in(hole)) ?? targets.at(-1) };
}

const steps = (marbles, move) => move.route.slice(0, -1).map((hole) => marbles.places(move.colour, hole)[0]);

// The move just made, for whoever has to make it on the wood.
export function trail(board, marbles, move) {
  const { origin, targets } = ends(marbles, move);
  const end = targets.filter((hole) => marbles.in(hole)).pop() ?? targets[0];
  const route = ["route edge", "route"].map((name) => board.line([origin, ...steps(marbles, move), end], { class: name }));
  const left = isBase(move.from) ? [] : [board.circle(origin, 14.5, { class: "left" })];
  return svg("g", { class: `trail ${move.colour}` }, ...route, ...left, board.circle(end, 19.5, { class: "left" }));
}

// Routes go under the marbles, and landing holes over them. A hole that several moves land in is marked once.
export function hints(board, marbles, moves, isFaint) {
  const group = (move, ...parts) => svg("g", { class: `${move.colour} ${isFaint(move) ? "faint" : ""}` }, ...parts);
  const inOrder = [...moves].sort((a, b) => isFaint(b) - isFaint(a));
  const route = (move, name) => board.line([ends(marbles, move).origin, ...steps(marbles, move), ends(marbles, move).end], { class: name });
  const under = [
    ...inOrder.map((move) => group(move, route(move, "route edge"))),
    ...inOrder.map((move) => group(move, route(move, "route"), board.circle(ends(marbles, move).origin, 19.5, { class: "movable" }))),
    // A dot for each hole on the way, to count along.
    ...inOrder.map((move) => group(move, ...steps(marbles, move).map((hole) => board.circle(hole, 7, { class: "step" })))),
  ];
  const landings = [...new Map(inOrder.map((move) => [ends(marbles, move).end, move]))];
  const over = landings.map(([end, move]) => {
    const rings = move.captures ? ["capture-edge", "landing capture"] : ["landing"];
    const circles = rings.map((name) => board.circle(end, move.captures ? 20.5 : 16.5, { class: name }));
    return group(move, ...circles);
  });
  return { under, over };
}

// The marbles are drawn where they belong: a cross marks each hole to empty, and a ring each one to fill.
export function repairs(board, { remove, fill }) {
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
  return marks;
}
