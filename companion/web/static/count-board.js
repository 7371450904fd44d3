// "Count your board": one question at a time, under a picture that the table redraws from the answers.
import { get, post } from "./api.js";
import { Count } from "./count.js";
import { drawCount } from "./count-picture.js";
import { QUESTIONS } from "./count-questions.js";
import { html, say } from "./dom.js";
import { pictureOf } from "./pictures.js";
import { button, confirmed, footer } from "./sheet.js";

const AGAIN = { corner: "Recount to the corner", home_turn: "Recount the turn for home", share: "Recount to the next start" };

// `saved` is called once the table has the board.
export default function countBoard(sheet, saved = () => {}) {
  let isBuilt = false;

  async function ask() {
    if (isBuilt) return {};
    const [next, choices] = await Promise.all([get("/api/board"), get("/api/board/choices")]);
    return [next, choices].find((answer) => answer.error) ?? { next, choices };
  }

  sheet.load(ask, ({ next, choices }) => {
    if (isBuilt) return;
    isBuilt = true;
    if (next.wired) sheet.body.append(html("p", {}, "This table has lights or sensors, so it plays only the board that it is wired for."));
    else build(sheet, next.board, choices, saved);
  });
}

function build(sheet, description, choices, saved) {
  const count = new Count(description, choices, show);
  const holder = html("div", { class: "board" });
  const miscount = html("div", { class: "miscount", role: "alert" });
  const total = html("p", { class: "total", role: "status" });
  const [ask, how, controls] = [html("h3", { tabindex: -1 }), html("small"), html("div", { class: "answer" })];
  // One tap too many on Back must not save, so the first page has its way onwards on that side.
  const [back, next] = [button("Back", () => step(at() ? -1 : 1)), button("Next", () => (saves() ? save() : step(1)), "primary")];
  const at = () => QUESTIONS.findIndex(({ key }) => key === count.question);
  const saves = () => at() === 0 || at() === QUESTIONS.length - 1;
  const step = (by) => count.go(QUESTIONS[at() + by].key);
  // The name changes nothing in the picture.
  const wanted = () => JSON.stringify({ ...count.board, name: null });
  // The question whose controls are up, what was last asked of the table, its last answer, and what is drawn.
  let shown, update, requested, heard, drawn, refresh;

  async function save() {
    if (await sheet.settle(() => post("/api/board", { board: count.board }))) saved();
  }

  function showQuestion() {
    const question = QUESTIONS[at()];
    const [nodes, follow] = question.control(count);
    controls.replaceChildren(...nodes);
    say(ask, question.ask);
    say(how, question.how ?? "");
    say(back, at() ? "Back" : "Count ours");
    say(next, !at() ? "Use this board" : saves() ? "Save" : `Next (${at()} of ${QUESTIONS.length - 1})`);
    if (shown) ask.focus();
    [shown, update] = [count.question, follow];
    sheet.warn();
  }

  // An answer to numbers that have since changed is never drawn. Until the right one comes, the last picture is dimmed.
  function showPicture() {
    const isFresh = heard?.asked === wanted();
    const { error, keys } = isFresh ? heard.answer : {};
    sheet.node.classList.toggle("stale", !isFresh || Boolean(error));
    next.disabled = Boolean(error) && saves();
    if (!isFresh || drawn === heard.asked + count.question) return;
    drawn = heard.asked + count.question;
    const again = (keys ?? []).filter((key) => AGAIN[key] && key !== count.question).map((key) => button(AGAIN[key], () => count.go(key)));
    miscount.replaceChildren(...(error ? [html("p", {}, error), ...again] : []));
    if (error) return total.replaceChildren("These numbers do not fit together.");
    const drawing = heard.answer;
    drawCount(holder, drawing, QUESTIONS[at()].lit?.(drawing, count.board));
    total.replaceChildren(html("b", {}, String(drawing.size)), " holes round the track, ", html("b", {}, String(Object.keys(drawing.holes).length)), " in all");
  }

  function show() {
    if (shown !== count.question) showQuestion();
    update();
    showPicture();
    if (refresh && requested !== (requested = wanted())) refresh(true);
  }

  // A miscount is an answer like any other, and no failure to load.
  async function askPicture() {
    const asked = wanted();
    const answer = await pictureOf(JSON.parse(asked));
    return answer.error && answer.status !== 400 ? answer : { asked, answer };
  }

  const side = html("div", { class: "asking" }, total, ask, how, controls, footer(back, next));
  sheet.style("counting", "tall").body.append(html("div", { class: "view" }, holder, miscount), side);
  sheet.isEdited = () => count.isEdited;
  sheet.askToLeave = async () => (await confirmed("Leave without saving?", "You will lose what you have counted.", "Leave", () => ({}))) && sheet.close();
  show();
  requested = wanted();
  refresh = sheet.load(askPicture, (answer) => showPicture((heard = answer)));
}
