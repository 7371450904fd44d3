// The new-game sheet. It opens on the last game's settings, so that the usual game is one more tap.
import { get, post } from "./api.js";
import { capital, html, page, remembered, say } from "./dom.js";
import { HouseRules } from "./house-rules.js";
import { openLater } from "./later.js";
import { fateOfGame, token, unseen } from "./pieces.js";
import { button, footer, group, option, Sheet } from "./sheet.js";
import { state } from "./state.js";

const colours = page.board.seats.map((each) => each.colour);
const isPerson = (colour, game) => game.colours.includes(colour) && !game.bots[colour];

function seat(colour) {
  const playing = option("checkbox", "colours", colour, state.colours.includes(colour), token(colour), unseen(capital(colour)));
  playing.lastChild.className = "line";
  const attributes = { type: "text", name: colour, value: state.names[colour] ?? "", maxlength: page.longestName, placeholder: `${capital(colour)}'s name` };
  const name = html("input", { ...attributes, "aria-label": `${capital(colour)}'s name`, autocomplete: "off", enterkeyhint: "next", keydown: nextName });
  const kinds = ["", ...page.levels].map((level) => html("option", { value: level, selected: level === (state.bots[colour] ?? "") }, level ? `Computer: ${level}` : "Person"));
  const kind = html("select", { name: `${colour}-kind`, "aria-label": `Who plays ${colour}` }, ...kinds);
  return html("div", { class: "seat" }, playing, name, kind);
}

function nextName({ key, target, isComposing }) {
  if (key !== "Enter" || isComposing) return;
  const names = [...target.form.querySelectorAll(".seat:not(.empty) > [type=text]:not([hidden])")];
  const next = names.find((name) => target.compareDocumentPosition(name) & Node.DOCUMENT_POSITION_FOLLOWING);
  if (next) next.focus();
  else target.blur();
}

// Whoever sat the last game out gets their name back: as this phone last sent it, or else from the past games.
async function recallNames(form) {
  const absent = colours.filter((colour) => !isPerson(colour, state));
  const offer = (names) => {
    for (const colour of absent) {
      const isTaken = colours.some((other) => form[other].value === names[colour]);
      if (!isTaken && !form[colour].value && form[colour] !== document.activeElement) form[colour].value = names[colour] ?? "";
    }
  };
  offer(remembered.get("names", {}));
  if (absent.every((colour) => form[colour].value)) return;
  const { games = [] } = await get("/api/games");
  const isUntouched = (colour) => !new FormData(form).getAll("colours").includes(colour) || form[colour].hidden;
  offer(Object.fromEntries(absent.filter(isUntouched).map((colour) => [colour, games.find((game) => isPerson(colour, game))?.names[colour]])));
}

export function offerNewGame() {
  const house = new HouseRules(state.next_game.house);
  const pairs = colours.slice(0, colours.length / 2).map((colour, n) => html("span", { class: "line", "aria-hidden": "true" }, token(colour), "&", token(colours[n + colours.length / 2])));
  const teams = option("checkbox", "teams", "on", state.teams, "Partners", html("small", {}, "Opposite seats play together."));
  teams.append(html("span", { class: "pairs" }, ...pairs));
  const ruleSets = Object.entries(page.summaries).map(([name, about]) => option("radio", "rules", name, name === state.next_game.rules, capital(name), html("small", {}, about)));
  const underWay = html("p", { class: "under-way", role: "status" });
  const form = html(
    "form",
    { class: "body", submit: (event) => event.preventDefault(), input: refresh },
    group("Who plays", ...colours.map(seat), teams),
    Object.assign(group("Rules", ...ruleSets), { className: "stacked" }),
    house.node,
    option("checkbox", "own_die", "on", state.own_die, "We throw our own die", html("small", {}, "And enter each roll here.")),
    button("Take over a game under way", takeOver),
    footer(underWay, button("Start", () => sheet.settle(start), "primary")),
  );

  function request() {
    const data = new FormData(form);
    const playing = data.getAll("colours");
    const level = (colour) => data.get(`${colour}-kind`);
    const names = Object.fromEntries(playing.filter((colour) => !level(colour) && data.get(colour).trim()).map((colour) => [colour, data.get(colour)]));
    const bots = Object.fromEntries(playing.filter(level).map((colour) => [colour, level(colour)]));
    return { colours: playing, names, bots, teams: !teams.hidden && data.has("teams"), rules: data.get("rules"), house: house.changes(), own_die: data.has("own_die") };
  }

  async function start(position, turn) {
    // The `seq` lets only one of two phones start. Computers at play would make it stale again and again.
    const answer = await post("/api/game", { ...request(), position, turn, seq: state.bots[state.turn] ? null : state.seq });
    if (answer.error) return answer;
    remembered.set("names", Object.fromEntries(colours.map((colour) => [colour, form[colour].value])));
    sheet.close();
    return answer;
  }

  function takeOver() {
    const wanted = request();
    if (wanted.colours.length < 2) return sheet.warn("Choose at least two colours first.");
    const label = (colour) => wanted.names[colour] ?? (wanted.bots[colour] ? `Computer (${wanted.bots[colour]})` : capital(colour));
    openLater("Take over a game", "take-over", Object.fromEntries(wanted.colours.map((colour) => [colour, label(colour)])), start);
  }

  function refresh(event) {
    const target = event?.target;
    if (event) sheet.isEdited = () => true;
    if (target?.matches(".seat > *") && target.value) target.parentNode.querySelector("[name=colours]").checked = true;
    const playing = new FormData(form).getAll("colours");
    for (const colour of colours) {
      form[colour].hidden = Boolean(form[`${colour}-kind`].value);
      form[colour].parentNode.classList.toggle("empty", !playing.includes(colour));
    }
    teams.hidden = playing.length < colours.length;
    house.show(form.rules.value, !teams.hidden && form.teams.checked);
  }

  const sheet = new Sheet("New game", form).style("wide");
  const warning = (now) => (now.under_way ? `A game is under way. ${fateOfGame(now)}` : "");
  sheet.follow(warning, (now) => say(underWay, warning(now)));
  refresh();
  recallNames(form);
}
