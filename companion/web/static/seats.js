// Who plays, in the new-game sheet: each seat of the board is empty, a person or the computer.
import { get } from "./api.js";
import { capital, html, page, remembered } from "./dom.js";
import { token, unseen } from "./pieces.js";
import { group, option } from "./sheet.js";
import { state } from "./state.js";

const isPerson = (colour, game) => game.colours.includes(colour) && !game.bots[colour];

function seat(colour, { levels, longest_name }) {
  const box = option("checkbox", "colours", colour, state.colours.includes(colour), token(colour), unseen(capital(colour)));
  box.lastChild.className = "line";
  const attributes = { type: "text", name: colour, value: state.names[colour] ?? "", maxlength: longest_name, placeholder: `${capital(colour)}'s name` };
  const name = html("input", { ...attributes, "aria-label": `${capital(colour)}'s name`, autocomplete: "off", enterkeyhint: "next", keydown: nextName });
  const kinds = ["", ...levels].map((level) => html("option", { value: level, selected: level === (state.bots[colour] ?? "") }, level ? `Computer: ${level}` : "Person"));
  const kind = html("select", { name: `${colour}-kind`, "aria-label": `Who plays ${colour}` }, ...kinds);
  const tick = box.firstChild;
  const input = ({ target }) => target !== tick && target.value && (tick.checked = true);
  return { colour, tick, name, kind, node: html("div", { class: "seat", input }, box, name, kind) };
}

function nextName({ key, target, isComposing }) {
  if (key !== "Enter" || isComposing) return;
  const names = [...target.form.querySelectorAll(".seat:not(.empty) > [type=text]:not([hidden])")];
  const next = names.find((name) => target.compareDocumentPosition(name) & Node.DOCUMENT_POSITION_FOLLOWING);
  if (next) next.focus();
  else target.blur();
}

export class Seats {
  node = group("Who plays");
  // By colour. What was typed for a seat is kept while another board is tried.
  #made = {};
  #seats = [];

  constructor(choices) {
    this.choices = choices;
  }

  get playing() {
    return this.#seats.filter(({ tick }) => tick.checked);
  }

  // What each colour in play is called, in order of play.
  get labels() {
    return Object.fromEntries(this.playing.map(({ colour, name, kind }) => [colour, kind.value ? `Computer (${kind.value})` : name.value.trim() || capital(colour)]));
  }

  offer(colours) {
    if (String(colours) === String(this.#seats.map(({ colour }) => colour))) return;
    const wasFull = this.#seats.length ? this.playing.length === this.#seats.length : state.colours.length === page.board.seats.length;
    this.#seats = colours.map((colour) => (this.#made[colour] ??= seat(colour, this.choices)));
    // Players who were chosen stay as they are. A board that was merely full is full again.
    const isChosen = !wasFull || this.playing.some(({ name, kind }) => name.value || kind.value);
    if (!isChosen || this.playing.length < 2) for (const { tick } of this.#seats) tick.checked = true;
    this.node.replaceChildren(this.node.firstChild, ...this.#seats.map(({ node }) => node));
    this.#recallNames();
  }

  refresh() {
    for (const { node, tick, name, kind } of this.#seats) {
      name.hidden = Boolean(kind.value);
      node.classList.toggle("empty", !tick.checked);
    }
  }

  request() {
    const { playing } = this;
    return {
      colours: playing.map(({ colour }) => colour),
      names: Object.fromEntries(playing.filter(({ name, kind }) => !kind.value && name.value.trim()).map(({ colour, name }) => [colour, name.value])),
      bots: Object.fromEntries(playing.filter(({ kind }) => kind.value).map(({ colour, kind }) => [colour, kind.value])),
    };
  }

  remember() {
    remembered.set("names", { ...remembered.get("names", {}), ...Object.fromEntries(this.#seats.map(({ colour, name }) => [colour, name.value])) });
  }

  // Whoever sat the last game out gets their name back: as this phone last sent it, or else from the past games.
  async #recallNames() {
    const absent = this.#seats.filter(({ colour }) => !isPerson(colour, state));
    const offer = ({ name }, text = "") => {
      const isTaken = this.#seats.some((other) => other.name.value === text);
      if (!isTaken && !name.value && name !== document.activeElement) name.value = text;
    };
    const sent = remembered.get("names", {});
    for (const each of absent) offer(each, sent[each.colour]);
    if (absent.every(({ name }) => name.value)) return;
    const { games = [] } = await get("/api/games");
    for (const each of absent.filter(({ tick, name }) => !tick.checked || name.hidden)) {
      offer(each, games.find((game) => isPerson(each.colour, game))?.names[each.colour]);
    }
  }
}
