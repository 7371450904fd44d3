// The house rules of the new-game sheet. The sentences come from the rules engine, as do those of the rules in force.
import { html, say } from "./dom.js";
import { counted, die, unseen } from "./pieces.js";
import { group, option } from "./sheet.js";

const [FACES, TOTALS] = [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function houseRule({ key, title, choices }) {
  const row = (...boxes) => html("div", { class: "numbers" }, ...boxes);
  const controls = choices?.map(([choice, words]) => option("radio", key, JSON.stringify(choice), false, words)) ?? [
    row(...FACES.map((face) => option("checkbox", key, face, false, die(face), unseen(String(face))))),
    html("div", { class: "totals" }, html("small", {}, "Or both dice adding up to"), row(...TOTALS.map((total) => option("checkbox", key, total, false, String(total))))),
  ];
  return Object.assign(group(title, ...controls), { name: key, className: "stacked" });
}

export class HouseRules {
  #count = html("small");
  #usual;
  #groups;
  // Every option as it stands.
  values;

  // `own` is the family's. It stays theirs when they try another rule set, even one that has the same rule.
  constructor(options, own) {
    this.options = options;
    this.own = { ...own };
    this.#groups = Object.fromEntries(options.map((each) => [each.key, houseRule(each)]));
    this.node = html("details", {}, html("summary", {}, "House rules ", this.#count), html("div", { class: "body" }, ...Object.values(this.#groups)));
    this.node.oninput = ({ target: { name, type } }) => {
      const values = [...this.node.querySelectorAll(`[name=${name}]:checked`)].map((input) => JSON.parse(input.value));
      this.own[name] = type === "radio" ? values[0] : values;
      if (same(this.own[name], this.#usual[name])) delete this.own[name];
    };
  }

  // How many of the rules that apply differ from the rule set's.
  get count() {
    return Object.keys(this.changes()).filter((key) => !this.#groups[key].hidden).length;
  }

  show(usual, teams) {
    this.#usual = usual;
    const values = { ...usual, ...this.own, teams };
    for (const input of this.node.querySelectorAll("input")) input.checked = [values[input.name]].flat().includes(JSON.parse(input.value));
    // Totals stay ticked, out of sight, for the day that there are two dice again.
    for (const totals of this.node.querySelectorAll(".totals")) totals.hidden = values.dice === 1;
    const inForce = (value) => (Array.isArray(value) && values.dice === 1 ? value.filter((number) => FACES.includes(number)) : value);
    this.values = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, inForce(value)]));
    for (const { key, unless } of this.options) this.#groups[key].hidden = Boolean(unless) && values[unless[0]] === unless[1];
    // With no way to earn another roll, there is never a second or a third.
    const rollsAgain = this.values.bonus_rolls.length || (values.dice > 1 && values.bonus_doubles);
    this.#groups.third_bonus.hidden = this.#groups.bonus_without_move.hidden = !rollsAgain;
    say(this.#count, this.count ? counted(this.count, "change") : "none");
  }

  // A hidden rule is kept for another day, unless it was left half made.
  changes() {
    const isChange = (key) => !same(this.values[key], this.#usual[key]) && !(this.#groups[key].hidden && same(this.values[key], []));
    return Object.fromEntries(Object.keys(this.own).filter(isChange).map((key) => [key, this.values[key]]));
  }

  // A rule with which no game could end, and why, in the words of this form.
  fault() {
    const { values } = this;
    const fault = (key, why) => ({ group: this.#groups[key], words: `${this.#groups[key].firstChild.textContent}: ${why}` });
    const empty = ["entry_rolls", "centre_exit_rolls"].find((key) => !this.#groups[key].hidden && !values[key].length);
    if (empty) return fault(empty, "tick at least one roll, or a marble could never leave.");
    const throws = values.dice > 1 ? FACES.flatMap((first) => FACES.map((second) => [first, second])) : FACES.map((face) => [face]);
    const earns = ([first, second]) => [first, second, first + second > 6 && first + second].some((number) => values.bonus_rolls.includes(number)) || (first === second && values.bonus_doubles);
    return throws.every(earns) ? fault("bonus_rolls", "every roll would earn another, so a turn would never end.") : null;
  }
}
