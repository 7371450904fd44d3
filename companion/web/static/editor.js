// Putting the marbles where they really are: to correct this game, or to take over one begun without the table.
import { post } from "./api.js";
import { Board } from "./board.js";
import { html } from "./dom.js";
import { Hand } from "./hand.js";
import { inBase, ownerOf } from "./holes.js";
import { Marbles } from "./marbles.js";
import { mySeat, named } from "./pieces.js";
import { button, footer, group, option, playerOption, sheet } from "./sheet.js";

// Resolves to whether `save` succeeded.
function edit({ title, position, colours, names, turn, roll, save }) {
  const holder = html("div", { class: "board" });
  const whose = group("Whose turn is it?", ...colours.map((c) => playerOption("radio", "turn", c, c === turn, names)));
  whose.className = "turns";
  const keep = option("checkbox", "keep", "on", true, `The ${roll} is still to be played`);
  const form = html("form", { class: "beside" }, html("small", {}, "Drag each marble to where it really is."), keep, whose);
  const dialog = sheet(title, holder, form);
  dialog.classList.add("with-board");

  const board = new Board(holder, mySeat());
  board.showSeats(colours, []);
  const marbles = new Marbles(board);
  const describe = () => hand.spots.describe(marbles.all.map((marble) => marble.hole));
  const hand = new Hand(board, marbles, describe);
  marbles.arrange(position);
  describe();
  (form.oninput = () => (keep.hidden = !roll || form.turn.value !== turn))();

  return new Promise((resolve) => {
    const done = async () => {
      hand.empty();
      const stray = marbles.all.find(({ colour, hole }) => (ownerOf(hole) ?? colour) !== colour);
      const refusal = stray && { error: `A ${stray.colour} marble is in ${ownerOf(stray.hole)}'s base or home.` };
      if (await dialog.settle(refusal ?? save(marbles.position(), form.turn.value, form.keep.checked))) resolve(true);
    };
    form.append(footer(button("Play on from here", done, "primary")));
    dialog.addEventListener("close", () => resolve(false));
  });
}

export function correctBoard(current) {
  let { seq, ...state } = current();
  const save = async (position, turn, keep_roll) => {
    const answer = await post("/api/position", { seq, position, turn, keep_roll });
    seq = current().seq; // Once told that the game has moved on, they may insist.
    return answer;
  };
  const turn = state.turn ?? state.colours[0];
  return edit({ ...state, position: state.marbles, names: named(state), title: "Fix the board", turn, roll: state.phase === "move" && state.roll, save });
}

export function takeOver(request) {
  const names = Object.fromEntries(Object.entries(request.names).filter(([, name]) => name.trim()));
  const { colours } = request;
  if (colours.length < 2) return sheet("Take over a game", html("p", {}, "Choose at least two colours first.")) && false;
  const save = (position, turn) => post("/api/game", { ...request, position, turn });
  return edit({ title: "Take over a game", position: inBase(colours), colours, names, turn: colours[0], save });
}
