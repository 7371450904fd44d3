// One game: its move list, and a board to step through it on. It follows the game if that is being played.
import { get } from "./api.js";
import { Board } from "./board.js";
import { chanceChart, followChances } from "./chances.js";
import { rollChart } from "./dice.js";
import { html } from "./dom.js";
import { keeping } from "./keeping.js";
import { Marbles } from "./marbles.js";
import { trail } from "./marks.js";
import { counted, dice, journey, lineUp, mySeat, people, person, rollWords, unseen } from "./pieces.js";
import { returns, state } from "./state.js";

// A roll and the move made with it are one entry. The move of a second die is another.
function entries(marbles, steps) {
  const all = [{ marbles, after: 0 }];
  for (const [index, step] of steps.entries()) {
    if (step.kind === "move" && all.at(-1).kind === "roll" && !all.at(-1).move) Object.assign(all.at(-1), { move: step, marbles: step.marbles });
    else if (step.kind === "move") all.push({ ...step, colour: step.roller, move: step, face: all.at(-1).move && all.at(-1).face, isSecond: Boolean(all.at(-1).move) });
    else all.push({ ...step });
    all.at(-1).after = index + 1;
  }
  return all;
}

// `labels` are what the seats were called until then.
function seatWords({ colour, name, player, helped, labels }) {
  const who = { person: "is played by a person", gone: "leaves the game" }[player] ?? `is played by the computer (${player})`;
  const changes = [name !== undefined && (name ? `is now called ${name}` : "loses its name"), player && who, helped !== undefined && (helped ? "is helped" : "is no longer helped")];
  return [html("span", {}, person(colour, labels), ` ${changes.filter(Boolean).join(", and ")}`)];
}

function words(entry, names) {
  if (!entry.kind) return ["The start"];
  if (entry.kind === "seat") return seatWords(entry);
  if (entry.kind === "last-round") return ["The last round begins"];
  if (entry.kind === "play-on") return ["The others play on for places"];
  const { colour, face, move, lead, passed, by_hand, mistyped, turn, roll, isSecond } = entry;
  if (entry.kind === "correction") return [html("span", {}, "The board was corrected, with ", person(turn, names), " to play", roll ? ` a ${rollWords(roll)}${passed ? ": no move" : ""}` : "")];
  const capture = move?.captures ? [", capturing ", person(move.captures, names)] : [];
  const partner = move && move.colour !== colour ? [person(move.colour, names), "'s marble, "] : [];
  const exception = move?.exception ? [" ", html("mark", {}, "Exception")] : [];
  const did = move ? [isSecond ? "then " : "", ...partner, journey(move), ...capture, ...exception] : [lead ? "for the lead" : passed ? "no move" : "rolled"];
  const how = by_hand ? [html("small", {}, `Entered by hand${mistyped ? `, corrected from ${mistyped.map((each) => rollWords(each)).join(", ")}` : ""}`)] : [];
  return [...(face ? dice(face, colour) : []), html("span", {}, person(colour, names), unseen(face ? `, with a ${rollWords(face)}` : ""), ": ", ...did, ...how)];
}

// History, if that opened it, is told when the game is `resumed`, or has `changed` lists.
export default function replay(sheet, id, history) {
  const isInHand = id === state.game;
  const holder = html("div", { class: "board" });
  const caption = html("p", { class: "line caption", role: "status" });
  const slider = html("input", { type: "range", min: 0, "aria-label": "Step", input: () => go(slider.valueAsNumber) });
  const stepper = (label, sign, by) => html("button", { "aria-label": label, click: () => go(at + by) }, sign);
  const steppers = html("div", { class: "stepper", "data-repeats": true }, stepper("Back", "‹", -1), slider, stepper("Forward", "›", 1));
  const list = html("ol", { class: "moves", tabindex: 0, "aria-label": "Moves" });
  const [chart, charts, outcome] = [html("div"), html("div", { class: "body" }), html("p")];
  // Only on request: it is the coach's opinion, and not everyone wants to know.
  const winning = html("details", { open: isInHand && state.coach.length > 0, toggle: watchChances }, html("summary", {}, "Chance of winning"), chart);
  const kept = keeping(sheet, id, () => refresh(), history);
  const side = html("div", { class: "beside" }, steppers, caption, winning, list, html("details", {}, html("summary", {}, "The die in this game"), charts), outcome, kept.links, kept.footer);
  let game, board, marbles, chances, stream, heardAt, drawnLabels;
  let [all, at] = [[], 0];

  function go(index) {
    list.children[at]?.removeAttribute("aria-current");
    at = slider.value = Math.max(0, Math.min(all.length - 1, index));
    const { move } = all[at];
    marbles.arrange(all[at].marbles, move);
    board.under.replaceChildren(...(move ? [trail(board, marbles, move)] : []));
    chart.firstChild?.show?.(at);
    caption.replaceChildren(...words(all[at], game.labels));
    list.children[at].setAttribute("aria-current", "step");
    list.scrollTop = list.children[at].offsetTop - list.clientHeight / 2;
  }

  function drawChances() {
    if (!chances) return;
    if (!chances.calibrated) return chart.replaceChildren(html("small", {}, "No chances are worked out for this board and these rules."));
    const points = all.map((entry) => chances.chances[entry.after] ?? chances.chances.at(-1));
    chart.replaceChildren(chanceChart(chances.sides, game.labels, points));
    chart.firstChild.show(at);
  }

  function watchChances() {
    stream?.abort();
    stream = new AbortController();
    if (game && winning.open && sheet.node.open) followChances(id, (answer) => drawChances((chances = answer)), stream.signal);
  }

  const throwsOf = (colour) => game.steps.filter((step) => step.kind === "roll" && step.colour === colour && step.face.length).map((step) => step.face);

  function draw(answer) {
    const isFirst = !game;
    const isAtEnd = isFirst ? isInHand : at === all.length - 1;
    if (isFirst) {
      sheet.body.append(holder, side);
      board = new Board(holder, mySeat(), answer.board);
      board.showSeats(answer.colours, []);
      marbles = new Marbles(board);
    }
    game = { ...answer, steps: (game?.steps ?? []).slice(0, answer.from).concat(answer.steps) };
    const { labels, winners, colours, partners } = game;
    all = entries(game.marbles, game.steps);
    // The last entry that still holds may have gained its move.
    const isRenamed = JSON.stringify(labels) !== drawnLabels;
    drawnLabels = JSON.stringify(labels);
    const same = isRenamed ? 0 : Math.min(all.filter((entry) => entry.after < answer.from).length, list.children.length);
    while (list.children[same]) list.lastChild.remove();
    for (let index = same; index < all.length; index++) list.append(html("li", { class: "line", click: () => go(index) }, ...words(all[index], labels)));
    charts.replaceChildren(...colours.map((colour) => rollChart(labels[colour], colour, game.rolls[colour], throwsOf(colour))));
    if (game.dice > 1) charts.prepend(html("small", {}, "Each of the two dice counts as a roll."));
    outcome.replaceChildren(...(partners.length ? [...lineUp(colours, partners, labels), ". "] : []), ...(winners.length ? [...people(winners, labels), " won. "] : []));
    if (game.ended) outcome.append("A last round ended the game. ");
    if (game.places.length > 1) outcome.append("In order: ", ...game.places.flatMap((place) => [", then ", ...people(place, labels)]).slice(1), ". ");
    if (game.board_title) outcome.append("Played on ", html("bdi", {}, game.board_title), ". ");
    if (game.exceptions) outcome.append(`${counted(game.exceptions, "move")} made as “our rules allow it”.`);
    kept.show(game);
    slider.max = all.length - 1;
    const scrolled = list.scrollTop;
    chart.replaceChildren();
    go(isAtEnd ? all.length : at);
    if (!isAtEnd) list.scrollTop = scrolled;
    drawChances();
    if (isFirst) watchChances();
  }

  async function ask() {
    const asked = returns;
    const answer = await get(`/api/games/${id}/replay${heardAt === asked ? `?since=${game.seq}` : ""}`);
    if (!answer.error) heardAt = asked;
    return answer;
  }

  sheet.style("with-board", "tall").closed.then(watchChances);
  const refresh = sheet.load(ask, draw, (now) => ([id, game?.game].includes(now.game) ? now.seq : now.game));
  if (isInHand) sheet.follow((now) => now.game === id, (now) => (sheet.title.textContent = now.game === id ? "This game" : "An earlier game"));
}
