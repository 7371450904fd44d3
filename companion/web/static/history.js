// Past games, wins by name, and the die's record.
import { get, post } from "./api.js";
import { rollChart } from "./dice.js";
import { capital, html } from "./dom.js";
import { counted, named, nameOf, people, token } from "./pieces.js";
import { openReplay, when } from "./replay.js";
import { button, sheet } from "./sheet.js";

const nothing = (text) => [html("p", {}, text)];

function gameEntry({ id, played, imported, rules, colours, winners, moves, ...game }) {
  const names = named(game);
  const outcome = winners.length ? [...people(winners, names), " won"] : ["Not finished"];
  const facts = [colours.map((colour) => nameOf(colour, names)).join(", "), capital(rules), counted(moves, "move"), when(played), imported && "imported"];
  const title = html("span", { class: "line" }, ...winners.map(token), html("span", {}, ...outcome));
  return html("button", { class: "item", click: () => openReplay(id) }, title, html("small", {}, facts.filter(Boolean).join(" · ")));
}

async function games(dialog, before) {
  const answer = await dialog.check(get(`/api/games${before ? `?before=${before}` : ""}`));
  if (!answer) return [];
  const more = button("Older games", async () => more.replaceWith(...(await games(dialog, answer.games.at(-1).id))));
  const entries = [...answer.games.map(gameEntry), ...(answer.full ? [more] : [])];
  return entries.length || before ? entries : nothing("No games yet.");
}

async function gamesAndImport(dialog, reload) {
  const file = html("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.onchange = async () => {
    const answer = file.files[0] && (await dialog.check(post("/api/games", file.files[0])));
    file.value = "";
    if (!answer) return;
    await reload();
    openReplay(answer.id, { title: answer.new ? "Imported" : "Already here" });
  };
  return [...(await games(dialog)), button("Import a game", () => file.click()), file];
}

async function players(dialog) {
  const answer = await dialog.check(get("/api/players"));
  return (answer?.players ?? []).map((player) => ({ ...player, name: player.name ?? `${capital(player.colour)} (no name)` }));
}

async function wins(dialog) {
  const cell = (tag, ...content) => html(tag, tag === "th" ? { scope: "col" } : {}, ...content);
  const row = ({ name, colour, games: played, wins: won }) =>
    html("tr", {}, html("th", { scope: "row" }, html("span", { class: "line" }, token(colour), html("bdi", {}, name))), cell("td", String(won)), cell("td", String(played)));
  const rows = (await players(dialog)).filter((player) => player.games).map(row);
  const head = html("tr", {}, ...["Player", "Wins", "Games"].map((title) => cell("th", title)));
  return rows.length ? [html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows))] : nothing("No game has been finished yet.");
}

async function dice(dialog) {
  const charts = (await players(dialog)).map(({ name, colour, rolls }) => rollChart(name, colour, rolls));
  return charts.length ? [html("small", {}, "All games. The dashed line is a fair die's average, and “usually” means 19 times in 20."), ...charts] : nothing("No rolls yet.");
}

export function openHistory() {
  const views = { Games: gamesAndImport, Wins: wins, "The die": dice };
  const panel = html("div", { class: "body", tabindex: 0 });
  const tabs = Object.keys(views).map((name) => button(name, () => show(name)));
  const dialog = sheet("History", html("div", { class: "tabs" }, ...tabs), panel);
  dialog.classList.add("tall");
  let wanted;

  async function show(name) {
    wanted = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === name);
    const content = await views[name](dialog, () => show(name));
    if (wanted === name) panel.replaceChildren(...content);
  }
  show("Games");
}
