// Small pictures and phrases that several parts of the page use.
import { capital, html, page, remembered, svg } from "./dom.js";
import { place } from "./holes.js";

const PIP_CENTRES = [[17, 17], [43, 17], [17, 30], [30, 30], [43, 30], [17, 43], [43, 43]];
const PIPS_OF_FACE = [[], [3], [1, 5], [1, 3, 5], [0, 1, 5, 6], [0, 1, 3, 5, 6], [0, 1, 2, 4, 5, 6]];

export function die(face, colour) {
  const pips = PIPS_OF_FACE[face ?? 0].map((pip) => svg("circle", { cx: PIP_CENTRES[pip][0], cy: PIP_CENTRES[pip][1], r: 5.6 }));
  const attributes = { class: `die ${colour ?? ""}`, viewBox: "0 0 60 60", "aria-hidden": "true" };
  return svg("svg", attributes, svg("rect", { width: 60, height: 60, rx: 14 }), ...pips);
}

export function token(colour) {
  const attributes = { class: `token ${colour}`, viewBox: "-18 -18 38 40", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: "#marble" }), svg("use", { href: `#${colour}` }));
}

// A roll is a face, or with two dice a pair of them.
export const facesOf = (roll) => [roll].flat();
export const dice = (roll, colour) => facesOf(roll).map((face) => die(face, colour));
export const rollWords = (roll, joint = "and") => facesOf(roll).join(` ${joint} `);

// A right-to-left name must not turn the words around it.
export const person = (colour, names) => html("bdi", {}, names[colour]);
export const people = (colours, names) => colours.flatMap((colour, n) => [colours[n + 1] ? ", " : " and ", person(colour, names)]).slice(1);
// Who plays, and with whom.
export const lineUp = (colours, partners, names) =>
  (partners.length ? partners.flatMap((team) => [" against ", ...people(team, names)]) : colours.flatMap((colour) => [", ", person(colour, names)])).slice(1);
// What becomes of the game under way if another takes its place.
export const fateOfGame = ({ recent }) => (recent.length ? "You can resume it later from History." : "It will be replaced.");
export const unseen = (text) => html("span", { class: "unseen" }, text);
// By the names of its holes, as in a record.
export const journey = (move) => `${place(move.from)} to ${place(move.to)}`;
export const ruleSetTitle = (name) => capital(name.replace("-", " "));
export const aMarble = (colour) => `${/^[aeiou]/.test(colour) ? "An" : "A"} ${colour} marble`;
export const counted = (count, word, plural = `${word}s`) => `${count} ${count === 1 ? word : plural}`;

// The colour whose seat is drawn nearest.
let seat = page.seat ?? remembered.get("seat");
export const chosenSeat = () => page.seat ?? seat;
export const mySeat = () => (page.board.seats.find(({ colour }) => colour === seat) ?? page.board.seats[0]).colour;
export function takeSeat(colour) {
  remembered.set("seat", (seat = colour));
}
