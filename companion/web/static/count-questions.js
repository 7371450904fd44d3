// The questions of "Count your board": their words, their controls, and the holes that each one counts.
import { capital, html, say } from "./dom.js";
import { token } from "./pieces.js";
import { field, option } from "./sheet.js";

// Each control is made from the `count`, and gives its nodes and a function that brings them up to date.

function stepper(key, unit) {
  return (count) => {
    const [low, high] = count.choices.limits[key];
    const number = html("b");
    const step = (by) => count.set(key, Math.min(high, Math.max(low, count.board[key] + by)));
    const [fewer, more] = [["One fewer", "−", -1], ["One more", "+", 1]].map(([label, sign, by]) => html("button", { type: "button", "aria-label": label, click: () => step(by) }, sign));
    const words = html("small");
    const node = html("div", { class: "counter", "data-repeats": true }, fewer, html("output", {}, number, words), more);
    const update = () => {
      const value = count.board[key];
      say(number, String(value));
      say(words, `${value === 1 ? unit.slice(0, -1) : unit}${value === low ? ", the fewest" : value === high ? ", the most" : ""}`);
      fewer.setAttribute("aria-disabled", value === low);
      more.setAttribute("aria-disabled", value === high);
    };
    return [[node], update];
  };
}

const way = (clockwise) => (clockwise ? "Clockwise" : "Anticlockwise");

function direction(count) {
  const ways = [true, false].map((clockwise) => option("radio", "way", String(clockwise), clockwise === count.board.clockwise, way(clockwise)));
  const change = ({ target }) => count.set("clockwise", target.value === "true");
  return [[html("fieldset", { "aria-label": "Direction", change }, ...ways)], () => {}];
}

// Each colour that is tapped goes to the ringed seat, and the ring moves on.
function colours(count) {
  const seats = count.board.colours.map((_, seat) => html("button", { type: "button", click: () => count.point(seat) }));
  const swatches = count.choices.palette.map((colour) => html("button", { type: "button", "aria-label": capital(colour), click: () => count.paint(colour) }, token(colour)));
  const said = html("p", { class: "unseen", role: "status" });
  const update = () => {
    for (const [seat, colour] of count.board.colours.entries()) {
      if (!seats[seat].firstChild?.classList.contains(colour)) seats[seat].replaceChildren(token(colour), String(seat + 1));
      seats[seat].setAttribute("aria-label", `Seat ${seat + 1}, ${colour}`);
      seats[seat].setAttribute("aria-pressed", seat === count.seat);
    }
    say(said, `${count.board.colours.join(", ")}. Choose for seat ${count.seat + 1}.`);
  };
  const row = (name, label, buttons) => html("div", { class: name, role: "group", "aria-label": label }, ...buttons);
  return [[row("order", "Seats", seats), row("swatches", "Colours", swatches), said], update];
}

function quickStarts(count) {
  const { built_in: builtIn } = count.choices;
  const boards = builtIn.some((board) => count.isLike(board, count.saved)) ? builtIn : [count.saved, ...builtIn];
  const words = (board) => (board === count.saved ? ["Ours", "as saved"] : [`${board.seats} seats`, `${board.seats * board.share} holes`]);
  const buttons = boards.map((board) => html("button", { type: "button", click: () => count.startFrom(board) }, words(board)[0], " ", html("small", {}, words(board)[1])));
  const numbers = html("p", { class: "so-far" });
  const update = () => {
    boards.forEach((board, n) => buttons[n].setAttribute("aria-pressed", count.isLike(board)));
    const { name, share, corner, home_turn: turn, marbles, seats } = count.board;
    const said = `${seats} seats, ${share} holes from start to start, the corner after ${corner}, the turn for home ${turn} before a start, ${marbles} marbles.`;
    numbers.replaceChildren(...(name ? [html("bdi", {}, name), ": "] : []), said);
  };
  return [[html("div", { class: "quick", role: "group", "aria-label": "Boards to start from" }, ...buttons), numbers], update];
}

function review(count) {
  const again = QUESTIONS.filter((question) => question.short).map(({ key, short }) => {
    const value = key === "clockwise" ? (count.board.clockwise ? "↻" : "↺") : key === "colours" ? token(count.board.colours[0]) : String(count.board[key]);
    const label = { clockwise: `Direction: ${way(count.board.clockwise)}`, colours: `Colours: ${count.board.colours.join(", ")}` }[key] ?? null;
    return html("button", { type: "button", "aria-label": label, click: () => count.go(key) }, html("b", {}, value), " ", html("small", {}, short));
  });
  const input = ({ target }) => count.set("name", target.value.trim() || null);
  const attributes = { type: "text", value: count.board.name ?? "", maxlength: count.choices.longest_name, placeholder: "Grandpa's board", autocomplete: "off", enterkeyhint: "done" };
  const name = html("input", { ...attributes, input, keydown: ({ key, isComposing }) => key === "Enter" && !isComposing && name.blur() });
  return [[html("div", { class: "answers", role: "group", "aria-label": "Count again" }, ...again), field("Name, if it has one", name)], () => {}];
}

// `lit` gives, from a drawing, the holes to number, the one that the finger starts `from`, and whether to look `close`.
const along = ({ track }, first, steps) => ({ from: track.at(first), holes: Array.from({ length: steps }, (_, n) => track[(track.length + first + n + 1) % track.length]), close: true });

export const QUESTIONS = [
  { key: "start", ask: "Is one of these yours?", how: "If not, or if you are not sure, count it.", control: quickStarts },
  {
    key: "seats", short: "seats", ask: "How many can play?", how: "Count the starts: the holes that marbles come out on from a base.",
    control: stepper("seats", "seats"), lit: ({ seats }) => ({ holes: seats.map((seat) => seat.start) }),
  },
  {
    key: "clockwise", short: "direction", ask: "Which way do marbles go round?", how: "Look down on the board. Most go clockwise.",
    control: direction, lit: (drawing, { share }) => ({ ...along(drawing, 0, share), close: false, isArrow: true }),
  },
  {
    key: "share", short: "to start", ask: "How many holes to the next start?", how: "Put a marble on a start. Count each hole after it, and the next start too.",
    control: stepper("share", "holes"), lit: (drawing, { share }) => along(drawing, 0, share),
  },
  {
    key: "corner", short: "to corner", ask: "How many steps to the corner?", how: "From a start to the first inner corner or star, where a marble can cut to the centre.",
    control: stepper("corner", "steps"), lit: (drawing, { corner }) => along(drawing, 0, corner),
  },
  {
    key: "home_turn", short: "from turn", ask: "Where do marbles turn for home?", how: "Put a marble on the last hole before its home. Count the steps on to its own start.",
    control: stepper("home_turn", "steps"), lit: (drawing, { home_turn: turn }) => along(drawing, -turn, turn),
  },
  {
    key: "marbles", short: "marbles", ask: "How many holes in one home?", how: "That is how many marbles each player has.",
    control: stepper("marbles", "holes"), lit: ({ seats }) => ({ holes: seats[0].home, close: true }),
  },
  {
    key: "colours", short: "colours", ask: "Tap your colours, in order of play.",
    control: colours, lit: ({ seats }) => ({ holes: seats.map((seat) => seat.start), hasMarbles: true }),
  },
  { key: "name", ask: "Does that total match yours?", how: "If not, tap a number to count it again.", control: review },
];
