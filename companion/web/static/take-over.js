// Taking over a game that is under way on the wood. It opens on the game in hand.
import { Editor } from "./editor.js";
import { inBase } from "./holes.js";
import { button } from "./sheet.js";
import { state } from "./state.js";

// `start(position, turn)` resolves to the table's answer.
export default function takeOver(sheet, labels, start) {
  const colours = Object.keys(labels);
  const editor = new Editor(sheet, start);
  const inHand = colours.flatMap((colour) => (state.turn && state.marbles[colour] ? [[colour, state.marbles[colour]]] : []));
  editor.offerTurns(colours, labels, colours.includes(state.turn) ? state.turn : colours[0]);
  editor.show({ ...inBase(colours), ...Object.fromEntries(inHand) });
  const clear = async () => (await editor.mayDiscard("Put every marble in its base?", "All to base")) && editor.show(inBase(colours));
  if (inHand.length) editor.footer.prepend(button("All to base", clear, "narrow"));
}
