// The painted wooden board. Each page puts its own things in the layers.
import { page, svg } from "./dom.js";

export const PITCH = 40;
// Its long points aim at the corners, from which the centre is entered.
const STAR = "M0-36 8-20 39-39 20-8 36 0 20 8 39 39 8 20 0 36-8 20-39 39-20 8-36 0-20-8-39-39-8-20Z";

export class Board {
  // `nearest` is the colour whose seat is at the bottom.
  constructor(holder, nearest = "red", drawing = page.board) {
    const { edge, seats } = drawing;
    this.drawing = drawing;
    this.holes = Object.keys(drawing.holes);
    const half = (edge + 0.85) * PITCH;
    this.turns = Math.max(0, seats.findIndex((seat) => seat.colour === nearest));
    this.under = svg("g");
    this.pieces = svg("g");
    this.over = svg("g");
    this.node = svg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}` }, this.under, this.pieces, this.over);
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

  spot(hole) {
    let [x, y] = this.drawing.holes[hole];
    for (let turn = 0; turn < this.turns; turn++) [x, y] = [y, -x];
    return [x * PITCH, y * PITCH];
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
  nearest([x, y], holes = this.holes, reach = 0.75) {
    const away = (hole) => Math.hypot(this.spot(hole)[0] - x, this.spot(hole)[1] - y);
    return holes.filter((hole) => away(hole) <= reach * PITCH).sort((a, b) => away(a) - away(b))[0];
  }

  #chevron(from, to, along) {
    const [[x1, y1], [x2, y2]] = [this.spot(from), this.spot(to)];
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const transform = `translate(${x1 + (x2 - x1) * along} ${y1 + (y2 - y1) * along}) rotate(${angle})`;
    return svg("path", { d: "M-2-4.5 2 0-2 4.5", class: "arrow", transform });
  }

  // A seat's corner of the board, with its shape stencilled on each side of its base.
  *#yard({ colour, base }) {
    const [x, y] = this.spot(base.at(-1));
    const far = (this.drawing.edge * PITCH) / Math.abs(x);
    yield svg("path", { class: "yard", d: `M${x} ${y}H${x * far}V${y * far}H${x}Z` });
    const [inner, outer] = [0.85 + 0.15 * far, 0.15 + 0.85 * far];
    for (const [across, down] of [[inner, outer], [outer, inner]]) {
      yield svg("use", { class: "stencil", href: `#${colour}`, transform: `translate(${x * across} ${y * down}) scale(2.3)` });
    }
  }

  *#paint() {
    const { centre, seats, track } = this.drawing;
    const edged = (holes, name) => [`${name} edge`, name].map((each) => this.line([holes[0], holes.at(-1)], { class: each }));
    for (const seat of seats) {
      yield svg("g", { class: `seat-paint ${seat.colour}` }, ...this.#yard(seat));
      yield this.line([seat.corner, centre], { class: "shortcut" });
    }
    const turnings = seats.map(({ home, turnsHomeAt }) => [turnsHomeAt, home[0]]);
    for (const name of ["lane edge", "lane"]) {
      for (const holes of [[...track, ...track.slice(0, 2)], ...turnings]) yield this.line(holes, { class: name });
    }
    yield svg("path", { class: "star", d: STAR });
    yield this.circle(centre, 21, { class: "hub" });
    for (const { colour, start, corner, base, home, turnsHomeAt, arrows } of seats) {
      const paint = [...edged(base, "base"), ...edged(home, "painted"), this.circle(start, 16.5, { class: "start" })];
      yield svg("g", { class: `seat-paint ${colour}` }, ...paint);
      yield this.#chevron(turnsHomeAt, home[0], 0.38);
      for (const [from, to] of arrows) yield this.#chevron(from, to, from === start ? 0.61 : 0.5);
      yield this.circle(corner, 14, { class: "inlay" });
    }
    for (const hole of this.holes) yield this.circle(hole, 9.5, { class: "hole" });
  }
}
