// Fingers on the simulated pins. Requests go one at a time, so that a release never overtakes its press.
import { post } from "/static/api.js";

const SHORTEST_PRESS = 50;
let queue = Promise.resolve();

export function inTurn(task) {
  queue = queue.then(task).catch(reportError);
}

// What to send if the page goes while something is held, which would otherwise stay down for good.
const releases = new Map();

export function onLeaving(key, path, body) {
  if (path) releases.set(key, { path, body });
  else releases.delete(key);
}

addEventListener("pagehide", () => {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true };
  for (const { path, body } of releases.values()) fetch(path, { ...request, body: JSON.stringify(body) }).catch(() => {});
});

function hold(key, path, bodyFor, down) {
  inTurn(async () => {
    onLeaving(key, path, bodyFor(false));
    await post(path, bodyFor(down));
    if (!down) onLeaving(key);
    await new Promise((resolve) => setTimeout(resolve, SHORTEST_PRESS));
  });
}

export const setButton = (name, down) => hold(name, "/sim/button", (down) => ({ name, down }), down);
export const setCable = (name, plugged) => inTurn(() => post("/sim/cables", { [name]: plugged }));

export function pressHole(hole) {
  for (const down of [true, false]) hold(hole, "/sim/holes", (down) => ({ [hole]: down }), down);
}
