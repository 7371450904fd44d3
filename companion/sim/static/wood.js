// This tab's marbles, kept the same as the simulator's, which works the presence sensors and serves every tab.
import { post } from "/static/api.js";
import { page } from "/static/dom.js";
import { inTurn, onLeaving } from "./pins.js";

const sorted = (holes) => Object.entries(holes).sort();
const same = (a, b) => a.lifted === b.lifted && String(sorted(a.holes)) === String(sorted(b.holes));

export class Wood {
  // The hole that the marble in the hand came from.
  liftedFrom = null;
  // The simulator's layout when it last answered.
  #agreed = null;
  // Counts this tab's own moves. One that is still to be sent overrules whatever the simulator says meanwhile.
  #byHand = 0;
  #adopted = 0;

  // `heard(cables)` is called with each of the simulator's answers.
  constructor(marbles, hand, heard) {
    Object.assign(this, { marbles, hand, heard });
  }

  // Whether it has as many marbles of each colour as `position`, wherever they are.
  hasMarblesOf(position) {
    const wanted = Object.entries(position).flatMap(([colour, holes]) => holes.map(() => colour));
    return String(wanted.sort()) === String(this.marbles.all.map((marble) => marble.colour).sort());
  }

  // Null in the moment between a victim's leaving and its captor's landing.
  get #layout() {
    const holes = Object.fromEntries(this.marbles.all.filter(({ hole }) => hole).map(({ hole, colour }) => [hole, colour]));
    const held = this.marbles.all.find(({ hole }) => !hole);
    if (held && this.liftedFrom in holes) return null;
    return held ? { holes: { ...holes, [this.liftedFrom]: held.colour }, lifted: this.liftedFrom } : { holes, lifted: null };
  }

  // What a person does always counts. The marbles in `reseat` are lifted and put back.
  movedByHand(reseat = []) {
    const layout = this.#layout;
    this.#byHand += 1;
    if (layout) inTurn(() => this.#send({ layout, reseat }));
  }

  // The helper gives way to another tab, and makes its `move` again from where that has left the marbles.
  movedByHelper(move) {
    const [before, byHand, adopted] = [this.#layout, this.#byHand, this.#adopted];
    move();
    const layout = this.#layout;
    if (!page.control) return;
    inTurn(async () => {
      if (adopted === this.#adopted) {
        const was = this.#agreed;
        const others = await this.#send({ layout: same(before, layout) ? (was ?? layout) : layout, was });
        if (!others || byHand !== this.#byHand) return;
        this.#adopt(others.holes);
      }
      this.movedByHelper(move);
    });
  }

  // Learn of another tab's moves, or put the marbles back on a table that has restarted.
  compare() {
    this.movedByHelper(() => {});
  }

  // Lift a marble and put it back, to show the table which colour it is.
  reseat(hole) {
    const was = this.#agreed;
    if (was && page.control) inTurn(() => post("/sim/wood", { layout: was, was, reseat: [hole] }));
  }

  // Resolves to the simulator's layout if that is not the one asked for.
  async #send(asked) {
    const { layout = null, cables } = await post("/sim/wood", { ...asked, board_id: this.marbles.board.drawing.id });
    this.#agreed = layout;
    if (!layout) return null;
    const holding = layout.lifted && this.hand.marble;
    onLeaving("marble", holding && "/sim/wood", { layout: { holes: layout.holes }, was: layout });
    this.heard(cables);
    return same(layout, asked.layout) ? null : layout;
  }

  #adopt(holes) {
    const { marbles } = this;
    const inBase = {};
    for (const colour of Object.values(holes)) (inBase[colour] ??= []).push(marbles.board.drawing.base);
    this.#adopted += 1;
    this.hand.empty();
    if (!this.hasMarblesOf(inBase)) marbles.arrange(inBase);
    const loose = marbles.all.filter((marble) => holes[marble.hole] !== marble.colour);
    const waiting = Object.keys(holes).filter((hole) => marbles.in(hole)?.colour !== holes[hole]);
    for (const hole of waiting) {
      const index = loose.findIndex((marble) => marble.colour === holes[hole]);
      if (index >= 0) marbles.put(loose.splice(index, 1)[0], hole);
    }
  }
}
