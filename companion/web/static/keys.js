// The six keys with which a family enters its own roll. Two dice are two taps.
import { html } from "./dom.js";
import { die } from "./pieces.js";
import { endTap } from "./taps.js";

export class Keys {
  // The first of two dice, while the other is awaited.
  first = null;
  #dice = 1;
  #roll;

  // `enter` is given a face or a pair. `changed` is told when `first` does.
  constructor(holder, enter, changed) {
    this.changed = changed;
    const tap = (face) => {
      const { first } = this;
      if (this.#dice > 1) this.hold(first ? null : face);
      // Doubles are two quick taps on one key.
      if (this.first) endTap();
      else enter(first ? [first, face] : face);
    };
    this.keys = [1, 2, 3, 4, 5, 6].map((face) => html("button", { type: "button", "aria-label": `Enter a ${face}`, click: () => tap(face) }, die(face)));
    holder.append(...this.keys);
  }

  // Half a roll is dropped when `roll`, which names the one that is wanted, changes.
  expect(dice, roll) {
    this.#dice = dice;
    if (this.first && roll !== this.#roll) this.hold(null);
    this.#roll = roll;
  }

  hold(first) {
    this.first = first;
    this.keys.forEach((key, n) => key.classList.toggle("held", n + 1 === first));
    this.changed(first);
  }
}
