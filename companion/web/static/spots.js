// The holes as buttons, for keyboards and screen readers. Tab goes through those that matter; arrows go anywhere.
import { svg } from "./dom.js";
import { spoken } from "./holes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Spots {
  constructor(board, marbles, use) {
    Object.assign(this, { board, marbles, nodes: new Map() });
    for (const hole of board.holes) {
      const keydown = (event) => {
        if (ARROWS[event.key]) this.focus(this.#next(hole, ARROWS[event.key]));
        else if (event.key === "Enter" || (event.key === " " && !board.node.closest("[data-space-is-taken]"))) use(hole);
        else return;
        event.preventDefault();
      };
      // A screen reader clicks with no pointer.
      const click = (event) => event.detail === 0 && use(hole);
      const node = board.circle(hole, 19.5, { class: "touch", role: "button", "data-touch": hole, keydown, click });
      node.append(svg("title", {}, hole));
      board.over.append(node);
      this.nodes.set(hole, node);
    }
  }

  focus(hole) {
    this.nodes.get(hole)?.focus();
  }

  describe(stops, more = () => "") {
    for (const [hole, node] of this.nodes) {
      const marble = this.marbles.in(hole);
      node.classList.toggle("filled", Boolean(marble));
      node.setAttribute("aria-label", `${spoken(hole, this.board.drawing)}, ${marble ? `${marble.colour} marble` : "empty"}${more(hole)}`);
      node.setAttribute("tabindex", stops.includes(hole) ? 0 : -1);
    }
  }

  // The nearest hole that way, a step aside counting double.
  #next(from, [dx, dy]) {
    const [x0, y0] = this.board.spot(from);
    const ahead = this.board.holes.map((hole) => {
      const [x, y] = this.board.spot(hole);
      const along = (x - x0) * dx + (y - y0) * dy;
      return { hole, along, cost: along + 2 * Math.abs((x - x0) * dy + (y - y0) * dx) };
    });
    return ahead.filter(({ along }) => along > 1).sort((a, b) => a.cost - b.cost)[0]?.hole;
  }
}
