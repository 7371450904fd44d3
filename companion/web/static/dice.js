// Each player's rolls against a fair die.
import { html } from "./dom.js";
import { counted, die, token, unseen } from "./pieces.js";

// The fewest and the most of one face that a fair die gives in `rolls` throws, 19 times in 20 or more.
export function fairRange(rolls) {
  let [logChance, below, least] = [rolls * Math.log(5 / 6), 0, null];
  for (let count = 0; count <= rolls; count++) {
    below += Math.exp(logChance);
    if (below > 0.025) least ??= count;
    if (below >= 0.975) return [least, count];
    logChance += Math.log((rolls - count) / (5 * (count + 1)));
  }
  return [least, rolls];
}

// Doubles, like sixes, come one time in six.
function verdict(hits, total, one, many, trial, fair) {
  const [least, most] = fairRange(total);
  const luck = hits < least ? "That is bad luck" : hits > most ? "That is good luck" : "That is ordinary";
  return `${counted(hits, one, many)} in ${counted(total, trial)}. ${luck}: ${fair} ${least} to ${most}.`;
}

// `pairs` has the throws of two dice, if they are known.
export function rollChart(name, colour, rolls, pairs = []) {
  const total = rolls.reduce((a, b) => a + b);
  const top = Math.max(...rolls, total / 4, 1);
  const columns = rolls.map((count, index) => {
    const bar = html("i");
    bar.style.setProperty("--share", count / top);
    return html("li", {}, html("span", {}, bar), unseen(`Face ${index + 1}:`), html("b", {}, String(count)), die(index + 1));
  });
  const chart = html("ol", { class: "chart" }, ...columns);
  chart.style.setProperty("--fair", total / 6 / top);
  const heading = html("h3", {}, token(colour), html("bdi", {}, name));
  const said = [total ? verdict(rolls[5], total, "six", "sixes", "roll", "a fair die usually gives") : "No rolls yet."];
  const doubles = pairs.filter(([first, second]) => first === second).length;
  if (pairs.length) said.push(verdict(doubles, pairs.length, "double", "doubles", "throw", "fair dice usually give"));
  return html("div", { class: `rolls ${colour}` }, heading, chart, ...said.map((text) => html("p", {}, text)));
}
