// Saying the snapshot's `speech` with the browser's own voice. There is no queue: what is new cuts short what is old.
import { get } from "./api.js";
import { $ } from "./dom.js";
import { note } from "./glance.js";
import { chosenSeat } from "./pieces.js";
import { state, watchers } from "./state.js";

let isOn = false;
// What is being said, and whether the table's speech is to follow it.
let [utterance, isWaiting] = [null, false];
// The last two things that the table had to say, the newest first.
let heard = [];

function speak(text) {
  const own = (utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
  isWaiting = false;
  own.onend = own.onerror = ({ error }) => {
    if (utterance !== own) return;
    utterance = null;
    // After a reload, a browser stays silent until the page has been touched.
    if (error === "not-allowed") addEventListener("click", () => isOn && !utterance && speak(state.speech), { once: true });
    else if (isWaiting) speak(state.speech);
  };
  speechSynthesis.cancel();
  speechSynthesis.speak(own);
}

function follow({ seq, choice, speech }) {
  const key = JSON.stringify([seq, choice, speech]);
  if (key === heard[0]) return;
  // A refusal leaves the snapshot sooner than it can be said, and what comes back has been said already.
  const isReturn = key === heard[1];
  heard = [key, heard[0]];
  if (isReturn && utterance) isWaiting = true;
  else speak(speech);
}

export function answer(text) {
  if (isOn && text !== utterance?.text) speak(text);
}

export function turn(on) {
  if (on === isOn) return;
  [isOn, utterance, heard] = [on, null, []];
  watchers[on ? "add" : "delete"](follow);
  if (!on) speechSynthesis.cancel();
  else if (state) follow(state);
}

// On a phone that is nobody's own, they are the marbles of whoever has the turn.
$("#where").onclick = async () => {
  const colour = [chosenSeat(), state.turn, ...state.colours].find((each) => state.colours.includes(each));
  const { speech, error } = await get(`/api/seats/${colour}/marbles`);
  if (error) note(error);
  else speak(speech);
};
