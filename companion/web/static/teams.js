// Choosing teams. They are dealt round the board, and changed by swapping two players, so they are always of one size.
import { html, say } from "./dom.js";
import { person, token, unseen } from "./pieces.js";
import { group, option } from "./sheet.js";

const SIZES = [2, 3, 4];
const inWords = (players, size) => (size === 2 ? "Partners" : `${players / size} teams of ${size}`);

export class Teams {
  #sizes = Object.assign(group("Teams"), { className: "stacked" });
  #rows = html("div", { class: "teams" });
  #hint = html("small", { role: "status" });
  node = html("div", { class: "body" }, this.#sizes, this.#hint, this.#rows);
  #labels = {};
  // The player who is waiting to be swapped.
  #held = null;

  // The size and the line-up that were asked for. Each is kept while it does not fit those who play.
  constructor(partners) {
    this.size = partners[0]?.length ?? 1;
    this.wanted = partners;
    this.#sizes.oninput = ({ target }) => (this.size = Number(target.value));
  }

  // Each team's colours, or none.
  get lists() {
    const colours = Object.keys(this.#labels);
    if (!this.#possible.includes(this.size)) return [];
    const isEveryone = String(this.wanted.flat().sort()) === String([...colours].sort());
    if (isEveryone && this.wanted[0].length === this.size) return this.wanted;
    const count = colours.length / this.size;
    return colours.slice(0, count).map((_, team) => colours.filter((_, seat) => seat % count === team));
  }

  get summary() {
    return this.lists.length ? inWords(this.lists.flat().length, this.size).toLowerCase() : null;
  }

  get #possible() {
    const players = Object.keys(this.#labels).length;
    return SIZES.filter((size) => players > size && players % size === 0);
  }

  show(labels) {
    const [before, players] = [Object.keys(this.#labels).length, Object.keys(labels).length];
    this.#labels = labels;
    this.#held = null;
    if (players !== before) {
      const choice = (size) => option("radio", "teams", size, false, size > 1 ? inWords(players, size) : "No teams");
      this.#sizes.replaceChildren(this.#sizes.firstChild, ...[1, ...this.#possible].map(choice));
    }
    this.#sizes.querySelector(`[value="${this.lists.length ? this.size : 1}"]`).checked = true;
    this.node.hidden = !this.#possible.length;
    this.#draw();
  }

  #draw() {
    const member = (colour) => {
      const attributes = { type: "button", class: "line", name: "swap", value: colour, "aria-pressed": String(colour === this.#held), click: () => this.#tap(colour) };
      return html("button", attributes, token(colour), person(colour, this.#labels), unseen(`, ${colour}`));
    };
    this.#rows.replaceChildren(...this.lists.map((team, n) => html("div", { role: "group", "aria-label": `Team ${n + 1}` }, ...team.map(member))));
    this.#rows.hidden = this.#hint.hidden = !this.lists.length;
    say(this.#hint, this.#held ? "Now tap one in another team." : "Tap two players to swap their teams.");
  }

  #tap(colour) {
    const held = this.#held;
    const isSwap = held && !this.lists.some((team) => team.includes(held) && team.includes(colour));
    if (isSwap) this.wanted = this.lists.map((team) => team.map((each) => (each === held ? colour : each === colour ? held : each)));
    this.#held = isSwap || held === colour ? null : colour;
    if (isSwap) this.node.dispatchEvent(new Event("input", { bubbles: true }));
    else this.#draw();
    this.#rows.querySelector(`[value=${colour}]`).focus();
  }
}
