// The names in the scorebook, as buttons: a name that is picked is spelt as before, and so keeps its score.
import { get } from "./api.js";
import { html } from "./dom.js";
import { button } from "./sheet.js";

const MOST_SHOWN = 8;
const folded = (name) => name.trim().toLowerCase();

// Those who have played most come first.
export const namesOf = ({ players = [] }) => [...new Set(players.filter((row) => row.is_named).sort((a, b) => b.games - a.games).map((row) => row.name))];

// `target` gives the field that a name would go into, if any, and `taken` the names that are not to be offered.
export function knownNames(target, taken) {
  const node = html("div", { class: "known", role: "group", "aria-label": "Known names", hidden: true });
  let [names, shown] = [[], ""];

  function pick(name) {
    const field = target();
    field.value = name;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function refresh() {
    const [used, typed] = [taken().map(folded), folded(target()?.value ?? "")];
    const free = target() ? names.filter((name) => !used.includes(folded(name))) : [];
    const begun = free.filter((name) => folded(name).startsWith(typed));
    const offered = (begun.length ? begun : free).slice(0, MOST_SHOWN);
    if (shown === (shown = JSON.stringify(offered))) return;
    node.replaceChildren(...offered.map((name) => button(html("bdi", {}, name), () => pick(name))));
    node.hidden = !offered.length;
  }

  get("/api/players").then((answer) => ((names = namesOf(answer)), refresh()));
  return { node, refresh };
}
