// The menu.
import { post } from "./api.js";
import { html } from "./dom.js";
import { note } from "./glance.js";
import { icon } from "./icons.js";
import { offerNewGame, openLater } from "./later.js";
import { mySeat } from "./pieces.js";
import { group, playerOption, Sheet } from "./sheet.js";
import { state } from "./state.js";

const later = (file) => (title) => openLater(title, file);
const reveal = async () => note((await post("/api/reveal")).error);

const hasGame = (now) => now.position;
// While a roll is to be played, the page offers it beside a refusal.
const isRollGone = (now) => now.can_allow && now.phase !== "move";

// Each one's title, what it is about, its icon, what it does, and when it is offered.
const ITEMS = [
  ["New game", "Players, names and rules", "plus", offerNewGame],
  ["Our rules", "The rules in force", "book", later("rules")],
  ["This game", "Every roll and move", "list", (title) => openLater(title, "replay", state.game), hasGame],
  ["History", "Past games, wins and the die", "cup", later("history")],
  ["Fix the board", "Put the marbles where they are", "move", later("fix-board"), hasGame],
  ["Our rules allow it", "Make another move with that roll", "tick", later("allow"), isRollGone],
  ["Light the position", "Show each marble's place", "sun", reveal, hasGame],
  ["Coach", "The best move, and who is ahead", "chart", later("coach")],
  ["Table", "Lights, sound, sensors and power", "sliders", later("settings")],
  ["Invite", "The QR card and the table code", "code", later("invitation")],
];

export function openMenu(sit) {
  const entry = ([title, about, picture, open]) =>
    html("button", { class: "entry", click: () => (sheet.close(), open(title)) }, icon(picture), html("span", {}, title, html("small", {}, about)));
  const entries = html("div", { class: "entries" });
  const seats = group("Nearest to me");
  seats.onchange = (event) => sit(event.target.value);
  const sheet = new Sheet("Menu", entries, seats).style("wide");
  sheet.follow((now) => !now.position, (now) => entries.replaceChildren(...ITEMS.filter((item) => !item[4] || item[4](now)).map(entry)));
  const seat = (colour) => playerOption("radio", "seat", colour, colour === mySeat(), state.labels);
  sheet.follow((now) => [now.colours, now.labels], (now) => seats.replaceChildren(seats.firstChild, ...now.colours.map(seat)));
}
