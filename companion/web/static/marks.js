// What is drawn on the board beside the marbles: moves, the last move, and what is wrong.
import { svg } from "./dom.js";
import { isBase, logical } from "./holes.js";

// A base has several holes. A marble leaves from the last full one, and goes back to the first free one.
export function ends(marbles, move) {
  const [origins, targets] = [move.from, move.to].map((hole) => marbles.places(move.colour, hole));
  const origin = origins.filter((hole) => marbles.in(hole)).pop() ?? origins.at(-1);
  return { origins, origin, targets, end: targets.find((hole) => !marbles.in(hole)) ?? targets.at(-1) };
}

const steps = (marbles, move) => move.route.slice(0, -1).map((hole) => marbles.places(move.colour, hole)[0]);

// The messages name holes, so the ones that matter show their names.
function label(board, hole) {
  const [x, y] = board.spot(hole);
  const name = logical(hole, board.drawing);
  return svg("text", { class: `label ${name[3] ? "long" : ""}`, x, y }, name);
}

const SIDES = [[0, -1], [0, 1], [-1, 0], [1, 0], [1, -1], [-1, 1], [-1, -1], [1, 1]];

// A name beside a hole, on the side where it hides least. `taken` gathers the places of the tags that are shown together.
export function tag(board, hole, taken = []) {
  const [x, y] = board.spot(hole);
  const { zoom, node } = board;
  const [wide, high, wood] = [16 * zoom, 9 * zoom, node.viewBox.baseVal];
  const cost = ([left, top]) => {
    const hidden = (all, across, down) => all.filter((other) => Math.abs(other[0] - left) < wide + across && Math.abs(other[1] - top) < high + down).length;
    const isOff = left - wide < wood.x || top - high < wood.y || left + wide > wood.x + wood.width || top + high > wood.y + wood.height;
    return 9 * isOff + 3 * hidden(taken, wide, high) + hidden(board.holes.map((each) => board.spot(each)), 14, 14);
  };
  const places = SIDES.map(([across, down]) => [x + across * (23 + wide), y + down * (23 + high)]);
  const costs = places.map(cost);
  taken.push(places[costs.indexOf(Math.min(...costs))]);
  const back = svg("rect", { class: "tag", x: x - 16, y: y - 9, width: 32, height: 18, rx: 9 });
  return svg("g", { transform: `translate(${taken.at(-1)}) scale(${zoom}) translate(${-x} ${-y})` }, back, label(board, hole));
}

// The move just made, for whoever has to make it on the wood.
export function trail(board, marbles, move) {
  const { origin, targets } = ends(marbles, move);
  const end = targets.filter((hole) => marbles.in(hole)).pop() ?? targets[0];
  const route = ["route edge", "route"].map((name) => board.line([origin, ...steps(marbles, move), end], { class: name }));
  const left = isBase(move.from) ? [] : [board.circle(origin, 14.5, { class: "left" }), label(board, origin)];
  return svg("g", { class: `trail ${move.colour}` }, ...route, ...left, board.circle(end, 19.5, { class: "left" }));
}

// Past this zoom a name is too small to read in its hole, and up to this many are put beside theirs.
const [CROWDED, FEW] = [1.25, 4];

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
  const areTagged = board.zoom > CROWDED && landings.filter(([, move]) => !isFaint(move)).length <= FEW;
  const taken = areTagged ? landings.flatMap(([end, move]) => [end, ends(marbles, move).origin].map((hole) => board.spot(hole))) : [];
  const over = landings.map(([end, move]) => {
    const rings = move.captures ? ["capture-edge", "landing capture"] : ["landing"];
    const circles = rings.map((name) => board.circle(end, move.captures ? 20.5 : 16.5, { class: name }));
    const name = move.captures || (areTagged && !isFaint(move)) ? tag : label;
    return group(move, ...circles, isBase(move.to) ? "" : name(board, end, taken));
  });
  return { under, over };
}

// The marbles are drawn where they belong: a cross marks each hole to empty, and a ring each one to fill.
export function repairs(board, { remove, fill }) {
  const isNamed = remove.length + fill.length <= 4;
  const [marks, taken] = [[], []];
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
  return [...marks, ...[...remove, ...fill].flatMap((hole) => (isNamed && !isBase(hole) ? tag(board, hole, taken) : []))];
}
