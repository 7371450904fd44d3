// The answers so far in "Count your board", and the question in hand. It checks nothing: the table does that.

// The corner of the usual cross, which is a fair guess until it has been counted.
const usualCorner = (share) => Math.max(2, Math.floor(share / 2) - 2);
const COUNTED = ["seats", "share", "corner", "home_turn", "marbles"];

export class Count {
  question = "start";
  // The seat that the next colour goes to.
  seat = 0;
  // The questions that have been shown.
  #asked = new Set();

  // `saved` is the description that the table has. `changed` is called after every change.
  constructor(saved, choices, changed) {
    Object.assign(this, { saved, choices, changed, board: saved });
  }

  get isEdited() {
    return JSON.stringify(this.board) !== JSON.stringify(this.saved);
  }

  isLike(one, other = this.board) {
    return COUNTED.every((key) => one[key] === other[key]);
  }

  go(question) {
    this.#asked.add((this.question = question));
    this.seat = 0;
    this.changed();
  }

  // A board with the saved one's numbers is that one, with its colours and its name.
  startFrom(board) {
    this.board = this.isLike(board, this.saved) ? this.saved : board;
    this.#asked.clear();
    this.changed();
  }

  set(key, value) {
    const before = this.board;
    const board = { ...before, [key]: value };
    if (key === "seats") board.colours = [...new Set([...before.colours, ...this.saved.colours, ...this.choices.palette])].slice(0, value);
    if (key === "share" && !this.#asked.has("corner") && before.corner === usualCorner(before.share)) board.corner = usualCorner(value);
    // Measured holes are true only of the board that they were measured on.
    board.coordinates = this.isLike(board, this.saved) ? this.saved.coordinates : null;
    this.board = board;
    this.changed();
  }

  point(seat) {
    this.seat = seat;
    this.changed();
  }

  // A colour that another seat has changes places with this one's.
  paint(colour) {
    const { colours } = this.board;
    const seat = this.seat;
    this.seat = (seat + 1) % colours.length;
    this.set("colours", colours.map((each, n) => (n === seat ? colour : each === colour ? colours[seat] : each)));
  }
}
