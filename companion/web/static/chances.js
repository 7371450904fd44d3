// The chart of each side's chance of winning.
import { PATIENCE_WITH_GAMES } from "./api.js";
import { html, svg } from "./dom.js";
import { follow } from "./live.js";
import { people, token } from "./pieces.js";

const [WIDTH, HEIGHT, LEFT] = [330, 120, 34];
// Lines differ by their dashes and the shape at their end, as well as by colour.
const DASHES = [null, "7 3", "2 3", "9 3 2 3"];

// `points` has each colour's chance at each step, or none for a step where they are unknown.
// `show(index)` moves the cursor, and gives the figures there.
export function chanceChart(sides, names, points) {
  const x = (index) => LEFT + ((WIDTH - LEFT - 12) * index) / Math.max(1, points.length - 1);
  const top = points.some((point) => Math.max(...Object.values(point)) > 0.5) ? 1 : 0.5;
  const y = (chance) => 8 + (HEIGHT - 16) * (1 - chance / top);
  const grid = [0, top / 2, top].flatMap((chance) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(chance)}H${WIDTH}` }),
    svg("text", { x: LEFT - 4, y: y(chance) + 3.5 }, `${100 * chance}%`),
  ]);
  const lines = sides.map(([colour], n) => {
    const line = points.flatMap((point, index) => (colour in point ? `${x(index).toFixed(1)},${y(point[colour]).toFixed(1)}` : [])).join(" ");
    return svg("polyline", { class: colour, points: line, "stroke-dasharray": DASHES[n] });
  });
  const [cursor, heads] = [svg("path", { class: "cursor" }), svg("g")];
  const legend = html("ul", { class: "legend" });
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Each side's chance of winning, through the game" }, ...grid, ...lines, cursor, heads);
  const node = html("div", { class: "chances" }, picture, legend);
  node.show = (index) => {
    const point = points[index];
    const head = ([colour]) =>
      svg("g", { class: colour, transform: `translate(${x(index)} ${y(point[colour])}) scale(.42)` }, svg("use", { href: "#marble" }), svg("use", { href: `#${colour}` }));
    const figure = (side) => html("li", { class: "line" }, token(side[0]), html("span", {}, ...people(side, names)), html("b", {}, `${Math.round(100 * point[side[0]])}%`));
    cursor.setAttribute("d", `M${x(index)} 0V${HEIGHT}`);
    const known = sides.filter(([colour]) => colour in point);
    heads.replaceChildren(...known.map(head));
    legend.replaceChildren(...known.map(figure));
  };
  node.show(points.length - 1);
  return node;
}

// Give `draw` a game's chances now and as they change, until `signal` aborts. The table sends only what is new.
export function followChances(game, draw, signal) {
  let chances = [];
  const heard = (answer) => draw({ ...answer, chances: (chances = chances.slice(0, answer.from).concat(answer.chances)) });
  follow(`/api/games/${game}/chances/events`, heard, undefined, { signal, least: PATIENCE_WITH_GAMES });
}
