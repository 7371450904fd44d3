// The rules in force, in the table's own words.
import { get } from "./api.js";
import { html } from "./dom.js";
import { lineUp, ruleSetTitle } from "./pieces.js";

export default function rules(sheet) {
  const line = ({ text, house }) => html("li", {}, text, ...(house ? [" ", html("mark", {}, "House rule")] : []));
  const [partners, list] = [html("p"), html("div", { class: "body" })];
  const draw = (answer) => list.replaceChildren(html("h3", {}, ruleSetTitle(answer.rules)), html("ul", { class: "rules", tabindex: 0 }, ...answer.lines.map(line)));
  sheet.style("wide").body.append(partners, list);
  sheet.load(() => get("/api/rules"), draw, (now) => [now.rules, now.house, now.teams, now.marbles_each, now.board_id]);
  sheet.follow((now) => [now.partners, now.labels], (now) => partners.replaceChildren(...(now.teams ? [...lineUp(now.colours, now.partners, now.labels), "."] : [])));
}
