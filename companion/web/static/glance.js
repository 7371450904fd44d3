// What can be read at a glance: whose turn, the die, what to do, progress, the last moves, faults.
import { $, html, say, stillness } from "./dom.js";
import { fetchCode } from "./later.js";
import { aloud } from "./phone.js";
import { dice, facesOf, mySeat, people, person, rollWords, token, unseen } from "./pieces.js";

function showPlayers(state, sit) {
  const focused = document.activeElement.dataset.seat;
  const chips = (state.teams ? state.partners.flat() : state.colours).map((colour) => {
    const shares = state.progress?.[colour] ?? Array(state.marbles_each).fill(0);
    const home = shares.filter((share) => share === 1).length;
    const bars = shares.map((share) => {
      const bar = html("i", { class: share === 1 ? "home" : null });
      bar.style.setProperty("--share", share);
      return bar;
    });
    const attributes = { class: `player ${colour}`, "data-seat": colour, "aria-pressed": String(colour === mySeat()), click: () => sit(colour) };
    const chip = html("button", attributes, token(colour), person(colour, state.labels), html("span", { class: "bars" }, ...bars));
    const team = state.partners.find((each) => each.includes(colour)) ?? [];
    const mates = team.filter((other) => other !== colour).map((other) => state.labels[other]);
    const partner = mates.length ? `, partner of ${mates.join(" and ")}` : "";
    const how = state.bots[colour] && state.names[colour] ? "computer" : state.helped.includes(colour) ? "helped" : "";
    if (how) chip.querySelector("bdi").append(html("small", {}, ` (${how})`));
    chip.append(unseen(`, ${colour}${partner}, ${home} of ${shares.length} home. Turn the board to this seat.`));
    chip.classList.toggle("joined", team.indexOf(colour) > 0);
    chip.classList.toggle("long", (state.labels[colour] + how).length > LONG_NAME);
    chip.classList.toggle("playing", (state.turn ? [state.turn] : state.winners).includes(colour));
    return chip;
  });
  $("#players").replaceChildren(...chips);
  // More than four take two rows. A pair then shares a column, and a larger team a row.
  $("#players").className = chips.length <= 4 ? "" : state.partners[0]?.length === 2 ? "many pairs" : "many";
  $("#players").style.setProperty("--columns", Math.ceil(chips.length / 2));
  if (focused) $(`[data-seat="${focused}"]`)?.focus();
}

function headline({ turn, winners, partners, labels: names }) {
  if (turn) return [person(turn, names), "'s turn"];
  if (winners.length > (partners[0]?.length ?? 1)) return ["A tie!"];
  if (winners.length > 2) return [person(winners[0], names), "'s team wins!"];
  return winners.length ? [...people(winners, names), winners[1] ? " win!" : " wins!"] : ["Wa Hoo"];
}

function lastMove(move, names) {
  const capture = move.captures ? [html("b", { "aria-hidden": "true" }, "×"), token(move.captures), unseen(`, capturing ${names[move.captures]}`)] : [];
  const who = html("span", { class: "who" }, person(move.roller, names), unseen(`, with a ${rollWords(move.roll)}:`));
  const partners = move.colour === move.roller ? [] : [token(move.colour)];
  const exception = move.exception ? [html("mark", {}, "Exception"), " "] : [];
  return html("li", {}, token(move.roller), ...dice(move.roll, move.roller), who, ...exception, ...partners, html("span", { class: "words" }, move.words), ...capture);
}

// The last roll, or the `first` of two dice that are being entered. Before any, and after the win, marbles stand in.
function showDice() {
  const { roll, roller, left, turn, winners, colours, labels } = shown;
  const faces = first ? [first, 0] : roll && turn ? facesOf(roll) : [];
  const pictures = dice(faces, first ? turn : roller);
  // Of doubles, it is the first that is spent.
  pictures.forEach((picture, n) => picture.classList.toggle("spent", left.length > 0 && (!left.includes(faces[n]) || faces[n] === faces[n + 1])));
  const rest = left.length ? `${rollWords(left, "or")} left` : "";
  const tokens = (turn ? [turn] : winners.length ? winners : colours).map(token);
  $("#die").replaceChildren(...(faces.length ? pictures : tokens), ...(rest && [html("small", {}, rest)]));
  $("#die").className = faces.length > 1 ? "pair" : !faces.length && tokens.length > 4 ? "many" : "";
  $("#die").setAttribute("aria-label", first ? `${first}, and one die to enter` : roll ? `${labels[roller]} rolled ${rollWords(roll)}${rest && `, ${rest}`}` : "No roll yet");
}

// Only a family that has a rule about the third is counting.
function streakWords({ phase, streak, house }) {
  const penalty = { ends_turn: "ends the turn", sends_back: "sends a marble back" }[house.third_bonus];
  if (!penalty || phase !== "roll" || !streak) return "";
  return streak > 1 ? `Two lucky rolls running: a third ${penalty}.` : "One lucky roll so far.";
}

// The line under the message, and whether it is a tip.
function aside(state) {
  const { advice, move_words, last_round, turn, winners, labels, tip } = state;
  const coach = advice && `Coach: ${move_words[advice.index]}. It ${advice.reason}.`;
  const ending = last_round ? "Last round: the nearest to home will win." : turn && winners.length ? `${labels[winners[0]]} has won. Playing on for places.` : "";
  const news = [coach || streakWords(state), winners.length && last_round ? "Last round." : ending].filter(Boolean).join(" ");
  return [news || (tip?.text ?? ""), !news];
}

// More letters than these need smaller type.
const [LONG_NAME, LONG_HEADLINE, WORDY] = [8, 16, 90];
let shown, seat, noteTimer, first;

export function showFirstDie(face) {
  first = face;
  showDice();
  note();
}

// A few seconds' answer to something that this phone did, in place of the message.
export function note(text) {
  clearTimeout(noteTimer);
  say($("#message"), text ?? (first ? `A ${first}. Now tap the other die's number.` : shown.message));
  $("#now").classList.toggle("warning", Boolean(text || shown.refused || shown.problem));
  $("#now").classList.toggle("wordy", ($("#message").textContent + $("#advice").textContent).length > WORDY);
  if (text) aloud(text);
  noteTimer = text && setTimeout(note, 5000);
}

const tumble = (die, n) => die.animate({ rotate: [n ? "130deg" : "-100deg", "0deg"], scale: [0.6, 1] }, { duration: 320 + 90 * n, easing: "ease-out" });

async function celebrate({ seq, winners }) {
  const code = await import("./confetti.js").catch(() => null);
  if (shown.seq === seq) code?.confetti($("#stage"), winners);
}

async function showRecap(state) {
  const card = await (await fetchCode("recap"))?.default(state);
  if (card && shown.seq === state.seq && !$("#recap")) $("#stage").append(card);
}

export function showGlance(state, sit) {
  const before = shown;
  shown = state;
  const changed = ["seq", "position", "labels", "board_id"].some((key) => JSON.stringify(state[key]) !== JSON.stringify(before?.[key]));
  if (changed || seat !== mySeat()) showPlayers(state, sit);
  seat = mySeat();
  const [line, isTip] = aside(state);
  say($("#advice"), line);
  $("#advice").classList.toggle("tip", isTip);
  if (changed) {
    $("#now").className = state.phase === "over" ? `won ${state.winners[0]}` : "";
    $("#turn").replaceChildren(...headline(state));
    $("#turn").classList.toggle("long", $("#turn").textContent.length > LONG_HEADLINE);
    showDice();
    $("#recent").replaceChildren(...state.recent.map((move) => lastMove(move, state.labels)).reverse());
    const thrown = before && state.roll && (before.phase !== "move" || String(state.roll) !== String(before.roll));
    $(".confetti")?.remove();
    $("#recap")?.remove();
    if (state.phase === "over") showRecap(state);
    if (before?.turn && !before.winners.length && state.winners.length && !stillness.matches) celebrate(state);
    if (thrown && !stillness.matches) $("#die").querySelectorAll("svg").forEach(tumble);
  }
  if (changed || !noteTimer || state.message !== before.message) note();

  const faults = state.faults.map((fault) => fault.message);
  $("main").classList.toggle("crowded", faults.length > 0 || state.own_die);
  if (faults.join("") !== $("#faults").textContent) $("#faults").replaceChildren(...faults.map((fault) => html("li", {}, fault)));
}
