// Who plays, in the new-game sheet: each seat of the board is empty, a person or the computer.
import { get } from "./api.js";
import { capital, html, page, remembered } from "./dom.js";
import { knownNames } from "./known-names.js";
import { token, unseen } from "./pieces.js";
import { group, option } from "./sheet.js";
import { state } from "./state.js";

const isPerson = (colour, game) => game.colours.includes(colour) && !game.bots[colour];
const HELPED = "helped";
// The computer's level, if it has the seat.
const levelOf = ({ kind }) => (kind.value === HELPED ? "" : kind.value);

function seat(colour, { levels, longest_name }) {
  const box = option("checkbox", "colours", colour, state.colours.includes(colour), token(colour), unseen(capital(colour)));
  box.lastChild.className = "line";
  const attributes = { type: "text", name: colour, value: state.names[colour] ?? "", maxlength: longest_name, placeholder: `${capital(colour)}'s name` };
  const name = html("input", { ...attributes, "aria-label": `${capital(colour)}'s name`, autocomplete: "off", enterkeyhint: "next", keydown: nextName });
  const now = state.bots[colour] ?? (state.helped.includes(colour) ? HELPED : "");
  const titles = [["", "Person"], [HELPED, "Helped child"], ...levels.map((level) => [level, `Computer: ${level}`])];
  const kinds = titles.map(([value, title]) => html("option", { value, selected: value === now }, title));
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
  // The name field that was last entered, until a known name has been picked for it.
  #entered = null;
  #known = knownNames(() => this.#wantingAName(), () => this.playing.filter((seat) => !levelOf(seat)).map(({ name }) => name.value));

  constructor(choices) {
    this.choices = choices;
    this.node.addEventListener("focusin", ({ target }) => target.type === "text" && ((this.#entered = target), this.#known.refresh()));
    this.#known.node.addEventListener("click", () => ((this.#entered = null), this.#known.refresh()));
  }

  #wantingAName() {
    return this.#entered?.hidden === false ? this.#entered : this.playing.find((seat) => !levelOf(seat) && !seat.name.value)?.name;
  }

  get playing() {
    return this.#seats.filter(({ tick }) => tick.checked);
  }

  // What each colour in play is called, in order of play.
  get labels() {
    return Object.fromEntries(this.playing.map((seat) => [seat.colour, levelOf(seat) ? `Computer (${levelOf(seat)})` : seat.name.value.trim() || capital(seat.colour)]));
  }

  offer(colours) {
    if (String(colours) === String(this.#seats.map(({ colour }) => colour))) return;
    const wasFull = this.#seats.length ? this.playing.length === this.#seats.length : state.colours.length === page.board.seats.length;
    this.#seats = colours.map((colour) => (this.#made[colour] ??= seat(colour, this.choices)));
    // Players who were chosen stay as they are. A board that was merely full is full again.
    const isChosen = !wasFull || this.playing.some(({ name, kind }) => name.value || kind.value);
    if (!isChosen || this.playing.length < 2) for (const { tick } of this.#seats) tick.checked = true;
    this.node.replaceChildren(this.node.firstChild, ...this.#seats.map(({ node }) => node), this.#known.node);
    this.#recallNames();
  }

  refresh() {
    for (const seat of this.#seats) {
      seat.name.hidden = Boolean(levelOf(seat));
      seat.node.classList.toggle("empty", !seat.tick.checked);
    }
    this.#known.refresh();
  }

  request() {
    const { playing } = this;
    return {
      colours: playing.map(({ colour }) => colour),
      names: Object.fromEntries(playing.filter((seat) => !levelOf(seat) && seat.name.value.trim()).map(({ colour, name }) => [colour, name.value])),
      bots: Object.fromEntries(playing.filter(levelOf).map(({ colour, kind }) => [colour, kind.value])),
      helped: playing.filter(({ kind }) => kind.value === HELPED).map(({ colour }) => colour),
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
