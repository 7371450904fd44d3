// The picture in "Count your board", with the holes that are being counted lit and numbered.
import { Board, PITCH } from "./board.js";
import { svg } from "./dom.js";
import { inBase } from "./holes.js";
import { Marbles } from "./marbles.js";

// The fewest pitches that a close look shows across, so that the board is still recognised.
const CLOSEST = 11;

// Frame `holes`, leaving as little bare wood in view as may be.
function lookAt(board, holes) {
  const wood = board.node.viewBox.baseVal;
  const spans = [0, 1].map((axis) => holes.map((hole) => board.spot(hole)[axis])).map((all) => [Math.min(...all), Math.max(...all)]);
  const side = Math.min(wood.width, Math.max(CLOSEST * PITCH, ...spans.map(([low, high]) => high - low + 3 * PITCH)));
  const [x, y] = [wood.x, wood.y].map((first, axis) => Math.min(first + wood.width - side, Math.max(first, (spans[axis][0] + spans[axis][1] - side) / 2)));
  for (const layer of board.node.parentNode.children) layer.setAttribute("viewBox", `${x} ${y} ${side} ${side}`);
}

function number(board, hole, text, scale) {
  const transform = `translate(${board.spot(hole)}) scale(${scale})`;
  return svg("g", { class: "counted", "data-hole": hole, transform }, svg("circle", { r: 18.5 }), svg("text", {}, String(text)));
}

function arrow(board, holes) {
  const [[x1, y1], [x2, y2]] = holes.slice(-2).map((hole) => board.spot(hole));
  const transform = `translate(${x2} ${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
  return ["way edge", "way"].flatMap((name) => [board.line(holes, { class: name }), svg("path", { class: name, transform, d: "M-30-26 0 0-30 26" })]);
}

// The second argument is what a question's `lit` gave.
export function drawCount(holder, drawing, { holes = [], from, close, isArrow, hasMarbles = !holes.length } = {}) {
  const board = new Board(holder, null, drawing);
  const colours = drawing.seats.map((seat) => seat.colour);
  const route = from ? [from, ...holes] : holes;
  board.node.setAttribute("role", "img");
  board.node.setAttribute("aria-label", `A board of ${colours.length} seats and ${drawing.size} track holes`);
  new Marbles(board).arrange(hasMarbles ? inBase(colours, undefined, drawing) : from ? { [colours[0]]: [from] } : {});
  if (close) lookAt(board, route);
  if (isArrow) board.under.append(...arrow(board, route));
  else board.over.append(...holes.map((hole, n) => number(board, hole, n + 1, close ? 1 : 1.25 * board.zoom)));
}
