// The marbles on a board: which hole each is in, and how it gets to the next.
import { stillness, svg } from "./dom.js";
import { isBase, logical, physical } from "./holes.js";

const at = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Marbles {
  all = [];

  constructor(board) {
    this.board = board;
  }

  in(hole) {
    return this.all.find((marble) => marble.hole === hole);
  }

  // The holes of this board that a colour's `hole` may be.
  places(colour, hole) {
    return physical(colour, hole, this.board.drawing);
  }

  freeBase(colour) {
    return this.places(colour, this.board.drawing.base).find((hole) => !this.in(hole));
  }

  // `position` has each colour's holes. Which marbles are not there, and the holes that are waiting for them.
  astray(position) {
    const wanted = Object.entries(position).flatMap(([colour, holes]) => holes.map((hole) => ({ colour, hole })));
    const loose = this.all.filter((marble) => {
      const fits = ({ colour, hole }) => colour === marble.colour && this.places(colour, hole).includes(marble.hole);
      const index = wanted.findIndex(fits);
      if (index >= 0) wanted.splice(index, 1);
      return index < 0;
    });
    return { loose, wanted };
  }

  // Bring every marble to `position`. The one that made `move` travels its route.
  arrange(position, move) {
    const { loose, wanted } = this.astray(position);
    const from = new Map(loose.map((marble) => [marble, marble.hole]));
    for (const marble of loose) marble.hole = null;
    for (const { colour, hole } of wanted) {
      const own = [...from.keys()].filter((marble) => marble.colour === colour && !marble.hole);
      const moving = move?.colour === colour && move.to === hole;
      const mover = moving && own.find((marble) => this.places(colour, move.from).includes(from.get(marble)));
      const target = isBase(hole) ? this.freeBase(colour) : this.places(colour, hole)[0];
      if (mover) this.put(mover, target, move.route.slice(0, -1).map((step) => this.places(colour, step)[0]));
      else this.put(own[0] ?? this.#make(colour), target, [], move?.captures === colour ? 140 * move.route.length : 0);
    }
    for (const marble of loose) if (!marble.hole) marble.node.remove();
    this.all = this.all.filter((marble) => marble.hole);
  }

  // The position that the marbles are in, whether or not it is possible.
  position() {
    const holes = (colour) => this.all.filter((marble) => marble.colour === colour).map((marble) => logical(marble.hole, this.board.drawing));
    return [...new Set(this.all.map((marble) => marble.colour))].map((colour) => `${colour}:${holes(colour)}`).join(" ");
  }

  put(marble, hole, via = [], delay = 0) {
    const start = marble.node.style.transform;
    marble.hole = hole;
    this.#place(marble, at(this.board.spot(hole)));
    if (!start || stillness.matches) return;
    const stops = [start, ...via.map((step) => at(this.board.spot(step), 1.2)), marble.node.style.transform];
    const timing = { duration: 200 + 120 * via.length, delay, easing: "ease-in-out", fill: "backwards" };
    marble.node.animate({ transform: stops }, timing);
  }

  // Hold a marble above the board.
  hold(marble, point) {
    this.#place(marble, at(point, 1.3));
  }

  #place(marble, transform) {
    for (const animation of marble.node.getAnimations()) animation.cancel();
    if (marble.node !== this.board.pieces.lastChild) this.board.pieces.append(marble.node);
    marble.node.style.transform = transform;
    marble.node.dataset.hole = marble.hole ?? "";
  }

  #make(colour) {
    const node = svg("g", { class: `marble ${colour}` }, svg("use", { href: "#marble" }), svg("use", { href: `#${colour}` }));
    this.all.push({ colour, hole: null, node });
    return this.all.at(-1);
  }
}
