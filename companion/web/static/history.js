// Past games, wins by name, and the die's record.
import { get, post } from "./api.js";
import { rollChart } from "./dice.js";
import { html, page } from "./dom.js";
import { namesOf } from "./known-names.js";
import { openLater } from "./later.js";
import { counted, lineUp, people, ruleSetTitle, token } from "./pieces.js";
import replay from "./replay.js";
import { button, Sheet } from "./sheet.js";

const LARGEST_GAME = 1024 * 1024;
const sentence = (text) => html("p", {}, text);
const when = (played) => played && new Date(played).toLocaleDateString(undefined, { dateStyle: "medium" });

function wins({ players }) {
  const cell = (tag, ...content) => html(tag, tag === "th" ? { scope: "col" } : {}, ...content);
  const row = ({ label, colour, games: played, wins: won }) =>
    html("tr", {}, html("th", { scope: "row" }, html("span", { class: "line" }, token(colour), html("bdi", {}, label))), cell("td", String(won)), cell("td", String(played)));
  const rows = players.filter((player) => player.games).map(row);
  const head = html("tr", {}, ...["Player", "Wins", "Games"].map((title) => cell("th", title)));
  return [rows.length ? html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)) : sentence("No game has been finished yet.")];
}

function dice({ players }, hasPairs) {
  const charts = players.map(({ label, colour, rolls }) => rollChart(label, colour, rolls));
  return charts.length ? [html("small", {}, `All games. The dashed line is a fair die's average, and “usually” means 19 times in 20.${hasPairs ? " Each of two dice counts as a roll." : ""}`), ...charts] : [sentence("No rolls yet.")];
}

export default function history(sheet) {
  // Where each one's facts are, and what draws them.
  const views = { Games: ["/api/games", games], Wins: ["/api/players", (answer) => [...wins(answer), ...offerToMerge(answer)]], "The die": ["/api/players", (answer) => dice(answer, hasPairs)], Removed: ["/api/games?removed=true", removed] };
  const panel = html("div", { class: "body", tabindex: 0 });
  const tabs = ["Games", "Wins", "The die"].map((name) => button(name, () => show(name)));
  const file = html("input", { type: "file", accept: ".json,application/json", hidden: true, change: importGame });
  let [view, hasPairs] = ["Games", false];

  const openGame = (id, title = "Replay") => replay(new Sheet(title), id, { resumed: () => sheet.close(), changed: () => refresh(true) });

  const merge = button("Two names, one person?", () => openLater("Two names, one person", "merging").closed.then(() => refresh()));
  const offerToMerge = (answer) => (!page.seat && (namesOf(answer).length > 1 || answer.merged.length) ? [merge] : []);

  async function importGame() {
    const [chosen] = file.files;
    // A photo would take long to send, only to be refused.
    const send = () => (chosen.size > LARGEST_GAME ? { error: "That file is too large to be an exported game. Choose the .json file that Export made." } : post("/api/games", chosen));
    const answer = chosen && (await sheet.check(send()));
    file.value = "";
    if (!answer) return;
    refresh();
    openGame(answer.id, answer.new ? "Imported" : answer.updated ? "Brought up to date" : "Already here");
  }

  function entry({ id, played, imported, rules, colours, partners, labels, winners, moves, board_title, exceptions, ended }) {
    const outcome = winners.length ? [...people(winners, labels), " won"] : ["Not finished"];
    const facts = [ended && "By a last round", ruleSetTitle(rules), board_title, counted(moves, "move"), exceptions && counted(exceptions, "exception"), when(played), imported && "imported"].filter(Boolean);
    const title = html("span", { class: "line" }, ...winners.map(token), html("span", {}, ...outcome));
    return html("button", { class: "item", click: () => openGame(id) }, title, html("small", {}, ...lineUp(colours, partners, labels), ` · ${facts.join(" · ")}`));
  }

  function list({ games: found, full }, query) {
    const older = async () => {
      const answer = await sheet.check(get(`/api/games?${query}before=${found.at(-1).id}`));
      if (answer) more.replaceWith(...list(answer, query));
    };
    const more = button("Older games", older);
    return [...found.map(entry), ...(full ? [more] : [])];
  }

  function games(answer) {
    hasPairs = answer.games.some((game) => game.dice > 1);
    const tools = html("div", { class: "tabs" }, button("Import a game", () => file.click()), ...(answer.any_removed ? [button("Removed games", () => show("Removed"))] : []));
    return [...(page.seat ? [] : [tools]), ...(answer.games.length ? list(answer, "") : [sentence("No games yet.")])];
  }

  function removed(answer) {
    return [sentence(answer.games.length ? "These do not count in the totals. Open one to put it back." : "No game is removed."), ...list(answer, "removed=true&")];
  }

  function show(name) {
    view = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === name);
    panel.replaceChildren();
    sheet.warn();
    refresh(true);
  }

  const ask = async (asked = view) => ({ ...(await get(views[asked][0])), asked });
  const draw = (answer) => answer.asked === view && panel.replaceChildren(...(answer.damage ? [html("p", { class: "error" }, answer.damage)] : []), ...views[view][1](answer));
  sheet.style("tall").body.append(html("div", { class: "tabs" }, ...tabs), panel, file);
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === view);
  const refresh = sheet.load(ask, draw, (now) => [now.game, now.winners]);
}
