// The seats of the game in hand: each one's name, who plays it, help for a small child, and its own link.
import { get, getWithCode } from "./api.js";
import { capital, html } from "./dom.js";
import { knownNames } from "./known-names.js";
import { person, token } from "./pieces.js";
import { button, field, footer, option, Sheet } from "./sheet.js";
import { postNow, state } from "./state.js";

const playerOf = (colour) => (state.gone.includes(colour) ? "gone" : (state.bots[colour] ?? "person"));
const playerWords = (player) => ({ person: "A person", gone: "Nobody: has left" })[player] ?? `Computer: ${player}`;
const seatOf = (colour) => ({ name: state.names[colour] ?? "", player: playerOf(colour), helped: state.helped.includes(colour) });

export default function changeSeats(sheet) {
  function entry(colour) {
    const { player, helped } = seatOf(colour);
    const about = html("small", {}, playerWords(player), helped ? ", helped" : "");
    return html("button", { class: "entry", click: () => openSeat(colour) }, token(colour), html("span", {}, person(colour, state.labels), about));
  }
  const seats = html("div", { class: "entries seats" });
  sheet.body.append(html("p", {}, "Tap a seat to rename it, hand it over, help it, or give it to a phone."), seats);
  const everyone = (now) => Object.keys(now.labels).sort((a, b) => now.gone.includes(a) - now.gone.includes(b));
  sheet.follow((now) => [now.labels, now.gone, now.bots, now.helped], (now) => seats.replaceChildren(...everyone(now).map(entry)));
}

function openSeat(colour) {
  const sheet = new Sheet(`The ${colour} seat`);
  const { game } = state;
  let isFilled;
  sheet.load(() => get("/api/choices"), (choices) => (isFilled ??= fill(sheet, colour, choices)));
  sheet.follow((now) => now.game, (now) => now.game !== game && sheet.close());
}

function fill(sheet, colour, { levels, longest_name }) {
  const was = seatOf(colour);
  const name = html("input", { type: "text", value: was.name, maxlength: longest_name, placeholder: capital(colour), autocomplete: "off" });
  const kinds = ["person", ...levels, "gone"].map((each) => html("option", { value: each, selected: each === was.player }, playerWords(each)));
  const player = html("select", {}, ...kinds);
  const helped = option("checkbox", "helped", "on", was.helped, "Helped", html("small", {}, "Any roll brings a marble out: for a small child."));

  // Only what was changed here, so that another phone's change stands.
  function changes() {
    const now = { name: name.value.trim(), player: player.value, helped: helped.firstChild.checked };
    return Object.entries(now).filter(([key, value]) => value !== was[key]);
  }
  const save = () => (changes().length ? postNow("/api/seat", { colour, ...Object.fromEntries(changes()) }) : {});
  const others = () => Object.entries(state.names).flatMap(([seat, each]) => (seat === colour ? [] : each));
  const known = knownNames(() => name, () => [...others(), name.value]);
  const submit = (event) => (event.preventDefault(), sheet.settle(save));
  const give = button("Give this seat to a phone", () => (changes().length ? sheet.warn("Save the changes first: a new name or player ends the seat's link.") : showLink(colour)));
  const parts = [field("Name", name), known.node, field("Who plays", player), helped, give];
  sheet.body.append(html("form", { class: "body", submit, input: known.refresh }, ...parts, footer(html("button", { class: "primary" }, "Save"))));
  sheet.isEdited = () => changes().length > 0;
  return true;
}

function showLink(colour) {
  const sheet = new Sheet("A seat of one's own");
  async function ask() {
    const answer = await getWithCode(`/api/seats/${colour}/link`);
    if (answer.status === 401) sheet.close();
    return answer;
  }
  function draw({ code, link, unreachable }) {
    const card = html("img", { class: "card", src: `/api/seats/${colour}/card.svg?${Date.now()}`, alt: `A QR code for this seat. Its code is ${code}.` });
    const about = html("p", {}, "The phone that scans this plays for ", person(colour, state.labels), " alone. It cannot undo, start a game or power off.");
    const send = html("p", { class: "link" }, "The seat's link: ", html("b", {}, link));
    sheet.node.classList.toggle("invitation", !unreachable);
    sheet.body.replaceChildren(...(unreachable ? [html("p", {}, unreachable), send] : [card, html("div", { class: "beside" }, about, send)]));
  }
  sheet.load(ask, draw, (now) => [now.game, now.names[colour], now.bots[colour], now.gone]);
}
