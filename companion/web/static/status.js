// The status page.
import { setBoard, showControls } from "./controls.js";
import { $, page } from "./dom.js";
import { showGlance } from "./glance.js";
import { openMenu } from "./menu.js";
import { takeSeat } from "./pieces.js";
import { followTable, state } from "./state.js";

let drawn = page.board;

function show() {
  if (drawn !== (drawn = page.board)) setBoard();
  showGlance(state, sit);
  showControls();
}

function sit(colour) {
  takeSeat(colour);
  setBoard();
  show();
}

setBoard();
$("#menu").onclick = () => state && openMenu(sit);
followTable(show, (online) => ($("#offline").hidden = online));
