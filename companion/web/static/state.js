// The table's latest snapshot, for whatever has to follow it.
import { page } from "./dom.js";
import { follow } from "./live.js";

export let state;
export const watchers = new Set();
// Counts the times that the table has come back, perhaps from a restart.
export let returns = 0;

export function followTable(show, onOnline) {
  const heard = (next, isFirst) => {
    // Another board, kind of sensor or state folder: nothing that the page holds is true of it.
    if (next.board !== page.board.size || next.table !== (state ?? next).table) return location.reload();
    state = next;
    returns += isFirst;
    for (const watcher of [show, ...watchers]) watcher(state);
  };
  follow("/api/events", heard, (online) => {
    document.body.classList.toggle("away", !online);
    onOnline(online);
  });
}
