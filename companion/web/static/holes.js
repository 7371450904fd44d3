// Looking up the rules' names for holes (B, T4, C, H2) and the wood's (red-B1, T4, C, red-H2) in what the table sent.
import { page } from "./dom.js";

const { allInBase, base, owned, seats, spoken: words } = page.board;

export const ownerOf = (name) => owned[name]?.[0];
export const logical = (name) => owned[name]?.[1] ?? name;
export const isBase = (name) => logical(name) === base;
export const baseOf = (colour) => seats.find((seat) => seat.colour === colour).base;
export const place = (hole) => words[hole] ?? hole;
export const spoken = (name) => [ownerOf(name), place(logical(name))].filter(Boolean).join(" ");
export const inBase = (colours) => Object.fromEntries(colours.map((colour) => [colour, allInBase]));

export function physical(colour, hole) {
  const own = Object.keys(owned).filter((name) => ownerOf(name) === colour && logical(name) === hole);
  return own.length ? own : [hole];
}
