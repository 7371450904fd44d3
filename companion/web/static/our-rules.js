// "Our rules" in the new-game sheet: the rule set, teams, a shorter game and the house rules.
import { html, page, say } from "./dom.js";
import { HouseRules } from "./house-rules.js";
import { counted, ruleSetTitle } from "./pieces.js";
import { group, option } from "./sheet.js";
import { state } from "./state.js";
import { Teams } from "./teams.js";

const FEWEST_MARBLES = 2;

export class OurRules {
  #teams = new Teams(state.partners);
  #lengths = Object.assign(group("Marbles each"), { className: "lengths" });
  #summary = html("small");
  // How many marbles a shorter game has, and how many the board has.
  #fewer = state.marbles_each < page.board.seats[0].home.length ? state.marbles_each : null;
  #most;

  constructor({ options, rule_sets }) {
    const choice = ([name, { about }]) => option("radio", "rules", name, name === state.next_game.rules, ruleSetTitle(name), html("small", {}, about));
    this.ruleSets = rule_sets;
    this.sets = Object.assign(group("Rule set", ...Object.entries(rule_sets).map(choice)), { className: "stacked" });
    this.house = new HouseRules(options, state.next_game.house);
    this.#lengths.oninput = ({ target }) => (this.#fewer = Number(target.value) < this.#most ? Number(target.value) : null);
    const body = html("div", { class: "body" }, this.sets, this.#teams.node, this.#lengths, this.house.node);
    this.node = html("details", { class: "our-rules" }, html("summary", {}, "Our rules ", this.#summary), body);
  }

  get dice() {
    return this.house.values.dice;
  }

  get #name() {
    return this.sets.querySelector(":checked").value;
  }

  get #marbles() {
    return Math.min(this.#fewer ?? this.#most, this.#most);
  }

  // `labels` has the name of each colour in play.
  show(board, labels) {
    if (board.marbles !== this.#most) this.#offerLengths(board.marbles);
    this.#teams.show(labels);
    this.house.show(this.ruleSets[this.#name].values, this.#teams.lists.length > 0);
    const parts = [ruleSetTitle(this.#name), this.#teams.summary, this.#marbles < this.#most && `${this.#marbles} marbles`, this.house.count && counted(this.house.count, "house rule")];
    say(this.#summary, parts.filter(Boolean).join(", "));
  }

  request() {
    const { lists } = this.#teams;
    return { rules: this.#name, house: this.house.changes(), teams: lists.length ? lists : false, marbles: this.#marbles };
  }

  // Why no game can be played by these rules, if that is so. The rule at fault is brought into view.
  refusal() {
    const fault = this.house.fault();
    if (!fault) return undefined;
    this.node.open = this.house.node.open = true;
    fault.group.scrollIntoView({ block: "center" });
    return fault.words;
  }

  #offerLengths(most) {
    this.#most = most;
    const counts = Array.from({ length: most - FEWEST_MARBLES + 1 }, (_, n) => FEWEST_MARBLES + n);
    const choices = counts.map((count) => option("radio", "marbles", count, count === this.#marbles, count < most ? String(count) : `All ${count}`));
    this.#lengths.replaceChildren(this.#lengths.firstChild, ...choices, html("small", {}, "Fewer marbles make a shorter game."));
  }
}
