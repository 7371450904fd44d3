// Looking up the rules' names for holes (B, T4, C, H2) and the wood's (red-B1, T4, C, red-H2) in what the table sent.
// `on` is a board's drawing, and is the table's own unless another is given.
import { page } from "./dom.js";

export const ownerOf = (name, on = page.board) => on.owned[name]?.[0];
export const logical = (name, on = page.board) => on.owned[name]?.[1] ?? name;
export const isBase = (name, on = page.board) => logical(name, on) === on.base;
export const place = (hole) => page.board.spoken[hole] ?? hole;
export const spoken = (name, on) => [ownerOf(name, on), place(logical(name, on))].filter(Boolean).join(" ");
// `count` is each colour's marbles, in a short game.
export const inBase = (colours, count, on = page.board) => Object.fromEntries(colours.map((colour) => [colour, on.allInBase.slice(0, count)]));

export function physical(colour, hole, on = page.board) {
  const own = Object.keys(on.owned).filter((name) => ownerOf(name, on) === colour && logical(name, on) === hole);
  return own.length ? own : [hole];
}
