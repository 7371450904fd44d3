// What this phone has been asked for: a voice, and large type.
import { $, remembered } from "./dom.js";
import { fetchCode } from "./later.js";

const root = document.documentElement;
let voice;

export const wants = (what) => remembered.get(what, chosen[what] ?? false);
// For a browser that remembers nothing.
const chosen = {};

export function choose(what, isOn) {
  remembered.set(what, (chosen[what] = isOn));
  return apply();
}

// Say an answer to something that this phone did, if it has a voice.
export const aloud = (text) => voice?.answer(text);

export async function apply() {
  root.style.fontSize = wants("large") ? "200%" : "";
  fitType();
  if (wants("voice") && window.speechSynthesis) voice ??= await fetchCode("voice");
  const isOn = Boolean(voice) && wants("voice");
  voice?.turn(isOn);
  $("#where").hidden = !isOn;
  $("main").classList.toggle("speaking", isOn);
}

// The page is one screen for as long as that holds enough lines, however the text came to be larger.
function fitType() {
  const [rem, { clientWidth, clientHeight }] = [$("#rem").getBoundingClientRect().width, root];
  const isCramped = Math.min(clientWidth, clientHeight) < 18.5 * rem || (clientHeight >= 560 && clientHeight < 33 * rem);
  root.classList.toggle("large", isCramped || wants("large"));
}

new ResizeObserver(fitType).observe($("#rem"));
addEventListener("resize", fitType);
