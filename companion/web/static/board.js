// The painted wooden board. Each page puts its own things in the layers.
import { page, svg } from "./dom.js";

export const PITCH = 40;
// The edge of the largest board whose marks and shapes are clear at their usual size.
const ROOMY = 7;

export class Board {
  // `nearest` is the colour whose seat is at the bottom.
  constructor(holder, nearest, drawing = page.board) {
    const { edge, middle, seats } = drawing;
    this.drawing = drawing;
    this.holes = Object.keys(drawing.holes);
    this.turns = Math.max(0, seats.findIndex((seat) => seat.colour === nearest));
    // How much larger than usual, beside the holes, whatever has to be read or tapped must be.
    this.zoom = Math.max(1, edge / ROOMY);
    holder.style.setProperty("--bold", Math.min(this.zoom, 1.3));
    const half = (edge + 0.85 * this.zoom ** 0.5) * PITCH;
    const [x, y] = middle.map((part) => part * PITCH - half);
    this.under = svg("g");
    this.pieces = svg("g");
    this.over = svg("g");
    this.node = svg("svg", { viewBox: `${x} ${y} ${2 * half} ${2 * half}` }, this.under, this.pieces, this.over);
    // The paint has a picture to itself, so that moving things do not redraw it.
    const paint = svg("svg", { viewBox: this.node.getAttribute("viewBox"), "aria-hidden": "true" }, ...this.#paint());
    this.node.setAttribute("role", "group");
    this.node.setAttribute("aria-label", "The board");
    holder.replaceChildren(paint, this.node);
  }

  // Light the corners of the seats in `bright`, and fade those that nobody has.
  showSeats(colours, bright) {
    for (const node of this.node.parentNode.querySelectorAll(".seat-paint")) {
      node.classList.toggle("empty", !colours.includes(node.classList[1]));
      node.classList.toggle("bright", bright.includes(node.classList[1]));
    }
  }

  // Where a point of the drawing is shown, after it has been turned on by `seats`.
  place([x, y], seats = 0) {
    const { clockwise, seats: all } = this.drawing;
    const angle = ((clockwise ? 2 : -2) * Math.PI * (seats - this.turns)) / all.length;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [x * cos - y * sin, x * sin + y * cos].map((part) => Math.round(10 * PITCH * part) / 10);
  }

  spot(hole) {
    return this.place(this.drawing.holes[hole]);
  }

  circle(hole, r, attributes = {}) {
    const [cx, cy] = this.spot(hole);
    return svg("circle", { cx, cy, r, ...attributes });
  }

  line(holes, attributes) {
    return svg("polyline", { points: holes.map((hole) => this.spot(hole)).join(" "), ...attributes });
  }

  point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.node.getScreenCTM().inverse());
    return [x, y];
  }

  // The nearest of `holes` to a point, if one is within `reach` pitches.
  nearest([x, y], holes = this.holes, reach = 0.75 * this.zoom) {
    const away = (hole) => Math.hypot(this.spot(hole)[0] - x, this.spot(hole)[1] - y);
    return holes.filter((hole) => away(hole) <= reach * PITCH).sort((a, b) => away(a) - away(b))[0];
  }

  // The hole that a finger meant. Holes are smaller than fingers, so a near miss goes to one of the `useful`.
  // A marble that is nearer comes first, so that reaching for it moves nothing.
  aim(point, useful) {
    const filled = [...this.pieces.children].flatMap((marble) => marble.dataset.hole || []);
    const hit = this.nearest(point, this.holes, 0.42 / this.zoom);
    return hit ?? this.nearest(point, [...useful, ...filled], 0.95 * this.zoom) ?? this.nearest(point);
  }

  #chevron(from, to, along) {
    const [[x1, y1], [x2, y2]] = [this.spot(from), this.spot(to)];
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const transform = `translate(${x1 + (x2 - x1) * along} ${y1 + (y2 - y1) * along}) rotate(${angle})`;
    return svg("path", { d: "M-2-4.5 2 0-2 4.5", class: "arrow", transform });
  }

  // A seat's corner of the board, with its shape stencilled on each side of its base.
  *#yard(colour, seat) {
    const { yard, stencils } = this.drawing;
    yield svg("polygon", { class: "yard", points: yard.map((point) => this.place(point, seat)).join(" ") });
    for (const stencil of stencils) {
      yield svg("use", { class: "stencil", href: `#${colour}`, transform: `translate(${this.place(stencil, seat)}) scale(${2.3 * stencil[2]})` });
    }
  }

  *#paint() {
    const { centre, seats, star, track } = this.drawing;
    const edged = (holes, name) => [`${name} edge`, name].map((each) => this.line(holes, { class: each }));
    for (const [seat, { colour, corner }] of seats.entries()) {
      yield svg("g", { class: `seat-paint ${colour}` }, ...this.#yard(colour, seat));
      yield this.line([corner, centre], { class: "shortcut" });
    }
    const turnings = seats.map(({ home, turnsHomeAt }) => [turnsHomeAt, home[0]]);
    for (const name of ["lane edge", "lane"]) {
      for (const holes of [[...track, ...track.slice(0, 2)], ...turnings]) yield this.line(holes, { class: name });
    }
    yield svg("polygon", { class: "star", points: seats.flatMap((_, seat) => star.map((point) => this.place(point, seat))).join(" ") });
    yield this.circle(centre, 21, { class: "hub" });
    for (const { colour, start, corner, base, home, turnsHomeAt, arrows } of seats) {
      const paint = [...edged([...base, base[0]], "base"), ...edged(home, "painted"), this.circle(start, 16.5, { class: "start" })];
      yield svg("g", { class: `seat-paint ${colour}` }, ...paint);
      yield this.#chevron(turnsHomeAt, home[0], 0.38);
      for (const [from, to] of arrows) yield this.#chevron(from, to, from === start ? 0.61 : 0.5);
      yield this.circle(corner, 14, { class: "inlay" });
    }
    for (const hole of this.holes) yield this.circle(hole, 9.5, { class: "hole" });
  }
}
