// The QR card, and changing the table code.
import { getWithCode, post } from "./api.js";
import { html } from "./dom.js";
import { button, confirmed, field } from "./sheet.js";

const LOOK_AGAIN_EVERY = 5000;

export default function invitation(sheet) {
  const wanted = html("input", { type: "text", maxlength: 64, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const changing = html("details", {}, html("summary", {}, "Change the code"), field("New code (empty for a random one)", wanted), button("Change the code", change));

  async function change() {
    const question = "Every other phone will have to join again, and printed cards will stop working.";
    let refusal;
    // A refusal is shown here, where the code can be typed again.
    const ask = async () => {
      const { error, status } = await post("/api/code", { code: wanted.value.trim() || null });
      refusal = status ? error : undefined;
      return status ? {} : { error };
    };
    if (!(await confirmed("Change the code?", question, "Change it", ask))) return;
    sheet.warn(refusal);
    if (refusal) return;
    wanted.value = "";
    changing.open = false;
    refresh();
  }

  async function ask() {
    const answer = await getWithCode("/api/code");
    if (answer.status === 401) sheet.close();
    return answer;
  }

  function draw({ code, unreachable }) {
    const card = html("img", { class: "card", src: `/api/card.svg?${Date.now()}`, alt: `A QR code to join with. The table code is ${code}.` });
    const parts = unreachable
      ? [html("p", {}, unreachable), html("p", {}, "The table code is ", html("b", {}, code), ".")]
      : [html("p", {}, "Point another phone's camera at the card, and it can play too."), button("Print the card", () => print())];
    sheet.node.classList.toggle("invitation", !unreachable);
    sheet.body.replaceChildren(...(unreachable ? [] : [card]), html("div", { class: "beside" }, ...parts, changing));
  }

  const refresh = sheet.load(ask, draw);
  // No snapshot says that another phone has changed the code.
  const timer = setInterval(() => changing.open || refresh(), LOOK_AGAIN_EVERY);
  sheet.closed.then(() => clearInterval(timer));
}
