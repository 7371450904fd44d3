// The status page.
import { setBoard, showControls } from "./controls.js";
import { $ } from "./dom.js";
import { showGlance } from "./glance.js";
import { follow } from "./live.js";
import { openMenu } from "./menu.js";
import { named, takeSeat } from "./pieces.js";

let state;

function show(next) {
  state = next;
  showGlance({ ...state, names: named(state) }, sit);
  showControls(state);
}

function sit(colour) {
  takeSeat(colour);
  setBoard();
  show(state);
}

setBoard();
$("#menu").onclick = () => state && openMenu(() => state, sit);
follow("/api/events", show, (online) => {
  $("#offline").hidden = online;
  document.body.classList.toggle("away", !online);
});
