// What can be read at a glance: whose turn, the die, what to do, progress, the last moves, faults.
import { confetti } from "./confetti.js";
import { $, html, page, say, stillness } from "./dom.js";
import { die, journey, mySeat, people, person, token, unseen } from "./pieces.js";

function showPlayers(state, sit) {
  const focused = document.activeElement.dataset.seat;
  const chips = (state.teams ? state.partners.flat() : state.colours).map((colour) => {
    const shares = state.progress?.[colour] ?? page.board.allInBase.map(() => 0);
    const home = shares.filter((share) => share === 1).length;
    const bars = shares.map((share) => {
      const bar = html("i", { class: share === 1 ? "home" : null });
      bar.style.setProperty("--share", share);
      return bar;
    });
    const attributes = { class: `player ${colour}`, "data-seat": colour, "aria-pressed": String(colour === mySeat()), click: () => sit(colour) };
    const chip = html("button", attributes, token(colour), person(colour, state.labels), html("span", { class: "bars" }, ...bars));
    const pair = state.partners.find((each) => each.includes(colour));
    const partner = pair ? `, partner of ${state.labels[pair.find((other) => other !== colour)]}` : "";
    chip.append(unseen(`, ${colour}${partner}, ${home} of 4 home. Turn the board to this seat.`));
    chip.classList.toggle("joined", pair?.[1] === colour);
    chip.classList.toggle("long", state.labels[colour].length > LONG_NAME);
    chip.classList.toggle("playing", colour === state.turn || state.winners.includes(colour));
    return chip;
  });
  $("#players").replaceChildren(...chips);
  if (focused) $(`[data-seat="${focused}"]`)?.focus();
}

function headline({ turn, winners, labels: names }) {
  if (turn) return [person(turn, names), "'s turn"];
  return winners.length ? [...people(winners, names), winners[1] ? " win!" : " wins!"] : ["Wa Hoo"];
}

function lastMove(move, names) {
  const capture = move.captures ? [html("b", { "aria-hidden": "true" }, "×"), token(move.captures), unseen(`, capturing ${move.captures}`)] : [];
  const who = html("span", { class: "who" }, person(move.roller, names), unseen(`, with a ${move.roll}:`));
  const partners = move.colour === move.roller ? [] : [token(move.colour), unseen(`${names[move.colour]}'s marble, `)];
  return html("li", {}, token(move.roller), die(move.roll, move.roller), who, ...partners, journey(move), ...capture);
}

// Before the first roll, and after the win, marbles stand in for the die.
function emblem({ roll, roller, turn, winners, colours }) {
  if (winners.length) return winners.map(token);
  return roll ? [die(roll, roller)] : (turn ? [turn] : colours).map(token);
}

// More letters than these need smaller type.
const [LONG_NAME, LONG_HEADLINE, WORDY] = [8, 16, 90];
let shown, seat, noteTimer;

// A few seconds' answer to something that this phone did, in place of the message.
export function note(text) {
  clearTimeout(noteTimer);
  say($("#message"), text ?? shown.message);
  $("#now").classList.toggle("warning", Boolean(text || shown.refused || shown.problem));
  $("#now").classList.toggle("wordy", ($("#message").textContent + $("#advice").textContent).length > WORDY);
  noteTimer = text && setTimeout(note, 5000);
}

export function showGlance(state, sit) {
  const before = shown;
  shown = state;
  const changed = ["seq", "position", "labels"].some((key) => JSON.stringify(state[key]) !== JSON.stringify(before?.[key]));
  if (changed || seat !== mySeat()) showPlayers(state, sit);
  seat = mySeat();
  const advised = state.advice && state.moves[state.advice.index];
  say($("#advice"), advised ? `Coach: ${journey(advised)} ${state.advice.reason}.` : "");
  if (changed) {
    $("#now").className = state.winners.length ? `won ${state.winners[0]}` : "";
    $("#turn").replaceChildren(...headline(state));
    $("#turn").classList.toggle("long", $("#turn").textContent.length > LONG_HEADLINE);
    $("#die").replaceChildren(...emblem(state));
    $("#die").setAttribute("aria-label", state.roll ? `${state.roller} rolled ${state.roll}` : "No roll yet");
    $("#recent").replaceChildren(...state.recent.map((move) => lastMove(move, state.labels)).reverse());
    const thrown = before && state.roll && (before.phase !== "move" || state.roll !== before.roll);
    $(".confetti")?.remove();
    if (before?.turn && state.winners.length && !stillness.matches) confetti($("#stage"), state.winners);
    if (thrown && !stillness.matches) $("#die").animate({ rotate: ["-100deg", "0deg"], scale: [0.6, 1] }, { duration: 320, easing: "ease-out" });
  }
  if (changed || !noteTimer || state.message !== before.message) note();

  const faults = state.faults.map((fault) => fault.message);
  $("main").classList.toggle("crowded", faults.length > 0 || state.own_die);
  if (faults.join("") !== $("#faults").textContent) $("#faults").replaceChildren(...faults.map((fault) => html("li", {}, fault)));
}
