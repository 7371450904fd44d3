// Two spellings of one person: merging them in the totals, and parting them again.
import { get, post } from "./api.js";
import { html } from "./dom.js";
import { namesOf } from "./known-names.js";
import { button, field } from "./sheet.js";

export default function merging(sheet) {
  async function send(path, body) {
    if (await sheet.check(post(path, body))) refresh();
  }

  function draw(answer) {
    const names = namesOf(answer).sort((a, b) => a.localeCompare(b));
    const choice = () => html("select", {}, html("option", { value: "" }, "Choose"), ...names.map((name) => html("option", { value: name }, name)));
    const [name, into] = [choice(), choice()];
    const merge = () => (name.value && into.value ? send("/api/players/merge", { name: name.value, into: into.value }) : sheet.warn("Choose both names."));
    const form = [field("This name", name), field("is the same person as", into), button("Merge them", merge, "primary")];
    const row = (each) => html("p", { class: "links" }, html("span", {}, html("bdi", {}, each.name), " counts as ", html("bdi", {}, each.into), "."), button("Part them", () => send("/api/players/part", { name: each.name })));
    const about = html("small", {}, "Their wins and rolls are added up. Each game keeps the name that it was played under.");
    sheet.body.replaceChildren(...(names.length > 1 ? [...form, about] : []), ...answer.merged.map(row));
  }
  const refresh = sheet.load(() => get("/api/players"), draw);
}
