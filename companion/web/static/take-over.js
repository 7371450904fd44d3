// Taking over a game that is under way on the wood. It opens on the game in hand, if that is one like it.
import { get } from "./api.js";
import { page } from "./dom.js";
import { Editor } from "./editor.js";
import { inBase } from "./holes.js";
import { pictureOf } from "./pictures.js";
import { button } from "./sheet.js";
import { state } from "./state.js";

// Whether the table's marbles mean the same on this drawing.
const isAlike = (drawing) => ["seats", "track"].every((key) => JSON.stringify(drawing[key]) === JSON.stringify(page.board[key]));

// `start(position, turn)` resolves to the table's answer. `board` is the next game's unless it is given, and `marbles`
// is each colour's in a short game.
export default function takeOver(sheet, labels, start, { board, marbles } = {}) {
  const colours = Object.keys(labels);
  let editor;

  async function ask() {
    if (editor) return {};
    const next = board ? { board } : await get("/api/board");
    return next.error ? next : pictureOf(next.board);
  }

  function draw(drawing) {
    if (editor) return;
    editor = new Editor(sheet, start, drawing);
    const atFirst = inBase(colours, marbles ?? undefined, drawing);
    const fits = (colour) => state.turn && isAlike(drawing) && state.marbles[colour]?.length === atFirst[colour].length;
    const inHand = colours.filter(fits).map((colour) => [colour, state.marbles[colour]]);
    editor.offerTurns(colours, labels, colours.includes(state.turn) ? state.turn : colours[0]);
    editor.show({ ...atFirst, ...Object.fromEntries(inHand) });
    const clear = async () => (await editor.mayDiscard("Put every marble in its base?", "All to base")) && editor.show(atFirst);
    if (inHand.length) editor.footer.prepend(button("All to base", clear, "narrow"));
  }

  sheet.load(ask, draw);
}
