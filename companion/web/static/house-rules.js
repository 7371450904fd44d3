// The house rules of the new-game sheet. The sentences come from the rules engine, as do those of "Our rules".
import { html, page, say } from "./dom.js";
import { counted, die, unseen } from "./pieces.js";
import { group, option } from "./sheet.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function houseRule({ key, title, choices }) {
  const controls = choices
    ? choices.map(([choice, words]) => option("radio", key, JSON.stringify(choice), false, words))
    : [1, 2, 3, 4, 5, 6].map((face) => option("checkbox", key, face, false, die(face), unseen(String(face))));
  return Object.assign(group(title, ...controls), { name: key, className: choices ? "stacked" : "numbers" });
}

export class HouseRules {
  #groups = page.options.map(houseRule);
  #count = html("small");
  node = html("details", {}, html("summary", {}, "House rules ", this.#count), html("div", { class: "body" }, ...this.#groups));
  #usual;

  // `own` is the family's. It stays theirs when they try another rule set, even one that has the same rule.
  constructor(own) {
    this.own = { ...own };
    this.node.oninput = ({ target: { name, type } }) => {
      const values = [...this.node.querySelectorAll(`[name=${name}]:checked`)].map((input) => JSON.parse(input.value));
      this.own[name] = type === "radio" ? values[0] : values;
      if (same(this.own[name], this.#usual[name])) delete this.own[name];
    };
  }

  show(ruleSet, teams) {
    this.#usual = page.ruleSets[ruleSet];
    const values = { ...this.#usual, ...this.own, teams };
    for (const input of this.node.querySelectorAll("input")) input.checked = [values[input.name]].flat().includes(JSON.parse(input.value));
    page.options.forEach(({ unless }, n) => (this.#groups[n].hidden = Boolean(unless) && values[unless[0]] === unless[1]));
    const count = Object.keys(this.changes()).filter((key) => !this.#group(key).hidden).length;
    say(this.#count, count ? counted(count, "change") : "none");
  }

  // A hidden rule is kept for another day, unless it was left half made.
  changes() {
    const isChange = ([key, value]) => !same(value, this.#usual[key]) && !(this.#group(key).hidden && same(value, []));
    return Object.fromEntries(Object.entries(this.own).filter(isChange));
  }

  #group(key) {
    return this.#groups.find((each) => each.name === key);
  }
}
