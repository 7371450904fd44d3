// The table's latest snapshot, for whatever has to follow it.
import { get, post } from "./api.js";
import { page } from "./dom.js";
import { follow } from "./live.js";

export let state;
export const watchers = new Set();
// Counts the times that the table has come back, perhaps from a restart.
export let returns = 0;

// For a change that is meant whatever the moment of this game, which computers at play would keep making stale.
export async function postNow(path, more) {
  let [answer, { seq, game }] = [null, state];
  for (let tries = 0; tries < 3; tries++) {
    answer = await post(path, { seq, ...more });
    const now = answer.status === 409 && (await get("/api/state"));
    if (now.game !== game || now.seq === seq) break;
    seq = now.seq;
  }
  return answer;
}

export function followTable(show, onOnline) {
  // The newest snapshot waits here until the page has the drawing of its board.
  let newest, isFetching;

  async function fetchBoard() {
    isFetching = true;
    const drawing = await get("/api/board/picture");
    isFetching = false;
    if (drawing.id !== newest.board_id) return setTimeout(() => state !== newest && pass(), 500);
    if (drawing.id !== page.board.id) page.board = drawing;
    pass();
  }

  function pass() {
    if (newest.board_id !== page.board.id) return isFetching || fetchBoard();
    state = newest;
    for (const watcher of [show, ...watchers]) watcher(state);
  }

  const heard = (next, isFirst) => {
    // Another wiring, kind of sensor or state folder: nothing that the page holds is true of it.
    if (next.table !== (newest ?? next).table) return location.reload();
    newest = next;
    returns += isFirst;
    pass();
  };
  follow("/api/events", heard, (online) => {
    document.body.classList.toggle("away", !online);
    onOnline(online);
  });
}
