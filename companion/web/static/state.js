// The table's latest snapshot, for whatever has to follow it.
import { page } from "./dom.js";
import { follow } from "./live.js";

export let state;
export const watchers = new Set();
// Counts the times that the table has come back, perhaps from a restart with other games.
export let returns = 0;

export function followTable(show, onOnline) {
  const heard = (next, isFirst) => {
    // The board's drawing came with the page.
    if (next.board !== page.board.size) return location.reload();
    state = next;
    returns += isFirst;
    for (const watcher of [show, ...watchers]) watcher(state);
  };
  follow("/api/events", heard, (online) => {
    document.body.classList.toggle("away", !online);
    onOnline(online);
  });
}
