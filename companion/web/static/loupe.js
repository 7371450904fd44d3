// A magnifying glass above a finger, which on a crowded board hides the very hole that it is aiming at.
import { PITCH } from "./board.js";
import { html } from "./dom.js";

// How many pitches it shows across.
const VIEW = 4.5;

export class Loupe {
  #node = null;

  constructor(board) {
    this.board = board;
  }

  // Show the board around `point`, with the hole that a marble would drop into ringed.
  show([x, y]) {
    const { board } = this;
    const wood = board.node.viewBox.baseVal;
    if (!this.#node) {
      const marbles = board.node.cloneNode();
      marbles.append(board.pieces.cloneNode(true), board.circle(board.holes[0], 21, { class: "wanted" }));
      // The last marble is the one in the hand.
      marbles.firstChild.lastChild.remove();
      this.#node = html("div", { class: "board loupe", "aria-hidden": "true" }, board.node.previousSibling.cloneNode(true), marbles);
      board.node.after(this.#node);
    }
    const [across, down] = [(x - wood.x) / wood.width, (y - wood.y) / wood.height];
    // Near the top there is room only beside the finger.
    const [left, top] = down > 0.42 ? [across, down - 0.26] : [across + (across > 0.5 ? -0.3 : 0.3), down];
    const inside = (share) => `${100 * Math.min(0.84, Math.max(0.16, share))}%`;
    Object.assign(this.#node.style, { left: inside(left), top: inside(top) });
    const side = VIEW * PITCH;
    for (const layer of this.#node.children) layer.setAttribute("viewBox", `${x - side / 2} ${y - side / 2} ${side} ${side}`);
    const hole = board.nearest([x, y]);
    const ring = this.#node.lastChild.lastChild;
    ring.replaceWith(board.circle(hole ?? board.holes[0], hole ? 21 : 0, { class: "wanted" }));
  }

  hide() {
    this.#node?.remove();
    this.#node = null;
  }
}
