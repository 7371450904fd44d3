// A hand that picks marbles up and puts them down. Like wood, it takes any marble to any hole.
import { Loupe } from "./loupe.js";
import { Spots } from "./spots.js";

const DRAG = 8;

export class Hand {
  marble = null;
  #from = null;

  // `touched(hole, lifted)` hears of each change: the hole if one was pressed, and the marble if one was picked up.
  constructor(board, marbles, touched) {
    Object.assign(this, { board, marbles, touched });
    this.spots = new Spots(board, marbles, (hole) => this.#use(hole));
    const { node } = board;
    const loupe = new Loupe(board);
    const isCrowded = board.zoom > 1;
    // A second finger is pinching to zoom.
    const isSecond = (event) => event.pointerType === "touch" && !event.isPrimary;
    let grabbed = null;
    node.parentNode.classList.add("handled");
    node.onpointerdown = (event) => {
      if (event.button || isSecond(event)) return;
      const point = board.point(event);
      this.#use(isCrowded && !this.marble ? board.aim(point, marbles.all.map(({ hole }) => hole)) : board.nearest(point));
      grabbed = this.marble && point;
      node.setPointerCapture(event.pointerId);
    };
    node.onpointermove = (event) => {
      if (!this.marble || isSecond(event)) return;
      marbles.hold(this.marble, board.point(event));
      if (grabbed && isCrowded && event.pointerType === "touch") loupe.show(board.point(event));
    };
    node.onpointercancel = () => {
      loupe.hide();
      if (grabbed && this.marble) this.#putDown();
      grabbed = null;
    };
    node.onpointerup = (event) => {
      if (isSecond(event)) return;
      loupe.hide();
      const point = board.point(event);
      const dragged = this.marble && grabbed && Math.hypot(point[0] - grabbed[0], point[1] - grabbed[1]) > DRAG * board.zoom;
      if (dragged) this.#putDown(board.nearest(point));
      grabbed = null;
    };
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.marble) return;
      event.preventDefault();
      this.#putDown();
    });
  }

  // Put the marble back where it came from, pressing nothing.
  empty() {
    if (this.marble) this.marbles.put(this.marble, this.#from);
    this.#carry(null);
  }

  #carry(marble) {
    this.marble = marble;
    this.board.node.classList.toggle("carrying", Boolean(marble));
  }

  #use(hole) {
    const there = hole && this.marbles.in(hole);
    if (this.marble && there?.colour !== this.marble.colour) return this.#putDown(hole);
    if (!hole) return;
    this.empty();
    if (there) {
      this.#from = hole;
      this.#carry(there);
      there.hole = null;
      const [x, y] = this.board.spot(hole);
      this.marbles.hold(there, [x, y - 8]);
    }
    this.touched(hole, there);
  }

  #putDown(hole = this.#from) {
    const marble = this.marble;
    const there = this.marbles.in(hole);
    if (hole === this.#from || there?.colour === marble.colour) {
      this.empty();
      return this.touched(hole === this.#from ? null : hole);
    }
    this.#carry(null);
    // A marble that is knocked out goes to its base, or to the hole just left if strangers have filled that.
    if (there) this.marbles.put(there, this.marbles.freeBase(there.colour) ?? this.#from);
    this.touched();
    this.marbles.put(marble, hole);
    this.touched(hole);
  }
}
