// The coach: who wants it, and who is ahead.
import { post } from "./api.js";
import { chanceChart, followChances } from "./chances.js";
import { html, page } from "./dom.js";
import { group, playerOption } from "./sheet.js";
import { state } from "./state.js";

export default function coach(sheet) {
  const about = html("p", {}, "For each player who wants it, the best move shines brighter, and this page says why.");
  const choices = group("Coach for");
  const chart = html("div", { class: "body" });
  sheet.body.append(about, choices, chart);

  const seats = (now) => now.colours.filter((colour) => !now.bots[colour] && colour === (page.seat ?? colour));
  const seat = (colour) => playerOption("checkbox", "coach", colour, state.coach.includes(colour), state.labels);
  const tick = (colour) => {
    const box = choices.querySelector(`[value=${colour}]`);
    if (box) box.checked = state.coach.includes(colour);
  };
  sheet.follow((now) => [seats(now), now.labels], (now) => choices.replaceChildren(choices.firstChild, ...seats(now).map(seat)));
  // Only the boxes that have changed, as another may be waiting for its answer.
  let before = state.coach;
  sheet.follow((now) => now.coach, ({ coach }) => {
    [...before, ...coach].filter((colour) => before.includes(colour) !== coach.includes(colour)).forEach(tick);
    before = coach;
  });
  choices.onchange = async ({ target: { value, checked } }) => (await sheet.check(post("/api/settings", { coach: { [value]: checked } }))) || tick(value);

  let stream;
  const coached = (now) => (now.coach.length ? now.game : null);
  // The table gives no chances where they have not been shown to be right, as with a helped seat or a last round.
  const draw = ({ sides, labels, chances }) => chart.replaceChildren(...(Object.keys(chances.at(-1) ?? {}).length ? [html("h3", {}, "Chance of winning"), chanceChart(sides, labels, chances)] : []));
  sheet.follow(coached, (now) => {
    stream?.abort();
    stream = new AbortController();
    chart.replaceChildren();
    if (coached(now)) followChances(now.game, draw, stream.signal);
  });
  sheet.closed.then(() => stream.abort());
}
