// The menu's line drawings.
import { svg } from "./dom.js";

const PATHS = {
  plus: "M12 5v14M5 12h14",
  flag: "M5 21V4h14l-3 5 3 5H5",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  people: "M6 8a3 3 0 0 0 6 0 3 3 0 0 0-6 0M3 20a6 6 0 0 1 12 0m1-15a3 3 0 0 1 0 6m2 4q3 1 3 5",
  phone: "M7 3h10v18H7Zm4 15h2",
  book: "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
  list: "M4 6h1m4 0h11M4 12h1m4 0h11M4 18h1m4 0h11",
  cup: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3q0 5 4 6m10-6h4q0 5-4 6m-5 3v5m-4 0h8",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3m12-6 3 3-3 3",
  tick: "m4 13 5 5L20 6",
  sun: "M8 12a4 4 0 0 0 8 0 4 4 0 0 0-8 0m4-10v2m0 16v2M2 12h2m16 0h2M5 5l1 1m12 12 1 1M5 19l1-1M18 6l1-1",
  chart: "m3 18 6-7 4 4 8-9m-5 0h5v5",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  code: "M4 4h6v6H4Zm10 0h6v6h-6ZM4 14h6v6H4Zm10 0h2v2m4-2v1m-6 5h1m4 0h1v-1",
};

export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
