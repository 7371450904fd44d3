// Asking the table how to draw a board that is not on it.
import { get } from "./api.js";

// `board` is a built-in board's name, or a description.
export const pictureOf = (board) => get(`/api/board/picture?board=${encodeURIComponent(typeof board === "object" ? JSON.stringify(board) : board)}`);
