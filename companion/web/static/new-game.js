// The new-game sheet. It opens on the last game's settings, so that the usual game is one more tap.
import { post } from "./api.js";
import { capital, html, page } from "./dom.js";
import { takeOver } from "./editor.js";
import { counted, die, token, unseen } from "./pieces.js";
import { button, footer, group, option, sheet } from "./sheet.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function seat(colour, state) {
  const playing = option("checkbox", "colours", colour, state.colours.includes(colour), token(colour), unseen(capital(colour)));
  playing.lastChild.className = "line";
  const attributes = { type: "text", name: colour, value: state.names[colour] ?? "", maxlength: page.longestName, placeholder: `${capital(colour)}'s name` };
  const name = html("input", { ...attributes, "aria-label": `${capital(colour)}'s name`, autocomplete: "off" });
  const kinds = ["", ...page.levels].map((level) => html("option", { value: level, selected: level === (state.bots[colour] ?? "") }, level ? `Computer: ${level}` : "Person"));
  const kind = html("select", { name: `${colour}-kind`, "aria-label": `Who plays ${colour}` }, ...kinds);
  return html("div", { class: "seat" }, playing, name, kind);
}

// The sentences come from the rules engine, as do those of "Our rules".
function houseRule({ key, title, choices }, value) {
  const controls = choices
    ? choices.map(([choice, words]) => option("radio", key, JSON.stringify(choice), choice === value, words))
    : [1, 2, 3, 4, 5, 6].map((face) => option("checkbox", key, face, value.includes(face), die(face), unseen(String(face))));
  return Object.assign(group(title, ...controls), { className: choices ? "stacked" : "numbers" });
}

export function offerNewGame(state) {
  const colours = page.board.seats.map((each) => each.colour);
  const houseRules = html("div", { class: "body" });
  const changes = html("small");
  const teams = option("checkbox", "teams", "on", state.teams, "Partners", html("small", {}, "Opposite seats play together."));
  const ruleSets = Object.entries(page.summaries).map(([name, about]) => option("radio", "rules", name, name === state.rules, capital(name), html("small", {}, about)));
  const form = html(
    "form",
    { class: "body" },
    group("Who plays", ...colours.map((colour) => seat(colour, state)), teams),
    Object.assign(group("Rules", ...ruleSets), { className: "stacked" }),
    html("details", {}, html("summary", {}, "House rules ", changes), houseRules),
    option("checkbox", "own_die", "on", state.own_die, "We throw our own die", html("small", {}, "And enter each roll here.")),
    button("Take over a game under way", async () => (await takeOver(request())) && dialog.close()),
    footer(html("button", { class: "primary" }, "Start")),
  );

  function house() {
    const data = new FormData(form);
    const chosen = page.options.map(({ key, choices }) => [key, choices ? JSON.parse(data.get(key)) : data.getAll(key).map(Number)]);
    return Object.fromEntries(chosen.filter(([key, value]) => !same(value, page.ruleSets[shownSet][key])));
  }

  function request() {
    const data = new FormData(form);
    const playing = data.getAll("colours");
    const level = (colour) => data.get(`${colour}-kind`);
    const names = Object.fromEntries(playing.filter((colour) => !level(colour)).map((colour) => [colour, data.get(colour)]));
    const bots = Object.fromEntries(playing.filter(level).map((colour) => [colour, level(colour)]));
    return { colours: playing, names, bots, teams: !teams.hidden && data.has("teams"), rules: shownSet, house: house(), own_die: data.has("own_die") };
  }

  // A family's house rules stay theirs when they try another rule set.
  let shownSet;
  function showRules(own) {
    shownSet = form.rules.value;
    const values = { ...page.ruleSets[shownSet], ...own };
    houseRules.replaceChildren(...page.options.map((each) => houseRule(each, values[each.key])));
  }

  function refresh(event) {
    const target = event?.target;
    if (target?.name === "rules") showRules(house());
    if (target?.matches(".seat > *") && target.value) target.parentNode.querySelector("[name=colours]").checked = true;
    const playing = new FormData(form).getAll("colours");
    for (const colour of colours) {
      form[colour].hidden = Boolean(form[`${colour}-kind`].value);
      form[colour].parentNode.classList.toggle("empty", !playing.includes(colour));
    }
    teams.hidden = playing.length < colours.length;
    const settings = { ...page.ruleSets[shownSet], ...house(), teams: request().teams };
    page.options.forEach(({ unless }, n) => (houseRules.children[n].hidden = Boolean(unless) && settings[unless[0]] === unless[1]));
    const count = Object.keys(house()).length;
    changes.textContent = count ? counted(count, "change") : "none";
  }

  const dialog = sheet("New game", form);
  dialog.classList.add("wide");
  showRules(state.house);
  refresh();
  form.oninput = refresh;
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.settle(post("/api/game", request()));
  };
}
