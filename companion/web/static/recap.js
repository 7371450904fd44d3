// After a win: captures, luck with the die, and the running score.
import { get } from "./api.js";
import { fairRange } from "./dice.js";
import { html, page } from "./dom.js";
import { token, unseen } from "./pieces.js";

// Nearly everyone is within what a fair die gives, so the words are for the few who are not.
function luck({ sixes, rolls }) {
  const [least, most] = fairRange(rolls);
  const verdict = sixes < least ? "unlucky" : sixes > most ? "lucky" : "";
  return [`${sixes} in ${rolls}`, ...(verdict && [html("small", {}, verdict)])];
}

export default async function recap({ game, winners, places, can_play_on }) {
  const { players } = await get(`/api/games/${game}/recap`);
  if (!players) return null;
  const order = [...(places.length ? places.flat() : winners), ...players.map(({ colour }) => colour)];
  players.sort((a, b) => order.indexOf(a.colour) - order.indexOf(b.colour));
  const cell = (title, ...content) => html("td", { "data-title": title }, ...content);
  const titles = ["Captures", "Sixes", "All wins"];
  const row = (line) => {
    const cells = [[String(line.captures)], luck(line), [String(line.wins ?? "–")]].map((content, n) => cell(titles[n], ...content));
    return html("tr", {}, html("th", { scope: "row" }, html("span", { class: "line" }, token(line.colour), html("bdi", {}, line.label))), ...cells);
  };
  const head = html("tr", {}, ...[unseen("Player"), ...titles].map((title) => html("th", { scope: "col" }, title)));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, ...players.map(row)));
  const more = can_play_on && !page.seat ? [html("small", {}, "To play on for places, see Menu.")] : [];
  return html("section", { id: "recap", class: players.length > 4 ? "many" : null, "aria-label": "Recap" }, table, ...more);
}
