// The status page.
import { setBoard, showControls } from "./controls.js";
import { $, page } from "./dom.js";
import { showGlance } from "./glance.js";
import { openMenu } from "./menu.js";
import { aloud, apply } from "./phone.js";
import { takeSeat } from "./pieces.js";
import { followTable, state } from "./state.js";

let drawn = page.board;

function show() {
  if (drawn !== (drawn = page.board)) setBoard();
  $("main").classList.toggle("one-seat", Boolean(page.seat));
  showGlance(state, sit);
  showControls();
}

function sit(colour) {
  takeSeat(colour);
  setBoard();
  show();
}

function showOnline(online) {
  if (!online && $("#offline").hidden) aloud("The table is not answering.");
  $("#offline").hidden = online;
}

// A seat's link says whose phone this is.
function joined() {
  if (page.seat) {
    takeSeat(page.seat);
    setBoard();
  }
  if (state) show();
}

setBoard();
apply();
addEventListener("joined", joined);
$("#menu").onclick = () => state && openMenu(sit);
followTable(show, showOnline);
