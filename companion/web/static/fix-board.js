// Correcting the game in hand. The board follows play, and keeps what has been changed on it.
import { post } from "./api.js";
import { page, say } from "./dom.js";
import { Editor } from "./editor.js";
import { counted } from "./pieces.js";
import { option } from "./sheet.js";

const OTHER_GAME = "Another game is on the table now, and this board belongs to the one before.";

// After the first of two dice, one of the faces that are `left` may be played.
function stillToPlay({ roll, left }) {
  if (left.length) return `The ${left.join(" or ")} is still to be played`;
  return `The ${[roll].flat().join(" and ")} ${roll?.length ? "are" : "is"} still to be played`;
}

export default function fixBoard(sheet) {
  // The snapshot that the board was drawn from.
  let shown;
  let isOtherGame = false;
  const keep = option("checkbox", "keep", "on", true);
  const save = (position, turn) => (isOtherGame ? { error: OTHER_GAME } : post("/api/position", { seq: shown.seq, position, turn, keep_roll: keep.firstChild.checked }));
  const editor = new Editor(sheet, save);
  const offerKeep = () => (keep.hidden = shown.phase !== "move" || editor.turn !== shown.turn);
  editor.form.firstChild.after(keep);
  editor.form.oninput = offerKeep;

  function draw(now) {
    isOtherGame = !now.marbles || (now.game !== shown?.game && editor.isEdited);
    if (isOtherGame) return sheet.warn(OTHER_GAME);
    const isNew = now.game !== shown?.game;
    if (editor.board.drawing.id !== page.board.id) editor.setBoard(page.board);
    const lost = isNew || now.position !== shown.position ? editor.showChanged(now.marbles) : 0;
    if (isNew || now.turn !== shown.turn) editor.offerTurns(now.colours, now.labels, now.turn ?? now.colours[0]);
    if (shown && (lost || !sheet.isSettling)) sheet.warn(`The game has moved on, and this board with it${lost ? `. ${counted(lost, "change")} of yours no longer fitted` : ""}: look again.`);
    shown = now;
    say(keep.lastChild, stillToPlay(now));
    offerKeep();
  }
  sheet.follow((now) => [now.seq, now.game, now.position], draw);
}
