// Sheets whose code is fetched when they are first opened, which keeps the first load small.
import { get, NO_ANSWER, PATIENCE } from "./api.js";
import { html } from "./dom.js";
import { Sheet } from "./sheet.js";

// A browser remembers for good that an address failed, so each new try at a file needs another.
const failures = {};

let styles;

// Resolves to whether they came.
function fetchStyles() {
  return (styles ??= new Promise((resolve) => {
    const error = ({ target }) => (target.remove(), (styles = null), resolve(false));
    document.querySelector('[href$="/sheets.css"]').after(html("link", { rel: "stylesheet", href: "/static/later.css", load: () => resolve(true), error }));
  }));
}

// Resolves to the file's module, or to nothing if it did not come.
export async function fetchCode(file) {
  const tries = failures[file] ?? 0;
  if (tries && (await get("/api/state")).error) return null;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const both = Promise.all([import(`./${file}.js${tries ? `?try=${tries}` : ""}`).catch(() => null), fetchStyles()]);
  const code = await Promise.race([both.then(([code, isStyled]) => (isStyled ? code : undefined)), late]);
  if (!code) failures[file] = tries + 1;
  // The table answers, so what failed is a file that this one imports, and only a reload asks for that again.
  if (code === null && tries > 1) location.reload();
  return code;
}

// The file's default export fills the sheet.
export function openLater(title, file, ...details) {
  const sheet = new Sheet(title);
  let code;
  const ask = async () => ((code ??= await fetchCode(file)) ? {} : NO_ANSWER);
  sheet.load(ask, () => code.default(sheet, ...details));
  return sheet;
}

export const offerNewGame = () => openLater("New game", "new-game");
