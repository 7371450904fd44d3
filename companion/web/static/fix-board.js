// Correcting the game in hand. The board follows play, and keeps what has been changed on it.
import { post } from "./api.js";
import { say } from "./dom.js";
import { Editor } from "./editor.js";
import { counted } from "./pieces.js";
import { option } from "./sheet.js";

const OTHER_GAME = "Another game is on the table now, and this board belongs to the one before.";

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
    const lost = isNew || now.position !== shown.position ? editor.showChanged(now.marbles) : 0;
    if (isNew || now.turn !== shown.turn) editor.offerTurns(now.colours, now.labels, now.turn ?? now.colours[0]);
    if (shown && (lost || !sheet.isSettling)) sheet.warn(`The game has moved on, and this board with it${lost ? `. ${counted(lost, "change")} of yours no longer fitted` : ""}: look again.`);
    shown = now;
    say(keep.lastChild, `The ${now.roll} is still to be played`);
    offerKeep();
  }
  sheet.follow((now) => [now.seq, now.game, now.position], draw);
}
