// Requests to the table, and asking for the table code when they need it.
import { showDialog } from "./back.js";
import { $, page, say } from "./dom.js";
import { untilAnswered } from "./taps.js";

export const NO_ANSWER = { status: 0, error: "The table is not answering." };
// A Pi needs longer for a whole game than for a command.
export const [PATIENCE, PATIENCE_WITH_GAMES] = [8000, 25000];

async function answerOf(path, options) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), path.startsWith("/api/games/") || options?.body instanceof Blob ? PATIENCE_WITH_GAMES : PATIENCE);
  try {
    const response = await fetch(path, { ...options, signal: waiting.signal });
    return { ...(await response.json()), status: response.status };
  } catch {
    return NO_ANSWER;
  } finally {
    clearTimeout(timer);
  }
}

function send(path, body, headers) {
  const data = body instanceof Blob ? body : JSON.stringify(body);
  return untilAnswered(answerOf(path, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: data }));
}

// Resolves to the answer, which has `error` if the table refused.
export async function post(path, body = {}) {
  const answer = await send(path, body);
  return answer.status === 401 && (await askAgain()) ? send(path, body) : answer;
}

// A seat's code that no longer works has ended.
function askAgain() {
  if (page.seat) say($("#code .error"), "This phone's seat has changed hands. Ask for a new link, or type a code.");
  rightsAre(null);
  return askForCode();
}

function rightsAre(seat, control = false) {
  Object.assign(page, { seat, control });
  dispatchEvent(new Event("joined"));
}

export const get = (path) => answerOf(path);

// As `get`, for what only a phone with the code may see.
export async function getWithCode(path) {
  const answer = await get(path);
  return answer.status === 401 && (await askAgain()) ? get(path) : answer;
}

const dialog = $("#code");
let asking;

// Resolves to whether the code was typed. Only then does whatever asked for it go ahead.
export function askForCode() {
  asking ??= new Promise((resolve) => {
    dialog.returnValue = "";
    dialog.onclose = () => {
      asking = null;
      say($("#code .error"), "");
      resolve(dialog.returnValue === "typed");
    };
    showDialog(dialog);
  });
  return asking;
}

async function join(typed) {
  // Keyboards and chat programs make other spaces and dashes. Nothing else that is not ASCII fits in a header.
  const code = typed.normalize("NFKC").replace(/[\s\p{Pd}]/gu, " ");
  const odd = code.match(/[^ -~]/u);
  const { error, seat } = odd ? { error: `A table code has no “${odd[0]}” in it.` } : await send("/api/login", {}, { Authorization: `Bearer ${code}` });
  say($("#code .error"), error ?? "");
  if (!error) rightsAre(seat, !seat);
  return !error;
}

$("#code form").onsubmit = async (event) => {
  event.preventDefault();
  if (!(await join(event.target.code.value))) return;
  dialog.close("typed");
  event.target.reset();
};
$("#code .close").onclick = () => dialog.close();

// The QR card's link carries the code after a #. It should not stay in the address bar.
async function joinByLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  if (await join(code)) dialog.close();
  else askForCode();
}
addEventListener("hashchange", joinByLink);
export const arrived = joinByLink();
