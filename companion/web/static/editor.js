// A board on which the marbles are put where they really are, and a choice of whose turn it is.
import { Board } from "./board.js";
import { html } from "./dom.js";
import { Hand } from "./hand.js";
import { isBase, ownerOf } from "./holes.js";
import { Marbles } from "./marbles.js";
import { aMarble, mySeat } from "./pieces.js";
import { button, confirmed, footer, group, playerOption } from "./sheet.js";

export class Editor {
  // The position that the changes started from.
  #start = {};
  #holder = html("div", { class: "board" });
  #turns = Object.assign(group("Whose turn is it?"), { className: "turns" });

  // `save(position, turn)` resolves to the table's answer.
  constructor(sheet, save, drawing) {
    this.footer = footer(button("Play on from here", () => sheet.settle(() => this.#refusal() ?? save(this.marbles.position(), this.turn)), "primary"));
    this.form = html("form", { class: "beside" }, html("small", {}, "Drag each marble to where it really is."), this.#turns, this.footer);
    this.form.onsubmit = (event) => event.preventDefault();
    sheet.style("with-board").body.append(this.#holder, this.form);
    this.setBoard(drawing);
    sheet.isEdited = () => this.isEdited;
    sheet.askToLeave = async () => (await this.mayDiscard("Leave without saving?", "Leave")) && sheet.close();
  }

  setBoard(drawing) {
    this.board = new Board(this.#holder, mySeat(), drawing);
    this.marbles = new Marbles(this.board);
    this.hand = new Hand(this.board, this.marbles, () => this.#describe());
    this.#start = {};
  }

  get turn() {
    return this.form.turn.value;
  }

  get isEdited() {
    return this.marbles.astray(this.#start).loose.length > 0;
  }

  async mayDiscard(title, label) {
    this.hand.empty();
    return !this.isEdited || confirmed(title, "You will lose the marbles that you have placed here.", label, () => ({}));
  }

  offerTurns(colours, names, turn) {
    this.board.showSeats(colours, []);
    this.#turns.classList.toggle("many", colours.length > 4);
    this.#turns.replaceChildren(this.#turns.firstChild, ...colours.map((c) => playerOption("radio", "turn", c, c === turn, names)));
  }

  show(position) {
    this.hand.empty();
    this.marbles.arrange((this.#start = position));
    this.#describe();
  }

  // Show another position, and make the same changes to it. Returns how many of them could not be made.
  showChanged(position) {
    const { marbles } = this;
    this.hand.empty();
    const { loose, wanted } = marbles.astray(this.#start);
    const left = (colour) => wanted.splice(wanted.findIndex((each) => each.colour === colour), 1)[0].hole;
    const changes = loose.map(({ colour, hole }) => ({ colour, from: marbles.places(colour, left(colour)), to: hole }));
    this.show(position);

    const free = new Set(marbles.all);
    for (const change of changes) {
      change.marble = [...free].find(({ colour, hole }) => colour === change.colour && change.from.includes(hole));
      free.delete(change.marble);
    }
    const goesToBase = ({ colour, to }) => isBase(to, this.board.drawing) && ownerOf(to, this.board.drawing) === colour;
    let fitting = changes.filter((change) => change.marble);
    const hasRoom = (change) => goesToBase(change) || !marbles.in(change.to) || fitting.some(({ marble }) => marble.hole === change.to);
    while (!fitting.every(hasRoom)) fitting = fitting.filter(hasRoom);
    for (const { marble } of fitting) marble.hole = null;
    for (const change of fitting) marbles.put(change.marble, (goesToBase(change) && marbles.freeBase(change.colour)) || change.to);
    this.#describe();
    return changes.filter((change) => !fitting.includes(change) && marbles.in(change.to)?.colour !== change.colour).length;
  }

  #describe() {
    this.hand.spots.describe(this.marbles.all.map((marble) => marble.hole));
  }

  // A position has no way to say this, so the table could not refuse it, or only by the hole's name.
  #refusal() {
    this.hand.empty();
    const owner = (hole) => ownerOf(hole, this.board.drawing);
    const stray = this.marbles.all.find(({ colour, hole }) => (owner(hole) ?? colour) !== colour);
    if (stray) return { error: `${aMarble(stray.colour)} is in ${owner(stray.hole)}'s base or home.` };
    const past = this.board.drawing.seats.find(({ colour, neverReaches }) => neverReaches.some((hole) => this.marbles.in(hole)?.colour === colour));
    return past && { error: `${aMarble(past.colour)} is past the hole where it turns home.` };
  }
}
